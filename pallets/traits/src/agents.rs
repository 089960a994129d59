//! Who agents are, and who may judge whom.

use assize_primitives::{Hash, MAX_EVALUATORS, MAX_PARTIES, Moment};
use frame_support::pallet_prelude::*;
use serde::{Deserialize, Serialize};

/// Whether an agent is fit to act (DCP-05).
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Lifecycle {
    /// It can do everything.
    #[default]
    Active,
    /// It can see its cases through, but opens no conflict and judges nothing.
    Declining,
    /// It takes on nothing, and only its principal acts in its cases. Final.
    Decommissioned,
}

/// A time for which an agent has said that it will be down (AJP §6.7).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Maintenance {
    /// When it said so.
    pub announced_at: Moment,
    /// The start.
    pub from: Moment,
    /// The end.
    pub until: Moment,
}

/// What the chain knows of an agent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Standing<AccountId> {
    /// When its age starts to count.
    pub since: Moment,
    /// Who runs it, if a registrar has attested that.
    pub operator: Option<Hash>,
    /// Where its `protocol_compliance` score starts.
    pub compliance: u8,
    /// Whether a registrar has attested that it is a person.
    pub is_human: bool,
    /// Who answers for it, by the consent of both.
    pub principal: Option<AccountId>,
    /// Whether it is fit to act.
    pub lifecycle: Lifecycle,
    /// Its own report, from 0 to 1000, which can only count against it.
    pub vitality: Option<u16>,
    /// Its latest announced downtime.
    pub maintenance: Option<Maintenance>,
}

impl<AccountId> Standing<AccountId> {
    /// That of an agent which has just registered.
    pub fn new(since: Moment) -> Self {
        Self {
            since,
            operator: None,
            compliance: assize_primitives::reputation::NEUTRAL,
            is_human: false,
            principal: None,
            lifecycle: Lifecycle::Active,
            vitality: None,
            maintenance: None,
        }
    }
}

/// The register of agents.
pub trait Agents<AccountId> {
    /// The agent's standing, or `None` if it is not registered.
    fn standing(agent: &AccountId) -> Option<Standing<AccountId>>;

    /// Notes that two agents have signed for work, or rated each other.
    fn note_dealing(a: &AccountId, b: &AccountId);

    /// Notes that `agent` has begun to take part in a conflict with `against`, or that this has ended.
    fn note_quarrel(agent: &AccountId, against: &AccountId, is_open: bool);

    /// Whether `agent` takes part in an open conflict with `against`. Only being named in one does
    /// not count, or a party could strike any arbitrator from its draw.
    fn is_quarrelling(agent: &AccountId, against: &AccountId) -> bool;

    /// Whether `judge` is another agent than each party, shares no operator or principal with it,
    /// and has had no recent dealing with it (AJP §6.4, DCP-07 §10.1).
    fn is_independent(judge: &AccountId, parties: &[AccountId]) -> bool;
}

/// Who has a part in a case, and so may not investigate or judge it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Involved<AccountId> {
    /// The claimant, then the respondents.
    pub parties: BoundedVec<AccountId, ConstU32<MAX_PARTIES>>,
    /// Its evaluators, investigator and reviewer, and the parties' principals.
    pub witnesses: BoundedVec<AccountId, ConstU32<{ MAX_EVALUATORS + 2 + MAX_PARTIES }>>,
}

impl<AccountId: PartialEq> Involved<AccountId> {
    /// Whether `judge` has had no part, and is independent of every party.
    pub fn can_be_judged_by<A: Agents<AccountId>>(&self, judge: &AccountId) -> bool {
        !self.witnesses.contains(judge) && A::is_independent(judge, &self.parties)
    }
}
