//! Every pallet's benchmarks, by the name of its folder.

use crate::setup::*;
use frame_benchmarking::{
    BenchmarkError, BenchmarkMetadata, BenchmarkParameter, BenchmarkResult, Benchmarking,
};
use sp_core::storage::TrackedStorageKey;

type Run = fn(
    &[u8],
    &[(BenchmarkParameter, u32)],
    &[TrackedStorageKey],
    bool,
    u32,
) -> Result<Vec<BenchmarkResult>, BenchmarkError>;

/// One pallet's [`Benchmarking`].
pub struct Suite {
    /// Its folder under `pallets`.
    pub pallet: &'static str,
    /// Lists its benchmarks.
    pub benchmarks: fn(bool) -> Vec<BenchmarkMetadata>,
    /// Runs one.
    pub run: Run,
}

macro_rules! suites {
    ($($pallet:ident),+) => {
        &[$(Suite {
            pallet: stringify!($pallet),
            benchmarks: crate::$pallet::Pallet::<Runtime>::benchmarks,
            run: crate::$pallet::Pallet::<Runtime>::run_benchmark,
        }),+]
    };
}

/// All of them.
pub const SUITES: &[Suite] = suites![
    agents,
    agreements,
    anchors,
    beacon,
    court,
    deadlines,
    disputes,
    evaluators,
    governance,
    investigations,
    jurisprudence,
    liabilities,
    reputation,
    risk
];

#[cfg(test)]
mod tests {
    use super::*;
    use assize_runtime::RuntimeCall;
    use frame_support::traits::GetCallMetadata;

    /// These come with the SDK's own weights.
    const FROM_THE_SDK: [&str; 5] = ["System", "Timestamp", "Balances", "Sudo", "Council"];

    #[test]
    fn every_call_has_a_benchmark_of_its_name() {
        let mut missing = Vec::new();
        for pallet in RuntimeCall::get_module_names().iter().filter(|name| !FROM_THE_SDK.contains(name)) {
            let suite = SUITES.iter().find(|suite| suite.pallet.eq_ignore_ascii_case(pallet));
            let benchmarks = suite.map_or(Vec::new(), |suite| (suite.benchmarks)(false));
            let is_missing = |call: &&&str| benchmarks.iter().all(|it| it.name != call.as_bytes());
            let calls = RuntimeCall::get_call_names(pallet).iter();
            missing.extend(calls.filter(is_missing).map(|call| format!("{pallet}::{call}")));
        }
        assert_eq!(missing, [""; 0]);
    }
}
