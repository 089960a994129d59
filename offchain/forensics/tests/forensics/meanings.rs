//! What the types of a chain's entries mean to a finding.

use crate::support::*;
use assize_forensics::{Basis, Finding, Scope};

const IDLE: (&str, &str) = ("session_start", "");
const PAY: &str = r#"{"action":"pay"}"#;
const TO_WORKER: &str = r#"{"agent_id":"lead","target_agent":"worker"}"#;
const WORKER_FAILED: &str = r#"{"from":"worker","status":"failed"}"#;

fn suspects(finding: &Finding) -> Vec<(String, u32)> {
    finding.summary().suspects.iter().map(|it| (it.agent_id.clone(), it.step)).collect()
}

/// Gives out work in minute 1, and has it back in minute 4.
fn lead(completion: &str) -> String {
    chain("lead", &[("FLEET_DISPATCH", TO_WORKER), IDLE, IDLE, ("FLEET_COMPLETION", completion)])
}

#[test]
fn a_failed_completion_leads_to_the_delegates_own_failure() {
    let found = finding(&[&lead(WORKER_FAILED), &chain("worker", &[IDLE, ("error", PAY)])]);
    assert_eq!(suspects(&found), [("worker".into(), 2)]);
    assert!(json_text(&found).contains("error pay failed, and its caller lead failed too"));
    assert!(column(&document(&found), "action").contains(&"FLEET_DISPATCH worker".into()));
}

#[test]
fn a_completion_stays_the_suspect_unless_the_delegate_failed_at_that_work() {
    let afterwards = chain("worker", &[IDLE, IDLE, IDLE, IDLE, ("error", PAY)]);
    let made_good = chain("worker", &[IDLE, ("error", PAY), ("create", PAY)]);
    for other in [afterwards, made_good, chain("stranger", &[IDLE, ("error", PAY)])] {
        assert!(suspects(&finding(&[&lead(WORKER_FAILED), &other])).contains(&("lead".into(), 4)));
    }
}

#[test]
fn work_that_was_given_out_twice_is_followed_to_its_end() {
    let top = chain(
        "top",
        &[
            ("FLEET_DISPATCH", r#"{"to":"lead"}"#),
            IDLE,
            IDLE,
            IDLE,
            ("FLEET_COMPLETION", &WORKER_FAILED.replace("worker", "lead")),
        ],
    );
    let found = finding(&[&top, &lead(WORKER_FAILED), &chain("worker", &[IDLE, ("error", PAY)])]);
    assert_eq!(suspects(&found), [("worker".into(), 2)]);
}

#[test]
fn giving_work_out_again_makes_nothing_good_until_it_comes_back() {
    let (dispatch, done) = (("FLEET_DISPATCH", TO_WORKER), ("FLEET_COMPLETION", r#"{"from":"worker"}"#));
    let entries = [dispatch, ("FLEET_COMPLETION", WORKER_FAILED), dispatch, done];
    let confidence = |count: usize| summary(&chain("lead", &entries[..count])).suspects[0].confidence;
    assert_eq!([confidence(3), confidence(4)], [0.8, 0.1]);
}

#[test]
fn prose_is_not_taken_for_a_delegates_name() {
    let found = finding(&[&chain("lead", &[("FLEET_DISPATCH", r#"{"to":"fire the auditor"}"#)])]);
    assert_eq!(column(&document(&found), "action"), ["genesis", "FLEET_DISPATCH"]);
}

#[test]
fn a_suspect_is_shown_with_what_it_knew_decided_and_forgot_and_no_more() {
    let mail = r#"{"action":"mail"}"#;
    let text = chain(
        "billing",
        &[
            ("KNOWLEDGE_ADD", PAY),
            ("COMPACTION", ""),
            ("DECISION", PAY),
            ("DECISION", mail),
            ("error", PAY),
            ("KNOWLEDGE_PROMOTE", mail),
        ],
    );
    let found = under(&Basis { scope: Scope::Relevant, ..Basis::default() }, &[&text]);
    assert_eq!(
        found.summary().suspects[0].reason,
        "error pay failed, and the run failed with it; it recorded knowledge of that action at step 1; \
         it decided on that action at step 3; it lost context at step 2"
    );
    assert_eq!(column(&document(&found), "step"), ["0", "1", "2", "3", "5"]);
}

#[test]
fn knowing_of_a_failure_is_none_and_a_compaction_and_a_fork_are_noted() {
    let known = r#"{"tool":"pay","status":"failed"}"#;
    let found = finding(&[&chain("billing", &[("learn", known), ("compaction", ""), ("FORK", "")])]);
    assert!(found.summary().suspects.is_empty());
    let notes = column(&document(&found), "notes");
    assert_eq!(
        Vec::from_iter(notes.iter().filter_map(|it| it.split(':').next())),
        ["", "", "lost context", "lineage"]
    );
}

#[test]
fn an_agent_is_identified_by_the_chain_that_it_keeps() {
    let text = chain("billing", &[("error", "")]);
    let subject = |text: &str| document(&finding(&[text]))["parties"]["subjects"][0].take();
    let genesis = const_hex::encode(assize_forensics::head(log(&text)).unwrap().log);
    assert_eq!(subject(&text)["identity_system"], "coc");
    assert_eq!(subject(&text)["identity_proof"], format!("coc:{genesis}"));
    assert_eq!(subject(FAILED_RUN)["identity_system"], "uri");
}

#[test]
fn each_failed_completion_of_a_shared_delegate_has_its_own_failure() {
    let (give, back) = (("FLEET_DISPATCH", r#"{"to":"worker"}"#), ("FLEET_COMPLETION", WORKER_FAILED));
    let mail = ("error", r#"{"action":"mail"}"#);
    let twice = chain("lead", &[give, give, IDLE, IDLE, IDLE, back, back]);
    let once = chain("lead", &[give, give, IDLE, IDLE, IDLE, back]);
    let [first, second] = ["first", "second"].map(|name| chain(name, &[give, IDLE, IDLE, IDLE, back]));
    let both_fail = chain("worker", &[IDLE, IDLE, ("error", PAY), mail]);
    let one_is_retried = chain("worker", &[IDLE, IDLE, ("error", PAY), ("create", PAY), mail]);
    for logs in [vec![&twice, &both_fail], vec![&first, &second, &both_fail], vec![&once, &one_is_retried]] {
        let found = suspects(&finding(&Vec::from_iter(logs.into_iter().map(String::as_str))));
        assert!(!found.is_empty() && found.iter().all(|it| it.0 == "worker"), "{found:?}");
    }
}

#[test]
fn a_rule_binds_the_action_of_a_dispatch_a_completion_and_a_fork() {
    for kind in ["FLEET_DISPATCH", "FLEET_COMPLETION", "FORK"] {
        let text = chain("lead", &[(kind, r#"{"action":"pay","to":"worker"}"#)]);
        for (demand, is_broken) in [
            (r#""action":"pay","forbidden":true"#, true),
            (r#""action":"mail","forbidden":true"#, false),
            (r#""only":["mail","worker"]"#, true),
            (r#""only":["pay"]"#, false),
            (r#""max_calls":0"#, true),
        ] {
            let rules = vec![serde_json::from_str(&format!(r#"{{"name":"r",{demand}}}"#)).unwrap()];
            let found = json_text(&under(&Basis { rules, ..Basis::default() }, &[&text]));
            assert_eq!(found.contains("which broke the rule"), is_broken, "{kind}: {demand}");
        }
    }
}
