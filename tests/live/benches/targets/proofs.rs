//! The storage proof that a draw needs, and the one that a vote declares.

use crate::{docket::Docket, draws};
use anyhow::{Context, Result, anyhow, ensure};
use assize_client::{Ballot, Hash, Purpose, Remedy, RuntimeCall, State, dev};
use assize_runtime::{Runtime, court, reputation};
use codec::{Decode, Encode, Input};
use frame_support::dispatch::GetDispatchInfo;
use sc_executor::WasmExecutor;
use sp_core::storage::well_known_keys::CODE;
use sp_runtime::{BuildStorage, StateVersion, traits::BlakeTwo256};
use sp_state_machine::{InMemoryBackend, OverlayedChanges, backend::BackendRuntimeCode};

const DRAWS: u64 = 200;

/// The greater of the proof sizes that a commit and a reveal declare, in bytes.
pub fn vote_bytes() -> u64 {
    let (panel, ballot) = (Purpose::Merits.of(1), Ballot::granting(Remedy::Apology, 0));
    let declared = |call: court::Call<Runtime>| RuntimeCall::from(call).get_dispatch_info().call_weight;
    let commit = declared(court::Call::commit { panel, pledge: Hash::zero().into() });
    commit.max(declared(court::Call::reveal { panel, ballot, nonce: Hash::zero() })).proof_size()
}

/// What one three-seat draw adds to the compact proof of its block, in bytes: the mean, and the most.
pub async fn draw_bytes(pool: u32) -> Result<(f64, f64)> {
    eprintln!("Filling a pool of {pool}");
    let folder = tempfile::tempdir()?;
    let docket = Docket::filled(folder.path(), || {
        draws::fill_pool(pool);
        // Whoever has voted has a reputation, and a draw reads it.
        for who in court::Arbitrators::<Runtime>::iter_keys() {
            reputation::Records::<Runtime>::mutate(who, |record| record.add_interaction(0));
        }
    })
    .await?;
    docket.investigate(DRAWS).await?;
    docket.file(1..=DRAWS).await?;

    let (mut mirror, mut sizes) = (Mirror::new(&docket).await?, Vec::new());
    for case in 1..=DRAWS {
        docket.contest(case..=case).await?;
        mirror.catch_up(&docket).await?;
        let drawing = mirror.prove(&docket.client.seal().await?).await?;
        let empty = mirror.prove(&docket.client.seal().await?).await?;
        ensure!(docket.seats(case..=case).await?.len() == 3, "case {case} has no panel of three");
        sizes.push(drawing as f64 - empty as f64);
    }
    Ok((sizes.iter().sum::<f64>() / DRAWS as f64, sizes.into_iter().fold(0.0, f64::max)))
}

/// A copy of the node's state, since a node records no proofs. It runs the node's blocks with the
/// node's Wasm, which refuses a block unless both arrive at the same state.
struct Mirror {
    state: InMemoryBackend<BlakeTwo256>,
    executor: WasmExecutor<sp_io::SubstrateHostFunctions>,
    number: u32,
}

impl Mirror {
    async fn new(docket: &Docket) -> Result<Self> {
        let mut genesis = dev::genesis().build_storage().map_err(anyhow::Error::msg)?;
        let Code(code) = docket.client.state().await?.read(CODE).await?.context("the chain has no code")?;
        genesis.top.insert(CODE.into(), code);
        Ok(Self {
            state: (genesis, StateVersion::V1).into(),
            executor: WasmExecutor::builder().build(),
            number: 0,
        })
    }

    async fn catch_up(&mut self, docket: &Docket) -> Result<()> {
        for block in docket.blocks_after(self.number).await? {
            self.prove(&block).await?;
        }
        Ok(())
    }

    /// Executes the next block, and returns the size of its proof.
    async fn prove(&mut self, block: &State) -> Result<usize> {
        let (block, mut changes) = (block.block().await?, OverlayedChanges::default());
        let code = BackendRuntimeCode::new(&self.state, sp_state_machine::backend::TryPendingCode::No);
        let (_, proof) = sp_state_machine::prove_execution_on_trie_backend(
            &self.state,
            &mut changes,
            &self.executor,
            "Core_execute_block",
            &block.encode(),
            &code.runtime_code().map_err(anyhow::Error::msg)?,
            &mut Default::default(),
        )
        .map_err(|error| anyhow!("block {}: {error}", block.header.number))?;
        let size = proof.encoded_compact_size::<BlakeTwo256>(*self.state.root());
        let changes = changes.changes_mut().map(|(key, value)| (key.clone(), value.value().cloned()));
        self.state.insert([(None, changes.collect())], StateVersion::V1);
        self.number = block.header.number;
        size.context("the proof is incomplete")
    }
}

/// The runtime, which is stored with no length before it.
struct Code(Vec<u8>);

impl Decode for Code {
    fn decode<I: Input>(input: &mut I) -> Result<Self, codec::Error> {
        let mut code = vec![0; input.remaining_len()?.unwrap_or(0)];
        input.read(&mut code).map(|()| Self(code))
    }
}
