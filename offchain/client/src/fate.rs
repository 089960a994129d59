//! What becomes of a signed transaction. A pool speaks only for one node, so the finalized chain has the last word.

use crate::{AccountId, Client, Error, Result, RuntimeEvent, State};
use assize_primitives::Hash;
use assize_runtime::{Extrinsic, Header, Nonce};
use codec::Encode;
use jsonrpsee::{core::client::Subscription, rpc_params};
use serde_json::Value;
use sp_core::Bytes;
use sp_runtime::{
    MultiAddress,
    generic::{Era, Preamble},
    transaction_validity::InvalidTransaction,
};
use std::{sync::atomic::Ordering, time::Duration};

/// The pool's code for a transaction that it already holds.
const ALREADY_SEEN: i32 = 1013;
/// Its code for one that cannot displace another with the same nonce.
const OUTRANKED: i32 = 1014;
/// How often, and how far apart, the node is asked whether a nonce is taken.
const LOOKS: u32 = 4;
const LOOK_AGAIN: Duration = Duration::from_millis(50);

/// Whose a transaction is, and when it can land.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub who: &'a AccountId,
    pub nonce: Nonce,
    era: Era,
}

impl<'a> Origin<'a> {
    pub fn of(transaction: &'a Extrinsic) -> Result<Self> {
        match &transaction.preamble {
            Preamble::Signed(MultiAddress::Id(who), _, (.., mortality, nonce, _, _)) => {
                Ok(Self { who, nonce: nonce.0, era: mortality.0 })
            }
            _ => Err(Error::Invalid("the transaction is not signed by an account".into())),
        }
    }
}

impl Client {
    /// Submits a transaction, and returns its events once it is finalized.
    ///
    /// [`Error::Rejected`] and [`Error::NonceTaken`] mean that submitting it had no effect and never will.
    pub(crate) async fn watch(&self, transaction: &Extrinsic) -> Result<Vec<RuntimeEvent>> {
        let (origin, bytes) = (Origin::of(transaction)?, transaction.encode());
        let follow = async {
            let methods = ["author_submitAndWatchExtrinsic", "author_unwatchExtrinsic"];
            let updates = match self.connection.subscribe(methods, rpc_params![Bytes(bytes.clone())]).await {
                Err(Error::Node { code: ALREADY_SEEN, .. }) => {
                    return Err(Error::Protocol(
                        "it had this transaction before, which may take effect".into(),
                    ));
                }
                Err(Error::Node { code, message })
                    if code == OUTRANKED || message == <&str>::from(InvalidTransaction::Stale) =>
                {
                    return Err(Error::NonceTaken);
                }
                Err(Error::Node { message, .. }) => return Err(Error::Rejected(message)),
                updates => updates?,
            };
            let block = tokio::select! {
                block = self.follow_pool(updates, origin) => block,
                block = self.follow_chain(origin) => block,
            };
            self.outcome(block?, &bytes).await
        };
        self.sent.fetch_add(1, Ordering::Relaxed);
        let outcome = follow.await;
        if let Err(Error::Rejected(_) | Error::NonceTaken) = outcome {
            self.sent.fetch_sub(1, Ordering::Relaxed);
        }
        outcome
    }

    /// The finalized block that holds it, if the pool gets to tell.
    async fn follow_pool(
        &self,
        mut updates: Subscription<Value>,
        Origin { who, nonce, .. }: Origin<'_>,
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

    /// Whether another transaction has this nonce, for when the pool gives no cause. The node reads its block
    /// and then its pool, and misses one that moves between the two just then, so a no is asked about again.
    async fn is_taken(&self, who: &AccountId, nonce: Nonce) -> Result<bool> {
        for _ in 0..LOOKS {
            if self.next_nonce(who).await? > nonce {
                return Ok(true);
            }
            tokio::time::sleep(LOOK_AGAIN).await;
        }
        Ok(false)
    }

    /// The finalized block that used up the nonce, by this transaction or another.
    pub(crate) async fn follow_chain(&self, Origin { who, nonce, era }: Origin<'_>) -> Result<Hash> {
        // The pool or a block has taken it, so its era began no later than the best block.
        let best: Header = self.request("chain_getHeader", rpc_params![]).await?;
        let death = match era {
            Era::Mortal(period, _) => u64::from(best.number) + period,
            Era::Immortal => u64::MAX,
        };
        let mut heads = self.connection.finalized_heads().await?;
        loop {
            heads.next().await?;
            let state = self.state().await?;
            let (next, head) = futures::try_join!(state.nonce(who), state.number())?;
            if next > nonce {
                return self.block_that_used(who, nonce, head).await;
            }
            if u64::from(head) >= death {
                return Err(Error::Rejected("it expired".into()));
            }
        }
    }

    /// Searches back from a finalized block after which the nonce is used, in strides that double and then halve.
    async fn block_that_used(&self, who: &AccountId, nonce: Nonce, mut used: u32) -> Result<Hash> {
        let (mut free, mut stride) = (0, 1_u32);
        while used - free > 1 {
            let number = used - stride.min((used - free) / 2);
            if self.state_after(number).await?.nonce(who).await? > nonce {
                (used, stride) = (number, stride.saturating_mul(2));
            } else {
                free = number;
            }
        }
        Ok(self.state_after(used).await?.hash())
    }
}

impl State {
    /// How many transactions the account has made.
    pub async fn nonce(&self, who: &AccountId) -> Result<Nonce> {
        self.call("AccountNonceApi_account_nonce", who).await
    }
}
