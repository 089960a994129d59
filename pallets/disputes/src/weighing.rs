//! What a case's timer weighs, put together from the measured parts.

use crate::*;

impl<T: Config> Pallet<T> {
    /// The most that [`Self::on_deadline`] weighs for this case now.
    pub fn deadline_weight(id: CaseId) -> Weight {
        let Some(case) = Cases::<T>::get(id) else { return T::WeightInfo::on_no_terms() };
        let parties = case.parties.len() as u32;
        match case.stage {
            Stage::AwaitingApproval => T::WeightInfo::on_no_approval()
                .saturating_add(Self::dissolution_weight(Purpose::Approval.of(id))),
            Stage::AwaitingResponse => T::WeightInfo::on_no_response(),
            Stage::Exchanging => T::WeightInfo::on_no_exhibits(),
            Stage::Disclosing => T::WeightInfo::on_no_disclosure(),
            // The last two have no timer, and one that fired would only rewrite the case.
            Stage::Negotiating | Stage::Investigating | Stage::Arbitrating => T::WeightInfo::on_no_terms(),
            Stage::Tossing => T::WeightInfo::on_toss(),
            Stage::Nominating => T::WeightInfo::on_no_nomination(),
            Stage::Ruled => Self::ending_weight(id, &case).max(T::WeightInfo::on_no_acceptance()),
            Stage::Escalated(_) => Self::ending_weight(id, &case).max(T::WeightInfo::on_silent_principals()),
            Stage::AwaitingClaim | Stage::Closing => Self::ending_weight(id, &case),
            Stage::Complying => T::WeightInfo::on_noncompliance(parties),
            Stage::Closed if case.is_conflict() => T::WeightInfo::on_conflict_expiry(parties),
            Stage::Closed => T::WeightInfo::on_claim_expiry(),
        }
    }

    /// What closing the panel early adds, if it is open.
    pub(crate) fn dissolution_weight(panel: PanelId) -> Weight {
        T::Court::sitting(panel).map_or(Weight::zero(), T::WeightInfo::dissolve)
    }

    fn ending_weight(id: CaseId, case: &CaseOf<T>) -> Weight {
        let motions = u32::from(case.relief.is_some()) + u32::from(case.grouping.is_some());
        let ending = if case.is_conflict() {
            T::WeightInfo::on_conflict_end(case.parties.len() as u32)
        } else {
            T::WeightInfo::on_award(motions).max(T::WeightInfo::on_dismissal(motions))
        };
        ending.saturating_add(Self::dissolution_weight(Purpose::Merits.of(id)))
    }
}
