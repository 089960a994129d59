//! From a composite score to the provider's share (ASA §8.2).

use crate::{Balance, Score};
use bounded_collections::{BoundedVec, ConstU32};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;
use sp_arithmetic::Permill;

/// The most that noise moves a boundary, and how far a dynamic one rises.
pub const BOUNDARY_SHIFT: Score = Score::points(3);
/// The most tiers that an agreement can have.
pub const MAX_TIERS: u32 = 8;
/// Fewer past scores than this show no cluster.
const LEAST_HISTORY: usize = 5;

/// A composite score of `from` or more releases `percent` of the payment.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Tier {
    /// The lowest score in the tier.
    pub from: Score,
    /// The provider's share.
    pub percent: Score,
}

/// What each score releases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Release {
    /// The best tier that it reaches, or nothing. They are listed best first.
    Tiered(BoundedVec<Tier, ConstU32<MAX_TIERS>>),
    /// Itself, as a percentage.
    Continuous,
}

impl Default for Release {
    fn default() -> Self {
        let tier = |(from, percent)| Tier { from: Score::points(from), percent: Score::points(percent) };
        Self::Tiered(BoundedVec::truncate_from([(90, 100), (75, 85), (60, 50)].map(tier).into()))
    }
}

impl Release {
    /// Its tiers, if it has any.
    pub fn tiers(&self) -> &[Tier] {
        if let Self::Tiered(tiers) = self { tiers } else { &[] }
    }

    /// Whether everything is in range, and a better score never pays less.
    pub fn is_valid(&self) -> bool {
        let Self::Tiered(tiers) = self else { return true };
        tiers.first().is_some_and(|best| best.from.max(best.percent) <= Score::FULL)
            && tiers.windows(2).all(|pair| pair[0].from > pair[1].from && pair[0].percent >= pair[1].percent)
    }

    /// The percentage that `score` releases.
    pub fn percent(&self, score: Score) -> Score {
        let Self::Tiered(tiers) = self else { return score };
        tiers.iter().find(|tier| score >= tier.from).map_or(Score(0), |tier| tier.percent)
    }

    /// Raises each boundary just above which most of the provider's past scores lie.
    pub fn raise_clustered(&mut self, history: &[Score]) {
        self.move_boundaries(|from| {
            let is_near = |score: &&Score| (from.0..from.0 + BOUNDARY_SHIFT.0).contains(&score.0);
            let near = history.iter().filter(is_near).count();
            let is_cluster = history.len() >= LEAST_HISTORY && 2 * near > history.len();
            if is_cluster { from.0 + BOUNDARY_SHIFT.0 } else { from.0 }
        });
    }

    /// Moves each boundary by up to [`BOUNDARY_SHIFT`]. `roll` gives a number below its argument.
    pub fn add_noise(&mut self, mut roll: impl FnMut(u16) -> u16) {
        let reach = BOUNDARY_SHIFT.0;
        self.move_boundaries(|from| (from.0 + roll(2 * reach + 1)).saturating_sub(reach));
    }

    /// A perfect score still reaches every tier, and a tier from 0 still takes every score.
    fn move_boundaries(&mut self, mut moved: impl FnMut(Score) -> u16) {
        let Self::Tiered(tiers) = self else { return };
        for tier in tiers.iter_mut().filter(|tier| tier.from.0 > 0) {
            tier.from = Score(moved(tier.from)).min(Score::FULL);
        }
    }
}

/// What the provider and the client get when `percent` is released. Dust stays with the client.
pub fn split(payment: Balance, percent: Score) -> (Balance, Balance) {
    let to_provider = Permill::from_parts(u32::from(percent.0) * 100).mul_floor(payment);
    (to_provider, payment - to_provider)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn tiered(rows: &[(u16, u16)]) -> Release {
        let rows = rows.iter().map(|&(from, percent)| Tier { from: Score(from), percent: Score(percent) });
        Release::Tiered(BoundedVec::truncate_from(rows.collect()))
    }

    fn boundaries(release: &Release) -> Vec<u16> {
        release.tiers().iter().map(|tier| tier.from.0).collect()
    }

    #[test]
    fn a_tier_begins_exactly_at_its_boundary() {
        let shares = [10_000, 9000, 8999, 8700, 7500, 7499, 6000, 5999, 0]
            .map(|score| split(100, Release::default().percent(Score(score))).0);
        assert_eq!(shares, [100, 100, 85, 85, 85, 50, 50, 0, 0]);
        assert_eq!(split(10_000, Release::Continuous.percent(Score(5999))), (5999, 4001));
    }

    #[test]
    fn tiers_that_pay_more_for_worse_work_are_invalid() {
        assert!(Release::default().is_valid());
        for rows in [
            &[][..],
            &[(9000, 10_001)],
            &[(10_001, 100)],
            &[(9000, 50), (8000, 60)],
            &[(8000, 60), (9000, 50)],
            &[(8000, 60), (8000, 50)],
        ] {
            assert!(!tiered(rows).is_valid(), "{rows:?}");
        }
    }

    #[test]
    fn only_a_boundary_under_most_of_five_or_more_scores_rises() {
        for (history, expected) in [
            (&[76, 76, 77, 91, 40][..], [9000, 7800, 6000]),
            (&[76, 76, 76, 76], [9000, 7500, 6000]),
            (&[76, 76, 76, 78, 78, 78], [9000, 7500, 6000]),
        ] {
            let mut release = Release::default();
            release.raise_clustered(&history.iter().map(|&it| Score::points(it)).collect::<Vec<_>>());
            assert_eq!(boundaries(&release), expected);
        }
    }

    #[test]
    fn noise_reaches_three_points_either_way_and_keeps_both_ends() {
        let noisy = |roll: fn(u16) -> u16| {
            let mut release = tiered(&[(9900, 10_000), (7500, 8500), (0, 1000)]);
            release.add_noise(roll);
            boundaries(&release)
        };
        assert_eq!(noisy(|_| 0), [9600, 7200, 0]);
        assert_eq!(noisy(|bound| bound - 1), [10_000, 7800, 0]);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn shares_sum_to_the_payment_and_a_higher_score_never_pays_less(
            payment: u128,
            scores in [0..=10_000u16, 0..=10_000],
            boundaries in prop::collection::btree_set(7000..=8000u16, 1..=8),
            mut percents in prop::collection::vec(0..=10_000u16, 8),
            mut rolls in prop::collection::vec(any::<u16>(), 8),
        ) {
            percents.sort();
            let tiers = tiered(&boundaries.into_iter().rev().zip(percents.into_iter().rev()).collect::<Vec<_>>());
            prop_assert!(tiers.is_valid());
            let mut noisy = tiers.clone();
            noisy.add_noise(|bound| rolls.pop().unwrap() % bound);
            let (low, high) = (scores[0].min(scores[1]), scores[0].max(scores[1]));
            for release in [tiers, noisy, Release::Continuous] {
                let shares = [low, low.midpoint(high), high].map(|it| split(payment, release.percent(Score(it))));
                prop_assert!(shares.is_sorted_by_key(|share| share.0));
                prop_assert!(shares.iter().all(|share| share.0 + share.1 == payment));
            }
        }
    }
}
