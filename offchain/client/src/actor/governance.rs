//! What governance does. On the dev chain that is the sudo key.

use super::{Actor, accounts::to_identifier, bounded};
use crate::{AccountId, Result, RuntimeCall, RuntimeEvent};
use assize_primitives::{AgreementId, Hash, Moment, Occasion, Opening, Score};
use assize_runtime::{
    agents, disputes, evaluators,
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

    /// Vouches for an enrolled evaluator in place of experience, or stops doing so.
    pub async fn admit_evaluator(&self, evaluator: AccountId, is_admitted: bool) -> Result<()> {
        self.govern(evaluators::Call::admit { evaluator, is_admitted }).await
    }

    /// Commits to the right scores for `work`, which is yet to be delivered under some agreement.
    pub async fn set_canary(&self, work: &[u8], scores: Vec<Score>) -> Result<()> {
        let commitment = self.canary(assize_vault::address(work).into(), scores).commitment();
        self.govern(evaluators::Call::set_canary { commitment }).await
    }

    /// Shows that an agreement's deliverable was a canary with these scores, and returns whether each evaluator passed.
    pub async fn reveal_canary(
        &self,
        agreement: AgreementId,
        scores: Vec<Score>,
    ) -> Result<Vec<(AccountId, bool)>> {
        let work = self.client.state().await?.agreement(agreement).await?.deliverable.unwrap_or_default();
        let Opening { content, nonce, .. } = self.canary(work, scores);
        let call =
            evaluators::Call::reveal_canary { agreement, scores: bounded(content, "dimensions")?, nonce };
        let tests =
            self.client.submit(&self.signer, as_governance(call)).await?.into_iter().filter_map(|event| {
                match event {
                    RuntimeEvent::Evaluators(evaluators::Event::Tested { evaluator, has_passed, .. }) => {
                        Some((evaluator, has_passed))
                    }
                    _ => None,
                }
            });
        Ok(tests.collect())
    }

    fn canary(&self, work: Hash, content: Vec<Score>) -> Opening<(), Vec<Score>> {
        let (chain, occasion) = (self.client.genesis, Occasion::Canary(work));
        Opening { chain, occasion, committer: (), content, nonce: self.signer.nonce(chain, occasion) }
    }

    /// Names the adjudicator.
    pub async fn appoint_adjudicator(&self, adjudicator: AccountId) -> Result<()> {
        self.govern(disputes::Call::appoint_adjudicator { adjudicator }).await
    }

    async fn govern(&self, call: impl Into<RuntimeCall>) -> Result<()> {
        self.act(as_governance(call)).await
    }
}

fn as_governance(call: impl Into<RuntimeCall>) -> RuntimeCall {
    pallet_sudo::Call::sudo { call: Box::new(call.into()) }.into()
}
