//! What is true of the court between blocks.

use crate::*;

use std::collections::{BTreeMap, BTreeSet};

impl<T: Config> Pallet<T> {
    /// Checks that open panels have timers, that bonds cover seats, and that the pool is in step.
    pub fn do_try_state() -> DispatchResult {
        let mut locked = BTreeMap::<_, Balance>::new();
        for (id, panel) in Panels::<T>::iter() {
            let is_timed = panel.deadline.is_some_and(|at| T::Deadlines::is_queued(Timer::Panel(id), at));
            ensure!(is_timed == (panel.phase != Phase::Closed), "a panel's timer is wrong");
            ensure!(panel.judges().count() <= panel.summons.rules.seats.into(), "a panel has too many seats");
            ensure!(panel.sitting().count() <= MAX_SITTING as usize, "a panel outgrows its bound");
            let operators: BTreeSet<_> = panel.seats.iter().map(|seat| seat.operator).collect();
            ensure!(operators.len() == panel.seats.len(), "an operator has two seats");
            for seat in panel.sitting().filter(|_| is_timed) {
                *locked.entry(seat.arbitrator.clone()).or_default() += panel.summons.rules.seat_stake;
            }
        }
        for (who, arbitrator) in Arbitrators::<T>::iter() {
            ensure!(arbitrator.bond == T::Escrow::held(Stake::ArbitratorBond, &who), "a bond is not held");
            ensure!(arbitrator.locked == locked.remove(&who).unwrap_or(0), "a lock does not match the seats");
            ensure!(arbitrator.locked <= arbitrator.bond, "a bond does not cover its seats");
            let stored = Rank::ALL.into_iter().filter_map(|rank| Some((rank, Self::weight_of(rank, &who)?)));
            ensure!(
                stored.eq(Self::place(&arbitrator, &T::Qualification::get())),
                "an arbitrator's place in the pools is wrong"
            );
        }
        ensure!(locked.is_empty(), "someone sits who is no arbitrator");
        Rank::ALL.into_iter().try_for_each(<Self as Pools>::try_state)
    }
}
