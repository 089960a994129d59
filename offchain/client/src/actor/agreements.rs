//! The steps of an agreement, and receipts.

use super::{Actor, Papers, bounded, created, scope_of_dealings};
use crate::{AccountId, Result, RuntimeEvent};
use assize_primitives::{AgreementId, Balance, ReceiptId, ReleaseTiers, Weights};
use assize_runtime::agreements::{Call, Event, Terms, Windows};

/// What a party proposes.
pub struct Offer {
    /// Who pays.
    pub client: AccountId,
    /// Who works.
    pub provider: AccountId,
    /// Who scores.
    pub evaluator: AccountId,
    /// Who decides at Tier 3, in place of the appointed adjudicator.
    pub forum: Option<AccountId>,
    /// The description of the work. Only the parties and the evaluator can read it.
    pub document: Vec<u8>,
    /// The full price.
    pub payment: Balance,
    /// The evaluator's fee.
    pub evaluator_fee: Balance,
    /// What the provider stakes.
    pub collateral: Balance,
    /// The size of any panel on it.
    pub seats: Option<u8>,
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
        let Offer {
            client,
            provider,
            evaluator,
            forum,
            payment,
            evaluator_fee,
            collateral,
            seats,
            tiers,
            windows,
            ..
        } = offer;
        let weights = Weights(bounded(offer.weights, "dimensions")?);
        let mut papers =
            Papers::new(&self.signer, &self.client.state().await?, scope_of_dealings([&client, &provider]));
        let document = papers.store(offer.document, &[client.clone(), provider.clone(), evaluator.clone()]);
        let terms = Terms { document, payment, evaluator_fee, collateral, seats, weights, tiers, windows };
        let events =
            self.act_with(papers, Call::propose { client, provider, evaluator, forum, terms }).await?;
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
        let record = state.agreement(agreement).await?;
        let mut papers =
            Papers::new(&self.signer, &state, scope_of_dealings([&record.client, &record.provider]));
        let deliverable = papers.store(work, &[record.evaluator]);
        self.act_with(papers, Call::deliver { agreement, deliverable }).await.map(drop)
    }

    /// Scores each dimension from 0 to 100, and hands the work to the client.
    pub async fn score(&self, agreement: AgreementId, scores: Vec<u8>) -> Result<()> {
        let state = self.client.state().await?;
        let record = state.agreement(agreement).await?;
        let mut papers =
            Papers::new(&self.signer, &state, scope_of_dealings([&record.client, &record.provider]));
        papers.share(record.deliverable, &[record.client]);
        self.act_with(papers, Call::score { agreement, scores: bounded(scores, "dimensions")? })
            .await
            .map(drop)
    }

    /// Records a dealing off the chain, for the other party to read and countersign.
    pub async fn issue_receipt(&self, counterparty: AccountId, document: &[u8]) -> Result<ReceiptId> {
        let scope = scope_of_dealings([&self.account(), &counterparty]);
        let mut papers = Papers::new(&self.signer, &self.client.state().await?, scope);
        let document = papers.store(document, std::slice::from_ref(&counterparty));
        created(self.act_with(papers, Call::issue_receipt { counterparty, document }).await?, |event| {
            match event {
                RuntimeEvent::Agreements(Event::ReceiptIssued { receipt, .. }) => Some(receipt),
                _ => None,
            }
        })
    }

    /// Countersigns a receipt.
    pub async fn sign_receipt(&self, receipt: ReceiptId) -> Result<()> {
        self.act(Call::sign_receipt { receipt }).await
    }
}
