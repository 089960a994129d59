//! The services that a case uses on its way from challenge to precedent.

use assize_primitives::{AgreementId, Balance, Ballot, CaseId, Finding, Moment, Precedent, PrecedentId};
use frame_support::pallet_prelude::*;

/// The part of an agreement's payment that a challenge has frozen.
pub struct Contest<AccountId> {
    /// The party whose share it would have been.
    pub respondent: AccountId,
    /// The party that did the work, and so has the logs.
    pub provider: AccountId,
    /// Who scored the work.
    pub evaluator: AccountId,
    /// The frozen amount.
    pub amount: Balance,
}

/// Agreements, as a case sees them.
pub trait Agreements<AccountId> {
    /// Freezes the other party's share on the challenger's behalf.
    fn contest(
        agreement: AgreementId,
        challenger: &AccountId,
        case: CaseId,
    ) -> Result<Contest<AccountId>, DispatchError>;

    /// Pays `award` of the frozen share to the challenger, and the rest to the other party.
    fn settle(agreement: AgreementId, challenger: &AccountId, award: Balance) -> DispatchResult;
}

/// Who is involved in a case, and so may not investigate or judge it.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, MaxEncodedLen, TypeInfo, serde::Serialize)]
pub struct Involved<AccountId> {
    /// Who challenged.
    pub claimant: AccountId,
    /// Whose share is contested.
    pub respondent: AccountId,
    /// Who scored the work.
    pub evaluator: AccountId,
}

impl<AccountId: PartialEq> Involved<AccountId> {
    /// Whether `judge` took no part in the work and is independent of both parties.
    pub fn can_be_judged_by<A: crate::Agents<AccountId>>(&self, judge: &AccountId) -> bool {
        *judge != self.evaluator
            && A::is_independent(judge, &self.claimant)
            && A::is_independent(judge, &self.respondent)
    }
}

/// Investigations. Each one opened ends in exactly one [`OnFinding::on_finding`].
pub trait Investigations<AccountId> {
    /// Has an investigator drawn to read the provider's logs, with these windows for each step.
    fn open(
        case: CaseId,
        involved: Involved<AccountId>,
        provider: AccountId,
        windows: InvestigationWindows,
    ) -> DispatchResult;

    /// Deletes a concluded investigation.
    fn prune(case: CaseId);
}

/// How long each step of an investigation may take.
#[derive(Copy, Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct InvestigationWindows {
    /// For the provider to hand over its logs.
    pub evidence: Moment,
    /// For the investigator to report.
    pub analysis: Moment,
}

/// Hears how an investigation ended.
pub trait OnFinding<AccountId> {
    /// `investigator` is who reported, if anyone did.
    fn on_finding(case: CaseId, finding: Finding, investigator: Option<AccountId>) -> DispatchResult;
}

/// The most seats that a panel can have.
pub const MAX_SEATS: u32 = 15;

/// How a panel is drawn and votes.
#[derive(Copy, Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct PanelRules {
    /// The number of seats; odd, and at most [`MAX_SEATS`].
    pub seats: u8,
    /// With fewer arbitrators in the pool, no panel sits (AJP §9.3).
    pub min_pool: u32,
    /// The time to commit.
    pub commit_window: Moment,
    /// The time to reveal.
    pub reveal_window: Moment,
    /// The part of an arbitrator's bond that a seat locks.
    #[serde(serialize_with = "assize_primitives::as_text")]
    pub seat_stake: Balance,
    /// The percentage of that stake lost by not committing.
    pub no_commit_penalty: u8,
    /// The percentage lost by committing and not revealing.
    pub no_reveal_penalty: u8,
}

/// Panels. Each one convened ends in exactly one [`OnVerdict::on_verdict`].
pub trait Court<AccountId> {
    /// Has a panel drawn, without `investigator`, to decide a claim of `claimed`.
    fn convene(
        case: CaseId,
        involved: Involved<AccountId>,
        investigator: Option<AccountId>,
        claimed: Balance,
        rules: PanelRules,
    );

    /// Deletes a closed panel.
    fn prune(case: CaseId);
}

/// Hears what a panel decided.
pub trait OnVerdict<AccountId> {
    /// `decision` is `None` if no panel could sit or it found no majority. `voters` revealed in time.
    fn on_verdict(case: CaseId, decision: Option<Ballot>, voters: &[AccountId]) -> DispatchResult;
}

/// The register of precedents.
pub trait Jurisprudence {
    /// Keeps a final ruling.
    fn register(precedent: Precedent) -> PrecedentId;
}
