//! Agents with known failure rates work for a year, are scored as on the chain, and work for another.

use crate::{table::Rows, units::rounded};
use assize_primitives::{
    DAY, Severity, TOKEN,
    risk::{Day, History, Lapses, Mark, Outcome, WINDOW},
};
use fastrand::Rng;
use serde::Serialize;
use serde_json::json;
use std::{
    f64::consts::TAU,
    fmt::{self, Display, Formatter},
    ops::Range,
};

const FIRST_DAY: Day = 20_000;
/// Each agent's chance of failing an interaction and its interactions a year, both even on a log scale.
const FAILURE_RATES: Range<f64> = 0.0005..0.2;
const VOLUMES: Range<f64> = 20.0..2000.0;
/// The chance that good work is claimed on, and the claim dismissed.
const FALSE_ACCUSATION: f64 = 0.01;
/// The chance that an agent at fault does not answer.
const SILENCE: f64 = 0.05;
/// The median loss in tokens, and the spread of its logarithm between agents and between incidents.
const MEDIAN_LOSS: f64 = 200.0;
const SPREADS: (f64, f64) = (0.5, 1.0);
const BANDS: [Range<u32>; 4] = [20..100, 100..500, 500..2000, 20..2000];

/// How well the profiles foretold, by how busy the agents were.
#[derive(Debug, PartialEq, Serialize)]
pub struct Simulation {
    /// What fixes every draw.
    pub seed: u64,
    /// The last band is all agents.
    pub bands: Vec<Band>,
}

/// The results for agents of like volume.
#[derive(Debug, PartialEq, Serialize)]
pub struct Band {
    /// Their interactions a year.
    pub interactions: String,
    /// How many they are.
    pub agents: usize,
    /// Spearman's correlation of the score with the true failure rate.
    pub score_rank: Option<f64>,
    /// The same for the share of interactions that failed, which is about all that the record can tell.
    pub observed_rank: Option<f64>,
    /// Their expected losses ÷ what they lost in the next year.
    pub expected_to_realised: Option<f64>,
    /// The sum of each agent's error in that, ÷ what they lost.
    pub agent_error: Option<f64>,
    /// The share of them whose premiums would have covered their losses.
    pub covered: Option<f64>,
}

struct Agent {
    volume: u32,
    failure_rate: f64,
    score: f64,
    observed_rate: f64,
    expected: f64,
    premiums: f64,
    realised: f64,
}

/// Runs it for so many agents.
pub fn simulate(agents: u32, seed: u64) -> Simulation {
    let mut dice = Rng::with_seed(seed);
    let agents = Vec::from_iter((0..agents).map(|_| live(&mut dice)));
    let band = |volumes: Range<u32>| {
        let members = Vec::from_iter(agents.iter().filter(|it| volumes.contains(&it.volume)));
        let sum = |figure: fn(&Agent) -> f64| members.iter().map(|it| figure(it)).sum::<f64>();
        let rank = |figure: fn(&Agent) -> f64| ranks(members.iter().map(|it| figure(it)).collect());
        let (truth, realised) = (rank(|it| it.failure_rate), sum(|it| it.realised));
        let known = |figure: f64| figure.is_finite().then(|| rounded(figure));
        Band {
            interactions: format!("{} to {}", volumes.start, volumes.end - 1),
            agents: members.len(),
            score_rank: known(correlation(&rank(|it| it.score), &truth)),
            observed_rank: known(correlation(&rank(|it| it.observed_rate), &truth)),
            expected_to_realised: known(sum(|it| it.expected) / realised),
            agent_error: known(sum(|it| (it.expected - it.realised).abs()) / realised),
            covered: known(sum(|it| f64::from(it.premiums >= it.realised)) / members.len() as f64),
        }
    };
    Simulation { seed, bands: BANDS.map(band).into() }
}

fn live(dice: &mut Rng) -> Agent {
    let (failure_rate, volume) = (log_uniform(dice, FAILURE_RATES), log_uniform(dice, VOLUMES) as u32);
    let usual_loss = MEDIAN_LOSS * log_normal(dice, SPREADS.0);
    let (mut history, mut realised) = (History::default(), 0.0);
    for number in 0..volume {
        let day = FIRST_DAY + number * WINDOW / volume;
        history.add_interactions(day, 1);
        if dice.f64() < failure_rate {
            history.add(day, Mark::Ruling(incident(dice, usual_loss)));
        } else if dice.f64() < FALSE_ACCUSATION {
            let (lapses, claimed) = (Lapses::default(), incident(dice, usual_loss));
            history
                .add(day, Mark::Ruling(Outcome { fault: 0, lapses, is_ordered: false, loss: 0, ..claimed }));
        }
    }
    for _ in 0..volume {
        realised += if dice.f64() < failure_rate { incident(dice, usual_loss).loss as f64 } else { 0.0 };
    }
    let profile = history.profile(FIRST_DAY + WINDOW - 1).expect("every agent has interactions");
    Agent {
        volume,
        failure_rate,
        score: profile.overall.into(),
        observed_rate: f64::from(profile.counts.incidents()) / f64::from(volume),
        expected: profile.losses.expected as f64 * f64::from(volume),
        premiums: profile.losses.premium as f64 * f64::from(volume),
        realised,
    }
}

/// Nothing in it depends on the agent's failure rate, so a score can learn that only from how many there are.
fn incident(dice: &mut Rng, usual_loss: f64) -> Outcome {
    let no_response = dice.f64() < SILENCE;
    Outcome {
        case: 0,
        kind: None,
        severity: match dice.u8(..10) {
            0 => Severity::Critical,
            1..3 => Severity::High,
            3..7 => Severity::Medium,
            _ => Severity::Low,
        },
        fault: dice.u8(50..=100),
        lapses: Lapses { count: no_response.into(), no_response },
        is_ordered: true,
        duration: dice.u64(DAY..20 * DAY),
        loss: (usual_loss * log_normal(dice, SPREADS.1) * TOKEN as f64) as u128,
    }
}

fn log_uniform(dice: &mut Rng, range: Range<f64>) -> f64 {
    range.start * (range.end / range.start).powf(dice.f64())
}

/// With a median of one, by the Box-Muller transform.
fn log_normal(dice: &mut Rng, spread: f64) -> f64 {
    (spread * (-2.0 * (1.0 - dice.f64()).ln()).sqrt() * (TAU * dice.f64()).cos()).exp()
}

/// Each figure's rank about the middle. Ties share the mean of theirs.
fn ranks(figures: Vec<f64>) -> Vec<f64> {
    let mut sorted = figures.clone();
    sorted.sort_by(f64::total_cmp);
    let rank = |figure: f64| {
        let ends = sorted.partition_point(|&it| it < figure) + sorted.partition_point(|&it| it <= figure);
        ends as f64 - sorted.len() as f64
    };
    figures.into_iter().map(rank).collect()
}

/// Of two series whose means are 0.
fn correlation(one: &[f64], other: &[f64]) -> f64 {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    dot(one, other) / (dot(one, one) * dot(other, other)).sqrt()
}

impl Display for Simulation {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let columns = &[
            "interactions",
            "agents",
            "score_rank",
            "observed_rank",
            "expected_to_realised",
            "agent_error",
            "covered",
        ];
        write!(f, "Simulated agents, with seed {}", self.seed)?;
        let rows = self.bands.iter().map(|band| json!(band)).collect();
        Rows { columns, rows }.write(f, "By interactions a year", BANDS.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rank_correlation_shares_ranks_among_ties() {
        let of = |a: [f64; 4], b: [f64; 4]| rounded(correlation(&ranks(a.into()), &ranks(b.into())));
        assert_eq!(of([1.0, 2.0, 3.0, 4.0], [9.0, 5.0, 4.0, -1.0]), -1.0);
        // 4.5 ÷ √(5 × 4.5).
        assert_eq!(of([1.0, 2.0, 3.0, 4.0], [0.0, 0.0, 7.0, 100.0]), 0.9487);
    }

    #[test]
    fn scores_rank_agents_and_expected_loss_comes_near_realised_loss() {
        let simulation = simulate(1000, 1);
        let all = &simulation.bands[3];
        assert!(all.agents == 1000 && all.score_rank > Some(0.7), "{all:?}");
        assert!((0.85..1.15).contains(&all.expected_to_realised.unwrap()), "{all:?}");
        assert_eq!(simulate(50, 2), simulate(50, 2));
        assert_ne!(simulate(50, 2).bands, simulate(50, 3).bands);
    }
}
