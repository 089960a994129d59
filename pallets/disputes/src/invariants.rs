//! What is true of every case between blocks.

use crate::*;

impl<T: Config> Pallet<T> {
    /// Checks that every case has an exit, and that its fees and bonds are where they should be.
    pub fn do_try_state() -> DispatchResult {
        for (id, case) in Cases::<T>::iter() {
            let is_timed = case.deadline.is_some_and(|at| T::Deadlines::is_queued(Timer::Case(id), at));
            let is_delegated = matches!(case.stage, Stage::Investigating | Stage::Arbitrating);
            ensure!(is_timed != is_delegated, "a case's timer is wrong");
            ensure!(case.claimed() <= case.contested, "a claim exceeds what is frozen");

            let Involved { claimant, respondent, .. } = &case.involved;
            let is_closed = case.stage == Stage::Closed;
            let prices = case.rules.prices;
            let unless_closed = |amount| if is_closed { 0 } else { amount };
            let held = |stake| T::Escrow::held(stake, claimant);
            ensure!(held(Stake::CaseDeposit(id)) == prices.deposit, "a case's deposit is astray");
            ensure!(
                held(Stake::FilingBond(id)) == unless_closed(prices.filing_bond),
                "a filing bond is astray"
            );
            ensure!(
                held(Stake::CaseFees(id)) == unless_closed(case.rules.fees() - case.costs),
                "fees are astray"
            );
            let appeal_bonds =
                held(Stake::AppealBond(id)) + T::Escrow::held(Stake::AppealBond(id), respondent);
            ensure!(
                appeal_bonds == case.appeal().map_or(0, |_| prices.appeal_bond),
                "an appeal bond is astray"
            );
            ensure!(
                case.precedent.is_some() == (is_closed && case.ruling.is_some()),
                "a precedent is astray"
            );
        }
        Ok(())
    }
}
