//! What moves a case on other than a call: deadlines, its investigation, and its panel.

use crate::*;
use assize_primitives::Finding;
use assize_traits::{OnFinding, OnVerdict};

impl<T: Config> Pallet<T> {
    /// The most that [`Self::on_deadline`] weighs: closing, with every payment.
    pub fn deadline_weight() -> Weight {
        weigh(18, 24)
    }

    /// Takes the exit of the case's stage.
    pub fn on_deadline(id: CaseId) -> DispatchResult {
        let is_due = |case: &CaseOf<T>| T::Deadlines::has_passed(case.deadline);
        let Some(mut case) = Cases::<T>::get(id).filter(is_due) else { return Ok(()) };
        match case.stage {
            Stage::Investigating | Stage::Arbitrating => return Ok(()),
            Stage::AwaitingResponse => Self::send_to_judgement(id, &mut case),
            Stage::AwaitingClaim | Stage::Ruled | Stage::Escalated(_) => Self::close(id, &mut case)?,
            Stage::Closed => {
                Cases::<T>::remove(id);
                T::Investigations::prune(id);
                T::Court::prune(id);
                return T::Escrow::release(Stake::CaseDeposit(id), &case.involved.claimant);
            }
        }
        Cases::<T>::insert(id, case);
        Ok(())
    }

    pub(crate) fn enter(id: CaseId, case: &mut CaseOf<T>, stage: Stage) {
        let window = match stage {
            Stage::Investigating | Stage::Arbitrating => None,
            Stage::AwaitingClaim => Some(case.rules.claim_window),
            Stage::AwaitingResponse => Some(case.rules.response_window),
            Stage::Ruled => Some(case.rules.appeal_window),
            Stage::Escalated(cause) => {
                Self::deposit_event(Event::Escalated { case: id, cause });
                Some(case.rules.adjudication_window)
            }
            Stage::Closed => Some(case.rules.retention),
        };
        case.stage = stage;
        T::Deadlines::reset(Timer::Case(id), &mut case.deadline, window);
    }

    pub(crate) fn send_to_judgement(id: CaseId, case: &mut CaseOf<T>) {
        let stage = if case.claimed() > case.rules.panel_limit {
            Stage::Escalated(Escalation::AboveLimit)
        } else if case.finding == Some(Finding::NoInvestigator) {
            Stage::Escalated(Escalation::NoInvestigator)
        } else {
            T::Court::convene(
                id,
                case.involved.clone(),
                case.investigator.clone(),
                case.claimed(),
                case.rules.panel,
            );
            Stage::Arbitrating
        };
        Self::enter(id, case, stage);
    }

    pub(crate) fn rule(id: CaseId, case: &mut CaseOf<T>, forum: Forum, decision: Ballot) {
        let ruling = Ruling { forum, decision, decided_at: T::Deadlines::now() };
        case.ruling = Some(ruling);
        Self::deposit_event(Event::Ruled { case: id, ruling });
    }
}

impl<T: Config> OnFinding<T::AccountId> for Pallet<T> {
    fn on_finding(id: CaseId, finding: Finding, investigator: Option<T::AccountId>) -> DispatchResult {
        Self::update(id, |case| {
            if let Some(investigator) = &investigator {
                Self::pay_fee(id, case, investigator, case.rules.prices.investigator_fee)?;
            }
            case.finding = Some(finding);
            case.investigator = investigator;
            Self::enter(id, case, Stage::AwaitingClaim);
            Ok(())
        })
    }
}

impl<T: Config> OnVerdict<T::AccountId> for Pallet<T> {
    fn on_verdict(id: CaseId, decision: Option<Ballot>, voters: &[T::AccountId]) -> DispatchResult {
        Self::update(id, |case| {
            for voter in voters {
                Self::pay_fee(id, case, voter, case.rules.prices.arbitrator_fee)?;
            }
            match decision {
                Some(decision) => {
                    Self::rule(id, case, Forum::PeerArbitration, decision);
                    Self::enter(id, case, Stage::Ruled);
                }
                None => Self::enter(id, case, Stage::Escalated(Escalation::NoVerdict)),
            }
            Ok(())
        })
    }
}
