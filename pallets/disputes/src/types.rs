//! A case's record.

use crate::{Appeal, Approval, Claim, Grouping, Motion, Offer, Party, Plea, Relief, Rules};
use assize_primitives::{
    Balance, CaseId, FaultSplit, Finding, Hash, MAX_PARTIES, Moment, PrecedentId, Review, Ruling, Severity,
    Subject, Tags, as_optional_text, as_text, reputation::Scores,
};
use assize_traits::Grounds;
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use frame_support::{BoundedVec, traits::ConstU32};
use scale_info::TypeInfo;
use serde::Serialize;

/// Why a case went to people: the adjudicator of a claim, or the principals in a conflict.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Escalation {
    /// The claim is too large for a panel.
    AboveLimit,
    /// A party is a person.
    HumanParty,
    /// A party asked.
    Requested,
    /// Nobody investigated.
    NoInvestigator,
    /// No panel could sit, or it found no majority.
    NoVerdict,
    /// A party appealed a panel's ruling.
    Appealed,
    /// A panel's recommendation was not accepted by all.
    NotAccepted,
    /// A party objected that the ruling violates a right.
    RightsObjection,
    /// A principal stayed the ruling.
    Stayed,
    /// An earlier ruling was not obeyed.
    Noncompliance,
}

/// Where a case stands.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Waits for leave to investigate.
    AwaitingApproval,
    /// Waits for its investigation, or a review of that.
    Investigating,
    /// The claimant is to file.
    AwaitingClaim,
    /// The respondent is to accept or contest.
    AwaitingResponse,
    /// The parties commit to further evidence.
    Exchanging,
    /// They open those commitments.
    Disclosing,
    /// The parties to a conflict look for terms.
    Negotiating,
    /// The coin that they agreed on falls in the next block.
    Tossing,
    /// They name arbitrators.
    Nominating,
    /// Waits for its panel.
    Arbitrating,
    /// There is a ruling that can still be appealed, objected to or reopened.
    Ruled,
    /// People are to decide.
    Escalated(Escalation),
    /// It is final, and the next block pays.
    Closing,
    /// It is paid, and a party has yet to do what was ordered.
    Complying,
    /// Nothing is left to do.
    Closed,
}

/// How a case ended.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// By a ruling.
    Resolved,
    /// The claimant withdrew.
    Withdrawn,
    /// Every deadline passed with no ruling.
    Abandoned,
    /// It was a report, and has its finding.
    Reported,
    /// Its investigation was not approved.
    NotApproved,
}

/// What the chain noticed about a filing, for its judges to weigh (AJP §9.2, §9.3).
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Warnings {
    /// The claimant claims on half of its interactions.
    pub files_often: bool,
    /// Three or more new agents claimed against the respondent at once.
    pub newcomer_burst: bool,
}

/// A claim or a conflict.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Case<AccountId> {
    /// The claimant, then the respondents.
    pub parties: BoundedVec<Party<AccountId>, ConstU32<MAX_PARTIES>>,
    /// What it is about.
    pub subject: Subject,
    /// How grave the claimant holds it to be.
    pub severity: Severity,
    /// Keywords by which its precedent is found.
    pub tags: Tags,
    /// When it opened.
    pub opened_at: Moment,
    /// In which block.
    pub opened_in: u32,
    /// Where it stands.
    pub stage: Stage,
    /// When the chain next moves it on. None while an investigation or panel has the timer.
    pub deadline: Option<Moment>,
    /// What a claim stands on. A report has nothing.
    pub grounds: Option<Grounds<AccountId>>,
    /// The first case with the same root cause.
    pub group: Option<CaseId>,
    /// The case whose ruling was not obeyed, if that is why this one opened.
    pub follows: Option<CaseId>,
    /// What the chain noticed.
    pub warnings: Warnings,
    /// When the incident happened, if the claimant said.
    pub occurred_at: Option<Moment>,
    /// If the harm is going on, from when relief can be sought with no full finding.
    pub relief_from: Option<Moment>,
    /// Whether it may be investigated, if that had to be asked.
    pub approval: Option<Approval<AccountId>>,
    /// Who reported on the logs.
    pub investigator: Option<AccountId>,
    /// How the investigation ended.
    pub finding: Option<Finding>,
    /// Who reviewed that.
    pub reviewer: Option<AccountId>,
    /// What they concluded.
    pub review: Option<Review>,
    /// What was filed, less what has been settled.
    pub claim: Option<Claim>,
    /// The end of the time to respond, with any excuse.
    pub respond_by: Option<Moment>,
    /// The respondent's excuse.
    pub plea: Option<Plea<AccountId>>,
    /// Whether a party has asked for an exchange of evidence.
    pub has_exchange: bool,
    /// What the panel of a conflict last asked the parties for.
    pub question: Option<Hash>,
    /// The latest offer.
    pub offer: Option<Offer>,
    /// What part of the claim was settled for, which it can be once.
    #[serde(serialize_with = "as_optional_text")]
    pub settled_earlier: Option<Balance>,
    /// The fault that those terms admitted. It stands unless the rest is decided.
    pub admitted_fault: FaultSplit,
    /// The party that won the coin toss.
    pub toss_winner: Option<u8>,
    /// Interim relief.
    pub relief: Option<Motion<AccountId, Relief>>,
    /// A motion to group.
    pub grouping: Option<Motion<AccountId, Grouping>>,
    /// The appeal that is pending.
    pub appeal: Option<Appeal<AccountId>>,
    /// The adjudicator as of a conflict's opening, who speaks at level 3 for each party with no principal.
    pub stand_in: Option<AccountId>,
    /// Whether it has been before people.
    pub was_escalated: bool,
    /// The latest decision.
    pub ruling: Option<Ruling>,
    /// The judge whose opinion that is.
    pub author: Option<AccountId>,
    /// How it ended.
    pub ending: Option<Ending>,
    /// When the time to comply began, if anything was ordered.
    pub ordered_at: Option<Moment>,
    /// What the claimant has been paid out of what was frozen.
    #[serde(serialize_with = "as_text")]
    pub paid: Balance,
    /// The fees paid so far.
    #[serde(serialize_with = "as_text")]
    pub costs: Balance,
    /// The part of those that falls on the respondents.
    #[serde(serialize_with = "as_text")]
    pub costs_repaid: Balance,
    /// The precedent that it set.
    pub precedent: Option<PrecedentId>,
    /// The rules under which it opened.
    pub rules: Rules,
}

/// Incidents with one root cause, for which a respondent's reputation pays once (AJP §8.3).
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Group {
    /// When the first was reported.
    pub opened_at: Moment,
    /// Its cases in state.
    pub cases: u32,
    /// Those opened by new agents.
    pub newcomers: u32,
    /// What it has taken from each dimension.
    pub charged: Scores,
}

/// What limits one agent's filings (DCP-07 §10.3).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Filer {
    /// When it filed in the last day.
    pub recent: BoundedVec<Moment, ConstU32<255>>,
    /// Its dismissed filings, less those upheld since. Each adds one filing bond.
    pub losses: u8,
}
