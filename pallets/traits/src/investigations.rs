//! Investigations, as a case sees them.

use crate::Involved;
use assize_primitives::{CaseId, Finding, Moment, Review};
use frame_support::pallet_prelude::*;
use serde::Serialize;

/// How long each step of an investigation may take.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct InvestigationWindows {
    /// For the target to hand over its logs.
    pub evidence: Moment,
    /// For the investigator to report.
    pub analysis: Moment,
    /// For a reviewer to sign.
    pub review: Moment,
}

/// What an investigation opens with.
pub struct Inquiry<AccountId> {
    /// Who may not investigate.
    pub involved: Involved<AccountId>,
    /// Whose logs are asked for.
    pub target: AccountId,
    /// Its deadlines.
    pub windows: InvestigationWindows,
    /// When the incident happened, if its reporter said.
    pub occurred_at: Option<Moment>,
    /// When a preliminary finding is due, if the harm is going on.
    pub preliminary_by: Option<Moment>,
}

/// Investigations. Each request ends in exactly one call of [`OnFinding`].
pub trait Investigations<AccountId> {
    /// Has an investigator drawn to read the target's logs.
    fn open(case: CaseId, inquiry: Inquiry<AccountId>) -> DispatchResult;

    /// Has the investigator review what the target redacted, once.
    fn challenge_redactions(case: CaseId) -> DispatchResult;

    /// Has a reviewer drawn for an anchored finding, once.
    fn request_review(case: CaseId) -> DispatchResult;

    /// Deletes a concluded investigation.
    fn prune(case: CaseId);
}

/// Hears how an investigation ended.
pub trait OnFinding<AccountId> {
    /// `investigator` is who reported, if anyone did.
    fn on_finding(case: CaseId, finding: Finding, investigator: Option<AccountId>) -> DispatchResult;

    /// A preliminary finding has been anchored, and the investigation goes on.
    fn on_preliminary(case: CaseId) -> DispatchResult;

    /// So many of the target's redactions were found to be unjustified.
    fn on_redactions(case: CaseId, unjustified: u32) -> DispatchResult;

    /// `review` is `None` if no reviewer could be found, or none signed.
    fn on_review(case: CaseId, review: Option<(Review, AccountId)>) -> DispatchResult;
}
