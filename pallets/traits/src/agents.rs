//! Who agents are, and what they have done.

use assize_primitives::{Hash, Moment, risk::Outcome};

/// What the chain can vouch for about an agent.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    /// When its age starts to count.
    pub since: Moment,
    /// Who runs it, if a registrar has attested that.
    pub operator: Option<Hash>,
    /// Its `protocol_compliance` score; 0 until attested.
    pub compliance: u8,
}

impl Standing {
    /// Whether both agents are known to have one operator.
    pub fn shares_operator_with(&self, other: &Self) -> bool {
        self.operator.is_some() && self.operator == other.operator
    }
}

/// The register of agents.
pub trait Agents<AccountId> {
    /// The agent's standing, or `None` if it is not registered.
    fn standing(agent: &AccountId) -> Option<Standing>;

    /// Notes that two agents have agreed on work.
    fn note_dealing(a: &AccountId, b: &AccountId);

    /// Whether `judge` is another agent than `party`, shares no operator with it, and has had no
    /// recent dealing with it (AJP §6.4).
    fn is_independent(judge: &AccountId, party: &AccountId) -> bool;
}

/// The facts from which risk profiles are computed.
pub trait RiskRecord<AccountId> {
    /// Notes a completed agreement.
    fn note_interaction(agent: &AccountId);

    /// Notes the agent's part in a case that is final.
    fn note_outcome(agent: &AccountId, outcome: Outcome);
}
