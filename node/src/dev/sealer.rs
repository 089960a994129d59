//! Decides when a block is sealed: whenever a transaction is ready or a timer is due.

use super::clock::Clock;
use crate::service::{Client, Pool};
use assize_client::Moment;
use assize_runtime::{Authoring, AuthoringApi};
use futures::{
    FutureExt, SinkExt, StreamExt,
    channel::{mpsc, oneshot},
};
use sc_consensus_manual_seal::EngineCommand;
use sc_transaction_pool_api::TransactionPool;
use sp_api::ProvideRuntimeApi;
use sp_blockchain::HeaderBackend;
use sp_core::H256;
use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};
use tokio::sync::Notify;

pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// A sleeping machine's timers stand still while its wall clock runs, so never wait longer.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// The pool never hears of a block that was sealed before it began to listen, so it is not awaited for longer.
const POOL_LAG: Duration = Duration::from_secs(1);

pub struct Sealer {
    client: Arc<Client>,
    pool: Arc<Pool>,
    engine: mpsc::Sender<EngineCommand<H256>>,
    pub clock: Arc<Clock>,
    is_automatic: AtomicBool,
    changed: Notify,
}

impl Sealer {
    pub fn new(
        client: Arc<Client>,
        pool: Arc<Pool>,
        engine: mpsc::Sender<EngineCommand<H256>>,
    ) -> Result<Self, Error> {
        let clock = Arc::new(Clock::resume(last_block(&client)?.time));
        Ok(Self { client, pool, engine, clock, is_automatic: true.into(), changed: Notify::new() })
    }

    /// Seals and finalizes one block.
    pub async fn seal(&self) -> Result<H256, Error> {
        let (sender, sealed) = oneshot::channel();
        let command = EngineCommand::SealNewBlock {
            create_empty: true,
            finalize: true,
            parent_hash: None,
            sender: Some(sender),
        };
        self.engine.clone().send(command).await?;
        let block = sealed.await?.map_err(|error| error.to_string())?;
        self.changed.notify_one();
        Ok(block.hash)
    }

    /// Moves the clock, lets every timer that this makes due fire, and returns the chain's time.
    pub async fn advance(&self, by: Moment) -> Result<Moment, Error> {
        self.clock.advance(by)?;
        self.seal().await?;
        while self.is_automatic.load(Relaxed) && self.until_due()?.is_zero() {
            self.seal().await?;
        }
        Ok(last_block(&self.client)?.time)
    }

    pub fn set_automatic(&self, is_automatic: bool) {
        self.is_automatic.store(is_automatic, Relaxed);
        self.changed.notify_one();
    }

    /// Seals for as long as the node runs.
    pub async fn run(&self) -> Result<(), Error> {
        let mut arrivals = self.pool.import_notification_stream();
        loop {
            while arrivals.next().now_or_never().flatten().is_some() {}
            let mut wait = LONGEST_WAIT;
            if self.is_automatic.load(Relaxed) {
                let ready = self.pool.ready_at_with_timeout(self.client.info().best_hash, POOL_LAG);
                let has_transactions = ready.await.next().is_some();
                wait = self.until_due()?;
                if has_transactions || wait.is_zero() {
                    self.seal().await?;
                    continue;
                }
            }
            tokio::select! {
                _ = arrivals.next() => {}
                () = self.changed.notified() => {}
                () = tokio::time::sleep(wait) => {}
            }
        }
    }

    fn until_due(&self) -> Result<Duration, Error> {
        let last = last_block(&self.client)?;
        let wait =
            last.next_due.map(|due| Duration::from_millis(due.saturating_sub(self.clock.after(last.time))));
        Ok(wait.map_or(LONGEST_WAIT, |wait| wait.min(LONGEST_WAIT)))
    }
}

fn last_block(client: &Client) -> Result<Authoring, Error> {
    Ok(client.runtime_api().authoring(client.info().best_hash)?)
}
