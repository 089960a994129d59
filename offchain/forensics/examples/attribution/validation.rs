//! Guesses at logs that the guesser has not seen: the fitted model's, and those of one-line rules.

use crate::{cases::Case, fit::fit};
use assize_forensics::transcript::{Agent, Weights};
use sha2::{Digest, Sha256};

const FOLDS: u8 = 8;
const SEEDS: u8 = 20;

#[derive(Clone, Copy)]
pub struct Guess<'a> {
    pub agent: Option<&'a String>,
    pub step: usize,
}

type Rule = fn(&Case) -> Guess;

pub const BASELINES: [(&str, Rule); 3] = [
    ("wrote_most", |case| {
        at(case.agents.iter().rev().max_by_key(|it| it.bytes).unwrap_or(&case.agents[0]), 0)
    }),
    ("first_agent", |case| at(&case.agents[0], 0)),
    ("step_1", |case| {
        let speaker = case.agents.iter().find(|agent| agent.steps.iter().any(|(step, _)| *step == 1));
        Guess { agent: speaker.map(|agent| &agent.name), step: 1 }
    }),
];

fn at(agent: &Agent, step: usize) -> Guess<'_> {
    Guess { agent: Some(&agent.name), step: agent.steps[step].0 }
}

/// The first suspect.
pub fn guess<'a>(weights: &Weights, case: &'a Case) -> Guess<'a> {
    let best = weights.rank(&case.agents, 1)[0];
    at(&case.agents[best.agent], best.step)
}

/// One guess at every log for each seed. All logs of a question are in one fold.
pub fn cross_validate<'a>(cases: &[&'a Case]) -> Vec<(&'a Case, Guess<'a>)> {
    let mut guesses = Vec::new();
    for seed in 0..SEEDS {
        let fold_of = |case: &Case| Sha256::digest(format!("{seed} {}", case.question))[0] % FOLDS;
        for fold in 0..FOLDS {
            let (unseen, seen): (Vec<&Case>, Vec<_>) = cases.iter().partition(|case| fold_of(case) == fold);
            let weights = fit(&seen);
            guesses.extend(unseen.into_iter().map(|case| (case, guess(&weights, case))));
        }
    }
    guesses
}
