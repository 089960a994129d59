//! Which finalized blocks have the events of which case. It is made beside the chain, so no block pays for it.

pub mod rpc;
mod store;

use crate::service::{Backend, Client};
use assize_client::CaseId;
use assize_runtime::{
    HistoryApi, OpaqueBlock,
    concerns::{self, Concerned},
};
use sc_client_api::{Backend as _, StorageProvider};
use sp_api::{ApiExt, ProvideRuntimeApi};
use sp_blockchain::HeaderBackend;
use sp_core::{H256, storage::StorageKey};
use std::{
    sync::Arc,
    time::{Duration, Instant},
};
use store::{Batch, Store};
use tokio::{sync::Mutex, task::spawn_blocking, time};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// How long one batch is added to before it is written, and the next in line has a turn.
const TURN: Duration = Duration::from_millis(100);
/// How long a question waits for an index that is behind.
const PATIENCE: Duration = Duration::from_secs(10);
/// A question indexes what it needs, so this only keeps that little.
const PAUSE: Duration = Duration::from_millis(250);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct CaseIndex {
    client: Arc<Client>,
    backend: Arc<Backend>,
    store: Store,
    /// Held by the one writer.
    turn: Arc<Mutex<()>>,
}

impl CaseIndex {
    pub fn new(client: Arc<Client>, backend: Arc<Backend>) -> Self {
        Self { client, store: Store(backend.clone()), backend, turn: Arc::default() }
    }

    /// Keeps up with finality for as long as the node runs.
    pub async fn follow(self) {
        loop {
            let mut pause = PAUSE;
            if let Err(error) = self.cover(self.finalized()).await {
                log::warn!("Cannot index the blocks of cases, and will try again: {error}");
                pause = PAUSE_AFTER_FAILURE;
            }
            time::sleep(pause).await;
        }
    }

    /// Every finalized block with an event of the case, oldest first. It fails where one could be missing.
    async fn blocks_of(&self, case: CaseId) -> Result<Vec<(u32, H256)>> {
        let head = self.finalized();
        let Ok(covered) = time::timeout(PATIENCE, self.cover(head)).await else {
            let last = self.store.progress()?.last;
            return Err(
                format!("it is still indexing cases, at block {last} of {head}; ask again later").into()
            );
        };
        covered?;
        let index = self.clone();
        spawn_blocking(move || index.look_up(case)).await?
    }

    fn look_up(&self, case: CaseId) -> Result<Vec<(u32, H256)>> {
        let lacking = |number: u32| {
            format!(
                "it cannot read block {number}, which the history of case {case} may need; \
                 ask a node that has run every block and prunes no state"
            )
        };
        // In this order, so that the progress is never older than the entry.
        let entry = self.store.entry(case)?;
        if let Some(missed) = self.store.progress()?.last_missed
            && entry.opened_in.is_none_or(|opened| opened < missed)
        {
            return Err(lacking(missed).into());
        }
        let mut blocks = Vec::new();
        for number in entry.blocks {
            blocks.push((number, self.with_state(number)?.ok_or_else(|| lacking(number))?));
        }
        Ok(blocks)
    }

    /// Indexes up to a finalized block. It can be dropped at any time: a batch that has begun keeps its turn.
    async fn cover(&self, block: u32) -> Result<()> {
        while self.store.progress()?.last < block {
            let turn = self.turn.clone().lock_owned().await;
            let index = self.clone();
            let take_turn = move || {
                let _turn = turn;
                index.write_batch(block)
            };
            spawn_blocking(take_turn).await??;
        }
        Ok(())
    }

    fn write_batch(&self, until: u32) -> Result<()> {
        let (mut batch, start) = (Batch::new(&self.store)?, Instant::now());
        while batch.next_block() <= until && start.elapsed() < TURN {
            batch.add(self.concerned_in(batch.next_block())?)?;
        }
        batch.write()
    }

    /// None if this node will never be able to tell. An error may pass.
    fn concerned_in(&self, number: u32) -> Result<Option<Concerned>> {
        let (Some(parent), Some(block)) = (self.with_state(number - 1)?, self.with_state(number)?) else {
            return Ok(None);
        };
        // The parent's runtime wrote the events. The block's own is another if the block upgraded it.
        let api = self.client.runtime_api();
        if !api.has_api::<dyn HistoryApi<OpaqueBlock>>(parent)? {
            return Ok(None);
        }
        Ok(match self.client.storage(block, &StorageKey(concerns::events_key().into()))? {
            Some(events) => api.concerned(parent, events.0)?,
            None => Some(Concerned::default()),
        })
    }

    /// The hash of a finalized block, if the node has its state.
    fn with_state(&self, number: u32) -> Result<Option<H256>> {
        Ok(self.client.hash(number)?.filter(|&hash| self.backend.have_state_at(hash, number)))
    }

    fn finalized(&self) -> u32 {
        self.client.info().finalized_number
    }
}
