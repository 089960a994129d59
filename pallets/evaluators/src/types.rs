//! An evaluator's record, and an evaluation's.

use assize_primitives::{
    Assessment, Balance, Calibration, Hash, MAX_EVALUATORS, Moment, Pledge, Score, Service, as_text,
};
use assize_traits::Commission;
use frame_support::pallet_prelude::*;
use serde::{Deserialize, Serialize};

/// How many stand by for each deliverable.
pub const BACKUPS: u32 = 2;

/// The kinds of service that one evaluator scores.
pub type Services = BoundedVec<Service, ConstU32<{ Service::ALL.len() as u32 }>>;

/// What it takes to be drawn (ASA §3.6.1).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Encode, Decode, TypeInfo)]
pub struct Qualification {
    /// Earlier evaluations, unless a registrar admitted it.
    pub evaluations: u32,
    /// Canaries among those, which friends cannot arrange.
    pub canaries: u32,
    /// Its reliability must be above this.
    pub reliability_above: Score,
    /// Its deviation can be this at most.
    pub deviation: Score,
    /// How near the right scores a canary must be scored.
    pub tolerance: Score,
    /// Silence in a shorter window costs nothing, or two agents could hurry evaluators out of the pool.
    pub fair_window: Moment,
}

/// An agent that offers to score.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Evaluator {
    /// What it offers to score; nothing once it has left, or has been silent.
    pub services: Services,
    /// What it asks for each deliverable.
    #[serde(serialize_with = "as_text")]
    pub fee: Balance,
    /// Whether a registrar vouches for it, in place of experience.
    pub is_admitted: bool,
    /// How many deliverables it has scored.
    pub evaluations: u32,
    /// How many of those since its last canary.
    pub untested: u32,
    /// How it did on canaries.
    pub calibration: Calibration,
}

impl Evaluator {
    /// Whether its record lets it be drawn.
    pub fn meets(&self, least: &Qualification) -> bool {
        let Calibration { canaries, reliability, deviation } = self.calibration;
        let is_experienced = self.evaluations >= least.evaluations && canaries >= least.canaries;
        (self.is_admitted || is_experienced)
            && reliability > least.reliability_above
            && deviation <= least.deviation
    }
}

/// Why an evaluator gives up its seat.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    /// It cannot measure the criteria, or not within the agreement's limits of cost and time.
    Unable,
    /// The provider did not hand it the work.
    NotReceived,
}

/// What an evaluator has done with its seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum SeatState {
    /// It is a backup that has not been called.
    Reserve,
    /// It is to score.
    Seated,
    /// It has scored in secret.
    Committed(Pledge),
    /// Its scores are public.
    Scored(Assessment),
    /// It said that it would not.
    Declined(Refusal),
    /// Its time ran out.
    Silent,
}

/// One evaluator's part in an evaluation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Seat<AccountId> {
    /// Who.
    pub evaluator: AccountId,
    /// What it earns by scoring.
    #[serde(serialize_with = "as_text")]
    pub fee: Balance,
    /// Whether the parties chose it, and not the chain.
    pub is_named: bool,
    /// Whether it has gone longer without a canary than the agreement asks.
    pub is_untested: bool,
    /// What it has done.
    pub state: SeatState,
}

/// Where an evaluation stands.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Its evaluators are found in the next block.
    Drawing,
    /// One scores, or several commit.
    Scoring,
    /// Several open their commitments.
    Revealing,
    /// It has ended.
    Closed,
}

/// The scoring of one deliverable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Assignment<AccountId> {
    /// What the agreement asks.
    pub commission: Commission<AccountId>,
    /// The hash of the work.
    pub deliverable: Hash,
    /// When that was handed in.
    pub opened_at: Moment,
    /// Where it stands.
    pub phase: Phase,
    /// When the chain next moves it on.
    pub deadline: Option<Moment>,
    /// Its evaluators, then the backups.
    pub seats: BoundedVec<Seat<AccountId>, ConstU32<{ MAX_EVALUATORS + BACKUPS }>>,
}

impl<AccountId: PartialEq> Assignment<AccountId> {
    /// The seat of `who`.
    pub fn seat(&self, who: &AccountId) -> Option<&Seat<AccountId>> {
        self.seats.iter().find(|seat| seat.evaluator == *who)
    }

    /// Each public assessment, with its seat.
    pub fn assessments(&self) -> impl Iterator<Item = (&Seat<AccountId>, &Assessment)> {
        self.seats.iter().filter_map(|seat| match &seat.state {
            SeatState::Scored(assessment) => Some((seat, assessment)),
            _ => None,
        })
    }

    /// Whether scores are committed to first, so that no evaluator can follow another.
    pub fn is_blind(&self) -> bool {
        self.commission.wanted.count > 1
    }

    pub(crate) fn count(&self, is_counted: impl Fn(&SeatState) -> bool) -> usize {
        self.seats.iter().filter(|seat| is_counted(&seat.state)).count()
    }
}
