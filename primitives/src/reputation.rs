//! Five scores from 1 to 100: the mean of a year's ratings, plus what rulings added or took (AJP §8.3).

use crate::{
    DAY, Incident, IncidentType, Moment, Severity,
    fixed::{ONE, exp_per_day, log2_1p, mul},
};
use bounded_collections::{BoundedVec, ConstU32};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;

/// What is rated. Every array of five follows this order.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Dimension {
    /// Does what it took on.
    Reliability,
    /// Does it right.
    Accuracy,
    /// Does it soon.
    Latency,
    /// Keeps to the rules.
    ProtocolCompliance,
    /// Is worth its price.
    CostEfficiency,
}

impl Dimension {
    /// All of them, in order.
    pub const ALL: [Self; 5] =
        [Self::Reliability, Self::Accuracy, Self::Latency, Self::ProtocolCompliance, Self::CostEfficiency];
}

/// A number for each dimension.
pub type Scores = [u8; 5];

/// The score of a dimension that nobody has rated or attested.
pub const NEUTRAL: u8 = 50;

const YEAR: Moment = 365 * DAY;
const MONTH: Moment = 30 * DAY;
/// The ratings at which confidence is a half.
const HALF_CONFIDENCE: u64 = 10;
/// exp(-1/365).
const DAILY_YOUTH: u64 = 4_283_216_367;

/// What a share of fault takes from each dimension, before any cap.
pub fn penalties(incident: Incident, fault: u8) -> [u16; 5] {
    use {Dimension::*, IncidentType::*};
    let (primary, secondary) = match incident.kind {
        ServiceFailure => (Reliability, None),
        DataLoss => (Reliability, Some(Accuracy)),
        UnauthorizedAction => (ProtocolCompliance, Some(Reliability)),
        ContractualBreach => (Reliability, Some(CostEfficiency)),
        SecurityIncident => (ProtocolCompliance, Some(Accuracy)),
        QualityDeficiency => (Accuracy, Some(CostEfficiency)),
        Timeout => (Latency, Some(Reliability)),
        CascadeFailure => (Reliability, Some(ProtocolCompliance)),
    };
    let points = u16::from(fault)
        * match incident.severity {
            Severity::Critical => 5,
            Severity::High => 3,
            Severity::Medium => 2,
            Severity::Low => 1,
        };
    Dimension::ALL
        .map(|it| if it == primary { points } else { u16::from(Some(it) == secondary) * points / 2 })
}

/// When a month's claims stand out (AJP §9.2).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct OddFiling {
    /// From this many.
    pub claims: u32,
    /// If they are also on this percentage of its interactions.
    pub percent: u8,
}

/// Up to 30 days of entries. They lapse together, a year after the last.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Encode, Decode, MaxEncodedLen, TypeInfo)]
struct Month {
    first: Moment,
    last: Moment,
    ratings: u32,
    weight: u64,
    weighted: [u64; 5],
    adjustments: [i32; 5],
    interactions: u32,
    claims: u32,
}

/// An agent's reputation, in bounded space.
#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode, MaxEncodedLen, TypeInfo)]
pub struct Record {
    months: BoundedVec<Month, ConstU32<14>>,
    /// How often it has rated another.
    pub ratings_given: u32,
    /// Cases of its own, or against it, that were withdrawn late.
    pub withdrawals: u32,
    /// Rulings with which it did not comply.
    pub failures: u32,
}

/// A record as of one moment.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Encode, Decode, TypeInfo, Serialize)]
pub struct Report {
    /// Each dimension.
    pub scores: Scores,
    /// Received in the last year.
    pub ratings: u32,
    /// How far those support the scores, in percent.
    pub confidence: u8,
    /// One figure, once there are five ratings and seven days.
    pub composite: Option<u8>,
    /// Cases of its own, or against it, that were withdrawn late.
    pub withdrawals: u32,
    /// Rulings with which it did not comply.
    pub failures: u32,
}

impl Record {
    /// Counts a rating that this agent gives, and returns its weight.
    pub fn give_rating(&mut self, age: Moment, is_unilateral: bool) -> u64 {
        self.ratings_given = self.ratings_given.saturating_add(1);
        let days = u32::try_from(age / DAY).unwrap_or(u32::MAX);
        // 16 fractional bits leave room to add up billions.
        mul(log2_1p(days), log2_1p(self.ratings_given)) >> (16 + u32::from(is_unilateral))
    }

    /// Counts a rating of this agent.
    pub fn add_rating(&mut self, now: Moment, scores: Scores, weight: u64) {
        self.enter(now, |month| {
            month.ratings = month.ratings.saturating_add(1);
            month.weight = month.weight.saturating_add(weight);
            for (sum, score) in month.weighted.iter_mut().zip(scores) {
                *sum = sum.saturating_add(weight.saturating_mul(score.into()));
            }
        });
    }

    /// Adds `points` to one dimension for a year.
    pub fn adjust(&mut self, now: Moment, dimension: Dimension, points: i16) {
        self.enter(now, |month| {
            let sum = &mut month.adjustments[dimension as usize];
            *sum = sum.saturating_add(points.into());
        });
    }

    /// Counts a finished interaction.
    pub fn add_interaction(&mut self, now: Moment) {
        self.enter(now, |month| month.interactions = month.interactions.saturating_add(1));
    }

    /// Counts a claim, and says whether this month's stand out.
    pub fn add_claim(&mut self, now: Moment, odd: OddFiling) -> bool {
        self.enter(now, |month| month.claims = month.claims.saturating_add(1));
        self.months.last().is_some_and(|month| {
            month.claims >= odd.claims
                && 100 * u64::from(month.claims) >= u64::from(odd.percent) * u64::from(month.interactions)
        })
    }

    /// One dimension. `start` stands in for the mean while no rating has any weight.
    pub fn score(&self, now: Moment, dimension: Dimension, start: u8) -> u8 {
        let (mut weight, mut weighted, mut adjustments) = (0u128, 0u128, 0i64);
        for month in self.year(now) {
            weight += u128::from(month.weight);
            weighted += u128::from(month.weighted[dimension as usize]);
            adjustments += i64::from(month.adjustments[dimension as usize]);
        }
        let mean = (weighted + weight / 2).checked_div(weight).map_or(start.into(), |mean| mean as i64);
        (mean + adjustments).clamp(1, 100) as u8
    }

    /// Every score. A registrar may have attested where compliance starts.
    pub fn report(&self, now: Moment, since: Moment, compliance: u8) -> Report {
        let start = |dimension| if dimension == Dimension::ProtocolCompliance { compliance } else { NEUTRAL };
        let scores = Dimension::ALL.map(|dimension| self.score(now, dimension, start(dimension)));
        let ratings: u64 = self.year(now).map(|month| u64::from(month.ratings)).sum();
        let days = now.saturating_sub(since) / DAY;
        Report {
            scores,
            ratings: ratings.try_into().unwrap_or(u32::MAX),
            confidence: (100 * ratings / (ratings + HALF_CONFIDENCE)) as u8,
            composite: (ratings >= 5 && days >= 7).then(|| self.composite(scores, days, ratings)),
            withdrawals: self.withdrawals,
            failures: self.failures,
        }
    }

    /// The default blend of the Agent Rating Protocol, in hundredths until the last step.
    ///
    /// The five scores weigh 85 times their confidence, and age and participation weigh 15. Both are
    /// multiplied by the denominator of confidence, which leaves no fraction.
    fn composite(&self, scores: Scores, days: u64, ratings: u64) -> u8 {
        let rated: u64 =
            scores.iter().zip([25, 25, 10, 15, 10]).map(|(&score, weight)| u64::from(score) * weight).sum();
        let age = 1_000 * (ONE - exp_per_day(DAILY_YOUTH, days)) / ONE;
        let participation = 500 * u64::from(self.ratings_given).min(ratings) / ratings;
        let (rated_by, rest_by) = (ratings, ratings + HALF_CONFIDENCE);
        let blend =
            100 * (rated * rated_by + (age + participation) * rest_by) / (85 * rated_by + 15 * rest_by);
        let unreliability = 2_500 * 30u64.saturating_sub(scores[Dimension::Reliability as usize].into()) / 30;
        ((blend.saturating_sub(unreliability) + 50) / 100).max(1) as u8
    }

    fn year(&self, now: Moment) -> impl Iterator<Item = &Month> {
        self.months.iter().filter(move |month| now.saturating_sub(month.last) < YEAR)
    }

    fn enter(&mut self, now: Moment, change: impl FnOnce(&mut Month)) {
        self.months.retain(|month| now.saturating_sub(month.last) < YEAR);
        if self.months.last().is_none_or(|month| now.saturating_sub(month.first) >= MONTH) {
            // Months start 30 days apart and last 395 at most, so there is room.
            self.months.force_push(Month { first: now, ..Month::default() });
        }
        if let Some(month) = self.months.last_mut() {
            month.last = now;
            change(month);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Dimension::*, *};

    #[test]
    fn the_protocols_example_of_data_loss_holds() {
        let incident = Incident { kind: IncidentType::DataLoss, severity: Severity::High };
        assert_eq!(penalties(incident, 80), [240, 120, 0, 0, 0]);
    }

    #[test]
    fn a_rater_weighs_by_age_and_experience_and_half_when_alone() {
        let mut rater = Record::default();
        assert_eq!(rater.give_rating(7 * DAY, false), 3 << 16);
        assert_eq!(rater.give_rating(DAY - 1, false), 0);
        assert_eq!(rater.give_rating(7 * DAY, true), 3 << 16);
    }

    #[test]
    fn a_score_is_the_mean_plus_a_years_adjustments_within_bounds() {
        let mut record = Record::default();
        record.add_rating(0, [90; 5], 0);
        assert_eq!(record.score(0, Accuracy, 50), 50);
        record.add_rating(0, [90; 5], 3);
        record.add_rating(0, [10; 5], 1);
        record.adjust(100 * DAY, Accuracy, -50);
        record.adjust(100 * DAY, Latency, -500);
        record.adjust(100 * DAY, ProtocolCompliance, 500);
        assert_eq!(record.report(YEAR - 1, 0, 80).scores, [70, 20, 1, 100, 70]);
        assert_eq!(record.score(YEAR, Accuracy, 60), 10);
        assert_eq!(record.score(YEAR + 100 * DAY, Accuracy, 60), 60);
    }

    #[test]
    fn daily_entries_are_never_dropped_before_their_year_is_over() {
        let mut record = Record::default();
        for day in 0..1_000 {
            record.add_rating(day * DAY, [50; 5], 1);
            let kept = u64::from(record.report(day * DAY, 0, 0).ratings);
            assert!((365.min(day + 1)..395).contains(&kept), "{day}: {kept}");
        }
    }

    #[test]
    fn the_composite_needs_five_ratings_and_agrees_with_real_arithmetic() {
        let mut record = Record { ratings_given: 5, ..Record::default() };
        for _ in 0..5 {
            assert_eq!(record.report(YEAR, 0, 0).composite, None);
            record.add_rating(YEAR, [15, 80, 60, 100, 40], 1);
        }
        let (rated, confidence) = (3.75 + 20.0 + 6.0 + 15.0 + 4.0, 1.0 - 1.0 / 1.5);
        let rest = 10.0 * (1.0 - (-1f64).exp()) + 5.0;
        let real = (confidence * rated + rest) / (confidence * 0.85 + 0.15) - 12.5;
        assert_eq!(record.report(YEAR, 0, 0).composite, Some(real.round() as u8));
        assert_eq!(record.report(YEAR, YEAR - 6 * DAY, 0).composite, None);
    }

    #[test]
    fn severity_multiplies_fault_and_the_second_dimension_bears_half() {
        let of = |severity| penalties(Incident { kind: IncidentType::Timeout, severity }, 10);
        let severities = [Severity::Critical, Severity::High, Severity::Medium, Severity::Low];
        assert_eq!(severities.map(of), [50, 30, 20, 10].map(|points| [points / 2, 0, points, 0, 0]));
    }

    #[test]
    fn five_claims_in_a_month_stand_out_unless_they_are_on_under_half_of_its_interactions() {
        let usual = OddFiling { claims: 5, percent: 50 };
        let first_flagged = |odd, interactions| {
            let mut record = Record::default();
            (0..interactions).for_each(|_| record.add_interaction(0));
            (1..100).find(|_| record.add_claim(MONTH - 1, odd))
        };
        assert_eq!([0, 10, 11, 100].map(|it| first_flagged(usual, it)), [5, 5, 6, 50].map(Some));
        let strict = OddFiling { claims: 2, percent: 10 };
        assert_eq!([0, 100].map(|it| first_flagged(strict, it)), [2, 10].map(Some));
        let mut record = Record::default();
        assert!(![0, 0, 0, 0, 30 * DAY].into_iter().any(|now| record.add_claim(now, usual)));
    }

    #[test]
    fn confidence_grows_with_ratings_and_only_compliance_starts_where_it_was_attested() {
        let mut record = Record::default();
        assert_eq!(record.report(0, 0, 80).scores, [50, 50, 50, 80, 50]);
        let confidence = [0, 1, 9, 80].map(|more| {
            (0..more).for_each(|_| record.add_rating(0, [50; 5], 1));
            record.report(0, 0, 80).confidence
        });
        // 1 - 1 / (1 + 0.1 × ratings), for 0, 1, 10 and 90.
        assert_eq!(confidence, [0, 9, 50, 90]);
    }

    #[test]
    fn a_mean_is_rounded_to_the_nearest_point() {
        let mean = |high, low| {
            let mut record = Record::default();
            record.add_rating(0, [71; 5], high);
            record.add_rating(0, [70; 5], low);
            record.score(0, Accuracy, 50)
        };
        assert_eq!([mean(49, 51), mean(50, 50)], [70, 71]);
    }

    #[test]
    fn rating_others_as_often_as_one_is_rated_raises_the_composite() {
        let composite = |ratings_given| {
            let mut record = Record { ratings_given, ..Record::default() };
            (0..10).for_each(|_| record.add_rating(7 * DAY, [80; 5], 1));
            record.report(7 * DAY, 0, 0).composite
        };
        // At a confidence of a half: (34 + 0.19 for a week's age + up to 5) / 0.575.
        assert_eq!([0, 4, 10, 99].map(composite), [59, 63, 68, 68].map(Some));
    }

    #[test]
    fn the_more_ratings_there_are_the_further_they_move_the_composite() {
        let composite = |ratings, score| {
            let mut record = Record { ratings_given: ratings, ..Record::default() };
            (0..ratings).for_each(|_| record.add_rating(YEAR, [score; 5], 1));
            record.report(YEAR, 0, 0).composite
        };
        // Age and participation alone would give 75.
        assert_eq!([5, 20, 1_000].map(|ratings| composite(ratings, 100)), [92, 95, 96].map(Some));
        assert_eq!([5, 20, 1_000].map(|ratings| composite(ratings, 40)), [52, 47, 45].map(Some));
    }

    #[test]
    fn a_month_is_deleted_when_it_lapses() {
        let [mut old, mut new] = [Record::default(), Record::default()];
        old.add_interaction(0);
        [&mut old, &mut new].into_iter().for_each(|record| record.add_interaction(YEAR));
        assert_eq!(old, new);
    }
}
