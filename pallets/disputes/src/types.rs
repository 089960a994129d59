//! A case's rules and its record.

use assize_primitives::{
    AgreementId, Balance, Finding, Hash, Incident, Moment, PrecedentId, Ruling, as_text,
};
use assize_traits::{InvestigationWindows, Involved, PanelRules};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;

/// What a case costs its claimant up front.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Prices {
    /// For storing the case. Always comes back.
    #[serde(serialize_with = "as_text")]
    pub deposit: Balance,
    /// Lost if no claim is filed, or nothing is awarded.
    #[serde(serialize_with = "as_text")]
    pub filing_bond: Balance,
    /// Posted by an appellant, and lost unless the appeal improves its position.
    #[serde(serialize_with = "as_text")]
    pub appeal_bond: Balance,
    /// For a report.
    #[serde(serialize_with = "as_text")]
    pub investigator_fee: Balance,
    /// For each revealed ballot.
    #[serde(serialize_with = "as_text")]
    pub arbitrator_fee: Balance,
    /// For a Tier 3 decision.
    #[serde(serialize_with = "as_text")]
    pub adjudicator_fee: Balance,
}

/// Everything that governs a case. Each case keeps the rules under which it opened.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Rules {
    /// Deposit, bonds and fees.
    pub prices: Prices,
    /// The investigation's deadlines.
    pub investigation: InvestigationWindows,
    /// The time to file, from the finding.
    pub claim_window: Moment,
    /// The time to respond.
    pub response_window: Moment,
    /// How panels work.
    pub panel: PanelRules,
    /// A larger claim goes to the adjudicator.
    #[serde(serialize_with = "as_text")]
    pub panel_limit: Balance,
    /// The time to appeal a panel's ruling.
    pub appeal_window: Moment,
    /// The adjudicator's time.
    pub adjudication_window: Moment,
    /// How long a closed case stays in state.
    pub retention: Moment,
}

impl Rules {
    /// The fees of the longest way through a case. What is not earned comes back.
    pub fn fees(&self) -> Balance {
        let Prices { investigator_fee, arbitrator_fee, adjudicator_fee, .. } = self.prices;
        let panel = arbitrator_fee.saturating_mul(self.panel.seats.into());
        investigator_fee.saturating_add(panel).saturating_add(adjudicator_fee)
    }
}

/// Why a case went to the adjudicator (AJP §6.4, Tier 3).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Escalation {
    /// The claim is too large for a panel.
    AboveLimit,
    /// Nobody investigated.
    NoInvestigator,
    /// No panel could sit, or it found no majority.
    NoVerdict,
    /// The claimant appealed.
    ClaimantAppealed,
    /// The respondent appealed.
    RespondentAppealed,
}

/// Where a case stands.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Waits for its investigation.
    Investigating,
    /// The claimant is to file.
    AwaitingClaim,
    /// The respondent is to accept or contest.
    AwaitingResponse,
    /// Waits for its panel.
    Arbitrating,
    /// A panel has ruled, and either party may appeal.
    Ruled,
    /// The adjudicator is to decide.
    Escalated(Escalation),
    /// Everything has been paid.
    Closed,
}

/// What the claimant asks for (AJP §6.3).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Claim {
    /// How much of the contested amount.
    #[serde(serialize_with = "as_text")]
    pub amount: Balance,
    /// The hash of its written statement.
    pub statement: Option<Hash>,
}

/// The respondent's answer.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Response {
    /// The claim is paid as filed.
    Accept,
    /// The claim is to be judged.
    Contest {
        /// The hash of its written statement.
        statement: Option<Hash>,
    },
}

/// A case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Case<AccountId> {
    /// The agreement that it arose from.
    pub agreement: AgreementId,
    /// Claimant, respondent and evaluator.
    pub involved: Involved<AccountId>,
    /// The party that did the work.
    pub provider: AccountId,
    /// The respondent's share of the payment, which is frozen.
    #[serde(serialize_with = "as_text")]
    pub contested: Balance,
    /// What the claimant says went wrong.
    pub incident: Incident,
    /// When it challenged.
    pub opened_at: Moment,
    /// Where the case stands.
    pub stage: Stage,
    /// When the chain next moves it on. None while an investigation or panel has the timer.
    pub deadline: Option<Moment>,
    /// Who reported on the logs.
    pub investigator: Option<AccountId>,
    /// How the investigation ended.
    pub finding: Option<Finding>,
    /// What was filed.
    pub claim: Option<Claim>,
    /// The answer. None after the response window means silence.
    pub response: Option<Response>,
    /// The latest decision.
    pub ruling: Option<Ruling>,
    /// The fees paid so far.
    #[serde(serialize_with = "as_text")]
    pub costs: Balance,
    /// The part of those that the respondent repaid, out of the contested amount.
    #[serde(serialize_with = "as_text")]
    pub costs_repaid: Balance,
    /// The precedent that it set.
    pub precedent: Option<PrecedentId>,
    /// The rules under which it opened.
    pub rules: Rules,
}

impl<AccountId> Case<AccountId> {
    /// The amount claimed; 0 before filing.
    pub fn claimed(&self) -> Balance {
        self.claim.map_or(0, |claim| claim.amount)
    }

    /// Who appealed and against whom, while the appeal is pending.
    pub(crate) fn appeal(&self) -> Option<(&AccountId, &AccountId)> {
        let Involved { claimant, respondent, .. } = &self.involved;
        match self.stage {
            Stage::Escalated(Escalation::ClaimantAppealed) => Some((claimant, respondent)),
            Stage::Escalated(Escalation::RespondentAppealed) => Some((respondent, claimant)),
            _ => None,
        }
    }
}
