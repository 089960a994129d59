//! Histories for a program that keeps running, read from only the blocks that matter.

use crate::{History, Result, blocks::WIDTH, case_of, index::Index};
use assize_client::{CaseId, Client, State};
use futures::{StreamExt, TryStreamExt, stream};
use std::{
    convert::Infallible,
    sync::{Arc, Mutex, MutexGuard},
};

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

    /// Reads each block from the latest finalized one on, until the node is lost.
    pub async fn follow(&self) -> Result<Infallible> {
        let chronicle = self.clone();
        Ok(self.client.wait_for(move |state| chronicle.clone().catch_up(state)).await?)
    }

    /// What [`History::read`] gives. Blocks that were not followed are scanned once for each case.
    pub async fn history(&self, case: CaseId) -> Result<History> {
        let head = self.client.state().await?.number().await?;
        let known = self.index().known(case);
        let history = History::read_until(&self.client, case, head, &known).await?;
        self.index().remember(case, history.blocks.iter().map(|block| block.number), head);
        Ok(history)
    }

    async fn catch_up(self, state: State) -> assize_client::Result<Option<Infallible>> {
        let (head, client) = (state.number().await?, &self.client);
        let next = self.index().next(head);
        let read = |number| async move {
            client.state_after(number).await?.events().await.map(|events| (number, events))
        };
        let mut blocks = stream::iter(next..=head).map(read).buffered(WIDTH);
        while let Some((number, events)) = blocks.try_next().await? {
            self.index().note(number, events.iter().filter_map(case_of));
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
        is_send((chronicle.follow(), chronicle.history(1)));
    };
}
