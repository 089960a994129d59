//! The size of a storage proof on a chain whose maps are full.

use frame_benchmarking::BenchmarkResult;
use frame_support::traits::StorageInfo;

/// A branch of the trie, with its fifteen other children. These three figures are the SDK's.
const BRANCH: u64 = 15 * 33;
const ENTRIES_PER_MAP: u32 = 1_000_000;
/// The branches above every storage item.
const SHARED_BRANCHES: u64 = 2;

/// Adds up the longest value and the path of each key read.
pub fn bound(result: &BenchmarkResult, items: &[StorageInfo]) -> u64 {
    let (mut bound, mut has_unbounded) = (SHARED_BRANCHES * BRANCH, false);
    for (prefix, reads, ..) in result.keys.iter().filter(|(_, reads, ..)| *reads > 0) {
        match items.iter().find(|item| item.prefix == *prefix) {
            Some(StorageInfo { max_size: Some(size), max_values, .. }) => {
                let depth = (max_values.unwrap_or(ENTRIES_PER_MAP).max(2) - 1).ilog(16) + 1;
                bound += u64::from(*reads) * (u64::from(*size) + u64::from(depth) * BRANCH);
            }
            _ => has_unbounded = true,
        }
    }
    let recorded = u64::from(result.proof_size);
    if has_unbounded { bound + recorded } else { bound.max(recorded) }
}
