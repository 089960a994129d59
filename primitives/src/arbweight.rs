//! ArbWeight, an arbitrator's chance of a seat (AJP §6.4), in units of 2^-32.

use crate::fixed::{ONE, log2_1p, mul};

/// The ArbWeight that the protocol writes as 1.
pub const UNIT: u64 = ONE;

/// Age stops counting after 179 years, which gives [`upper_bound`] something to stand on.
const MAX_AGE_DAYS: u32 = u16::MAX as u32;

/// log2(1 + age) × log2(1 + arbitrations) × compliance / 100.
///
/// A newcomer counts as having one arbitration, or nobody could ever get a first.
pub fn exact(age_days: u64, arbitrations: u32, compliance: u8) -> u64 {
    let age = age_days.min(MAX_AGE_DAYS.into()) as u32;
    mul(log2_1p(age), log2_1p(arbitrations.max(1))) * u64::from(compliance.min(100)) / 100
}

/// At least what [`exact`] gives at any age and compliance. It changes only when experience
/// doubles, so that most rulings leave the pool's tree alone.
pub fn upper_bound(arbitrations: u32) -> u64 {
    exact(u64::MAX, u32::MAX >> arbitrations.max(1).leading_zeros(), 100)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn a_newcomer_weighs_as_much_as_after_one_arbitration() {
        assert_eq!(exact(127, 0, 100), 7 * UNIT);
        assert_eq!(exact(127, 1, 100), 7 * UNIT);
        assert_eq!(exact(127, 3, 50), 7 * UNIT);
    }

    #[test]
    fn the_bound_is_the_weight_of_the_oldest_just_before_experience_doubles() {
        assert_eq!([0, 1, 2, 3, 4, 7, 8].map(upper_bound), [16, 16, 32, 32, 48, 48, 64].map(|it| it * UNIT));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn agrees_with_real_arithmetic(age in 1..40_000u64, done in 1..100_000u32, compliance in 1..=100u8) {
            let real = (1.0 + age as f64).log2() * (1.0 + f64::from(done)).log2() * f64::from(compliance) / 100.0;
            let ours = exact(age, done, compliance) as f64 / UNIT as f64;
            prop_assert!((ours / real - 1.0).abs() < 1e-6);
        }

        #[test]
        fn never_exceeds_its_bound(age: u64, done: u32, compliance: u8) {
            prop_assert!(exact(age, done, compliance) <= upper_bound(done));
        }
    }
}
