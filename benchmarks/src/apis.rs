//! What the Wasm exports to the program that measures it.

use crate::{SUITES, setup::*};
use alloc::string::String;
use assize_runtime::{AllPalletsWithSystem, Block};
use frame_benchmarking::{BenchmarkBatch, BenchmarkConfig, BenchmarkList};
use frame_support::traits::{StorageInfo, StorageInfoTrait, WhitelistedStorageKeys};

sp_api::decl_runtime_apis! {
    /// The state from which every benchmark starts.
    pub trait World {
        /// Makes it, in empty storage.
        fn create();
    }
}

pub struct Bench;

sp_api::impl_runtime_apis! {
    impl self::World<Block> for Bench {
        fn create() {
            create_world();
        }
    }

    impl frame_benchmarking::Benchmark<Block> for Bench {
        fn benchmark_metadata(extra: bool) -> (Vec<BenchmarkList>, Vec<StorageInfo>) {
            let lists = SUITES.iter().map(|suite| BenchmarkList {
                pallet: suite.pallet.into(),
                instance: suite.pallet.into(),
                benchmarks: (suite.benchmarks)(extra),
            });
            (lists.collect(), AllPalletsWithSystem::storage_info())
        }

        fn dispatch_benchmark(config: BenchmarkConfig) -> Result<Vec<BenchmarkBatch>, String> {
            let BenchmarkConfig { pallet, instance, benchmark, selected_components, verify, internal_repeats } = config;
            let suite = SUITES.iter().find(|suite| suite.pallet.as_bytes() == pallet).ok_or("no such pallet")?;
            let whitelist = AllPalletsWithSystem::whitelisted_storage_keys();
            let results = (suite.run)(&benchmark, &selected_components, &whitelist, verify, internal_repeats)
                .map_err(<&str>::from)?;
            Ok(vec![BenchmarkBatch { pallet, instance, benchmark, results }])
        }
    }
}
