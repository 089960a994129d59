//! An investigation's record.

use assize_primitives::{Hash, Moment};
use assize_traits::{InvestigationWindows, Involved};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use frame_support::{BoundedVec, traits::ConstU32};
use scale_info::TypeInfo;
use serde::Serialize;

/// The most logs that one investigation takes.
pub const MAX_LOGS: u32 = 16;

/// The SHA-256 of each log, under which it is also kept in the vault.
pub type Evidence = BoundedVec<Hash, ConstU32<MAX_LOGS>>;

/// The two pools that governance admits agents to.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Reads logs, and reports what they show.
    Investigator,
    /// A person who concludes who is at fault (AJP §5.2).
    Reviewer,
}

/// Where an investigation stands.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// An investigator is drawn in the next block.
    Drawing,
    /// The provider is to hand its logs to the investigator.
    AwaitingEvidence,
    /// The investigator is to report.
    Analysing,
    /// A reviewer is drawn in the next block.
    DrawingReviewer,
    /// The reviewer is to sign.
    Reviewing,
    /// Nothing is under way.
    Concluded,
}

/// An investigation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Investigation<AccountId> {
    /// Who may not investigate.
    pub involved: Involved<AccountId>,
    /// Who has the logs.
    pub provider: AccountId,
    /// The deadlines under which it was opened.
    pub windows: InvestigationWindows,
    /// Where it stands.
    pub stage: Stage,
    /// When the chain next moves it on.
    pub deadline: Option<Moment>,
    /// Who was drawn.
    pub investigator: Option<AccountId>,
    /// Who was drawn to review.
    pub reviewer: Option<AccountId>,
    /// A finding is reviewed once.
    pub was_sent_to_review: bool,
    /// How many have been drawn for the current role.
    pub draws: u8,
    /// What the provider handed over.
    pub evidence: Evidence,
}
