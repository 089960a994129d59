//! The likeliest weights for a set of labelled logs, under a Gaussian prior.

use super::cases::Case;
use assize_forensics::transcript::{AGENT_SIGNALS, Weights, probabilities};

/// The precision of the prior on each step weight. It keeps a rare signal from getting a large one.
const PENALTY: f64 = 3.0;
/// A choice among two or three agents says too little to tell their signals' weights apart. So the
/// signs of fault are drawn to their common mean with this precision, and that mean only weakly to 0.
const AGENT_PENALTY: f64 = 30.0;
const MEAN_PENALTY: f64 = 1.0;
/// A part that an agent plays, and no sign of fault: its weight is drawn to 0.
const NEUTRAL_SIGNAL: &str = "coordinates";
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
    Weights {
        agent: ascend(&agents, agent_prior),
        step: ascend(&steps, |weights| weights.map(|it| -PENALTY * it)),
    }
}

fn agent_prior(weights: [f64; AGENT_SIGNALS.len()]) -> [f64; AGENT_SIGNALS.len()] {
    let shows_fault = |at: usize| AGENT_SIGNALS[at].name != NEUTRAL_SIGNAL;
    let pooled: Vec<_> = (0..weights.len()).filter(|at| shows_fault(*at)).map(|at| weights[at]).collect();
    let mean = pooled.iter().sum::<f64>() / pooled.len() as f64;
    std::array::from_fn(|at| {
        let centre = if shows_fault(at) { mean } else { 0.0 };
        -AGENT_PENALTY * (weights[at] - centre) - MEAN_PENALTY * centre
    })
}

/// `prior` gives the slopes of its log density.
fn ascend<const N: usize>(choices: &[Choice<N>], prior: fn([f64; N]) -> [f64; N]) -> [f64; N] {
    let mut weights = [0.0; N];
    for _ in 0..ROUNDS {
        let mut slopes = prior(weights);
        for (alternatives, right) in choices {
            let probabilities = probabilities(&weights, alternatives.iter().copied());
            for (index, (signals, probability)) in alternatives.iter().zip(probabilities).enumerate() {
                let surprise = f64::from(index == *right) - probability;
                slopes.iter_mut().zip(*signals).for_each(|(slope, value)| *slope += surprise * value);
            }
        }
        let pace = RATE / (choices.len() as f64 + AGENT_PENALTY.max(PENALTY));
        weights.iter_mut().zip(slopes).for_each(|(weight, slope)| *weight += pace * slope);
    }
    weights.map(|weight| (weight * 1000.0).round() / 1000.0)
}
