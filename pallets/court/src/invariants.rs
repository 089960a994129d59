//! What is true of the court between blocks.

use crate::*;
use assize_primitives::arbweight;
use std::collections::{BTreeMap, BTreeSet};

impl<T: Config> Pallet<T> {
    /// Checks that open panels have timers, that bonds cover seats, and that the pool is in step.
    pub fn do_try_state() -> DispatchResult {
        let mut locked = BTreeMap::<_, Balance>::new();
        for (case, panel) in Panels::<T>::iter() {
            let is_timed = panel.deadline.is_some_and(|at| T::Deadlines::is_queued(Timer::Panel(case), at));
            ensure!(is_timed == (panel.phase != Phase::Closed), "a panel's timer is wrong");
            ensure!(panel.sitting().count() <= panel.rules.seats.into(), "a panel has too many seats");
            let operators: BTreeSet<_> = panel.seats.iter().map(|seat| seat.operator).collect();
            ensure!(operators.len() == panel.seats.len(), "an operator has two seats");
            for seat in panel.sitting().filter(|_| is_timed) {
                *locked.entry(seat.arbitrator.clone()).or_default() += panel.rules.seat_stake;
            }
        }
        for (who, arbitrator) in Arbitrators::<T>::iter() {
            ensure!(arbitrator.bond == T::Escrow::held(Stake::ArbitratorBond, &who), "a bond is not held");
            ensure!(arbitrator.locked == locked.remove(&who).unwrap_or(0), "a lock does not match the seats");
            ensure!(arbitrator.locked <= arbitrator.bond, "a bond does not cover its seats");
            let weight =
                Self::belongs_in_pool(&arbitrator).then(|| arbweight::upper_bound(arbitrator.completed));
            ensure!(Self::weight_of(&who) == weight, "an arbitrator's weight in the pool is wrong");
        }
        ensure!(locked.is_empty(), "someone sits who is no arbitrator");
        <Self as Pool>::try_state()
    }
}
