//! Who is to act on a conflict's resolution, by when, and how long it holds (DCP-07 §6.1, §6.2).

use crate::{DAY, HOUR, MAX_PARTIES, Moment};
use alloc::vec::Vec;
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;

const PLACES: usize = MAX_PARTIES as usize;

/// What a decision on a conflict asks of each party. The acts themselves are words, and go with its reasons.
///
/// 0 stands for none, so that every ballot has one length. Times count from when the decision is final.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Orders {
    /// The time that each party has to act, by its place in the case. If none has any, the remedy says who acts.
    pub hours: [u16; PLACES],
    /// When the resolution ceases to hold.
    pub expires_after_days: u16,
}

impl Orders {
    /// No party is named, and nothing expires.
    pub const NONE: Self = Self { hours: [0; PLACES], expires_after_days: 0 };
    /// A case stays in state until its last deadline, which is at most 90 days off.
    pub const MAX_HOURS: u16 = 90 * 24;

    /// The same time for each of so many parties, and no expiry.
    pub fn for_all(parties: usize, hours: u16) -> Self {
        Self { hours: core::array::from_fn(|at| if at < parties { hours } else { 0 }), ..Self::NONE }
    }

    /// For each party, and for the expiry, the shortest time that `needed` of these would allow.
    pub(crate) fn carried(all: impl Iterator<Item = Self> + Clone, needed: usize) -> Self {
        let shortest = |time: &dyn Fn(Self) -> u16| {
            let mut times = Vec::from_iter(all.clone().map(time).filter(|&time| time > 0));
            times.sort_unstable();
            times.get(needed - 1).copied()
        };
        let days = shortest(&|orders| orders.expires_after_days);
        let longest = days.map_or(u16::MAX, |days| days.saturating_mul(24));
        let hours = |at: usize| shortest(&|orders| orders.hours[at]).unwrap_or(0).min(longest);
        Self { hours: core::array::from_fn(hours), expires_after_days: days.unwrap_or(0) }
    }

    /// For each place, whether its party is named.
    pub fn named(&self) -> [bool; PLACES] {
        self.hours.map(|hours| hours > 0)
    }

    /// Whether they say who is to act.
    pub fn name_anyone(&self) -> bool {
        self.named().contains(&true)
    }

    /// The time that the party in this place has, if it is named.
    pub fn time_of(&self, party: usize) -> Option<Moment> {
        self.hours.get(party).filter(|&&hours| hours > 0).map(|&hours| Moment::from(hours) * HOUR)
    }

    /// How long the resolution holds, if not for good.
    pub fn lifetime(&self) -> Option<Moment> {
        (self.expires_after_days > 0).then(|| Moment::from(self.expires_after_days) * DAY)
    }

    /// Whether they name none but the first `parties`, each with a deadline within the limit and the lifetime.
    pub(crate) fn fit(&self, parties: usize) -> bool {
        let longest = self.lifetime().unwrap_or(Moment::MAX).min(Moment::from(Self::MAX_HOURS) * HOUR);
        (0..PLACES).all(|at| self.time_of(at).is_none_or(|time| at < parties && time <= longest))
    }
}
