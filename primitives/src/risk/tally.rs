//! Entries added up: as weights that decay, for the scores, and as plain counts.

use super::{Day, Mark, WINDOW};
use crate::{
    Balance, DAY, Moment, Severity,
    fixed::{ONE, exp_per_day, mul},
};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;

/// A case that takes this long to decide gets no credit for recovery.
const SLOW_RESOLUTION: Moment = 30 * DAY;

/// exp(-0.003 × days), the share of a weight that is left at each age (AJP §7.6).
pub(super) static RETENTION: [u64; WINDOW as usize] = {
    const DAILY: u64 = 4_282_101_702;
    let (mut table, mut days) = ([0; WINDOW as usize], 0);
    while days < table.len() {
        table[days] = exp_per_day(DAILY, days as u64);
        days += 1;
    }
    table
};

/// The largest of some weights, and their sum.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Encode, Decode, MaxEncodedLen, TypeInfo)]
pub(super) struct Spread {
    pub worst: u64,
    pub sum: u64,
}

impl Spread {
    fn map(self, change: impl Fn(u64) -> u64) -> Self {
        Self { worst: change(self.worst), sum: change(self.sum) }
    }

    fn add(&mut self, other: Self) {
        *self = Self { worst: self.worst.max(other.worst), sum: self.sum.saturating_add(other.sum) };
    }
}

/// What the scores are made of, in fixed point.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Encode, Decode, MaxEncodedLen, TypeInfo)]
pub(super) struct Weights {
    pub severity: Spread,
    pub fault: Spread,
    pub lapses: u64,
    pub noncompliance: u64,
    pub slowest: u64,
}

impl Weights {
    pub fn of(mark: &Mark) -> Self {
        let Mark::Ruling(outcome) = mark else { return Self { noncompliance: ONE, ..Self::default() } };
        let fault = ONE * u64::from(outcome.fault.min(100)) / 100;
        let quarters = match outcome.severity {
            Severity::Critical => 4,
            Severity::High => 3,
            Severity::Medium => 2,
            Severity::Low => 1,
        };
        let alone = |weight| Spread { worst: weight, sum: weight };
        Self {
            severity: alone(fault * quarters / 4),
            fault: alone(fault),
            lapses: ONE * u64::from(outcome.lapses.count),
            noncompliance: 0,
            slowest: mul(fault, ONE * outcome.duration.min(SLOW_RESOLUTION) / SLOW_RESOLUTION),
        }
    }

    pub fn aged(self, age: Day) -> Self {
        self.map(|weight| mul(weight, RETENTION[age as usize]))
    }

    /// A millionth more, which outweighs the rounding of ageing in two steps rather than one.
    pub fn rounded_up(self) -> Self {
        self.map(|weight| weight.saturating_add(weight.div_ceil(1 << 20) + 4 * weight.min(1)))
    }

    pub fn add(&mut self, other: Self) {
        self.severity.add(other.severity);
        self.fault.add(other.fault);
        self.lapses = self.lapses.saturating_add(other.lapses);
        self.noncompliance = self.noncompliance.saturating_add(other.noncompliance);
        self.slowest = self.slowest.max(other.slowest);
    }

    fn map(self, change: impl Fn(u64) -> u64) -> Self {
        Self {
            severity: self.severity.map(&change),
            fault: self.fault.map(&change),
            lapses: change(self.lapses),
            noncompliance: change(self.noncompliance),
            slowest: change(self.slowest),
        }
    }
}

/// The facts behind a profile, none of them decayed.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Counts {
    /// Cases decided.
    pub cases: u32,
    /// Those with any fault, from critical to low.
    pub by_severity: [u32; 4],
    /// The sum of their percentages of fault.
    pub fault: u32,
    /// Cases left unanswered.
    pub unanswered: u32,
    /// Cases in which logs or exhibits were kept back.
    pub without_evidence: u32,
    /// Adverse inferences of every kind.
    pub inferences: u32,
    /// Rulings that ordered anything.
    pub orders: u32,
    /// Orders not obeyed, and debts not paid.
    pub noncompliance: u32,
    /// The sum of the cases' durations.
    pub duration: Moment,
    /// The sum of the awards.
    pub loss: Balance,
}

impl Counts {
    /// Those of one mark.
    pub fn of(mark: &Mark) -> Self {
        let Mark::Ruling(outcome) = mark else { return Self { noncompliance: 1, ..Self::default() } };
        let mut by_severity = [0; 4];
        by_severity[outcome.severity as usize] = (outcome.fault > 0).into();
        Self {
            cases: 1,
            by_severity,
            fault: outcome.fault.min(100).into(),
            unanswered: outcome.lapses.no_response.into(),
            without_evidence: outcome.lapses.lacks_evidence().into(),
            inferences: outcome.lapses.count.into(),
            orders: outcome.is_ordered.into(),
            noncompliance: 0,
            duration: outcome.duration,
            loss: outcome.loss,
        }
    }

    /// Adds others to these.
    pub fn add(&mut self, other: &Self) {
        *self = Self {
            cases: self.cases.saturating_add(other.cases),
            by_severity: core::array::from_fn(|at| {
                self.by_severity[at].saturating_add(other.by_severity[at])
            }),
            fault: self.fault.saturating_add(other.fault),
            unanswered: self.unanswered.saturating_add(other.unanswered),
            without_evidence: self.without_evidence.saturating_add(other.without_evidence),
            inferences: self.inferences.saturating_add(other.inferences),
            orders: self.orders.saturating_add(other.orders),
            noncompliance: self.noncompliance.saturating_add(other.noncompliance),
            duration: self.duration.saturating_add(other.duration),
            loss: self.loss.saturating_add(other.loss),
        };
    }

    /// Cases with any fault.
    pub fn incidents(&self) -> u32 {
        self.by_severity.into_iter().fold(0, u32::saturating_add)
    }
}

/// Entries of one week that are no longer kept singly. Its weights are as of `day`, that of the last.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Encode, Decode, MaxEncodedLen, TypeInfo)]
pub(super) struct Tally {
    pub day: Day,
    pub weights: Weights,
    pub counts: Counts,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_up_adds_about_a_millionth_and_leaves_nothing_as_nothing() {
        for lapses in [1, 1_000, ONE / 100, ONE, 64 * ONE] {
            let weights = Weights { lapses, ..Weights::default() };
            assert!(weights.rounded_up().lapses <= lapses + lapses / 1_000_000 + 5);
            for gap in 1..7 {
                assert!(weights.aged(gap).rounded_up().aged(100).lapses >= weights.aged(gap + 100).lapses);
            }
        }
        assert_eq!(Weights::default().rounded_up(), Weights::default());
    }
}
