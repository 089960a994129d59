//! An agent's record, in a size that the chain can bound.

use super::{
    Counts, Day, Entry, Mark, Profile, TREND_SPAN, WINDOW, age,
    tally::{Tally, Weights},
};
use alloc::vec::Vec;
use bounded_collections::{BoundedVec, ConstU32};
use codec::{Decode, Encode, MaxEncodedLen};
use scale_info::TypeInfo;

/// How many entries are kept singly. Older ones are summed by the week, and still count.
pub const KEPT_ENTRIES: u32 = 64;
const WEEK: Day = 7;
/// The trend needs the window as it was.
const MEMORY: Day = WINDOW + TREND_SPAN;
const WEEKS: u32 = MEMORY / WEEK + 2;

/// Everything from which a profile is computed. Each list is oldest first, and days never go back.
#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode, MaxEncodedLen, TypeInfo)]
pub struct History {
    /// Each week's last day with an interaction, and how many it had.
    interactions: BoundedVec<(Day, u32), ConstU32<WEEKS>>,
    entries: BoundedVec<Entry, ConstU32<KEPT_ENTRIES>>,
    tallies: BoundedVec<Tally, ConstU32<WEEKS>>,
}

impl History {
    /// Counts completed agreements or receipts.
    pub fn add_interactions(&mut self, today: Day, count: u32) {
        self.forget(today);
        match self.interactions.iter_mut().last().filter(|(day, _)| day / WEEK == today / WEEK) {
            Some(week) => *week = (today, week.1.saturating_add(count)),
            None => self.interactions.force_push((today, count)),
        }
    }

    /// Puts a mark on the record.
    pub fn add(&mut self, today: Day, mark: Mark) {
        self.forget(today);
        if self.entries.is_full() {
            let oldest = self.entries.remove(0);
            self.fold(oldest);
        }
        self.entries.force_push(Entry { day: today, mark });
    }

    /// The profile on a day, unless nothing is in the window.
    pub fn profile(&self, today: Day) -> Option<Profile> {
        self.profile_from(&self.entries, today)
    }

    /// The entries in the window that are kept singly, each with what the score would be without it.
    pub fn explain(&self, today: Day) -> Vec<(Entry, u16)> {
        let explained = self.entries.iter().enumerate().filter(|(_, it)| age(it.day, today).is_some());
        let without = |at: usize| {
            let others = [&self.entries[..at], &self.entries[at + 1..]].concat();
            self.profile_from(&others, today).map_or(0, |profile| profile.overall)
        };
        explained.map(|(at, entry)| (*entry, without(at))).collect()
    }

    fn profile_from(&self, entries: &[Entry], today: Day) -> Option<Profile> {
        let interactions = [today, today.saturating_sub(TREND_SPAN)].map(|end| {
            // A week that `end` falls in counts whole, or its rulings would stand against none of its work.
            let dated = |day: Day| if day / WEEK == end / WEEK { day.min(end) } else { day };
            let weeks = self.interactions.iter().filter(|(day, _)| age(dated(*day), end).is_some());
            // Work that was never delivered completes no agreement, but a ruling on it shows a dealing.
            let least = entries.iter().any(|entry| age(entry.day, end).is_some());
            weeks.map(|(_, count)| *count).fold(0, u32::saturating_add).max(least.into())
        });
        Profile::with_tallies(today, interactions, entries, &self.tallies)
    }

    fn fold(&mut self, Entry { day, mark }: Entry) {
        let mut tally = Tally { day, weights: Weights::of(&mark), counts: Counts::of(&mark) };
        if let Some(last) = self.tallies.last().copied().filter(|last| last.day / WEEK == day / WEEK) {
            let gap = day.saturating_sub(last.day);
            tally.weights.add(if gap == 0 { last.weights } else { last.weights.aged(gap).rounded_up() });
            tally.counts.add(&last.counts);
            self.tallies.pop();
        }
        self.tallies.force_push(tally);
    }

    fn forget(&mut self, today: Day) {
        let is_kept = |day: Day| today.saturating_sub(day) < MEMORY;
        self.interactions.retain(|(day, _)| is_kept(*day));
        self.entries.retain(|entry| is_kept(entry.day));
        self.tallies.retain(|tally| is_kept(tally.day));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bound_on_weeks_is_the_most_that_395_days_touch() {
        let mut history = History::default();
        let weeks = (0..1_000).map(|day| {
            history.add_interactions(day, 1);
            history.interactions.len() as u32
        });
        assert_eq!((weeks.max(), WEEKS), (Some(58), 58));
    }

    #[test]
    fn an_entry_is_kept_until_no_trend_looks_back_to_it() {
        let mut history = History::default();
        history.add(0, Mark::Noncompliance);
        let kept = [394, 395].map(|day| {
            history.add_interactions(day, 1);
            history.entries.len()
        });
        assert_eq!(kept, [1, 0]);
    }
}
