//! What governance does. On the dev chain that is the sudo key.

use super::Actor;
use crate::{AccountId, Result, RuntimeCall};
use assize_primitives::{Hash, Moment};
use assize_runtime::{agents, disputes, investigations};
use sp_runtime::traits::{BlakeTwo256, Hash as _};

impl Actor {
    /// Vouches for an agent's operator, by name, its compliance, and optionally an earlier start.
    pub async fn attest(
        &self,
        agent: AccountId,
        operator: &str,
        since: Option<Moment>,
        compliance: u8,
    ) -> Result<()> {
        // One operator must not get two seats by way of two spellings.
        let operator: Hash = BlakeTwo256::hash(operator.trim().to_lowercase().as_bytes());
        self.govern(agents::Call::attest { agent, operator, since, compliance }).await
    }

    /// Adds an agent to the pool of investigators.
    pub async fn admit_investigator(&self, investigator: AccountId) -> Result<()> {
        self.govern(investigations::Call::admit { investigator }).await
    }

    /// Takes an investigator out of the pool.
    pub async fn dismiss_investigator(&self, investigator: AccountId) -> Result<()> {
        self.govern(investigations::Call::dismiss { investigator }).await
    }

    /// Names the adjudicator.
    pub async fn appoint_adjudicator(&self, adjudicator: AccountId) -> Result<()> {
        self.govern(disputes::Call::appoint_adjudicator { adjudicator }).await
    }

    async fn govern(&self, call: impl Into<RuntimeCall>) -> Result<()> {
        self.act(pallet_sudo::Call::sudo { call: Box::new(call.into()) }).await
    }
}
