//! What an underwriter needs (AJP §7.4). It is advice, and in one currency.

use crate::Balance;
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;

/// The loading on a premium at the least confidence.
const MOST_LOADING: u128 = 10;

/// Expected loss, the spread of losses, and a premium.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Losses {
    /// For each interaction. Summed over the types of incident, frequency × mean loss comes to this.
    pub expected: Balance,
    /// The median loss.
    pub p50: Balance,
    /// The 90th percentile.
    pub p90: Balance,
    /// The 99th.
    pub p99: Balance,
    /// The expected loss × (1 + 0.5 / confidence).
    pub premium: Balance,
}

impl Losses {
    /// From the `total` lost in so many interactions, and a `sample` of the losses, which this sorts.
    pub fn of(sample: &mut [Balance], total: Balance, interactions: u32) -> Self {
        sample.sort_unstable();
        let n = u128::from(interactions).max(1);
        let expected = total / n;
        let loading = (expected.saturating_mul(n + 20) / (2 * n)).min(expected.saturating_mul(MOST_LOADING));
        let [p50, p90, p99] = [50, 90, 99].map(|percent| interpolate(sample, percent));
        Self { expected, p50, p90, p99, premium: expected.saturating_add(loading) }
    }
}

fn interpolate(sorted: &[Balance], percent: u64) -> Balance {
    let Some(last) = sorted.len().checked_sub(1) else { return 0 };
    let rank = last as u64 * percent;
    let (below, part) = ((rank / 100) as usize, u128::from(rank % 100));
    let gap = sorted[last.min(below + 1)] - sorted[below];
    sorted[below] + gap / 100 * part + gap % 100 * part / 100
}
