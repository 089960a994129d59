//! Claims that the chain files for a client (ASA §9.3). Nobody posts a bond, and the escrow pays the fees.

use crate::*;
use assize_primitives::{IncidentType, Remedy, Severity};
use assize_traits::{Docket, Grounds};

impl<T: Config> Pallet<T> {
    /// Once the claim goes before judges, they can award the collateral too.
    pub(crate) fn put_collateral_at_risk(case: &mut CaseOf<T>) {
        if let Some((grounds, claim)) = case.grounds.as_mut().zip(case.claim.as_mut()) {
            claim.amount = claim.amount.saturating_add(core::mem::take(&mut grounds.at_risk));
        }
    }
}

impl<T: Config> Docket<T::AccountId> for Pallet<T> {
    fn file_for(
        client: &T::AccountId,
        grounds: Grounds<T::AccountId>,
        amount: Balance,
    ) -> Result<CaseId, DispatchError> {
        let mut rules = T::Rules::get();
        rules.panel.seats = grounds.seats.unwrap_or(rules.panel.seats);
        // Seats, apprentice, adjudicator and a plea's examiner together take half of the claim at most.
        let most = amount / (2 * (Balance::from(rules.panel.seats) + 3));
        let prices = &mut rules.prices;
        (prices.deposit, prices.filing_bond) = (0, 0);
        for fee in [&mut prices.investigator_fee, &mut prices.arbitrator_fee, &mut prices.adjudicator_fee] {
            *fee = most.min(*fee);
        }

        let (parties, subject) = (
            [client.clone(), grounds.respondent.clone()],
            Subject::Incident(IncidentType::QualityDeficiency),
        );
        let (id, mut case) = Self::open(parties, subject, Severity::Medium, rules, 0)?;
        // Nobody chose to bring it, so it counts towards no burst of newcomers.
        Self::join_latest_group(id, &mut case, 0);
        case.finding = Some(grounds.breach.map_or(Finding::NeverScored, Finding::Observed));
        case.grounds = Some(grounds);
        Self::lodge(
            id,
            &mut case,
            Claim { harm: Harm::ContractualBreach, remedy: Remedy::Compensation, amount },
        );
        Self::enter(id, &mut case, Stage::AwaitingResponse);
        T::Liabilities::expose(case.respondent(), None, case.exposure());
        Cases::<T>::insert(id, case);
        Ok(id)
    }

    fn is_open(case: CaseId) -> bool {
        Cases::<T>::get(case).is_some_and(|case| !case.is_final())
    }
}
