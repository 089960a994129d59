//! What governance does. On the dev chain that is the sudo key.

use super::{Actor, accounts::to_identifier};
use crate::{AccountId, Result, RuntimeCall};
use assize_primitives::{Hash, Moment};
use assize_runtime::{
    agents, disputes,
    investigations::{self, Role},
};
use sp_runtime::traits::{BlakeTwo256, Hash as _};

impl Actor {
    /// Vouches for an agent's operator, by name, its compliance, whether it is a person, and optionally an earlier start.
    pub async fn attest(
        &self,
        agent: AccountId,
        operator: &str,
        since: Option<Moment>,
        compliance: u8,
        is_human: bool,
    ) -> Result<()> {
        // One operator must not get two seats by way of two spellings.
        let operator: Hash = BlakeTwo256::hash(operator.trim().to_lowercase().as_bytes());
        self.govern(agents::Call::attest { agent, operator, since, compliance, is_human }).await
    }

    /// Vouches for a name that an agent has claimed.
    pub async fn attest_identity(&self, agent: AccountId, identifier: &str) -> Result<()> {
        self.govern(agents::Call::attest_identity { agent, identifier: to_identifier(identifier)? }).await
    }

    /// Adds an agent to the pool of investigators or reviewers.
    pub async fn admit(&self, role: Role, agent: AccountId) -> Result<()> {
        self.govern(investigations::Call::admit { role, agent }).await
    }

    /// Takes it out.
    pub async fn dismiss(&self, role: Role, agent: AccountId) -> Result<()> {
        self.govern(investigations::Call::dismiss { role, agent }).await
    }

    /// Names the adjudicator.
    pub async fn appoint_adjudicator(&self, adjudicator: AccountId) -> Result<()> {
        self.govern(disputes::Call::appoint_adjudicator { adjudicator }).await
    }

    async fn govern(&self, call: impl Into<RuntimeCall>) -> Result<()> {
        self.act(pallet_sudo::Call::sudo { call: Box::new(call.into()) }).await
    }
}
