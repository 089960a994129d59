//! The worker, the check of what it submits, and what a published profile changes.

use crate::*;
use assize_primitives::{
    Moment,
    risk::{Move, start_of},
};
use frame_system::offchain::SubmitTransaction;

impl<T: Config> Pallet<T> {
    /// The start of the next day on which a profile falls due, unless one is due already.
    pub fn next_due() -> Option<Moment> {
        Self::queue().next().filter(|(due, _)| *due > Self::today()).map(|(due, _)| start_of(due))
    }

    /// Whether the agent's profile waits for the worker.
    fn is_due(agent: &T::AccountId) -> bool {
        Schedules::<T>::get(agent).is_some_and(|schedule| schedule.due <= Self::today())
    }

    fn queue() -> impl Iterator<Item = (Day, T::AccountId)> {
        Queue::<T>::iter_keys().map(|(due, agent)| (Day::from_be_bytes(due), agent))
    }

    /// It keeps no state and takes no lock. Overlapping runs build identical transactions, of which the
    /// pool keeps one, and what a dying run leaves undone is still due for the next.
    pub(crate) fn submit_due() {
        let (today, most) = (Self::today(), T::Cadence::get().per_block as usize);
        for (_, agent) in Self::queue().take(most).take_while(|(due, _)| *due <= today) {
            let call =
                Call::publish { profile: Histories::<T>::get(&agent).profile(today), agent, day: today };
            let transaction = T::create_authorized_transaction(call.into());
            if SubmitTransaction::<T, Call<T>>::submit_transaction(transaction).is_err() {
                log::debug!(target: "runtime::risk", "the pool refused a profile; it stays due");
            }
        }
    }

    pub(crate) fn check(
        agent: &T::AccountId,
        day: Day,
        profile: &Option<Profile>,
    ) -> TransactionValidityWithRefund {
        ensure!(day == Self::today() && Self::is_due(agent), InvalidTransaction::Stale);
        ensure!(Histories::<T>::get(agent).profile(day) == *profile, InvalidTransaction::BadProof);
        let valid = ValidTransaction::with_tag_prefix("risk").and_provides((agent, day, profile)).build()?;
        Ok((valid, Weight::zero()))
    }

    pub(crate) fn do_publish(agent: T::AccountId, today: Day, profile: Option<Profile>) {
        let cadence = T::Cadence::get();
        let [before, after] = [Profiles::<T>::get(&agent), profile].map(|it| it.map(|it| it.overall));
        if before != after {
            Self::recount_class(Classes::<T>::get(&agent), before, after);
            for (score, change) in [(before, -1), (after, 1)] {
                score.into_iter().for_each(|score| {
                    Census::<T>::mutate(score, |count| *count = count.saturating_add_signed(change))
                });
            }
            match after {
                Some(score) => Movements::<T>::mutate(&agent, |moves| moves.add(Move { day: today, score })),
                None => Movements::<T>::remove(&agent),
            }
        }
        if profile.is_none() {
            Histories::<T>::remove(&agent);
        }
        Self::reschedule(&agent, |schedule| {
            let active_on = profile.and(schedule)?.active_on;
            let is_idle = today.saturating_sub(active_on) >= cadence.idle_after;
            let wait = if is_idle { cadence.idle } else { cadence.active };
            Some(Schedule { due: today.saturating_add(wait.max(1)), active_on })
        });
        Profiles::<T>::set(&agent, profile);
        Self::deposit_event(Event::Published { agent, profile });
    }

    pub(crate) fn reschedule(
        agent: &T::AccountId,
        change: impl FnOnce(Option<Schedule>) -> Option<Schedule>,
    ) {
        let before = Schedules::<T>::get(agent);
        let after = change(before);
        if before != after {
            before.into_iter().for_each(|it| Queue::<T>::remove(it.due.to_be_bytes(), agent));
            after.into_iter().for_each(|it| Queue::<T>::insert(it.due.to_be_bytes(), agent, ()));
            Schedules::<T>::set(agent, after);
        }
    }

    /// Takes one score out of a class, and puts one in.
    pub(crate) fn recount_class(class: Class, before: Option<u16>, after: Option<u16>) {
        ClassScores::<T>::mutate_exists(class, |stored| {
            let mut peers = stored.unwrap_or_default();
            before.into_iter().for_each(|score| peers.remove(score));
            after.into_iter().for_each(|score| peers.add(score));
            *stored = (peers.size > 0).then_some(peers);
        });
    }

    /// Checks that every history has one place in the queue, and that the totals are those of the profiles.
    #[cfg(feature = "std")]
    pub fn do_try_state() -> DispatchResult {
        use std::collections::{BTreeMap, HashMap};
        for agent in Histories::<T>::iter_keys().chain(Profiles::<T>::iter_keys()) {
            let due = Schedules::<T>::get(&agent).ok_or("a profile has no schedule")?.due;
            ensure!(Queue::<T>::contains_key(due.to_be_bytes(), &agent), "a schedule is not in the queue");
            ensure!(due == AT_ONCE || Profiles::<T>::contains_key(&agent), "a first profile is not due");
        }
        ensure!(Self::queue().count() == Histories::<T>::iter_keys().count(), "the queue has a stray entry");
        let (mut census, mut classes) = (BTreeMap::<_, u32>::new(), HashMap::<_, Peers>::new());
        for (agent, profile) in Profiles::<T>::iter() {
            *census.entry(profile.overall).or_default() += 1;
            classes.entry(Classes::<T>::get(&agent)).or_default().add(profile.overall);
        }
        ensure!(
            census == Census::<T>::iter().filter(|(_, count)| *count > 0).collect(),
            "the census is wrong"
        );
        ensure!(classes == ClassScores::<T>::iter().collect(), "a class's total is wrong");
        Ok(())
    }
}
