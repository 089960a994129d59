//! Arbitrators, and who among them may judge (AJP §6.4).

use assize_primitives::{Balance, Moment, as_text, conduct::Votes};
use assize_traits::PanelRules;
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;

/// Who may be an arbitrator.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Qualification {
    /// The least age.
    pub age: Moment,
    /// The least `protocol_compliance` score.
    pub compliance: u8,
    /// One who reports this vitality or less is not drawn.
    pub vitality_above: u16,
    /// The least bond with which one stays in the pool.
    #[serde(serialize_with = "as_text")]
    pub bond: Balance,
    /// How many it takes to be fully qualified.
    pub arbitrations: u32,
    /// How many it takes to go on judging for a while after the bootstrap.
    pub arbitrations_for_grace: u32,
    /// The longest that anyone may judge without them, from the first panel.
    pub bootstrap: Moment,
    /// It ends sooner with this many who are fully qualified.
    pub bootstrap_ends_at_size: u32,
    /// The while after it.
    pub grace: Moment,
    /// For how long a reversal, or a record of dissent, halves ArbWeight.
    pub halving: Moment,
    /// A panel with less time to vote draws only those who are on call.
    pub on_call_below: Moment,
}

/// Arbitrators by experience. Each rank is a pool, so that the end of the bootstrap moves nobody.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Rank {
    /// Always judges.
    Qualified,
    /// Judges until the grace period ends, and is an apprentice after it.
    Seasoned,
    /// Judges until the bootstrap ends, and is an apprentice after it.
    Novice,
}

impl Rank {
    /// Every rank, the most experienced first.
    pub const ALL: [Self; 3] = [Self::Qualified, Self::Seasoned, Self::Novice];
}

impl Qualification {
    /// The rank of one who has completed this many arbitrations.
    pub fn rank(&self, completed: u32) -> Rank {
        if completed >= self.arbitrations {
            Rank::Qualified
        } else if completed >= self.arbitrations_for_grace {
            Rank::Seasoned
        } else {
            Rank::Novice
        }
    }

    /// Whether such a panel draws only those who are on call.
    pub fn is_urgent(&self, rules: &PanelRules) -> bool {
        rules.commit_window.saturating_add(rules.reveal_window) < self.on_call_below
    }

    /// The ranks that judge, and those that are apprentices.
    pub fn ranks(&self, bootstrap_ends: Option<Moment>, now: Moment) -> (&'static [Rank], &'static [Rank]) {
        Rank::ALL.split_at(match bootstrap_ends.and_then(|end| now.checked_sub(end)) {
            None => 3,
            Some(since) if since < self.grace => 2,
            Some(_) => 1,
        })
    }
}

/// An arbitrator's record.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Arbitrator {
    /// What it has at stake.
    #[serde(serialize_with = "as_text")]
    pub bond: Balance,
    /// The part of the bond that its seats lock.
    #[serde(serialize_with = "as_text")]
    pub locked: Balance,
    /// The panels on which it has voted.
    pub completed: u32,
    /// How it has voted.
    pub votes: Votes,
    /// Until when its ArbWeight is halved.
    pub halved_until: Moment,
    /// Whether it takes cases that leave it less than a day.
    pub is_on_call: bool,
    /// Whether it has left the pool, and gets each part of its bond back as it is unlocked.
    pub has_left: bool,
}
