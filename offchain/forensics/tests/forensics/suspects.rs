//! Outcomes and suspects.

use crate::support::*;
use assize_forensics::Outcome::{self, Clean, Failed, Recovered, Unresolved};
use serde_json::json;

#[track_caller]
fn assert_verdict(text: &str, outcome: Outcome, best: (&str, u32, u8)) {
    let summary = summary(text);
    let suspect = &summary.suspects[0];
    assert_eq!(
        (summary.outcome, (&*suspect.agent_id, suspect.step, summary.confidence_percent())),
        (outcome, best)
    );
}

#[test]
fn the_clean_example_has_no_suspect() {
    let finding = finding(&[CLEAN_RUN]);
    assert_eq!((finding.summary().outcome, finding.summary().suspects.len()), (Clean, 0));
    assert_eq!(document(&finding)["assessment"]["inconclusive"], true);
}

#[test]
fn the_failed_example_points_past_the_agent_that_raised_the_error() {
    assert_verdict(FAILED_RUN, Failed, ("research-agent", 6, 70));
    let document = document(&finding(&[FAILED_RUN]));
    let shares = document["attribution"]["fault_allocation"].as_array().unwrap().iter();
    let shares: Vec<_> = shares.map(|share| json!([share["agent_id"], share["fault_percentage"]])).collect();
    assert_eq!(shares, [json!(["research-agent", 59]), json!(["writer-agent", 41])]);
}

#[test]
fn a_failure_is_traced_to_the_call_where_it_began() {
    let spans = [
        agent(1, 0, "lead", 0..9).failed(),
        agent(2, 1, "helper", 1..8).failed(),
        tool(3, 2, "fetch", 2..7).failed(),
        span(4, 3, "GET", 3..6).failed(),
    ];
    assert_verdict(&trace(&spans), Failed, ("helper", 2, 80));
    assert_eq!(summary(&trace(&spans)).suspects.len(), 1);
}

#[test]
fn a_retry_that_succeeds_clears_everything_under_the_attempt() {
    let spans = [
        agent(1, 0, "lead", 0..9),
        agent(2, 1, "helper", 1..4).failed(),
        tool(3, 2, "fetch", 2..3).failed(),
        agent(4, 1, "helper", 5..8),
    ];
    assert_verdict(&trace(&spans), Recovered, ("helper", 1, 10));
    assert_eq!(document(&finding(&[&trace(&spans)]))["attribution"]["fault_allocation"], json!([]));
}

#[test]
fn a_bare_call_is_retried_in_a_trace_of_its_own_but_a_run_is_not() {
    let twice = |first: Span, second: Span| trace(&[first.failed(), second.set("traceId", json!("abc"))]);
    assert_verdict(
        &twice(tool(1, 0, "fetch", 0..1), tool(2, 0, "fetch", 2..3)),
        Recovered,
        ("service", 0, 10),
    );
    assert_verdict(&twice(agent(1, 0, "lead", 0..1), agent(2, 0, "lead", 2..3)), Failed, ("lead", 0, 80));
}

#[test]
fn a_parallel_call_is_no_retry() {
    let spans = [agent(1, 0, "lead", 0..9), tool(2, 1, "fetch", 1..5).failed(), tool(3, 1, "fetch", 2..3)];
    assert_verdict(&trace(&spans), Unresolved, ("lead", 1, 45));
}

#[test]
fn an_inner_error_of_a_successful_call_does_not_explain_a_later_failure() {
    let spans =
        [agent(1, 0, "lead", 0..9).failed(), tool(2, 1, "fetch", 1..4), span(3, 2, "GET", 2..3).failed()];
    assert_verdict(&trace(&spans), Failed, ("lead", 0, 80));
}

#[test]
fn a_cancelled_wait_is_no_failure() {
    let wait = span(2, 1, "dequeue", 1..2).with("error.type", "asyncio.CancelledError").failed();
    assert_eq!(summary(&trace(&[agent(1, 0, "lead", 0..9), wait])).outcome, Clean);
}

#[test]
fn a_loop_is_a_confident_suspect_only_if_the_run_gave_up() {
    let run = |root: Span| {
        let calls = (2..5).map(|id| tool(id, 1, "search", id..id + 1).with("input.value", "same"));
        trace(&[root].into_iter().chain(calls).collect::<Vec<_>>())
    };
    assert_verdict(&run(agent(1, 0, "lead", 0..9)), Clean, ("lead", 2, 20));
    assert_verdict(&run(agent(1, 0, "lead", 0..9).failed()), Failed, ("lead", 2, 85));
}

#[test]
fn a_chains_outcome_follows_from_what_came_after_the_error() {
    let error = ("error", r#"{"action":"pay"}"#);
    for (next, outcome, percent) in [
        (("decide", r#"{"action":"pay","status":"ok"}"#), Recovered, 10),
        (("recovery", "restarted"), Recovered, 10),
        (("decide", r#"{"action":"mail"}"#), Unresolved, 30),
        (("session_end", "stop"), Failed, 80),
        (("decide", r#"{"action":"pay","status":"failed"}"#), Failed, 80),
    ] {
        assert_verdict(&chain("billing", &[error, next]), outcome, ("billing", 1, percent));
    }
}

#[test]
fn a_very_deep_trace_needs_no_stack() {
    let spans: Vec<_> = (1..=5000).rev().map(|id| span(id, id - 1, "step", 0..1).failed()).collect();
    assert_verdict(&trace(&spans), Failed, ("service", 0, 80));
}
