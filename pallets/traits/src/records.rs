//! What a case leaves behind: reputation, risk and precedent.

use crate::Standing;
use assize_primitives::{
    Incident, Interaction, Precedent, PrecedentId, Service, reputation::Scores, risk::Outcome,
};

/// Something other than fault that goes on an agent's record.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum Deed {
    /// It finished an agreement or signed a receipt.
    Interaction,
    /// It voted on a panel.
    Arbitration,
    /// A person overturned a decision that it made while provisional.
    Reversal,
    /// Its claim was dismissed, with the respondent free of fault.
    MeritlessClaim,
    /// A case that it was party to was withdrawn late.
    Withdrawal,
    /// It did not do or pay what a ruling ordered.
    Noncompliance,
}

/// Reputation (AJP §8.3, §9.2).
pub trait Reputation<AccountId> {
    /// The agent's `protocol_compliance` score now.
    fn compliance(agent: &AccountId, standing: &Standing<AccountId>) -> u8;

    /// Puts a deed on the agent's record.
    fn note(agent: &AccountId, deed: Deed);

    /// Counts a claim, and says whether the agent files unusually many.
    fn note_claim(agent: &AccountId) -> bool;

    /// Lowers the agent's scores for its fault. `charged` is what the incident's group has already
    /// cost it, which the cap covers.
    fn charge(agent: &AccountId, incident: Incident, fault: u8, charged: &mut Scores);

    /// Rewards a respondent that was found free of fault, once a year for each claimant.
    fn vindicate(respondent: &AccountId, claimant: &AccountId);
}

/// The facts from which risk profiles are computed.
pub trait RiskRecord<AccountId> {
    /// The agent's overall score now, unless it is unrated.
    fn score(agent: &AccountId) -> Option<u16>;

    /// Notes a client's and a provider's completed agreement, or with no service a receipt.
    fn note_interaction(parties: [AccountId; 2], service: Option<Service>);

    /// Notes the claimant's and the respondent's parts in a case that is final.
    fn note_ruling(interaction: Option<Interaction>, parties: [AccountId; 2], outcomes: [Outcome; 2]);

    /// Notes that the agent did not do or pay what a ruling ordered.
    fn note_noncompliance(agent: &AccountId);
}

/// The register of precedents.
pub trait Jurisprudence<AccountId> {
    /// Keeps a final ruling. Unless its judges were impartial, it can replace only its parties' own precedents.
    fn register(precedent: Precedent<AccountId>, is_impartial: bool) -> PrecedentId;
}
