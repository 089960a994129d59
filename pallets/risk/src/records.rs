//! Histories, as other pallets write and read them.

use crate::*;
use assize_primitives::risk::{Mark, Report, percentile};
use assize_traits::RiskRecord;

impl<T: Config> Pallet<T> {
    /// The agent's risk now and what made it, unless it is unrated. Reads at most 1,001 counts of scores.
    pub fn report(agent: &T::AccountId) -> Option<Report> {
        let (history, class, today) = (Histories::<T>::get(agent), Classes::<T>::get(agent), Self::today());
        let profile = history.profile(today)?;
        // An agent is not ranked against its own older score.
        let published = Profiles::<T>::get(agent).map(|it| it.overall);
        let others = Census::<T>::iter()
            .map(|(score, count)| (score, count.saturating_sub((Some(score) == published).into())));
        Some(Report {
            profile,
            percentile: percentile(profile.overall, others.chain([(profile.overall, 1)])),
            class,
            peers: ClassScores::<T>::get(class),
            entries: history.explain(today),
            moves: Movements::<T>::get(agent),
        })
    }

    /// Changes a history, and has its profile refreshed by the day `due`. A first profile is due at once.
    fn note(agent: &T::AccountId, due: Day, change: impl FnOnce(&mut History, Day)) {
        let today = Self::today();
        Histories::<T>::mutate(agent, |history| change(history, today));
        Self::reschedule(agent, |schedule| {
            Some(Schedule { due: schedule.map_or(AT_ONCE, |it| it.due.min(due)), active_on: today })
        });
    }
}

impl<T: Config> RiskRecord<T::AccountId> for Pallet<T> {
    fn score(agent: &T::AccountId) -> Option<u16> {
        Histories::<T>::get(agent).profile(Self::today()).map(|profile| profile.overall)
    }

    fn note_interaction(parties: [T::AccountId; 2], service: Option<Service>) {
        let due = Self::today().saturating_add(T::Cadence::get().active);
        for agent in &parties {
            Self::note(agent, due, |history, today| history.add_interactions(today, 1));
        }
        Self::deposit_event(Event::Interacted { parties, service });
    }

    fn note_ruling(interaction: Option<Interaction>, parties: [T::AccountId; 2], outcomes: [Outcome; 2]) {
        for (agent, outcome) in parties.iter().zip(outcomes) {
            Self::note(agent, AT_ONCE, |history, today| history.add(today, Mark::Ruling(outcome)));
        }
        Self::deposit_event(Event::RulingRecorded { interaction, parties, outcomes });
    }

    fn note_noncompliance(agent: &T::AccountId) {
        Self::note(agent, AT_ONCE, |history, today| history.add(today, Mark::Noncompliance));
        Self::deposit_event(Event::NoncomplianceRecorded { agent: agent.clone() });
    }
}
