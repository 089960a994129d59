//! Histories for a program that keeps running, read from only the blocks that matter.

use crate::{History, Result, blocks::WIDTH, case_of, index::Index};
use assize_client::{CaseId, Client, Error, Moment, RuntimeEvent, State};
use futures::{StreamExt, TryStreamExt, stream};
use std::{
    convert::Infallible,
    sync::{Arc, Mutex, MutexGuard},
};

/// What happened in a finalized block.
pub struct FinalBlock {
    /// Which.
    pub number: u32,
    /// When.
    pub time: Moment,
    /// All of its events.
    pub events: Vec<RuntimeEvent>,
}

impl FinalBlock {
    /// Reads it from a node that still has its state.
    pub async fn read(client: &Client, number: u32) -> assize_client::Result<Self> {
        let state = client.state_after(number).await?;
        let (time, events) = futures::try_join!(state.timestamp(), state.events())?;
        Ok(Self { number, time, events })
    }
}

/// An index from a case to the blocks that have its events. Clones share it.
#[derive(Clone)]
pub struct Chronicle {
    client: Client,
    index: Arc<Mutex<Index>>,
}

impl Chronicle {
    /// An empty one.
    pub fn new(client: Client) -> Self {
        Self { client, index: Arc::default() }
    }

    /// Reads each block from the latest finalized one on, and shows it to `announce`, until the node is lost.
    pub async fn follow(&self, announce: impl Fn(&FinalBlock) + Clone) -> Result<Infallible> {
        let chronicle = self.clone();
        let stop =
            self.client.wait_for(move |state| chronicle.clone().catch_up(state, announce.clone())).await;
        // The node may have dropped the state of blocks that were missed, and asking again would never end.
        if let Err(Error::Node { .. }) = stop {
            self.index().skip_to_head();
        }
        Ok(stop?)
    }

    /// What [`History::read`] gives. Blocks that were not followed are scanned once for each case.
    pub async fn history(&self, case: CaseId) -> Result<History> {
        let head = self.client.state().await?.number().await?;
        let known = self.index().known(case);
        let history = History::read_until(&self.client, case, head, &known).await?;
        self.index().remember(case, history.blocks.iter().map(|block| block.number), head);
        Ok(history)
    }

    async fn catch_up(
        self,
        state: State,
        announce: impl Fn(&FinalBlock),
    ) -> assize_client::Result<Option<Infallible>> {
        let (head, client) = (state.number().await?, &self.client);
        let next = self.index().next(head);
        let mut blocks =
            stream::iter(next..=head).map(|number| FinalBlock::read(client, number)).buffered(WIDTH);
        while let Some(block) = blocks.try_next().await? {
            self.index().note(block.number, block.events.iter().filter_map(case_of));
            announce(&block);
        }
        Ok(None)
    }

    fn index(&self) -> MutexGuard<'_, Index> {
        self.index.lock().expect("nothing panics while it holds the index")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// This fails to compile if either cannot be spawned.
    const _: fn(&Chronicle) = |chronicle| {
        fn is_send(_: impl Send) {}
        is_send((chronicle.follow(|_| ()), chronicle.history(1)));
    };
}
