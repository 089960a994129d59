//! What the chain is waiting for from one account.

use crate::Timer;
use assize_primitives::Moment;
use frame_support::pallet_prelude::*;
use serde::Serialize;

/// A step that is open to an account.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// Nothing; it is another's turn.
    Wait,
    /// Sign an agreement or a receipt.
    Sign,
    /// Put the payment in escrow.
    Fund,
    /// Hand in the work.
    Deliver,
    /// Propose evaluators to the other party.
    NominateEvaluators,
    /// Score it.
    Score,
    /// Open a score that was committed to.
    RevealScore,
    /// Challenge the score, if it wants to.
    Challenge,
    /// Claim the collateral for work that never came.
    ClaimCollateral,
    /// Hand its logs to the investigator.
    SubmitLogs,
    /// Read the logs and report.
    Investigate,
    /// Show the investigator what it redacted.
    SubmitOriginals,
    /// Say whether that was rightly redacted.
    ReviewRedactions,
    /// Allow or refuse a repeated investigation.
    Approve,
    /// Sign a review of the finding.
    Review,
    /// File the claim.
    File,
    /// Accept or contest the claim.
    Respond,
    /// Take note of the conflict.
    Acknowledge,
    /// Read the respondent's log for downtime.
    ExamineExcuse,
    /// Commit to further evidence, or pass.
    CommitExhibits,
    /// Open that commitment.
    DiscloseExhibits,
    /// Propose terms.
    Negotiate,
    /// Accept, reject or counter an offer.
    AnswerOffer,
    /// Name an arbitrator, or pass.
    Nominate,
    /// Give the file to those who judge the case, or the work to its evaluators.
    HandOver,
    /// Commit to a ballot.
    Commit,
    /// Open it.
    Reveal,
    /// Appeal, object, or waive that right.
    AppealOrWaive,
    /// Decide the claim.
    Adjudicate,
    /// Decide the conflict with the other principals.
    DecideTogether,
    /// Do what was ordered, and report it.
    Comply,
    /// Say whether another party has.
    CheckCompliance,
    /// Pay what it owes.
    PayDebt,
    /// Commit to a rating of the other party.
    Rate,
    /// Open it.
    RevealRating,
    /// Put in what a conflict's panel has asked for, if it has any.
    SubmitEvidence,
}

/// A task, with the record that it is about.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, Encode, Decode, TypeInfo)]
pub struct Duty {
    /// The record.
    pub matter: Timer,
    /// What to do.
    pub task: Task,
    /// By when.
    pub deadline: Option<Moment>,
}

/// How much of a case's file a judge may read.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Access {
    /// The finding, statements and manifests.
    Summaries,
    /// Logs and exhibits too.
    Everything,
}
