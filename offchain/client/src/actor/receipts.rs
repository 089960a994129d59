//! Receipts for dealings off the chain.

use super::{Actor, Papers, created, scope_of_dealings};
use crate::{AccountId, Result, RuntimeEvent};
use assize_primitives::ReceiptId;
use assize_runtime::agreements::{Call, Event};

impl Actor {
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
