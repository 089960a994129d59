//! A real node whose blocks are sealed only when asked, and timed.

use anyhow::{Context, Result, ensure};
use assize_client::{Client, RuntimeCall, RuntimeEvent, Signer, State, dev};
use assize_live::Node;
use frame_support::{dispatch::PerDispatchClass, storage::storage_prefix, weights::Weight};
use sp_runtime::BuildStorage;
use std::{
    path::Path,
    time::{Duration, Instant},
};

/// The time and the VRF.
pub const INHERENTS: usize = 2;
/// As many storage writes, and as many bytes of them, as a block takes.
const KEYS_PER_BLOCK: usize = 7_000;
const BYTES_PER_BLOCK: usize = 3 << 20;

pub struct Docket {
    pub client: Client,
    pub node: Node,
}

impl Docket {
    pub async fn open(folder: &Path) -> Result<Self> {
        let node = Node::start(folder, "--pool-limit 20000 --log warn");
        let client = Client::connect(&node.url).await?;
        client.set_auto_seal(false).await?;
        Ok(Self { client, node })
    }

    /// A chain with whatever `fill` stores, which is far quicker than sending the calls that would.
    pub async fn filled(folder: &Path, fill: impl FnOnce()) -> Result<Self> {
        let genesis = dev::genesis().build_storage().map_err(anyhow::Error::msg)?;
        let mut storage = genesis.clone();
        sp_state_machine::BasicExternalities::execute_with_storage(&mut storage, fill);
        let mut changes =
            storage.top.into_iter().filter(|(key, value)| genesis.top.get(key) != Some(value)).peekable();
        let docket = Self::open(folder).await?;
        while changes.peek().is_some() {
            let mut bytes = 0;
            let mut fits = |(key, value): &(Vec<u8>, Vec<u8>)| {
                bytes += key.len() + value.len() + 8;
                bytes < BYTES_PER_BLOCK
            };
            let items = std::iter::from_fn(|| changes.next_if(&mut fits)).take(KEYS_PER_BLOCK).collect();
            let call = Box::new(frame_system::Call::set_storage { items }.into());
            docket.send(dev::CLIENT, [pallet_sudo::Call::sudo { call }]).await?;
        }
        Ok(docket)
    }

    /// The same chain, on a node whose caches are empty.
    pub async fn restart(self, folder: &Path) -> Result<Self> {
        drop(self);
        Self::open(folder).await
    }

    /// Sends each account's calls, and seals until all have succeeded. Returns each block and its count.
    pub async fn include(&self, batches: Vec<(Signer, Vec<RuntimeCall>)>) -> Result<Vec<(State, usize)>> {
        let mut waiting: usize = batches.iter().map(|(_, calls)| calls.len()).sum();
        let sending = batches
            .into_iter()
            .map(|(signer, calls)| async move { self.client.broadcast(&signer, calls).await });
        futures::future::try_join_all(sending).await?;
        let mut blocks = Vec::new();
        while waiting > 0 {
            let block = self.client.seal().await?;
            let (mut signed, events) = (0, block.events().await?);
            for event in &events {
                ensure!(
                    !matches!(event, RuntimeEvent::System(frame_system::Event::ExtrinsicFailed { .. })),
                    "{event:?}"
                );
                signed +=
                    usize::from(matches!(event, RuntimeEvent::TransactionPayment(_) | RuntimeEvent::Sudo(_)));
            }
            let count = signed.min(block.block().await?.extrinsics.len() - INHERENTS);
            ensure!(events.len() > INHERENTS, "{waiting} transactions were never included");
            waiting -= count;
            blocks.push((block, count));
        }
        Ok(blocks)
    }

    /// Likewise, for one account.
    pub async fn send(&self, name: &str, calls: impl IntoIterator<Item: Into<RuntimeCall>>) -> Result<()> {
        self.include(vec![(dev::signer(name)?, calls.into_iter().map(Into::into).collect())]).await.map(drop)
    }

    /// Seals until a block has no events but its inherents'.
    pub async fn drain_timers(&self) -> Result<()> {
        while self.client.seal().await?.events().await?.len() > INHERENTS {}
        Ok(())
    }

    /// Lets the node finish what the last block left it to do, so that it does not weigh on a timing.
    pub async fn rest(&self) {
        tokio::time::sleep(Duration::from_secs(1)).await;
    }

    /// The time that the node takes to execute a block again: signatures, hooks and state root.
    pub async fn replay(&self, state: &State) -> Result<f64> {
        let block = state.block().await?;
        let start = Instant::now();
        self.client.state_at(block.header.parent_hash).call::<()>("Core_execute_block", block).await?;
        Ok(start.elapsed().as_secs_f64())
    }

    /// Every block since block `number`.
    pub async fn blocks_after(&self, number: u32) -> Result<Vec<State>> {
        let numbers = number + 1..=self.client.state().await?.number().await?;
        Ok(futures::future::try_join_all(numbers.map(|number| self.client.state_after(number))).await?)
    }
}

/// What the block weighed. Its timers and inherents are in the mandatory class.
pub async fn weight_of(block: &State) -> Result<PerDispatchClass<Weight>> {
    block.read(&storage_prefix(b"System", b"BlockWeight")).await?.context("a block has no weight")
}
