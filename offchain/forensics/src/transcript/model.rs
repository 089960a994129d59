//! Two conditional logits: one chooses among the agents, the other among an agent's steps.

use super::signals::{AGENT_SIGNALS, Agent, STEP_SIGNALS, Signal};
use serde_json::{Value, json};
use std::sync::LazyLock;

/// The most signals that a reason gives for the step, and for the agent.
const MOST_REASONS: usize = 3;

/// How much each signal counts.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// In the order of [`AGENT_SIGNALS`].
    pub agent: [f64; AGENT_SIGNALS.len()],
    /// In the order of [`STEP_SIGNALS`].
    pub step: [f64; STEP_SIGNALS.len()],
}

/// One step, as the weights rate it.
#[derive(Clone, Copy, Debug)]
pub struct Rating {
    /// Which of the agents.
    pub agent: usize,
    /// Which of that agent's steps.
    pub step: usize,
    /// That it is the decisive one, given that the run failed.
    pub probability: f64,
}

/// The probability of each alternative. `libm` gives the same bits on every platform.
pub fn probabilities<'a, const N: usize>(
    weights: &[f64; N],
    alternatives: impl Iterator<Item = &'a [f64; N]>,
) -> Vec<f64> {
    let score = |signals: &[f64; N]| signals.iter().zip(weights).map(|(value, weight)| value * weight).sum();
    let mut odds: Vec<_> = alternatives.map(score).map(libm::exp).collect();
    let total: f64 = odds.iter().sum();
    odds.iter_mut().for_each(|it| *it /= total);
    odds
}

impl Weights {
    /// Those that findings use.
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Weights> = LazyLock::new(|| {
            let file: Value = serde_json::from_str(include_str!("weights.json")).expect("the fit wrote JSON");
            let weight =
                |part: &str, signal: Signal| file[part][signal.name].as_f64().expect("it was fitted");
            Weights {
                agent: AGENT_SIGNALS.map(|signal| weight("agent", signal)),
                step: STEP_SIGNALS.map(|signal| weight("step", signal)),
            }
        });
        &SHIPPED
    }

    /// As the weights file holds them.
    pub fn to_json(&self) -> Value {
        let named = |signals: &[Signal], weights: &[f64]| -> Value {
            signals.iter().map(|signal| signal.name).zip(weights.iter().copied()).collect()
        };
        json!({ "agent": named(&AGENT_SIGNALS, &self.agent), "step": named(&STEP_SIGNALS, &self.step) })
    }

    /// Up to `most` steps: the likeliest of the likeliest agent, then the others by probability.
    /// Among equals, the earliest.
    pub fn rank(&self, agents: &[Agent], most: usize) -> Vec<Rating> {
        let shares = probabilities(&self.agent, agents.iter().map(|agent| &agent.signals));
        let mut ratings = Vec::new();
        for (agent, share) in shares.iter().enumerate() {
            let steps = probabilities(&self.step, agents[agent].steps.iter().map(|(_, signals)| signals));
            let rate = |(step, within): (usize, f64)| Rating { agent, step, probability: share * within };
            ratings.extend(steps.into_iter().enumerate().map(rate));
        }
        let likeliest = (0..shares.len()).min_by(|a, b| shares[*b].total_cmp(&shares[*a]));
        let mut ranking = Vec::new();
        while ranking.len() < most {
            let open = ratings.iter().enumerate();
            let open = open.filter(|(_, rating)| !ranking.is_empty() || Some(rating.agent) == likeliest);
            let Some((best, _)) = open.min_by(|(_, a), (_, b)| b.probability.total_cmp(&a.probability))
            else {
                break;
            };
            ranking.push(ratings.remove(best));
        }
        ranking
    }

    /// Fixed wording for the signals that count most against a step.
    pub(super) fn explain(&self, agents: &[Agent], rating: Rating) -> String {
        let agent = &agents[rating.agent];
        let step = reasons(&STEP_SIGNALS, &self.step, &agent.steps[rating.step].1);
        let step = step.unwrap_or_else(|| "shows no signal of its own".into());
        match reasons(&AGENT_SIGNALS, &self.agent, &agent.signals).filter(|_| agents.len() > 1) {
            Some(agent) => format!("the step {step}; the agent {agent}"),
            None => format!("the step {step}"),
        }
    }
}

fn reasons(signals: &[Signal], weights: &[f64], values: &[f64]) -> Option<String> {
    let measured = signals.iter().zip(weights).zip(values);
    let fired = measured.filter(|((signal, weight), value)| **weight > 0.0 && **value >= signal.notable);
    let mut fired: Vec<_> = fired.map(|((signal, weight), value)| (weight * value, signal.wording)).collect();
    fired.sort_by(|a, b| b.0.total_cmp(&a.0));
    let wordings: Vec<_> = fired.iter().take(MOST_REASONS).map(|(_, wording)| *wording).collect();
    Some(match wordings.split_last()? {
        (only, []) => only.to_string(),
        (last, others) => format!("{} and {last}", others.join(", ")),
    })
}
