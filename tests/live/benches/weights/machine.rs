//! The benchmarks' Wasm, under the node's executor.

use crate::{
    cost::{Cost, Measured, Point, steps},
    proof,
};
use anyhow::{Context, Result, anyhow};
use codec::{Decode, Encode};
use frame_benchmarking::{
    BenchmarkBatch, BenchmarkConfig, BenchmarkList, BenchmarkMetadata, BenchmarkParameter, BenchmarkResult,
};
use frame_support::traits::StorageInfo;
use sc_client_db::BenchmarkingState;
use sc_executor::WasmExecutor;
use sp_core::traits::{CallContext, RuntimeCode, WrappedRuntimeCode};
use sp_runtime::{Storage, traits::BlakeTwo256};
use sp_state_machine::{OverlayedChanges, StateMachine};
use std::{env, fs};

/// Timed runs of each point in one round. The fastest of all counts.
const REPEATS: u32 = 3;

type Host = (sp_io::SubstrateHostFunctions, frame_benchmarking::benchmarking::HostFunctions);
type State = BenchmarkingState<BlakeTwo256>;
type Changes = OverlayedChanges<BlakeTwo256>;

/// Assertions have a run of their own, since FRAME would count the keys that they read.
#[derive(Copy, Clone, PartialEq)]
enum Purpose {
    Verify,
    Count,
    Time,
}

struct Wasm {
    code: Vec<u8>,
    executor: WasmExecutor<Host>,
}

impl Wasm {
    fn call<R: Decode>(&self, state: &State, method: &str, input: impl Encode) -> Result<(R, Changes)> {
        let (code, input) = (WrappedRuntimeCode(self.code.as_slice().into()), input.encode());
        let code = RuntimeCode { code_fetcher: &code, heap_pages: None, hash: vec![0] };
        let (mut changes, mut extensions) = Default::default();
        let context = CallContext::Onchain { import: true };
        let output = StateMachine::new(
            state,
            &mut changes,
            &self.executor,
            method,
            &input,
            &mut extensions,
            &code,
            context,
        )
        .execute()
        .map_err(|error| anyhow!("{error}"))?;
        Ok((R::decode(&mut &output[..])?, changes))
    }
}

pub struct Machine {
    wasm: Wasm,
    /// Counts keys and records a proof, which takes time.
    watched: State,
    plain: State,
    lists: Vec<BenchmarkList>,
    items: Vec<StorageInfo>,
}

impl Machine {
    pub fn build() -> Result<Self> {
        let program = env::current_exe()?;
        let target = program.ancestors().nth(3).context("this program is not in a target folder")?;
        let file = assize_wasm::build("assize-benchmarks", &[r#"feature="runtime-benchmarks""#], target);
        let code = fs::read(file.map_err(anyhow::Error::from_boxed)?)?;
        let wasm = Wasm { code, executor: WasmExecutor::builder().build() };

        let state = |top, is_watched| {
            let genesis = Storage { top, ..Storage::default() };
            State::new(genesis, None, is_watched, is_watched).map_err(anyhow::Error::msg)
        };
        let empty = state(Default::default(), false)?;
        let ((lists, items), _) = wasm.call(&empty, "Benchmark_benchmark_metadata", false)?;
        let ((), mut changes) = wasm.call(&empty, "World_create", ())?;
        let stored =
            changes.changes_mut().filter_map(|(key, entry)| Some((key.clone(), entry.value()?.clone())));
        let world = std::collections::BTreeMap::from_iter(stored);
        Ok(Self { watched: state(world.clone(), true)?, plain: state(world, false)?, wasm, lists, items })
    }

    /// Each pallet's name and benchmarks.
    pub fn pallets(&self) -> Result<Vec<(String, Vec<BenchmarkMetadata>)>> {
        self.lists
            .iter()
            .map(|it| Ok((String::from_utf8(it.pallet.clone())?, it.benchmarks.clone())))
            .collect()
    }

    /// Runs a benchmark at each step, for its assertions and for what it does to storage.
    pub fn count(&self, pallet: &str, benchmark: BenchmarkMetadata) -> Result<Measured> {
        let (name, components) = (String::from_utf8(benchmark.name)?, benchmark.components);
        let (mut points, mut keys) = (Vec::new(), Vec::new());
        for values in steps(&components) {
            self.run(Purpose::Verify, [pallet, &name], &values)?;
            let result = self.run(Purpose::Count, [pallet, &name], &values)?.remove(0);
            let proof = proof::bound(&result, &self.items);
            let cost = Cost { picos: 0, proof, reads: result.reads.into(), writes: result.writes.into() };
            points.push(Point { values, cost });
            keys = result.keys;
        }
        let mut storage =
            Vec::from_iter(keys.iter().map(|(key, reads, writes, _)| (self.name_of(key), *reads, *writes)));
        storage.sort();
        Ok(Measured { name, components, points, storage })
    }

    /// Times each point again, and keeps its least time.
    pub fn time(&self, pallet: &str, benchmark: &mut Measured) -> Result<()> {
        for Point { values, cost } in &mut benchmark.points {
            for result in self.run(Purpose::Time, [pallet, &benchmark.name], values)? {
                let picos = u64::try_from(result.extrinsic_time)? * 1_000;
                cost.picos = if cost.picos == 0 { picos } else { cost.picos.min(picos) };
            }
        }
        Ok(())
    }

    fn run(
        &self,
        purpose: Purpose,
        [pallet, name]: [&str; 2],
        values: &[(BenchmarkParameter, u32)],
    ) -> Result<Vec<BenchmarkResult>> {
        let state = if purpose == Purpose::Count { &self.watched } else { &self.plain };
        let config = BenchmarkConfig {
            pallet: pallet.into(),
            instance: pallet.into(),
            benchmark: name.into(),
            selected_components: values.into(),
            verify: purpose == Purpose::Verify,
            internal_repeats: if purpose == Purpose::Time { REPEATS } else { 1 },
        };
        let batches = self
            .wasm
            .call::<Result<Vec<BenchmarkBatch>, String>>(state, "Benchmark_dispatch_benchmark", config)
            .and_then(|(batches, _)| batches.map_err(anyhow::Error::msg))
            .with_context(|| format!("{pallet}::{name} failed at {values:?}"))?;
        Ok(batches.into_iter().flat_map(|batch| batch.results).collect())
    }

    fn name_of(&self, prefix: &[u8]) -> String {
        match self.items.iter().find(|item| item.prefix == prefix) {
            Some(item) => {
                String::from_utf8_lossy(&[&item.pallet_name[..], b"::", &item.storage_name].concat()).into()
            }
            None => const_hex::encode_prefixed(prefix),
        }
    }
}
