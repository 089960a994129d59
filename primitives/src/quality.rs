//! From an evaluator's scores to the provider's share (ASA §4.1, §8.2).

use crate::{Balance, percent_of};
use bounded_collections::{BoundedVec, ConstU32};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;

/// The most quality dimensions that an agreement can have.
pub const MAX_DIMENSIONS: u32 = 16;

/// A composite score in hundredths of a point: 8700 is 87.00.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, PartialOrd, Ord)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Score(pub u16);

impl core::fmt::Display for Score {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "{}.{:02}", self.0 / 100, self.0 % 100)
    }
}

/// Each quality dimension's weight in percent. The names stay in the agreement's document.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Weights(pub BoundedVec<u8, ConstU32<MAX_DIMENSIONS>>);

impl Weights {
    /// Whether the weights sum to 100.
    pub fn are_valid(&self) -> bool {
        self.0.iter().map(|&weight| u32::from(weight)).sum::<u32>() == 100
    }

    /// The weighted average, or `None` unless every dimension has one score from 0 to 100.
    pub fn composite(&self, scores: &[u8]) -> Option<Score> {
        let complete = scores.len() == self.0.len() && scores.iter().all(|&score| score <= 100);
        let points = self.0.iter().zip(scores).map(|(&weight, &score)| u16::from(weight) * u16::from(score));
        (complete && self.are_valid()).then(|| Score(points.sum()))
    }
}

/// A composite score of `from` or more releases `percent` of the payment.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Tier {
    /// The lowest score in the tier.
    pub from: Score,
    /// The provider's share.
    pub percent: u8,
}

/// Release tiers, best first. A score below them all releases nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct ReleaseTiers(pub BoundedVec<Tier, ConstU32<8>>);

impl Default for ReleaseTiers {
    fn default() -> Self {
        let tiers = [(9000, 100), (7500, 85), (6000, 50)];
        Self(BoundedVec::truncate_from(
            tiers.map(|(from, percent)| Tier { from: Score(from), percent }).into(),
        ))
    }
}

impl ReleaseTiers {
    /// Whether there is a tier, all are in range, and a better score never pays less.
    pub fn are_valid(&self) -> bool {
        self.0.first().is_some_and(|best| best.from <= Score(10_000) && best.percent <= 100)
            && self.0.windows(2).all(|pair| pair[0].from > pair[1].from && pair[0].percent >= pair[1].percent)
    }

    /// The provider's share of `payment`. Work that was delivered but never scored earns half.
    pub fn provider_share(&self, payment: Balance, score: Option<Score>) -> Balance {
        let by_tier = |score| self.0.iter().find(|tier| score >= tier.from).map_or(0, |tier| tier.percent);
        percent_of(payment, score.map_or(50, by_tier))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn weights(percents: &[u8]) -> Weights {
        Weights(BoundedVec::truncate_from(percents.into()))
    }

    #[test]
    fn the_worked_example_scores_87_and_pays_85_percent() {
        let score = weights(&[25, 20, 20, 15, 10, 10]).composite(&[88, 82, 94, 78, 81, 100]);
        assert_eq!(score, Some(Score(8700)));
        assert_eq!(ReleaseTiers::default().provider_share(100, score), 85);
    }

    #[test]
    fn a_tier_begins_exactly_at_its_boundary() {
        let shares = [10_000, 9000, 8999, 7500, 7499, 6000, 5999, 0]
            .map(|score| ReleaseTiers::default().provider_share(100, Some(Score(score))));
        assert_eq!(shares, [100, 100, 85, 85, 50, 50, 0, 0]);
    }

    #[test]
    fn no_composite_without_one_score_in_range_for_each_dimension() {
        for scores in [&[80][..], &[80, 80, 80], &[80, 101]] {
            assert_eq!(weights(&[50, 50]).composite(scores), None);
        }
        assert_eq!(weights(&[255; 16]).composite(&[100; 16]), None);
    }

    #[test]
    fn tiers_that_pay_more_for_worse_work_are_invalid() {
        let tiers = |rows: &[(u16, u8)]| {
            let rows = rows.iter().map(|&(from, percent)| Tier { from: Score(from), percent });
            ReleaseTiers(BoundedVec::truncate_from(rows.collect()))
        };
        assert!(ReleaseTiers::default().are_valid());
        for rows in
            [&[][..], &[(9000, 101)], &[(10_001, 100)], &[(9000, 50), (8000, 60)], &[(8000, 60), (9000, 50)]]
        {
            assert!(!tiers(rows).are_valid(), "{rows:?}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_share_fits_the_payment_and_grows_with_the_score(payment: u128, low in 0..=10_000u16, gain in 0..2000u16) {
            let share = |score| ReleaseTiers::default().provider_share(payment, Some(Score(score)));
            prop_assert!(share(low) <= share(low + gain));
            prop_assert!(share(low + gain) <= payment);
        }
    }
}
