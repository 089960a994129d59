//! Fills a panel's empty seats by ArbWeight.

use crate::*;
use assize_pool::Dice;
use assize_primitives::{DAY, arbweight};

/// The least qualified arbitrator is accepted on 28% of its picks. Even with half of a pool like
/// that in conflict, this many picks all miss once in 200 million seats.
pub(crate) const MAX_PICKS_PER_SEAT: u32 = 128;

/// The weight of a draw that fills its panel in this many picks.
pub(crate) fn weight(seats: u8, picks: u32) -> Weight {
    weigh(7 + 8 * u64::from(picks), 2 + u64::from(seats))
}

impl<T: Config> Pallet<T> {
    /// Fills the panel, and returns how many picks that took. If it cannot be filled, seats nobody.
    pub(crate) fn fill_seats(case: CaseId, panel: &mut PanelOf<T>) -> Option<u32> {
        let before = panel.seats.len();
        let mut dice = Dice::new(T::Randomness::seed((b"panel", case)));
        let is_full = PoolSize::<T>::get() >= panel.rules.min_pool
            && (0..panel.vacancies()).all(|_| {
                Self::draw_seat(&mut dice, panel).is_some_and(|seat| panel.seats.try_push(seat).is_ok())
            });
        if !is_full {
            panel.seats.truncate(before);
        }
        for Seat { arbitrator, .. } in &panel.seats[before..] {
            Arbitrators::<T>::mutate_extant(arbitrator, |record| {
                record.locked = record.locked.saturating_add(panel.rules.seat_stake);
            });
            Self::deposit_event(Event::Seated { case, arbitrator: arbitrator.clone() });
        }
        is_full.then_some(dice.rolls())
    }

    fn draw_seat(dice: &mut Dice, panel: &PanelOf<T>) -> Option<Seat<T::AccountId>> {
        let weight = |candidate: &_| Self::arbweight_for(panel, candidate).unwrap_or(0);
        let (arbitrator, arbweight) = Self::draw(dice, MAX_PICKS_PER_SEAT, weight)?;
        let (_, operator) = Self::qualified(&arbitrator).ok()?;
        Some(Seat { arbitrator, operator, arbweight, state: SeatState::Drawn })
    }

    /// The candidate's ArbWeight, if it may sit on this panel.
    fn arbweight_for(panel: &PanelOf<T>, candidate: &T::AccountId) -> Option<u64> {
        let (standing, operator) = Self::qualified(candidate).ok()?;
        let record = Arbitrators::<T>::get(candidate)?;
        let may_sit = record.bond.saturating_sub(record.locked) >= panel.rules.seat_stake
            && panel.investigator.as_ref() != Some(candidate)
            && panel.seats.iter().all(|seat| seat.operator != operator && seat.arbitrator != *candidate)
            && panel.involved.can_be_judged_by::<T::Agents>(candidate);
        let age_days = T::Deadlines::now().saturating_sub(standing.since) / DAY;
        may_sit.then(|| arbweight::exact(age_days, record.completed, standing.compliance))
    }
}
