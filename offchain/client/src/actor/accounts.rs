//! What an agent does about itself: money, standing, names, ratings and liability.

use super::{Actor, bounded, refusal};
use crate::{AccountId, Error, Funds, Result, Tokens};
use assize_primitives::{
    Balance, DebtId, Interaction, Moment, Occasion,
    identity::{did_key, proof_message},
    reputation::Scores,
    risk::Class,
};
use assize_runtime::{
    Runtime,
    agents::Call,
    liabilities,
    parameters::EXISTENTIAL_DEPOSIT,
    reputation::{self, Phase, Rating},
    traits::Lifecycle,
};

impl Actor {
    /// Becomes an agent.
    pub async fn register(&self) -> Result<()> {
        self.act(Call::register {
            encryption_key: self.signer.encryption_key(),
            signing_key: self.signer.signing_key(),
        })
        .await
    }

    /// Says what this agent is, and so with whom its risk is compared.
    pub async fn classify(&self, class: Class) -> Result<()> {
        self.act(assize_runtime::risk::Call::classify { class }).await
    }

    /// Sends money.
    pub async fn transfer(&self, to: AccountId, amount: Balance) -> Result<()> {
        let (state, least) = (self.client.state().await?, Tokens(EXISTENTIAL_DEPOSIT));
        let free = state.funds(&self.account()).await?.free;
        if amount > free.saturating_sub(least.0) {
            return Err(Error::Invalid(format!(
                "the account has only {} free, and must keep {least}",
                Tokens(free)
            )));
        }
        if amount < least.0 && state.funds(&to).await? == Funds::default() {
            return Err(Error::Invalid(format!("a new account needs at least {least}")));
        }
        self.act(pallet_balances::Call::transfer_keep_alive { dest: to.into(), value: amount }).await
    }

    /// Asks another agent to be this one's principal.
    pub async fn invite_principal(&self, principal: AccountId) -> Result<()> {
        self.act(Call::invite_principal { principal }).await
    }

    /// Accepts an agent's invitation to be its principal.
    pub async fn adopt(&self, agent: AccountId) -> Result<()> {
        self.act(Call::adopt { agent }).await
    }

    /// Stops being an agent's principal.
    pub async fn release(&self, agent: AccountId) -> Result<()> {
        self.act(Call::release { agent }).await
    }

    /// Reports this agent's vitality, from 0 to 1000.
    pub async fn report_vitality(&self, vitality: u16) -> Result<()> {
        self.act(Call::report_vitality { vitality }).await
    }

    /// Sets an agent's lifecycle, as its principal.
    pub async fn set_lifecycle(&self, agent: AccountId, lifecycle: Lifecycle) -> Result<()> {
        self.act(Call::set_lifecycle { agent, lifecycle }).await
    }

    /// Announces that this agent will be down.
    pub async fn announce_maintenance(&self, from: Moment, until: Moment) -> Result<()> {
        self.act(Call::announce_maintenance { from, until }).await
    }

    /// What the key of a `did:key` must sign to prove that it is this agent's.
    pub fn identity_challenge(&self) -> Vec<u8> {
        proof_message(self.client.genesis, &self.account())
    }

    /// Claims a name in another system, with its key's signature if it is a `did:key`.
    pub async fn claim_identity(&self, identifier: &str, proof: Option<[u8; 64]>) -> Result<()> {
        self.act(Call::claim_identity { identifier: to_identifier(identifier)?, proof }).await
    }

    /// Claims and proves the `did:key` of this account's own signing key.
    pub async fn prove_own_identity(&self) -> Result<()> {
        let proof = self.signer.sign_document(&self.identity_challenge());
        self.claim_identity(&did_key(&self.signer.signing_key().0), Some(proof)).await
    }

    /// Gives up a name.
    pub async fn drop_identity(&self, identifier: &str) -> Result<()> {
        self.act(Call::drop_identity { identifier: to_identifier(identifier)? }).await
    }

    /// Commits to a rating of the other party to an interaction.
    pub async fn rate(&self, interaction: Interaction, scores: Scores) -> Result<()> {
        if !scores.iter().all(|score| (1..=100).contains(score)) {
            return Err(Error::Invalid("each score is from 1 to 100".into()));
        }
        let pledge = self.signer.pledge(self.client.genesis, Occasion::Rating(interaction), &scores);
        self.act(reputation::Call::commit { interaction, pledge }).await
    }

    /// Opens that rating.
    pub async fn reveal_rating(&self, interaction: Interaction) -> Result<()> {
        let pair = self.client.state().await?.ratings(interaction).await?.ok_or(Error::NothingToReveal)?;
        let own = pair.parties.iter().zip(pair.ratings).find(|(party, _)| **party == self.account());
        let Some((_, Rating::Committed(pledge))) = own else { return Err(Error::NothingToReveal) };
        if pair.phase != Phase::Revealing {
            return Err(refusal(reputation::Error::<Runtime>::NotRevealing));
        }
        let (scores, nonce) =
            self.signer.open(self.client.genesis, Occasion::Rating(interaction), &pledge)?;
        self.act(reputation::Call::reveal { interaction, scores, nonce }).await
    }

    /// Adds to this agent's liability bond.
    pub async fn bond(&self, amount: Balance) -> Result<()> {
        self.act(liabilities::Call::bond { amount }).await
    }

    /// Gives notice that it wants that back.
    pub async fn unbond(&self) -> Result<()> {
        self.act(liabilities::Call::unbond {}).await
    }

    /// Pays all of a debt.
    pub async fn pay_debt(&self, debt: DebtId) -> Result<()> {
        self.act(liabilities::Call::pay { debt }).await
    }
}

pub(super) fn to_identifier(text: &str) -> Result<assize_primitives::identity::Identifier> {
    bounded(text.trim().into(), "characters in an identifier")
}
