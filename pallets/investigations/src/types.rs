//! An investigation's record.

use assize_primitives::{Hash, Moment, Reach};
use assize_traits::{InvestigationWindows, Involved};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use frame_support::{BoundedVec, traits::ConstU32};
use scale_info::TypeInfo;
use serde::Serialize;

/// The most logs that one investigation takes.
pub const MAX_LOGS: u32 = 16;

/// The SHA-256 of each log, under which it is also kept in the vault.
pub type Evidence = BoundedVec<Hash, ConstU32<MAX_LOGS>>;

/// The pools that governance admits agents to.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Reads logs, and reports what they show.
    Investigator,
    /// A person who concludes who is at fault (AJP §5.2).
    Reviewer,
    /// A third party whose signature on the head of a log counts (AJP §4.2.3). It is never drawn.
    Witness,
}

/// Where an investigation stands.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// An investigator is drawn in the next block.
    Drawing,
    /// The target is to hand its logs to the investigator.
    AwaitingEvidence,
    /// The investigator is to report.
    Analysing,
    /// A reviewer is drawn in the next block.
    DrawingReviewer,
    /// The reviewer is to sign.
    Reviewing,
    /// The target is to show the investigator what it redacted.
    AwaitingOriginals,
    /// The investigator is to rule on that.
    ReviewingRedactions,
    /// Nothing is under way.
    Concluded,
}

/// The window that logs are asked for (AJP §5.7).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Request {
    /// Its middle. If the reporter gave none, the target does with its logs.
    pub occurred_at: Option<Moment>,
    /// Whether the target did.
    pub is_dated_by_target: bool,
    /// How far it reaches.
    pub reach: Reach,
    /// Why the investigator widened it.
    pub justification: Option<Hash>,
    /// Whether the target ignored that, so that the usual window stands.
    pub was_ignored: bool,
}

/// What the target kept back of the window.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Redactions {
    /// How many records, by the finding.
    pub count: u32,
    /// They can be challenged once.
    pub was_challenged: bool,
    /// The logs with nothing kept back, which only the investigator reads.
    pub originals: Evidence,
    /// Which redactions it found unjustified.
    pub reasons: Option<Hash>,
}

/// An investigation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Investigation<AccountId> {
    /// Who may not investigate.
    pub involved: Involved<AccountId>,
    /// Whose logs are asked for.
    pub target: AccountId,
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
    /// What the target handed over.
    pub evidence: Evidence,
    /// What it had handed over when the window was widened, which stays as private.
    pub superseded: Evidence,
    /// When.
    pub submitted_at: Option<Moment>,
    /// The hashes of the other party's records, which can confirm the target's.
    pub corroboration: Option<Hash>,
    /// What the target is asked for.
    pub request: Request,
    /// What it kept back.
    pub redactions: Redactions,
    /// When a preliminary finding is due, if the harm is going on (AJP §5.6).
    pub preliminary_by: Option<Moment>,
    /// That finding's document.
    pub preliminary: Option<Hash>,
}

impl<AccountId> Investigation<AccountId> {
    /// Whether an investigator has been drawn, and has not reported.
    pub fn is_collecting(&self) -> bool {
        matches!(self.stage, Stage::AwaitingEvidence | Stage::Analysing)
    }
}
