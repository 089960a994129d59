//! Logarithm and decay in fixed point with 32 fractional bits.

use crate::{DAY, Moment};

const FRACTION_BITS: u32 = 32;
pub(crate) const ONE: u64 = 1 << FRACTION_BITS;

/// exp(-0.003), the share of an incident's weight that is left after a day (AJP §7.6).
const DAILY_RETENTION: u64 = 4_282_101_702;

pub(crate) fn mul(a: u64, b: u64) -> u64 {
    u64::try_from((u128::from(a) * u128::from(b)) >> FRACTION_BITS).unwrap_or(u64::MAX)
}

/// log2(1 + n). Each squaring of the mantissa yields one more bit.
pub(crate) fn log2_1p(n: u32) -> u64 {
    const TOP: u32 = 31;
    let x = u64::from(n) + 1;
    let whole = x.ilog2();
    let mut mantissa = (x << TOP) >> whole;
    let mut log = u64::from(whole) << FRACTION_BITS;
    for bit in (0..FRACTION_BITS).rev() {
        mantissa = (mantissa * mantissa) >> TOP;
        let carry = mantissa >> (TOP + 1);
        mantissa >>= carry;
        log |= carry << bit;
    }
    log
}

/// The weight left at `now` of something that weighed one at `then`.
///
/// Counts midnights passed, so that many short steps decay as much as one long one.
pub(crate) fn decay(then: Moment, now: Moment) -> u64 {
    exp_per_day(DAILY_RETENTION, (now / DAY).saturating_sub(then / DAY))
}

/// `factor` to the power of `days`.
pub(crate) fn exp_per_day(mut factor: u64, mut days: u64) -> u64 {
    let mut left = ONE;
    while days > 0 {
        if days & 1 == 1 {
            left = mul(left, factor);
        }
        factor = mul(factor, factor);
        days >>= 1;
    }
    left
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn log2_agrees_with_real_arithmetic(n in prop_oneof![0..1000u32, any::<u32>(), Just(u32::MAX)]) {
            let real = (f64::from(n) + 1.0).log2();
            prop_assert!((log2_1p(n) as f64 / ONE as f64 - real).abs() < 1e-8);
        }

        #[test]
        fn decay_agrees_with_real_arithmetic(days in 0..5000u64) {
            let real = (-0.003 * days as f64).exp();
            prop_assert!((decay(0, days * DAY) as f64 / ONE as f64 - real).abs() < 1e-6);
        }
    }
}
