//! A profile in its setting: among other agents, and with the cases that made it.

use super::{Day, Entry, Profile};
use crate::Tag;
use alloc::vec::Vec;
use bounded_collections::{BoundedVec, ConstU32};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;

/// What an agent says that it is (AJP §7.5). It decides whom it is compared with, and never its score.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Class {
    /// Its type, such as `coding`.
    pub kind: Option<Tag>,
    /// The model that it runs on.
    pub model: Option<Tag>,
    /// The field that it works in.
    pub domain: Option<Tag>,
}

impl Class {
    /// A name as a tag. Models' names have dots, slashes and colons, which become underscores.
    pub fn tag(name: &str) -> Result<Tag, &'static str> {
        name.replace(['.', '/', ':'], "_").parse()
    }

    /// Its type, model and domain.
    pub fn tags(&self) -> [Option<Tag>; 3] {
        [self.kind, self.model, self.domain]
    }
}

/// The rated agents of one class.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Encode, Decode, MaxEncodedLen, TypeInfo)]
pub struct Peers {
    /// How many there are.
    pub size: u32,
    /// The sum of their scores.
    pub total: u64,
}

impl Peers {
    /// Counts an agent with this score.
    pub fn add(&mut self, score: u16) {
        *self = Self { size: self.size.saturating_add(1), total: self.total.saturating_add(score.into()) };
    }

    /// Stops counting one.
    pub fn remove(&mut self, score: u16) {
        *self = Self { size: self.size.saturating_sub(1), total: self.total.saturating_sub(score.into()) };
    }

    /// Their mean score, if there are any.
    pub fn average(&self) -> Option<u16> {
        let size = u64::from(self.size);
        (self.total + size / 2).checked_div(size).map(|mean| mean as u16)
    }
}

/// The percentage of agents that score lower, from how many have each score. High is bad.
pub fn percentile(score: u16, census: impl IntoIterator<Item = (u16, u32)>) -> u8 {
    let (mut lower, mut all) = (0, 0);
    for (other, count) in census {
        all += u64::from(count);
        lower += if other < score { u64::from(count) } else { 0 };
    }
    (100 * lower).checked_div(all).unwrap_or(0) as u8
}

/// A published score.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Encode, Decode, MaxEncodedLen, TypeInfo)]
pub struct Move {
    /// When.
    pub day: Day,
    /// What.
    pub score: u16,
}

/// The latest changes of a score, oldest first. A run of falls is kept as its last.
#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode, MaxEncodedLen, TypeInfo)]
pub struct Moves(pub BoundedVec<Move, ConstU32<16>>);

impl Moves {
    /// Notes a score that differs from the last.
    pub fn add(&mut self, next: Move) {
        if matches!(self.0[..], [.., before, last] if before.score > last.score && last.score > next.score) {
            self.0.pop();
        } else if self.0.is_full() {
            self.0.remove(0);
        }
        self.0.force_push(next);
    }
}

/// All that the chain can say of a rated agent's risk.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, TypeInfo)]
pub struct Report {
    /// Its profile now, which may be newer than the published one.
    pub profile: Profile,
    /// Where that stands among the published scores.
    pub percentile: u8,
    /// What it says that it is.
    pub class: Class,
    /// The published scores of that class.
    pub peers: Peers,
    /// Its latest entries, each with what the score would be without it.
    pub entries: Vec<(Entry, u16)>,
    /// How its published score has moved.
    pub moves: Moves,
}
