//! Investigations, as a case sees them.

use crate::Involved;
use assize_primitives::{CaseId, Finding, Moment, Review};
use frame_support::pallet_prelude::*;
use serde::Serialize;

/// How long each step of an investigation may take.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct InvestigationWindows {
    /// For the provider to hand over its logs.
    pub evidence: Moment,
    /// For the investigator to report.
    pub analysis: Moment,
    /// For a reviewer to sign.
    pub review: Moment,
}

/// Investigations. Each request ends in exactly one call of [`OnFinding`].
pub trait Investigations<AccountId> {
    /// Has an investigator drawn to read the provider's logs.
    fn open(
        case: CaseId,
        involved: Involved<AccountId>,
        provider: AccountId,
        windows: InvestigationWindows,
    ) -> DispatchResult;

    /// Has a reviewer drawn for an anchored finding, once.
    fn request_review(case: CaseId) -> DispatchResult;

    /// Deletes a concluded investigation.
    fn prune(case: CaseId);
}

/// Hears how an investigation ended.
pub trait OnFinding<AccountId> {
    /// `investigator` is who reported, if anyone did.
    fn on_finding(case: CaseId, finding: Finding, investigator: Option<AccountId>) -> DispatchResult;

    /// `review` is `None` if no reviewer could be found, or none signed.
    fn on_review(case: CaseId, review: Option<(Review, AccountId)>) -> DispatchResult;
}
