//! Logarithm and powers in fixed point with 32 fractional bits.

const FRACTION_BITS: u32 = 32;
pub(crate) const ONE: u64 = 1 << FRACTION_BITS;

pub(crate) const fn mul(a: u64, b: u64) -> u64 {
    let product = (a as u128 * b as u128) >> FRACTION_BITS;
    if product > u64::MAX as u128 { u64::MAX } else { product as u64 }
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

/// `factor` to the power of `days`.
pub(crate) const fn exp_per_day(mut factor: u64, mut days: u64) -> u64 {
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

    #[test]
    fn a_product_that_does_not_fit_is_the_largest_number() {
        assert_eq!([mul(3 * ONE, ONE / 2), mul(u64::MAX, 2 * ONE)], [3 * ONE / 2, u64::MAX]);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn log2_agrees_with_real_arithmetic(n in prop_oneof![0..1000u32, any::<u32>(), Just(u32::MAX)]) {
            let real = (f64::from(n) + 1.0).log2();
            prop_assert!((log2_1p(n) as f64 / ONE as f64 - real).abs() < 1e-8);
        }
    }
}
