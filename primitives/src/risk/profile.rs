//! The five dimensions, and what is read from them (AJP §7.3).

use super::{
    Counts, Day, Entry, Losses, Mark, TREND_SPAN, WORST, age,
    tally::{Spread, Tally, Weights},
};
use crate::fixed::{ONE, mul};
use alloc::vec::Vec;
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;

/// Each dimension's share of the overall score in percent, in the order of [`Factor::ALL`].
const SHARES: [u32; 5] = [25, 25, 25, 15, 10];
/// The interactions at which confidence is a half.
const HALF_CONFIDENCE: u64 = 20;
/// A score that has moved no further than this is stable.
const STEADY: u16 = 20;

/// An agent's risk on one day. Every score runs from 0 to 1000.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Profile {
    /// The day for which it holds.
    pub day: Day,
    /// The weighted sum of the five dimensions. High is bad.
    pub overall: u16,
    /// What that was [`TREND_SPAN`] days before.
    pub earlier: u16,
    /// Incidents per interaction, each weighed by fault. High is bad.
    pub incident_frequency: u16,
    /// How grave the incidents were, weighed by fault. High is bad.
    pub severity_profile: u16,
    /// The shares of fault. High is bad.
    pub fault_history: u16,
    /// Handing over evidence and answering claims. High is good.
    pub cooperation_score: u16,
    /// Obeying orders, and how soon cases with fault were decided. High is good.
    pub recovery_capability: u16,
    /// Agreements and receipts in the window.
    pub interactions: u32,
    /// What else is in it.
    pub counts: Counts,
    /// What that cost, and may cost.
    pub losses: Losses,
}

/// The protocol's names for ranges of scores.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// Up to 100.
    Minimal,
    /// Up to 300.
    Low,
    /// Up to 500.
    Moderate,
    /// Up to 700.
    Elevated,
    /// Up to 900.
    High,
    /// Above that.
    Critical,
}

impl Level {
    /// That of a score.
    pub fn of(score: u16) -> Self {
        match score {
            0..=100 => Self::Minimal,
            101..=300 => Self::Low,
            301..=500 => Self::Moderate,
            501..=700 => Self::Elevated,
            701..=900 => Self::High,
            901.. => Self::Critical,
        }
    }
}

/// Which way a score is going.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Trend {
    /// Down.
    Improving,
    /// Neither way.
    Stable,
    /// Up.
    Degrading,
}

/// A dimension, as a source of risk.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Factor {
    /// Incident frequency.
    FrequentIncidents,
    /// The severity profile.
    GraveIncidents,
    /// The fault history.
    FoundAtFault,
    /// A lack of cooperation.
    PoorCooperation,
    /// A lack of recovery.
    PoorRecovery,
}

impl Factor {
    /// All of them, in order.
    pub const ALL: [Self; 5] = [
        Self::FrequentIncidents,
        Self::GraveIncidents,
        Self::FoundAtFault,
        Self::PoorCooperation,
        Self::PoorRecovery,
    ];

    /// Whether a mark adds to it.
    pub fn rests_on(self, mark: &Mark) -> bool {
        let weights = Weights::of(mark);
        0 < match self {
            Self::FrequentIncidents | Self::GraveIncidents | Self::FoundAtFault => weights.fault.sum,
            Self::PoorCooperation => weights.lapses,
            Self::PoorRecovery => weights.noncompliance + weights.slowest,
        }
    }
}

/// The most risk that an agreement accepts of a party.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Ceiling {
    /// The highest overall score.
    pub score: u16,
    /// Whether a party with no score will do. Anyone can become one, with a new account.
    pub admits_unrated: bool,
}

impl Profile {
    /// The profile that `entries` give, in any order. With no interaction the agent is unrated.
    pub fn of(today: Day, interactions: u32, entries: &[Entry]) -> Option<Self> {
        Self::with_tallies(today, [interactions; 2], entries, &[])
    }

    pub(super) fn with_tallies(
        today: Day,
        [interactions, earlier_interactions]: [u32; 2],
        entries: &[Entry],
        tallies: &[Tally],
    ) -> Option<Self> {
        if interactions == 0 {
            return None;
        }
        let (mut counts, mut sample) = (Counts::default(), Vec::new());
        for entry in entries.iter().filter(|entry| age(entry.day, today).is_some()) {
            counts.add(&Counts::of(&entry.mark));
            sample.extend(entry.outcome().map(|it| it.loss).filter(|&loss| loss > 0));
        }
        tallies.iter().filter(|it| age(it.day, today).is_some()).for_each(|it| counts.add(&it.counts));
        let risks = risks(today, interactions, entries, tallies);
        let earlier = today.checked_sub(TREND_SPAN);
        Some(Self {
            day: today,
            overall: overall(risks),
            earlier: earlier
                .map_or(0, |day| overall(self::risks(day, earlier_interactions, entries, tallies))),
            incident_frequency: risks[0],
            severity_profile: risks[1],
            fault_history: risks[2],
            cooperation_score: WORST - risks[3],
            recovery_capability: WORST - risks[4],
            interactions,
            counts,
            losses: Losses::of(&mut sample, counts.loss, interactions),
        })
    }

    /// The name of its overall score.
    pub fn level(&self) -> Level {
        Level::of(self.overall)
    }

    /// How far the number of interactions supports the score, in ten-thousandths.
    pub fn confidence(&self) -> u16 {
        let n = u64::from(self.interactions);
        (20_000 * n / (n + HALF_CONFIDENCE)).div_ceil(2).max(500) as u16
    }

    /// Whether confidence is under a half, of which readers are to be warned.
    pub fn is_uncertain(&self) -> bool {
        u64::from(self.interactions) < HALF_CONFIDENCE
    }

    /// Which way the score went in the last [`TREND_SPAN`] days.
    pub fn trend(&self) -> Trend {
        match self.overall.abs_diff(self.earlier) {
            0..=STEADY => Trend::Stable,
            _ if self.overall < self.earlier => Trend::Improving,
            _ => Trend::Degrading,
        }
    }

    /// The dimensions that carry more than minimal risk, with the level of each.
    pub fn factors(&self) -> impl Iterator<Item = (Factor, Level)> {
        let [uncooperative, slow] =
            [self.cooperation_score, self.recovery_capability].map(|score| WORST.saturating_sub(score));
        let risks = [self.incident_frequency, self.severity_profile, self.fault_history, uncooperative, slow];
        Factor::ALL.into_iter().zip(risks.map(Level::of)).filter(|(_, level)| *level > Level::Minimal)
    }
}

/// The five dimensions on one day, each with high as bad.
fn risks(day: Day, interactions: u32, entries: &[Entry], tallies: &[Tally]) -> [u16; 5] {
    let mut all = Weights::default();
    for entry in entries {
        age(entry.day, day).into_iter().for_each(|age| all.add(Weights::of(&entry.mark).aged(age)));
    }
    for tally in tallies {
        age(tally.day, day).into_iter().for_each(|age| all.add(tally.weights.aged(age)));
    }
    let n = u64::from(interactions.max(1));
    [
        // 100 points for each incident in a thousand interactions.
        all.fault.sum.saturating_mul(100) / n,
        compound(all.severity, n),
        compound(all.fault, n),
        mul(all.lapses, ONE * 6 / 10),
        (6 * all.noncompliance.min(ONE) + 4 * all.slowest) / 10,
    ]
    .map(|share| ((share.min(ONE) * u64::from(WORST) + ONE / 2) / ONE) as u16)
}

/// The worst weight, raised towards one by the others: halfway, once they sum to 1 + n / 20.
///
/// It rises with the worst and with the sum, since the pivot is at least one.
fn compound(Spread { worst, sum }: Spread, interactions: u64) -> u64 {
    let pivot = u128::from(ONE + ONE / HALF_CONFIDENCE * interactions);
    let gap = u128::from(ONE.saturating_sub(worst)) * pivot / (pivot + u128::from(sum.saturating_sub(worst)));
    ONE - gap as u64
}

fn overall(risks: [u16; 5]) -> u16 {
    let sum: u32 = risks.into_iter().zip(SHARES).map(|(risk, share)| u32::from(risk) * share).sum();
    ((sum + 50) / 100) as u16
}
