//! The rules of reputation, and a pair of ratings.

use assize_primitives::{
    Balance, Moment, Pledge, as_text,
    reputation::{OddFiling, Scores},
};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;

/// What ratings cost, and what each deed does to `protocol_compliance`.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Rules {
    /// The time for the other party to commit, and then for both to reveal.
    pub window: Moment,
    /// For storing a pair of ratings.
    #[serde(serialize_with = "as_text")]
    pub deposit: Balance,
    /// The most that one incident, or one group of them, takes from a dimension.
    pub cap: u8,
    /// For a respondent found free of fault.
    pub vindication: i16,
    /// How long before defeating the same claimant earns that again.
    pub vindication_interval: Moment,
    /// For each vote.
    pub arbitration: i16,
    /// For a provisional arbitrator whom a person overturned.
    pub reversal: i16,
    /// For a claimant whose respondent was found free of fault.
    pub meritless_claim: i16,
    /// For not doing or paying what was ordered.
    pub noncompliance: i16,
    /// When the judges are warned that a claimant files often.
    pub odd_filing: OddFiling,
}

/// Where a pair of ratings stands.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// One party has committed, and the other may.
    Committing,
    /// Those who committed are to reveal.
    Revealing,
    /// It stays only so that nobody rates twice.
    Done,
}

/// How far one party has rated the other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Rating {
    /// It has not.
    Absent,
    /// It has, in secret.
    Committed(Pledge),
    /// It has, and the rating counts.
    Revealed(Scores),
}

/// The ratings that the parties to one interaction give each other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Ratings<AccountId> {
    /// The first to commit, who pays the deposit, and the other.
    pub parties: [AccountId; 2],
    /// What each gives.
    pub ratings: [Rating; 2],
    /// Where it stands.
    pub phase: Phase,
    /// When the chain next moves it on.
    pub deadline: Option<Moment>,
    /// The last moment to begin rating this interaction.
    pub closes_at: Moment,
    /// The length of each phase.
    pub window: Moment,
}
