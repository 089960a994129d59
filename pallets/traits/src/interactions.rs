//! Agreements and receipts, as cases and ratings see them.

use crate::Scorers;
use assize_primitives::{Balance, Breach, CaseId, IncidentType, Interaction, Moment, as_text};
use frame_support::pallet_prelude::*;
use serde::Serialize;

/// What a claim stands on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Grounds<AccountId> {
    /// Where it arose.
    pub interaction: Interaction,
    /// The other party.
    pub respondent: AccountId,
    /// Whose logs are asked for: the respondent's, or if a score is contested those of who did the work.
    pub target: AccountId,
    /// Whether the target is an agreement's client, which did none of the work.
    pub targets_client: bool,
    /// Who scored the work.
    pub evaluators: Scorers<AccountId>,
    /// The adjudicator that both signed for.
    pub forum: Option<AccountId>,
    /// The size of panel that both signed for.
    pub seats: Option<u8>,
    /// Whether the claim is that the score is wrong.
    pub contests_score: bool,
    /// What the chain saw for itself.
    pub breach: Option<Breach>,
    /// The agreement's payment and collateral together.
    #[serde(serialize_with = "as_text")]
    pub value: Balance,
    /// How much of that is held for this case.
    #[serde(serialize_with = "as_text")]
    pub frozen: Balance,
    /// Whether the chain filed the claim for the client, and so pays its fees out of the escrow.
    pub is_automatic: bool,
    /// What the claimant gets of what is frozen if nobody ever rules.
    #[serde(serialize_with = "as_text")]
    pub undisputed: Balance,
    /// The collateral that judges can award beyond a claim that the chain filed.
    #[serde(serialize_with = "as_text")]
    pub at_risk: Balance,
}

/// Agreements and receipts.
pub trait Interactions<AccountId> {
    /// The two parties, and the last moment to claim or rate, if the interaction has ended.
    fn ended(interaction: Interaction) -> Option<([AccountId; 2], Moment)>;

    /// Admits one claim for each claimant and kind of incident, and freezes what it is about.
    fn admit_claim(
        interaction: Interaction,
        claimant: &AccountId,
        kind: IncidentType,
        contests_score: bool,
        case: CaseId,
    ) -> Result<Grounds<AccountId>, DispatchError>;

    /// Pays the claimant part of what is frozen.
    fn award(interaction: Interaction, claimant: &AccountId, amount: Balance) -> DispatchResult;

    /// Pays as much of a fee as the frozen payment covers, and returns that.
    fn pay_fee(
        interaction: Interaction,
        claimant: &AccountId,
        payee: &AccountId,
        fee: Balance,
    ) -> Result<Balance, DispatchError>;

    /// Gives the rest of it to the other party. With no ruling, the score is as if it was never challenged.
    fn unfreeze(interaction: Interaction, claimant: &AccountId, was_ruled: bool) -> DispatchResult;
}

/// Cases, as an agreement sees them.
pub trait Docket<AccountId> {
    /// Files a claim for the client, with no bond (ASA §9.3).
    fn file_for(
        client: &AccountId,
        grounds: Grounds<AccountId>,
        amount: Balance,
    ) -> Result<CaseId, DispatchError>;

    /// Whether the case is yet to be paid.
    fn is_open(case: CaseId) -> bool;
}
