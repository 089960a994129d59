//! Fills a panel's empty seats by ArbWeight.

use crate::{arbitrators::Fitness, *};
use assize_pool::Dice;
use assize_primitives::{DAY, arbweight};
use assize_traits::Summons;

/// The least qualified arbitrator is accepted on 22% of its picks. Even with half of a pool like
/// that in conflict, this many picks fail to fill fewer than one panel in a billion.
pub(crate) fn max_picks(seats: u8) -> u32 {
    160 + 40 * u32::from(seats)
}

/// The weight of a draw that takes this many picks.
pub(crate) fn weight(seats: u8, parties: usize, picks: u32) -> Weight {
    let parties = parties as u64;
    weigh(24 + 3 * parties + (8 + parties) * u64::from(picks), 4 + 2 * u64::from(seats))
}

impl<T: Config> Pallet<T> {
    /// Fills the panel, and returns how many picks that took. If it cannot be filled, seats nobody.
    pub(crate) fn fill_seats(id: PanelId, panel: &mut PanelOf<T>) -> Option<u32> {
        let (before, rules, qualification) =
            (panel.seats.len(), panel.summons.rules, T::Qualification::get());
        let (judges, apprentices) = qualification.ranks(BootstrapEnds::<T>::get(), T::Deadlines::now());
        let eligible: u32 = judges.iter().map(PoolSizes::<T>::get).sum();
        if eligible < rules.min_pool {
            return None;
        }
        for nominee in core::mem::take(&mut panel.summons.nominees) {
            let may_judge = judges.iter().any(|&rank| Self::contains(rank, &nominee));
            let seat =
                Self::seat_for(panel, nominee, SeatKind::Nominated, &qualification).filter(|_| may_judge);
            seat.into_iter().for_each(|seat| panel.seats.force_push(seat));
        }
        let mut dice = Dice::new(T::Randomness::seed(id), max_picks(rules.seats));
        let mut draw = |panel: &mut PanelOf<T>, ranks, kind| {
            let examine =
                |it| Self::seat_for(panel, it, kind, &qualification).map(|seat| (seat.arbweight, seat));
            Self::draw(ranks, &mut dice, examine).is_some_and(|seat| panel.seats.try_push(seat).is_ok())
        };
        if !(0..panel.vacancies()).all(|_| draw(panel, judges, SeatKind::Drawn)) {
            panel.seats.truncate(before);
            return None;
        }
        if before == 0 && id.purpose == Purpose::Merits {
            draw(panel, apprentices, SeatKind::Apprentice);
            Self::end_bootstrap_by(T::Deadlines::now().saturating_add(qualification.bootstrap));
        }
        for Seat { arbitrator, .. } in &panel.seats[before..] {
            Arbitrators::<T>::mutate_extant(arbitrator, |record| {
                record.locked = record.locked.saturating_add(rules.seat_stake);
            });
            T::Deadlines::list(arbitrator, Timer::Panel(id), true);
            Self::deposit_event(Event::Seated { panel: id, arbitrator: arbitrator.clone() });
        }
        Some(dice.rolls())
    }

    /// The seat that the candidate would have, if it may sit on this panel.
    fn seat_for(
        panel: &PanelOf<T>,
        arbitrator: T::AccountId,
        kind: SeatKind,
        qualification: &Qualification,
    ) -> Option<Seat<T::AccountId>> {
        let Summons { involved, rules, bars_quarrels, .. } = &panel.summons;
        let Fitness { age, compliance, operator } = Self::fitness(&arbitrator, qualification).ok()?;
        let record = Arbitrators::<T>::get(&arbitrator)?;
        let may_sit = record.bond.saturating_sub(record.locked) >= rules.seat_stake
            && (record.is_on_call || !qualification.is_urgent(rules))
            && panel.seats.iter().all(|seat| seat.operator != operator && seat.arbitrator != arbitrator)
            && involved.can_be_judged_by::<T::Agents>(&arbitrator)
            && !(*bars_quarrels
                && involved.parties.iter().any(|party| T::Agents::is_quarrelling(&arbitrator, party)));
        let is_halved = T::Deadlines::now() < record.halved_until;
        may_sit.then(|| Seat {
            arbitrator,
            operator,
            arbweight: arbweight::exact(age / DAY, record.completed, compliance) >> u32::from(is_halved),
            kind,
            is_provisional: record.completed < qualification.arbitrations,
            state: SeatState::Drawn,
        })
    }
}
