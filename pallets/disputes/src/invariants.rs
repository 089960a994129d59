//! What is true of every case between blocks.

use crate::*;
use std::collections::{BTreeMap, BTreeSet};

impl<T: Config> Pallet<T> {
    /// Checks that every case has an exit, that its stakes are where they should be, and that the
    /// indexes agree with the cases.
    pub fn do_try_state() -> DispatchResult {
        let mut group_sizes = BTreeMap::<_, u32>::new();
        let mut listed: BTreeSet<_> = Dockets::<T>::iter_keys().map(|(who, id)| (who, id.into())).collect();
        for (id, case) in Cases::<T>::iter() {
            let is_timed = case.deadline.is_some_and(|at| T::Deadlines::is_queued(Timer::Case(id), at));
            let is_delegated = matches!(case.stage, Stage::Investigating | Stage::Arbitrating);
            ensure!(is_timed != is_delegated, "a case's timer is wrong");
            let awaits_adjudicator = matches!(case.stage, Stage::Escalated(_)) && !case.is_conflict();
            ensure!(
                Escalated::<T>::contains_key(id) == awaits_adjudicator,
                "the index of escalations is wrong"
            );
            ensure!(
                case.precedent.is_some() == (case.is_final() && case.ruling.is_some()),
                "a precedent is astray"
            );
            let dockets = BTreeSet::from_iter(case.dockets());
            ensure!(dockets.into_iter().all(|who| listed.remove(&(who, id))), "a docket lacks a case");
            Self::check_stakes(id, &case)?;
            case.group.into_iter().for_each(|first| *group_sizes.entry(first).or_default() += 1);
        }
        ensure!(listed.is_empty(), "a docket lists a case that is gone");
        let groups: BTreeMap<_, _> = Groups::<T>::iter().map(|(first, group)| (first, group.cases)).collect();
        ensure!(groups == group_sizes, "a group does not match its cases");
        Ok(())
    }

    fn check_stakes(id: CaseId, case: &CaseOf<T>) -> DispatchResult {
        let prices = case.rules.prices;
        let sides: BTreeSet<_> = case.sides().collect();
        let held = |stake| sides.iter().map(|who| T::Escrow::held(stake, who)).sum::<Balance>();
        ensure!(held(Stake::CaseDeposit(id)) == prices.deposit, "a case's deposit is astray");
        if case.ending.is_none() {
            ensure!(held(Stake::FilingBond(id)) == prices.filing_bond, "a filing bond is astray");
        }
        let appeal_bond = case.appeal.as_ref().map_or(0, |_| prices.appeal_bond);
        ensure!(held(Stake::AppealBond(id)) == appeal_bond, "an appeal bond is astray");
        let [relief, grouping] = [Purpose::Relief, Purpose::Grouping].map(|it| Stake::MotionFee(it.of(id)));
        let open_stakes =
            [Stake::FilingBond(id), Stake::CaseFees(id), Stake::ReliefSecurity(id), relief, grouping];
        ensure!(!case.is_final() || open_stakes.map(held) == [0; 5], "a final case holds money");
        Ok(())
    }
}
