//! What an investigation tells its case, and the review that a claimant can ask for.

use crate::*;
use assize_primitives::Review;
use assize_traits::OnFinding;

impl<T: Config> Pallet<T> {
    pub(crate) fn do_request_review(Step { id, party, .. }: Step<T>, case: &mut CaseOf<T>) -> DispatchResult {
        ensure!(party == CLAIMANT, Error::<T>::NotTheClaimant);
        ensure!(case.stage == Stage::AwaitingClaim, Error::<T>::NotAwaitingClaim);
        ensure!(matches!(case.finding, Some(Finding::Anchored { .. })), Error::<T>::NoAnchoredFinding);
        T::Escrow::hold(Stake::CaseFees(id), case.claimant(), case.rules.prices.reviewer_fee)?;
        Self::enter(id, case, Stage::Investigating);
        T::Investigations::request_review(id)
    }
}

impl<T: Config> OnFinding<T::AccountId> for Pallet<T> {
    fn on_finding(id: CaseId, finding: Finding, investigator: Option<T::AccountId>) -> DispatchResult {
        Self::update(id, |case| {
            if let Some(investigator) = &investigator {
                Self::pay_fee(id, case, investigator, case.rules.prices.investigator_fee)?;
                T::Deadlines::list(investigator, Timer::Case(id), true);
            }
            case.inference_against_target().no_logs = finding.lacks_logs();
            (case.finding, case.investigator) = (Some(finding), investigator);
            Self::enter(id, case, Stage::AwaitingClaim);
            Ok(())
        })
    }

    fn on_preliminary(id: CaseId) -> DispatchResult {
        Self::update(id, |case| {
            case.relief_from = Some(T::Deadlines::clock());
            Ok(())
        })
    }

    fn on_redactions(id: CaseId, unjustified: u32) -> DispatchResult {
        Self::update(id, |case| {
            case.inference_against_target().redacted = unjustified;
            Ok(())
        })
    }

    fn on_review(id: CaseId, review: Option<(Review, T::AccountId)>) -> DispatchResult {
        Self::update(id, |case| {
            if let Some((_, reviewer)) = &review {
                Self::pay_fee(id, case, reviewer, case.rules.prices.reviewer_fee)?;
            }
            (case.review, case.reviewer) = review.unzip();
            Self::enter(id, case, Stage::AwaitingClaim);
            Ok(())
        })
    }
}
