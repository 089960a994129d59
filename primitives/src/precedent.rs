//! Decisions, and what is kept of them (AJP §6.6).

use crate::{Balance, Ballot, CaseId, Hash, Incident, Moment, as_text};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;

/// Who decided a case.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Forum {
    /// The respondent accepted the claim.
    Acceptance,
    /// A panel of arbitrators (Tier 2).
    PeerArbitration,
    /// The adjudicator (Tier 3).
    HumanEscalation,
}

/// A decision on a claim.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Ruling {
    /// Who decided.
    pub forum: Forum,
    /// What they decided.
    pub decision: Ballot,
    /// When they did.
    pub decided_at: Moment,
}

/// A final ruling, kept after its case is pruned.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Precedent {
    /// The case that it ended.
    pub case: CaseId,
    /// What the case was about.
    pub incident: Incident,
    /// The finding that backed the claim.
    pub finding: Option<Hash>,
    /// What the claimant asked for.
    #[serde(serialize_with = "as_text")]
    pub claimed: Balance,
    /// What was decided.
    pub ruling: Ruling,
}
