//! Arbitrators, panels and seats.

use alloc::vec::Vec;
use assize_primitives::{Balance, Ballot, Hash, Moment, as_text, tally};
use assize_traits::{Involved, MAX_SEATS, PanelRules};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use frame_support::{BoundedVec, traits::ConstU32};
use scale_info::TypeInfo;
use serde::Serialize;

/// A panel's first round, and one more for the seats that stayed silent.
pub const ROUNDS: u8 = 2;

/// Who may be an arbitrator (AJP §6.4).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Qualification {
    /// The least age.
    pub age: Moment,
    /// The least `protocol_compliance` score.
    pub compliance: u8,
    /// The least bond with which one stays in the pool.
    #[serde(serialize_with = "as_text")]
    pub bond: Balance,
}

/// An arbitrator's record.
#[derive(Default, Copy, Clone, Debug, PartialEq, Eq, Serialize)]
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
    /// Whether it has left the pool, and gets each part of its bond back as it is unlocked.
    pub has_left: bool,
}

/// How far a seat has voted.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum SeatState {
    /// It is to commit.
    Drawn,
    /// It has committed to this hash.
    Committed(Hash),
    /// It has opened its commitment.
    Revealed(Ballot),
    /// It missed a deadline, and was penalised.
    Silent,
}

/// One arbitrator's place on a panel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Seat<AccountId> {
    /// Who sits.
    pub arbitrator: AccountId,
    /// Its operator, who has no other seat.
    pub operator: Hash,
    /// Its ArbWeight at the draw, in units of 2^-32.
    pub arbweight: u64,
    /// How far it has voted.
    pub state: SeatState,
}

impl<AccountId> Seat<AccountId> {
    /// Its ballot, once revealed.
    pub fn ballot(&self) -> Option<Ballot> {
        if let SeatState::Revealed(ballot) = self.state { Some(ballot) } else { None }
    }
}

/// Where a panel stands.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Empty seats are drawn in the next block.
    Drawing,
    /// Arbitrators commit.
    Committing,
    /// Arbitrators reveal. The count follows in the block after the last reveal.
    Revealing,
    /// It has given its verdict, or none.
    Closed,
}

/// A panel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Panel<AccountId> {
    /// Who may not sit.
    pub involved: Involved<AccountId>,
    /// Nor may the investigator.
    pub investigator: Option<AccountId>,
    /// The most that a ballot can award.
    #[serde(serialize_with = "as_text")]
    pub claimed: Balance,
    /// The rules under which it was convened.
    pub rules: PanelRules,
    /// The current round, from 0.
    pub round: u8,
    /// Where it stands.
    pub phase: Phase,
    /// When the chain next moves it on.
    pub deadline: Option<Moment>,
    /// Everyone who was drawn, in order, silent ones included.
    pub seats: BoundedVec<Seat<AccountId>, ConstU32<{ MAX_SEATS * ROUNDS as u32 }>>,
}

impl<AccountId> Panel<AccountId> {
    /// The seats that have not been lost by silence.
    pub fn sitting(&self) -> impl Iterator<Item = &Seat<AccountId>> {
        self.seats.iter().filter(|seat| seat.state != SeatState::Silent)
    }

    pub(crate) fn vacancies(&self) -> usize {
        usize::from(self.rules.seats).saturating_sub(self.sitting().count())
    }

    pub(crate) fn awaits_commitments(&self) -> bool {
        self.seats.iter().any(|seat| seat.state == SeatState::Drawn)
    }

    pub(crate) fn awaits_reveals(&self) -> bool {
        self.seats.iter().any(|seat| matches!(seat.state, SeatState::Committed(_)))
    }

    pub(crate) fn decision(&self) -> Option<Ballot> {
        let mut ballots: Vec<_> = self.sitting().map(Seat::ballot).collect();
        ballots.resize(self.rules.seats.into(), None);
        tally(&ballots)
    }
}
