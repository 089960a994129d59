//! Rules, anomalies, spreading failures, and the order of events across clocks.

use crate::support::*;
use assize_forensics::{Basis, Rule};
use serde_json::{Value, json};

/// The descriptions of the flags of one type.
fn flags(basis: &Basis, texts: &[&str], kind: &str) -> Vec<String> {
    let flags = document(&under(basis, texts))["causal_indicators"]["automated_flags"].take();
    let flags = flags.as_array().unwrap().iter().filter(|flag| flag["indicator_type"] == kind);
    flags.map(|flag| flag["description"].as_str().unwrap().into()).collect()
}

fn ruled(mut rule: Value) -> Basis {
    rule["name"] = "r".into();
    Basis { rules: vec![serde_json::from_value(rule).unwrap()], ..Basis::default() }
}

#[test]
fn each_demand_of_a_rule_is_flagged_when_broken_and_only_then() {
    let run = trace(&[
        agent(1, 0, "clerk", 0..60),
        tool(2, 1, "refund", 1..2),
        tool(3, 1, "approve", 3..4),
        tool(4, 1, "refund", 5..36),
    ]);
    for (broken, kept, wording) in [
        (
            json!({"action": "REF*", "forbidden": true}),
            json!({"action": "ref", "forbidden": true}),
            "refund is not allowed",
        ),
        (
            json!({"only": ["refund"]}),
            json!({"only": ["refund"], "agent": "other"}),
            "approve is not allowed",
        ),
        (
            json!({"action": "refund", "after": "approve"}),
            json!({"action": "approve", "after": "refund"}),
            "before approve",
        ),
        (json!({"max_calls": 2}), json!({"max_calls": 3}), "limit of 2 calls"),
        (
            json!({"max_calls": 2}),
            json!({"max_calls": 2, "since": "2026-03-01T00:00:02Z"}),
            "limit of 2 calls",
        ),
        (json!({"action": "refund", "max_seconds": 30}), json!({"max_seconds": 60}), "limit of 30 s"),
    ] {
        assert!(under(&ruled(broken.clone()), &[&run]).summary().suspects[0].reason.contains(wording));
        let found = flags(&ruled(broken), &[&run], "policy_violation");
        assert!(matches!(&found[..], [only] if only.contains(wording)), "{found:?}");
        assert_eq!(flags(&ruled(kept), &[&run], "policy_violation"), [""; 0], "{wording}");
    }
}

#[test]
fn limits_count_within_a_run_and_a_failed_approval_clears_nothing() {
    let second = |span: Span| span.set("traceId", "07".repeat(16).into());
    let runs = trace(&[
        tool(1, 0, "approve", 0..1).failed(),
        tool(2, 0, "refund", 2..3),
        second(tool(3, 0, "refund", 4..5)),
    ]);
    assert_eq!(
        flags(&ruled(json!({"action": "refund", "max_calls": 1})), &[&runs], "policy_violation"),
        [""; 0]
    );
    let uncleared =
        flags(&ruled(json!({"action": "refund", "after": "approve"})), &[&runs], "policy_violation");
    assert!(uncleared[0].ends_with("as did 1 more"), "{uncleared:?}");
}

#[test]
fn a_rule_that_demands_nothing_is_refused() {
    let basis = Basis { rules: vec![Rule { name: "idle".into(), ..Rule::default() }], ..Basis::default() };
    let error = basis.investigate(&[log(CLEAN_RUN)], &Default::default(), &|_| ()).unwrap_err();
    assert!(error.to_string().starts_with("the rule \"idle\" demands nothing"));
}

#[test]
fn a_slow_call_and_a_new_tool_stand_out_from_an_agents_habits() {
    let mut calls: Vec<_> = (1..=60).map(|id| tool(id, 0, "read", 20 * id..20 * id + 1)).collect();
    assert_eq!(flags(&Basis::default(), &[&trace(&calls)], "behavioral_anomaly"), [""; 0]);
    calls.extend([tool(61, 0, "read", 1300..1311), tool(62, 0, "drop_table", 1400..1401)]);
    assert_eq!(
        flags(&Basis::default(), &[&trace(&calls)], "behavioral_anomaly"),
        [
            "execute_tool read took over 10 times its usual 1000 ms in 1 of 61 calls",
            "it used execute_tool drop_table for the first time, after 61 other calls"
        ]
    );
}

#[test]
fn a_failure_is_followed_from_one_agent_to_another() {
    let run = trace(&[agent(1, 0, "lead", 0..9).failed(), agent(2, 1, "scout", 1..2).failed()]);
    assert_eq!(
        flags(&Basis::default(), &[&run], "temporal_correlation"),
        ["scout failed, and its caller lead failed too"]
    );
    let after = |notes: usize| chain("shop", &[vec![("note", "x"); notes], vec![("error", "y")]].concat());
    let spread = |notes| {
        flags(&Basis::default(), &[&chain("bank", &[("error", "x")]), &after(notes)], "temporal_correlation")
    };
    assert_eq!(
        (spread(1), spread(2)),
        (vec!["error failed, and within a minute shop failed too".into()], vec![])
    );
}

#[test]
fn a_service_with_a_slow_clock_follows_its_caller_and_keeps_its_own_order() {
    let caller = trace(&[agent(1, 0, "lead", 100..200), tool(5, 1, "meanwhile", 115..116)]);
    let callee = [span(2, 1, "serve", 0..50), tool(4, 2, "second", 20..21), tool(3, 2, "first", 10..11)];
    let document = document(&finding(&[&caller, &trace(&callee).replace("\"service\"", "\"remote\"")]));
    let actions = ["lead", "serve", "execute_tool first", "execute_tool meanwhile", "execute_tool second"];
    assert_eq!(column(&document, "action"), actions);
    assert_eq!(
        json!([document["timeline"][2]["timestamp"], document["timeline"][2]["corrected_timestamp"]]),
        json!(["2026-03-01T00:00:10.000000000Z", "2026-03-01T00:01:50.000000000Z"])
    );
}
