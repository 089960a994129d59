//! From an evaluator's scores to one composite (ASA §4.1).

use crate::{Hash, fixed::log2_1p};
use bounded_collections::{BoundedVec, ConstU32};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::{Deserialize, Serialize};

/// The most quality dimensions that an agreement can have.
pub const MAX_DIMENSIONS: u32 = 16;

/// A score or a percentage, in hundredths: 8700 is 87.00.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize, PartialOrd, Ord)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Score(pub u16);

/// One score for each dimension.
pub type Scorecard = BoundedVec<Score, ConstU32<MAX_DIMENSIONS>>;

impl Score {
    /// 100.00.
    pub const FULL: Self = Self::points(100);

    /// A whole number of points.
    pub const fn points(points: u8) -> Self {
        Self(points as u16 * 100)
    }
}

impl core::fmt::Display for Score {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "{}.{:02}", self.0 / 100, self.0 % 100)
    }
}

/// How scores are combined. Each is weighted.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// A strong dimension makes up for a weak one.
    #[default]
    WeightedAverage,
    /// It does so less, and a score of 0 gives 0.
    GeometricMean,
    /// It does so least, and a score of 0 gives 0.
    HarmonicMean,
}

/// The numbers of an agreement's quality criteria. The names stay in its document.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Rubric {
    /// Each dimension's weight, in parts of [`Self::WHOLE`].
    pub weights: BoundedVec<u32, ConstU32<MAX_DIMENSIONS>>,
    /// How its scores are combined.
    pub method: Method,
    /// The composite at which the work passes.
    pub pass_mark: Score,
}

impl Rubric {
    /// A weight of 1.
    pub const WHOLE: u32 = 1_000_000;

    /// Whether the weights sum to 1, give or take 0.05, and the pass mark is a score.
    pub fn is_valid(&self) -> bool {
        let whole = u128::from(Self::WHOLE);
        self.total().abs_diff(whole) <= whole / 20 && self.pass_mark <= Score::FULL
    }

    /// The composite to the nearest hundredth, or `None` unless every dimension has one score in range.
    pub fn composite(&self, scores: &[Score]) -> Option<Score> {
        let is_complete = scores.len() == self.weights.len() && scores.iter().all(|&it| it <= Score::FULL);
        (is_complete && self.is_valid()).then_some(())?;
        let counted = || self.weights.iter().zip(scores).filter(|(weight, _)| **weight > 0);
        let sum = |term: fn(u16) -> u128| counted().map(|(&w, it)| u128::from(w) * term(it.0)).sum::<u128>();
        let nearest = |dividend: u128, divisor: u128| ((2 * dividend + divisor) / (2 * divisor)) as u16;
        const SCALE: u128 = 1 << 64;
        Some(Score(match self.method {
            Method::WeightedAverage => nearest(sum(u128::from), self.total()),
            _ if counted().any(|(_, score)| score.0 == 0) => 0,
            Method::HarmonicMean => nearest(self.total() * SCALE, sum(|score| SCALE / u128::from(score))),
            Method::GeometricMean => {
                // In half steps, so that the largest score within half a step of the mean is the nearest.
                let mean = sum(|score| log2(2 * score)) / self.total();
                (0..14).rev().fold(0, |found, bit| {
                    let higher = found | 1 << bit;
                    if log2(2 * higher - 1) <= mean { higher } else { found }
                })
            }
        }))
    }

    fn total(&self) -> u128 {
        self.weights.iter().map(|&weight| u128::from(weight)).sum()
    }
}

fn log2(number: u16) -> u128 {
    log2_1p(u32::from(number) - 1).into()
}

/// What one evaluator tells the chain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Assessment {
    /// One for each dimension.
    pub scores: Scorecard,
    /// Whether every quality gate holds (ASA §6.4).
    pub passes_gates: bool,
    /// Whether every objective is met, shadow objectives included.
    pub meets_objectives: bool,
    /// The hash of the verification result, which has the evidence.
    pub result: Hash,
}

#[cfg(test)]
mod tests {
    use super::{Method::*, *};
    use proptest::prelude::*;

    fn composite(method: Method, rows: &[(u32, u16)]) -> Option<Score> {
        let weights = BoundedVec::truncate_from(rows.iter().map(|row| row.0 * 10_000).collect());
        let scores: Vec<_> = rows.iter().map(|row| Score(row.1)).collect();
        Rubric { weights, method, pass_mark: Score(0) }.composite(&scores)
    }

    #[test]
    fn the_worked_example_scores_87() {
        let rows = [(25, 8800), (20, 8200), (20, 9400), (15, 7800), (10, 8100), (10, 10_000)];
        assert_eq!(composite(WeightedAverage, &rows), Some(Score(8700)));
    }

    #[test]
    fn a_zero_sinks_the_other_two_means_unless_it_has_no_weight() {
        let all =
            |rows| [WeightedAverage, GeometricMean, HarmonicMean].map(|it| composite(it, rows).unwrap().0);
        assert_eq!(all(&[(80, 10_000), (20, 0)]), [8000, 0, 0]);
        assert_eq!(all(&[(100, 7500), (0, 0)]), [7500; 3]);
    }

    #[test]
    fn no_composite_without_whole_weights_and_one_score_in_range_for_each() {
        assert_eq!(composite(WeightedAverage, &[(50, 8000), (50, 10_001)]), None);
        assert_eq!(composite(WeightedAverage, &[(50, 8000), (44, 8000)]), None);
        assert_eq!(composite(WeightedAverage, &[(50, 8000), (45, 8000)]), Some(Score(8000)));
        let weights = BoundedVec::truncate_from(vec![Rubric::WHOLE]);
        assert_eq!(Rubric { weights, method: HarmonicMean, pass_mark: Score(0) }.composite(&[]), None);
    }

    #[test]
    fn a_score_is_written_with_two_decimals() {
        assert_eq!([8705, 10_000, 0].map(|it| Score(it).to_string()), ["87.05", "100.00", "0.00"]);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn each_mean_is_the_real_one_rounded(first in 1..50u32, second in 1..50u32, scores in [1..=10_000u16, 1..=10_000, 1..=10_000]) {
            let rows: Vec<_> = [first, second, 100 - first - second].into_iter().zip(scores).collect();
            let mean = |term: fn(f64) -> f64| rows.iter().map(|&(w, it)| f64::from(w) / 100.0 * term(it.into())).sum::<f64>();
            for (method, real) in [(WeightedAverage, mean(|it| it)), (GeometricMean, mean(f64::ln).exp()), (HarmonicMean, mean(f64::recip).recip())] {
                prop_assert!((f64::from(composite(method, &rows).unwrap().0) - real).abs() < 0.501, "{method:?}");
            }
        }
    }
}
