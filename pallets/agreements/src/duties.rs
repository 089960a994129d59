//! What an agreement or a receipt waits for, and from whom.

use crate::*;
use assize_traits::Task;

impl<T: Config> Pallet<T> {
    /// What the agreement waits for from `who`, and by when.
    pub fn task_of(who: &T::AccountId, id: AgreementId) -> Option<(Task, Option<Moment>)> {
        let mut agreement = Agreements::<T>::get(id)?;
        let other = agreement.counterparty(who).cloned();
        let can_challenge = other.as_ref().is_some_and(|other| {
            let collateral = T::Escrow::held(Stake::Collateral(id), other);
            let share = agreement.share_of(other);
            share.case.is_none() && !share.is_paid && (share.amount > 0 || collateral > 0)
        });
        let task = match agreement.stage {
            Stage::Proposed if other.is_some() && who != agreement.offerer() => Task::Sign,
            Stage::Signed if *who == agreement.client => Task::Fund,
            Stage::Funded if *who == agreement.provider => Task::Deliver,
            _ if Self::can_nominate(&agreement, who)
                && agreement.nominations[agreement.side_of(who)].rounds == 0 =>
            {
                Task::NominateEvaluators
            }
            Stage::Undelivered if *who == agreement.client => Task::ClaimCollateral,
            Stage::Verified | Stage::Disputed if can_challenge => Task::Challenge,
            _ => Task::Wait,
        };
        Some((task, agreement.deadline))
    }

    /// A receipt is on an agenda only until it is countersigned.
    pub fn receipt_task(id: ReceiptId) -> Option<(Task, Option<Moment>)> {
        Some((Task::Sign, Receipts::<T>::get(id)?.deadline))
    }
}
