//! What is true of every agreement between blocks.

use crate::*;

impl<T: Config> Pallet<T> {
    /// Checks that every agreement has an exit, and that escrow holds exactly what is unpaid.
    pub fn do_try_state() -> DispatchResult {
        for (id, agreement) in Agreements::<T>::iter() {
            let is_frozen = |share: Share| share.case.is_some() && !share.is_paid;
            let has_exit = match agreement.deadline {
                Some(deadline) => T::Deadlines::is_queued(Timer::Agreement(id), deadline),
                None if agreement.stage == Stage::Delivered => true,
                None => is_frozen(agreement.client_share) || is_frozen(agreement.provider_share),
            };
            ensure!(has_exit, "an agreement has neither a timer nor a case");

            let held = T::Escrow::held(Stake::Payment(id), &agreement.client);
            let funded = match agreement.stage {
                Stage::Proposed | Stage::Signed | Stage::Closed(Ending::Rejected | Ending::Expired) => 0,
                _ => agreement.terms.payment,
            };
            ensure!(
                held + agreement.paid_to_client + agreement.paid_to_provider + agreement.paid_in_fees
                    == funded,
                "a payment does not add up"
            );
            ensure!(
                held == 0 || !matches!(agreement.stage, Stage::Closed(_)),
                "a closed agreement holds a payment"
            );

            let collateral = T::Escrow::held(Stake::Collateral(id), &agreement.provider);
            let is_live = !matches!(agreement.stage, Stage::Proposed | Stage::Closed(_));
            ensure!(
                collateral <= if is_live { agreement.terms.collateral } else { 0 },
                "collateral is astray"
            );

            let owes_fee = matches!(agreement.stage, Stage::Funded | Stage::Delivered);
            let fee = if owes_fee { agreement.terms.evaluation.fees() } else { 0 };
            ensure!(
                T::Escrow::held(Stake::EvaluatorFee(id), &agreement.client) == fee,
                "an evaluator's fee is astray"
            );
        }
        ensure!(
            Documents::<T>::iter().count() == Agreements::<T>::iter_keys().count(),
            "a document is astray"
        );
        for (id, receipt) in Receipts::<T>::iter() {
            ensure!(
                receipt.deadline.is_some_and(|at| T::Deadlines::is_queued(Timer::Receipt(id), at)),
                "a receipt has no timer"
            );
        }
        Ok(())
    }
}
