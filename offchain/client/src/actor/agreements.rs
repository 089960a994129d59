//! The steps of an agreement.

use super::{Actor, Papers, created};
use crate::{AccountId, Error, Result, RuntimeEvent};
use assize_primitives::{AgreementId, Balance, MAX_DIMENSIONS, ReleaseTiers, Weights};
use assize_runtime::agreements::{Call, Event, Terms, Windows};

/// What a party proposes.
pub struct Offer {
    /// Who pays.
    pub client: AccountId,
    /// Who works.
    pub provider: AccountId,
    /// Who scores.
    pub evaluator: AccountId,
    /// The description of the work. Only these three can read it.
    pub document: Vec<u8>,
    /// The full price.
    pub payment: Balance,
    /// The evaluator's fee.
    pub evaluator_fee: Balance,
    /// Each quality dimension's weight in percent.
    pub weights: Vec<u8>,
    /// What each score releases.
    pub tiers: ReleaseTiers,
    /// The deadlines.
    pub windows: Windows,
}

impl Actor {
    /// Offers an agreement, as its client or provider.
    pub async fn propose(&self, offer: Offer) -> Result<AgreementId> {
        let Offer { client, provider, evaluator, document, payment, evaluator_fee, weights, tiers, windows } =
            offer;
        let weights = Weights(weights.try_into().map_err(too_many_dimensions)?);
        let state = self.client.state().await?;
        let mut papers = Papers::new(&self.signer, &state);
        let document = papers.store(document, &[&client, &provider, &evaluator]);
        let terms = Terms { document, payment, evaluator_fee, weights, tiers, windows };
        let events = self.act_with(papers, Call::propose { client, provider, evaluator, terms }).await?;
        created(events, |event| match event {
            RuntimeEvent::Agreements(Event::Proposed { agreement, .. }) => Some(agreement),
            _ => None,
        })
    }

    /// Accepts the other party's offer.
    pub async fn sign(&self, agreement: AgreementId) -> Result<()> {
        self.act(Call::sign { agreement }).await
    }

    /// Calls off an agreement that is not yet funded.
    pub async fn reject(&self, agreement: AgreementId) -> Result<()> {
        self.act(Call::reject { agreement }).await
    }

    /// Puts the payment and the evaluator's fee in escrow.
    pub async fn fund(&self, agreement: AgreementId) -> Result<()> {
        self.act(Call::fund { agreement }).await
    }

    /// Hands the work to the evaluator. The client gets it with the score.
    pub async fn deliver(&self, agreement: AgreementId, work: &[u8]) -> Result<()> {
        let state = self.client.state().await?;
        let mut papers = Papers::new(&self.signer, &state);
        let deliverable = papers.store(work, &[&state.agreement(agreement).await?.evaluator]);
        self.act_with(papers, Call::deliver { agreement, deliverable }).await.map(drop)
    }

    /// Scores each dimension from 0 to 100, and hands the work to the client.
    pub async fn score(&self, agreement: AgreementId, scores: Vec<u8>) -> Result<()> {
        let state = self.client.state().await?;
        let record = state.agreement(agreement).await?;
        let mut papers = Papers::new(&self.signer, &state);
        papers.share(record.deliverable, &[&record.client]);
        let scores = scores.try_into().map_err(too_many_dimensions)?;
        self.act_with(papers, Call::score { agreement, scores }).await.map(drop)
    }
}

fn too_many_dimensions(_: Vec<u8>) -> Error {
    Error::Invalid(format!("an agreement has at most {MAX_DIMENSIONS} dimensions"))
}
