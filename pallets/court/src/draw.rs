//! Fills a panel's empty seats by ArbWeight.

use crate::{arbitrators::Fitness, *};
use assize_pool::Dice;
use assize_primitives::{DAY, arbweight};
use assize_traits::Summons;

/// The least qualified arbitrator is accepted on 22% of its picks. Even with half of a pool like
/// that in conflict, this many picks fail to fill fewer than one panel in a billion.
fn max_picks(seats: u8) -> u32 {
    160 + 40 * u32::from(seats)
}

/// What a draw took.
#[derive(Copy, Clone, Default)]
pub(crate) struct Effort {
    /// Candidates picked from the pool.
    pub picks: u32,
    /// Checks of a candidate against a party.
    pub checks: u32,
}

impl Effort {
    /// Enough to check every pick against two parties. With more parties the checks run out first, so
    /// that the largest draw fits a block. Only picks that were accepted use any, so the odds above hold.
    pub fn most(seats: u8) -> Self {
        let picks = max_picks(seats);
        Self { picks, checks: 2 * picks }
    }
}

impl<T: Config> Pallet<T> {
    /// Fills the panel. If it cannot be filled, seats nobody.
    pub(crate) fn fill_seats(id: PanelId, panel: &mut PanelOf<T>) -> Effort {
        let (before, rules, qualification) =
            (panel.seats.len(), panel.summons.rules, T::Qualification::get());
        let (judges, apprentices) = qualification.ranks(BootstrapEnds::<T>::get(), T::Deadlines::now());
        let eligible: u32 = judges.iter().map(PoolSizes::<T>::get).sum();
        if eligible < rules.min_pool {
            return Effort::default();
        }
        let (most, parties) = (Effort::most(rules.seats), panel.summons.involved.parties.len() as u32);
        let mut checks = 0;
        for nominee in core::mem::take(&mut panel.summons.nominees) {
            let may_judge = judges.iter().any(|&rank| Self::contains(rank, &nominee));
            let seat =
                Self::seat_for(panel, nominee, SeatKind::Nominated, &qualification).filter(|_| may_judge);
            if let Some((_, seat)) = seat {
                checks += parties;
                if Self::is_impartial(&panel.summons, &seat.arbitrator) {
                    panel.seats.force_push(seat);
                }
            }
        }
        let mut dice = Dice::new(T::Randomness::seed(id), most.picks);
        let mut draw = |panel: &mut PanelOf<T>, ranks, kind| {
            let examine = |it| Self::seat_for(panel, it, kind, &qualification);
            while checks + parties <= most.checks
                && let Some(seat) = Self::draw(ranks, &mut dice, examine)
            {
                checks += parties;
                if Self::is_impartial(&panel.summons, &seat.arbitrator) {
                    return panel.seats.try_push(seat).is_ok();
                }
            }
            false
        };
        if !(0..panel.vacancies()).all(|_| draw(panel, judges, SeatKind::Drawn)) {
            panel.seats.truncate(before);
            return Effort { picks: dice.rolls(), checks };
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
        Effort { picks: dice.rolls(), checks }
    }

    fn is_impartial(summons: &Summons<T::AccountId>, arbitrator: &T::AccountId) -> bool {
        let Summons { involved, conflict, .. } = summons;
        involved.can_be_judged_by::<T::Agents>(arbitrator)
            && !(conflict.is_some()
                && involved.parties.iter().any(|party| T::Agents::is_quarrelling(arbitrator, party)))
    }

    /// The candidate's odds against its bound, and the seat that it would have, if it is fit and free to sit.
    fn seat_for(
        panel: &PanelOf<T>,
        arbitrator: T::AccountId,
        kind: SeatKind,
        qualification: &Qualification,
    ) -> Option<(u64, Seat<T::AccountId>)> {
        let (rules, now) = (&panel.summons.rules, T::Deadlines::now());
        let Fitness { since, compliance, operator } = Self::fitness(&arbitrator, qualification).ok()?;
        let record = Arbitrators::<T>::get(&arbitrator)?;
        let may_sit =
            panel.seats.iter().all(|seat| seat.operator != operator && seat.arbitrator != arbitrator)
                && (record.is_on_call || !qualification.is_urgent(rules))
                && record.bond.saturating_sub(record.locked) >= rules.seat_stake;
        let days = |since| now.saturating_sub(since) / DAY;
        let arbweight = arbweight::exact(days(since), record.completed, compliance)
            >> u32::from(now < record.halved_until);
        // A registrar may have attested a greater age since the candidate joined.
        let odds = odds(arbweight, days(Self::note_age(since)));
        let is_provisional = record.completed < qualification.arbitrations;
        may_sit.then_some((
            odds,
            Seat { arbitrator, operator, arbweight, kind, is_provisional, state: SeatState::Drawn },
        ))
    }
}

/// The pool's bounds allow for an age that nobody has. Scaling every weight up by what that wastes
/// changes nobody's chance of a seat, and spares over a third of the picks.
fn odds(weight: u64, eldest_days: u64) -> u64 {
    let age_factor = |days| u128::from(arbweight::exact(days, 1, 100));
    (u128::from(weight) * age_factor(u64::MAX)).checked_div(age_factor(eldest_days)).unwrap_or(0) as u64
}
