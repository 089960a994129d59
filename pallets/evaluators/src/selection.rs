//! Who scores a deliverable, and who stands by (ASA §3.6.1).

use crate::*;
use assize_pool::Dice;
use assize_primitives::Selection;
use assize_traits::Lifecycle;
use core::cmp::Reverse;

/// The most members of a pool that one selection looks at.
pub const MAX_CANDIDATES: u32 = 48;

impl<T: Config> Pallet<T> {
    /// How many evaluators and backups this block would find.
    pub fn candidates_for(commission: &Commission<T::AccountId>) -> u8 {
        Self::select(0, commission).len() as u8
    }

    /// Those who are named come first. No two share an operator.
    pub(crate) fn select(id: AgreementId, commission: &Commission<T::AccountId>) -> Vec<SeatOf<T>> {
        let wanted = &commission.wanted;
        let (count, mut seats) = (usize::from(wanted.count), Vec::<SeatOf<T>>::new());
        let mut candidates = Self::candidates(id, commission).into_iter();
        let mut add = |seats: &mut Vec<SeatOf<T>>, named: Option<&T::AccountId>| {
            let is_apart = |who: &T::AccountId| {
                let is_stranger =
                    |seat: &SeatOf<T>| T::Agents::is_independent(who, core::slice::from_ref(&seat.evaluator));
                seats.iter().all(is_stranger)
            };
            let named = named.filter(|who| Self::may_score(who, commission) && is_apart(who)).cloned();
            let is_named = named.is_some();
            let is_fit = |who: &T::AccountId| {
                wanted.backup.as_ref() != Some(who) && Self::is_eligible(who, commission) && is_apart(who)
            };
            let found = named.or_else(|| candidates.find(is_fit));
            seats.extend(found.map(|who| Self::seat_for(who, is_named, commission)));
        };
        (0..count).for_each(|place| add(&mut seats, wanted.named.as_ref().filter(|_| place == 0)));
        (0..BACKUPS).for_each(|place| add(&mut seats, wanted.backup.as_ref().filter(|_| place == 0)));
        seats
    }

    /// Whether `who` is in the pool, and suits the commission.
    pub(crate) fn is_eligible(who: &T::AccountId, commission: &Commission<T::AccountId>) -> bool {
        let wanted = &commission.wanted;
        let suits =
            |record: Evaluator| record.fee <= wanted.fee && record.evaluations >= wanted.min_evaluations;
        Self::contains(commission.service, who)
            && Evaluators::<T>::get(who).is_some_and(suits)
            && Self::may_score(who, commission)
    }

    fn may_score(who: &T::AccountId, commission: &Commission<T::AccountId>) -> bool {
        let has_had_its_turns = |most: u8| {
            Streaks::<T>::get(&commission.parties[1]).iter().any(|(it, length)| it == who && *length >= most)
        };
        commission.forum.as_ref() != Some(who)
            && !commission.wanted.max_consecutive.is_some_and(has_had_its_turns)
            && T::Agents::standing(who).is_some_and(|it| it.lifecycle == Lifecycle::Active)
            && T::Agents::is_independent(who, &commission.parties)
    }

    /// A random sample of the pool in the order of preference. A small pool is taken whole.
    fn candidates(id: AgreementId, commission: &Commission<T::AccountId>) -> Vec<T::AccountId> {
        let (pool, seed) = (commission.service, T::Randomness::seed(Timer::Evaluation(id)));
        let mut sample = Self::sample(pool, &mut Dice::new(seed, MAX_CANDIDATES));
        if commission.wanted.selection == Selection::Marketplace {
            // Canaries stand for experience, since friends can run up a count of evaluations.
            sample.sort_by_cached_key(|who| {
                Evaluators::<T>::get(who)
                    .map(|it| (Reverse((it.calibration.reliability, it.calibration.canaries)), it.fee))
            });
        }
        sample
    }

    fn seat_for(evaluator: T::AccountId, is_named: bool, commission: &Commission<T::AccountId>) -> SeatOf<T> {
        let (wanted, record) = (&commission.wanted, Evaluators::<T>::get(&evaluator));
        let is_overdue = |interval: u16| record.as_ref().is_none_or(|it| it.untested >= interval.into());
        Seat {
            is_untested: wanted.canary_interval.is_some_and(is_overdue),
            fee: record.filter(|_| !is_named).map_or(wanted.fee, |it| it.fee),
            evaluator,
            is_named,
            state: SeatState::Reserve,
        }
    }
}
