//! The likeliest weights for a set of labelled logs, under a Gaussian prior.

use super::cases::Case;
use assize_forensics::transcript::{Weights, probabilities};

/// The prior's precision. It keeps a rare signal from getting a large weight.
const PENALTY: f64 = 3.0;
/// The objective is concave, and with these the ascent settles well within the rounding.
const ROUNDS: usize = 400;
const RATE: f64 = 1.0;

/// The signals of each alternative, and which was right.
type Choice<'a, const N: usize> = (Vec<&'a [f64; N]>, usize);

pub fn fit(cases: &[&Case]) -> Weights {
    let (mut agents, mut steps) = (Vec::new(), Vec::new());
    for case in cases {
        let blamed = case.agents.iter().position(|agent| agent.name == case.agent);
        agents.extend(blamed.map(|blamed| (case.agents.iter().map(|it| &it.signals).collect(), blamed)));
        // The labelled step is not always the labelled agent's.
        steps.extend(case.agents.iter().find_map(|agent| {
            let decisive = agent.steps.iter().position(|(step, _)| *step == case.step)?;
            Some((agent.steps.iter().map(|(_, signals)| signals).collect(), decisive))
        }));
    }
    Weights { agent: ascend(&agents), step: ascend(&steps) }
}

fn ascend<const N: usize>(choices: &[Choice<N>]) -> [f64; N] {
    let mut weights = [0.0; N];
    for _ in 0..ROUNDS {
        let mut slopes = weights.map(|weight| -PENALTY * weight);
        for (alternatives, right) in choices {
            let probabilities = probabilities(&weights, alternatives.iter().copied());
            for (index, (signals, probability)) in alternatives.iter().zip(probabilities).enumerate() {
                let surprise = f64::from(index == *right) - probability;
                slopes.iter_mut().zip(*signals).for_each(|(slope, value)| *slope += surprise * value);
            }
        }
        let pace = RATE / (choices.len() as f64 + PENALTY);
        weights.iter_mut().zip(slopes).for_each(|(weight, slope)| *weight += pace * slope);
    }
    weights.map(|weight| (weight * 1000.0).round() / 1000.0)
}
