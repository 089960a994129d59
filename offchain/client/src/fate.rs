//! What becomes of a signed transaction. A pool speaks only for one node, so the finalized chain has the last word.

use crate::{AccountId, Client, Error, Result, RuntimeEvent, State, submit::origin_of};
use assize_primitives::Hash;
use assize_runtime::{Extrinsic, Header, Nonce};
use codec::Encode;
use jsonrpsee::{core::client::Subscription, rpc_params};
use serde_json::Value;
use sp_core::Bytes;
use sp_runtime::generic::{Era, Preamble};
use std::sync::atomic::Ordering;

/// The pool's code for a transaction that it already holds.
const ALREADY_SEEN: i32 = 1013;

impl Client {
    /// Submits a transaction, and returns its events once it is finalized.
    ///
    /// [`Error::Rejected`] means that it had no effect and never will.
    pub(crate) async fn watch(&self, transaction: &Extrinsic) -> Result<Vec<RuntimeEvent>> {
        let ((who, nonce), bytes) = (origin_of(transaction)?, transaction.encode());
        let follow = async {
            let methods = ["author_submitAndWatchExtrinsic", "author_unwatchExtrinsic"];
            let updates = match self.connection.subscribe(methods, rpc_params![Bytes(bytes.clone())]).await {
                Err(Error::Node { code: ALREADY_SEEN, .. }) => {
                    return Err(Error::Protocol(
                        "it had this transaction before, which may take effect".into(),
                    ));
                }
                Err(Error::Node { message, .. }) => return Err(Error::Rejected(message)),
                updates => updates?,
            };
            let block = tokio::select! {
                block = self.follow_pool(updates, who, nonce) => block,
                block = self.follow_chain(who, nonce, era_of(transaction)) => block,
            };
            self.outcome(block?, &bytes).await
        };
        self.sent.fetch_add(1, Ordering::Relaxed);
        let outcome = follow.await;
        if let Err(Error::Rejected(_)) = outcome {
            self.sent.fetch_sub(1, Ordering::Relaxed);
        }
        outcome
    }

    /// The finalized block that holds it, if the pool gets to tell.
    async fn follow_pool(
        &self,
        mut updates: Subscription<Value>,
        who: &AccountId,
        nonce: Nonce,
    ) -> Result<Hash> {
        while let Some(update) = updates.next().await {
            let status = update?;
            if let Some(block) = status.get("finalized") {
                return Ok(serde_json::from_value(block.clone())?);
            }
            // If another has its nonce, either may yet win.
            if (status == "invalid" || status == "dropped") && !self.is_taken(who, nonce).await? {
                return Err(Error::Protocol(format!("the transaction left the pool as {status}")));
            }
        }
        std::future::pending().await
    }

    /// The finalized block that used up the nonce, by this transaction or another.
    async fn follow_chain(&self, who: &AccountId, nonce: Nonce, era: Era) -> Result<Hash> {
        // The pool has just taken it, so its era began no later than the best block.
        let best: Header = self.request("chain_getHeader", rpc_params![]).await?;
        let death = match era {
            Era::Mortal(period, _) => u64::from(best.number) + period,
            Era::Immortal => u64::MAX,
        };
        let mut heads = self.connection.finalized_heads().await?;
        loop {
            heads.next().await?;
            let (mut state, mut user) = (self.state().await?, None);
            while state.nonce(who).await? > nonce {
                user = Some(state.hash());
                state = self.state_at(state.header().await?.parent_hash);
            }
            if let Some(block) = user {
                return Ok(block);
            }
            if u64::from(state.number().await?) >= death {
                return Err(Error::Rejected("it expired".into()));
            }
        }
    }
}

fn era_of(transaction: &Extrinsic) -> Era {
    match &transaction.preamble {
        Preamble::Signed(_, _, (.., mortality, _, _, _)) => mortality.0,
        _ => Era::Immortal,
    }
}

impl State {
    /// How many transactions the account has made.
    pub async fn nonce(&self, who: &AccountId) -> Result<Nonce> {
        self.call("AccountNonceApi_account_nonce", who).await
    }
}
