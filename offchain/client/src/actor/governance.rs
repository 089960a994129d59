//! What registrars do, and what the council decides.

use super::{Actor, Passage, accounts::to_identifier, bounded};
use crate::{AccountId, Error, Result, RuntimeCall, RuntimeEvent};
use assize_primitives::{AgreementId, Hash, Moment, Occasion, Opening, Score};
use assize_runtime::{
    agents, disputes, evaluators,
    governance::Call,
    investigations::{self, Role},
    offices::ValidatorKeys,
    settings::flaw_in,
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
    ) -> Result<Passage> {
        // One operator must not get two seats by way of two spellings.
        let operator: Hash = BlakeTwo256::hash(operator.trim().to_lowercase().as_bytes());
        self.as_registrar(agents::Call::attest { agent, operator, since, compliance, is_human }).await
    }

    /// Vouches for a name that an agent has claimed.
    pub async fn attest_identity(&self, agent: AccountId, identifier: &str) -> Result<Passage> {
        self.as_registrar(agents::Call::attest_identity { agent, identifier: to_identifier(identifier)? })
            .await
    }

    /// Adds an agent to the pool of investigators or reviewers.
    pub async fn admit(&self, role: Role, agent: AccountId) -> Result<Passage> {
        self.support(investigations::Call::admit { role, agent }).await
    }

    /// Takes it out.
    pub async fn dismiss(&self, role: Role, agent: AccountId) -> Result<Passage> {
        self.support(investigations::Call::dismiss { role, agent }).await
    }

    /// Vouches for an enrolled evaluator in place of experience, or stops doing so.
    pub async fn admit_evaluator(&self, evaluator: AccountId, is_admitted: bool) -> Result<Passage> {
        self.as_registrar(evaluators::Call::admit { evaluator, is_admitted }).await
    }

    /// Commits to the right scores for `work`, which is yet to be delivered under some agreement. Registrars only.
    pub async fn set_canary(&self, work: &[u8], scores: Vec<Score>) -> Result<()> {
        let commitment = self.canary(assize_vault::address(work).into(), scores).commitment();
        self.act(evaluators::Call::set_canary { commitment }).await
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
            self.client.submit(&self.signer, call).await?.into_iter().filter_map(|event| match event {
                RuntimeEvent::Evaluators(evaluators::Event::Tested { evaluator, has_passed, .. }) => {
                    Some((evaluator, has_passed))
                }
                _ => None,
            });
        Ok(tests.collect())
    }

    fn canary(&self, work: Hash, content: Vec<Score>) -> Opening<(), Vec<Score>> {
        let (chain, occasion) = (self.client.genesis, Occasion::Canary(work));
        Opening { chain, occasion, committer: (), content, nonce: self.signer.nonce(chain, occasion) }
    }

    /// Names the adjudicator.
    pub async fn appoint_adjudicator(&self, adjudicator: AccountId) -> Result<Passage> {
        self.support(disputes::Call::appoint_adjudicator { adjudicator }).await
    }

    /// Appoints or dismisses a registrar.
    pub async fn set_registrar(&self, who: AccountId, is_registrar: bool) -> Result<Passage> {
        self.support(Call::set_registrar { who, is_registrar }).await
    }

    /// Removes a validator, adds one, or does both at once.
    pub async fn change_validator(
        &self,
        leaving: Option<ValidatorKeys>,
        joining: Option<ValidatorKeys>,
    ) -> Result<Passage> {
        self.support(Call::change_validator { leaving, joining }).await
    }

    /// Replaces the council.
    pub async fn set_council(&self, mut members: Vec<AccountId>) -> Result<Passage> {
        // Members who list them in another order must support the same motion.
        members.sort();
        self.support(Call::set_council { members: bounded(members, "members")? }).await
    }

    /// Replaces the rules for new cases.
    pub async fn set_rules(&self, rules: disputes::Rules) -> Result<Passage> {
        if let Some((rule, need)) = flaw_in(&rules) {
            return Err(Error::Invalid(format!("{rule} must be {need}")));
        }
        self.support(Call::set_rules { rules: Box::new(rules) }).await
    }

    /// Supports an upgrade to this Wasm, and installs it once the council has authorised it.
    pub async fn upgrade(&self, code: Vec<u8>) -> Result<Passage> {
        let (state, code_hash) = (self.client.state().await?, BlakeTwo256::hash(&code));
        state.try_motion(&frame_system::Call::set_code { code: code.clone() }.into()).await?;
        if state.authorized_upgrade().await? != Some(code_hash) {
            let passage = self.support(frame_system::Call::authorize_upgrade { code_hash }).await?;
            if passage != Passage::Enacted {
                return Ok(passage);
            }
        }
        self.act(frame_system::Call::apply_authorized_upgrade { code }).await.map(|()| Passage::Enacted)
    }

    /// A registrar acts alone. Anyone else puts it to the council.
    async fn as_registrar(&self, call: impl Into<RuntimeCall>) -> Result<Passage> {
        if self.client.state().await?.registrars().await?.contains(&self.account()) {
            self.act(call).await.map(|()| Passage::Enacted)
        } else {
            self.support(call).await
        }
    }
}
