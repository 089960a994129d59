//! Who scores, how several scores become one, and what a canary shows (ASA §3.6, §6.3).

use crate::{Assessment, Rubric, Score};
use alloc::vec::Vec;
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::{Deserialize, Serialize};

/// The most evaluators that score one deliverable.
pub const MAX_EVALUATORS: u32 = 5;

/// How evaluators are found, beyond one that both parties signed for.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Selection {
    /// Drawn from those who are qualified.
    #[default]
    #[serde(alias = "random")]
    RandomFromPool,
    /// Nominated by both parties, or else drawn.
    #[serde(alias = "mutual")]
    MutualAgreement,
    /// The most reliable, then the most often tested, then the cheapest.
    Marketplace,
}

/// What follows when an evaluator stays silent (ASA §8.3).
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum TimeoutAction {
    /// A backup takes over, and after two of those a panel.
    #[default]
    HoldForBackupEvaluator,
    /// Each party gets half.
    #[serde(rename = "split_50_50")]
    SplitEvenly,
    /// The client gets all.
    ReturnToClient,
    /// The provider gets all.
    ReleaseToProvider,
}

/// What the evaluators together made of the work.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Grade {
    /// The median composite; of two in the middle, the lower.
    pub score: Score,
    /// Whether most found that the gates hold.
    pub passes_gates: bool,
    /// Whether most found every objective met.
    pub meets_objectives: bool,
}

impl Grade {
    /// The consensus of valid assessments, if there are any.
    pub fn of(rubric: &Rubric, assessments: &[&Assessment]) -> Option<Self> {
        let mut scores =
            assessments.iter().map(|it| rubric.composite(&it.scores)).collect::<Option<Vec<_>>>()?;
        scores.sort();
        let most = |holds: fn(&Assessment) -> bool| {
            2 * assessments.iter().filter(|it| holds(it)).count() > scores.len()
        };
        Some(Self {
            score: scores[scores.len().checked_sub(1)? / 2],
            passes_gates: most(|it| it.passes_gates),
            meets_objectives: most(|it| it.meets_objectives),
        })
    }

    /// PASS or FAIL, which is reported beside the payout and does not set it.
    pub fn passes(&self, rubric: &Rubric) -> bool {
        self.passes_gates && self.score >= rubric.pass_mark
    }

    /// The percentage that it earns.
    pub fn percent(&self, release: &crate::Release) -> Score {
        if self.passes_gates { release.percent(self.score) } else { Score(0) }
    }
}

/// How an evaluator has done on work whose right scores were known. Each canary counts for a tenth.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Calibration {
    /// How many it has had.
    pub canaries: u32,
    /// The moving percentage that it passed.
    pub reliability: Score,
    /// The moving mean of its distance from the right scores.
    pub deviation: Score,
}

impl Default for Calibration {
    fn default() -> Self {
        Self { canaries: 0, reliability: Score::FULL, deviation: Score(0) }
    }
}

impl Calibration {
    /// Counts a canary, and says whether every score was within `tolerance` of the right one.
    pub fn note(&mut self, given: &[Score], right: &[Score], tolerance: Score) -> bool {
        let errors = || given.iter().zip(right).map(|(given, right)| u32::from(given.0.abs_diff(right.0)));
        let has_passed = errors().all(|error| error <= tolerance.0.into());
        let blend = |old: Score, new: u32| Score(((9 * u32::from(old.0) + new) / 10) as u16);
        self.canaries = self.canaries.saturating_add(1);
        self.reliability = blend(self.reliability, if has_passed { Score::FULL.0.into() } else { 0 });
        self.deviation = blend(self.deviation, errors().sum::<u32>() / right.len().max(1) as u32);
        has_passed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{BoundedVec, Hash, Method};

    #[test]
    fn one_outlier_of_three_moves_neither_score_nor_gates() {
        let weights = BoundedVec::truncate_from(vec![Rubric::WHOLE]);
        let rubric = Rubric { weights, method: Method::WeightedAverage, pass_mark: Score(0) };
        let [low, middle, high] = [(0, false), (80, true), (84, true)].map(|(score, is_sound)| Assessment {
            scores: BoundedVec::truncate_from(vec![Score::points(score)]),
            passes_gates: is_sound,
            meets_objectives: !is_sound,
            result: Hash::zero(),
        });
        let expected = Grade { score: Score(8000), passes_gates: true, meets_objectives: false };
        assert_eq!(Grade::of(&rubric, &[&high, &low, &middle]), Some(expected));
        assert_eq!(Grade::of(&rubric, &[&high, &middle]), Some(expected));
        assert_eq!(Grade::of(&rubric, &[]), None);
    }

    #[test]
    fn a_canary_is_passed_within_the_tolerance_on_every_dimension() {
        let (mut record, right) = (Calibration::default(), [50, 50].map(Score::points));
        assert!(record.note(&[60, 40].map(Score::points), &right, Score::points(10)));
        assert!(!record.note(&[Score(6001), Score(5000)], &right, Score::points(10)));
        assert_eq!(record, Calibration { canaries: 2, reliability: Score(9000), deviation: Score(140) });
    }

    #[test]
    fn a_failed_gate_fails_the_work_and_pays_nothing_whatever_the_score() {
        let weights = BoundedVec::truncate_from(vec![Rubric::WHOLE]);
        let rubric = Rubric { weights, method: Method::WeightedAverage, pass_mark: Score::points(75) };
        let outcome = |score, passes_gates| {
            let grade = Grade { score: Score(score), passes_gates, meets_objectives: true };
            (grade.passes(&rubric), grade.percent(&crate::Release::default()))
        };
        assert_eq!(outcome(7500, true), (true, Score::points(85)));
        assert_eq!(outcome(7499, true), (false, Score::points(50)));
        assert_eq!(outcome(10_000, false), (false, Score(0)));
    }

    #[test]
    fn gates_hold_only_if_more_than_half_find_so() {
        let weights = BoundedVec::truncate_from(vec![Rubric::WHOLE]);
        let rubric = Rubric { weights, method: Method::WeightedAverage, pass_mark: Score(0) };
        let [yes, no] = [true, false].map(|passes_gates| Assessment {
            scores: BoundedVec::truncate_from(vec![Score::FULL]),
            passes_gates,
            meets_objectives: true,
            result: Hash::zero(),
        });
        let hold = |assessments: &[&Assessment]| Grade::of(&rubric, assessments).unwrap().passes_gates;
        assert!(!hold(&[&yes, &no]) && !hold(&[&no]) && hold(&[&yes, &yes, &yes, &no, &no]));
    }
}
