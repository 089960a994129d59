//! What parties put before a case: claims, answers, offers, motions and appeals.

use crate::Evidence;
use assize_primitives::{
    Balance, Ballot, CaseId, ConflictType, Hash, MAX_PARTIES, Moment, Remedy, Severity, Tags, as_text,
};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use frame_support::{BoundedVec, traits::ConstU32};
use scale_info::TypeInfo;
use serde::Serialize;

/// The kinds of harm in AJP §6.3.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Harm {
    /// Money was lost.
    Financial,
    /// Standing was lost.
    Reputational,
    /// Data was lost.
    DataLoss,
    /// Work was held up.
    ServiceDisruption,
    /// Something was exposed.
    SecurityBreach,
    /// What was agreed was not given.
    ContractualBreach,
}

/// What the claimant asks for (AJP §6.3).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Claim {
    /// What it suffered.
    pub harm: Harm,
    /// What it wants.
    pub remedy: Remedy,
    /// How much money. Beyond what is frozen, an award is a debt.
    #[serde(serialize_with = "as_text")]
    pub amount: Balance,
}

/// A claim, with all that is filed beside it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Filing {
    /// What is asked.
    pub claim: Claim,
    /// The hash of the case's finding, if that has one.
    pub finding_hash: Option<Hash>,
    /// The claim in words.
    pub statement: Option<Hash>,
    /// Keywords by which its precedent is found.
    pub tags: Tags,
    /// A panel larger than the agreement's or the usual one.
    pub seats: Option<u8>,
    /// Whether to hold an exchange of further evidence.
    pub has_exhibits: bool,
}

/// The respondent's answer.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Response {
    /// The claim is granted as filed.
    Accept,
    /// The claim is to be judged.
    Contest {
        /// The answer in words.
        statement: Option<Hash>,
        /// Whether to hold an exchange of further evidence.
        has_exhibits: bool,
    },
}

/// Why a respondent could not answer in time (AJP §6.7).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Excuse {
    /// It was down for this long.
    Downtime(Moment),
    /// It kept losing its connection.
    PoorConnectivity,
}

/// A respondent's log, put forward to show that it could not answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Plea<AccountId> {
    /// Its Chain of Consciousness.
    pub log: Hash,
    /// Who reads it: the investigator, or else the adjudicator.
    pub examiner: AccountId,
    /// Whether it has been read.
    pub is_examined: bool,
    /// What it showed.
    pub excuse: Option<Excuse>,
}

/// What opens a conflict (DCP-07 §4.1).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Complaint<AccountId> {
    /// What it is about.
    pub kind: ConflictType,
    /// How urgent it is.
    pub severity: Severity,
    /// With whom.
    pub respondents: BoundedVec<AccountId, ConstU32<{ MAX_PARTIES - 1 }>>,
    /// Its subject in words.
    pub statement: Hash,
    /// What backs it. A critical one needs some.
    pub evidence: Evidence,
    /// What each of those is said to be, in the same order.
    pub labels: BoundedVec<Option<Hash>, ConstU32<8>>,
    /// Keywords by which its precedent is found.
    pub tags: Tags,
    /// A panel larger than the usual one.
    pub seats: Option<u8>,
    /// Whether a critical one skips to level 3.
    pub starts_with_principals: bool,
}

/// The shape of what an offer proposes (DCP-07 §5.1).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    /// Whatever its terms say.
    Other,
    /// The parties take turns.
    TimeSharing,
    /// The more urgent task goes first.
    Priority,
    /// The fitter agent does the work.
    Capability,
    /// The chain picks one party at random, and the others give way.
    CoinToss,
}

/// Terms on which to end a case, or part of it (AJP §6.2).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Terms {
    /// The outcome. Reputation moves only by the fault that it admits.
    pub decision: Ballot,
    /// What of the claim is still to be judged; 0 settles all.
    #[serde(serialize_with = "as_text")]
    pub remaining: Balance,
    /// Its shape.
    pub pattern: Pattern,
    /// Whether its text is kept from everyone but the parties.
    pub is_confidential: bool,
}

/// The latest offer.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Offer {
    /// An acceptance names this, so that it cannot land on a later offer.
    pub number: u32,
    /// The proposer's place among the parties.
    pub party: u8,
    /// What is proposed.
    pub terms: Terms,
    /// Whether it can still be accepted.
    pub is_open: bool,
}

/// What became of a motion.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum MotionState {
    /// An arbitrator is to rule.
    Pending,
    /// It is in force.
    Granted,
    /// The arbitrator said no, or none ruled in time.
    Refused,
    /// The final ruling agreed with interim relief.
    Upheld,
    /// It did not, and the claimant's security went to the respondent.
    Reversed,
}

/// A request that one arbitrator rules on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Motion<AccountId, Request> {
    /// Who pays for it.
    pub mover: AccountId,
    /// What is asked.
    pub request: Request,
    /// The order sought, and why, in words.
    pub statement: Hash,
    /// What became of it.
    pub state: MotionState,
}

/// Where the approval of a repeated investigation stands (AJP §5.7).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Approval<AccountId> {
    /// A panel is to decide.
    BeforePanel,
    /// None could, so this person is.
    BeforeAdjudicator(AccountId),
    /// The logs may be asked for.
    Granted,
    /// They may not, or nobody said in time.
    Refused,
}

/// A request for interim relief.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Relief {
    /// What the order would cost the respondent, which the claimant puts up as security.
    #[serde(serialize_with = "as_text")]
    pub value: Balance,
}

/// A request to count this case's incident with another's.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Grouping {
    /// The other case.
    pub with: CaseId,
}

/// A bonded request to be heard higher up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Appeal<AccountId> {
    /// The appellant's place among the parties.
    pub party: u8,
    /// Who posted the bond.
    pub payer: AccountId,
    /// The decision appealed, unless there was none yet.
    pub against: Option<Ballot>,
    /// Whether the appellant's principal has taken part at level 3.
    pub was_pursued: bool,
}
