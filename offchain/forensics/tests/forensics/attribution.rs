//! The shipped weights, against the logs that they were fitted to.

#[expect(dead_code, reason = "the example uses the rest")]
#[path = "../../examples/attribution/cases.rs"]
mod cases;
#[path = "../../examples/attribution/fit.rs"]
mod fit;

use crate::{samples::folder, support::summary};
use assize_forensics::transcript::{Agent, Weights};
use serde_json::Value;
use std::fs;

#[test]
fn the_shipped_weights_are_what_the_fit_gives() {
    let Some(folder) = folder("who-and-when") else { return };
    let cases = cases::read(&folder).unwrap();
    assert_eq!(&fit::fit(&cases.iter().collect::<Vec<_>>()), Weights::shipped());
}

#[test]
fn a_sign_of_fault_that_was_never_seen_counts_like_the_others_and_coordinating_does_not() {
    let agent = |name: &str, step, signals| Agent {
        name: name.into(),
        signals,
        bytes: 0,
        steps: vec![(step, Default::default())],
    };
    let case = cases::Case {
        path: Default::default(),
        subset: "",
        question: String::new(),
        agents: vec![agent("idle", 0, [0.0; 5]), agent("busy", 1, [1.0, 0.0, 0.0, 0.0, 0.0])],
        agent: "busy".into(),
        step: 1,
    };
    let [seen, coordinates, unseen @ ..] = fit::fit(&[&case; 20]).agent;
    assert!(unseen.iter().all(|weight| (seen / 2.0..seen).contains(weight)), "{seen} {unseen:?}");
    assert_eq!(coordinates, 0.0);
}

#[test]
fn a_finding_names_the_step_that_was_measured_whatever_the_agents_are_called() {
    let Some(folder) = folder("who-and-when") else { return };
    let alias = |name: &str| name.chars().rev().collect::<String>();
    for case in cases::read(&folder).unwrap() {
        let mut log: Value = serde_json::from_slice(&fs::read(&case.path).unwrap()).unwrap();
        for message in log["history"].as_array_mut().unwrap().iter_mut().filter(|it| it["role"] != "human") {
            let key = if message["name"].is_string() { "name" } else { "role" };
            message[key] = alias(message[key].as_str().unwrap().split(" (").next().unwrap()).into();
        }
        let best = Weights::shipped().rank(&case.agents, 1)[0];
        let agent = &case.agents[best.agent];
        let suspect = summary(&log.to_string()).suspects.remove(0);
        assert_eq!(
            (suspect.agent_id, suspect.step as usize),
            (alias(&agent.name), agent.steps[best.step].0),
            "{}",
            case.path.display()
        );
    }
}
