//! OTLP JSON as real exporters write it.

use crate::support::*;
use assize_forensics::Outcome;
use serde_json::{Value, json};

fn run() -> [Span; 2] {
    [agent(1, 0, "planner", 0..9).failed(), tool(2, 1, "search", 1..2).failed()]
}

fn timeline(text: &str) -> Value {
    document(&finding(&[text]))["timeline"].take()
}

fn notes(spans: &[Span]) -> Vec<String> {
    column(&document(&finding(&[&trace(spans)])), "notes")
}

#[test]
fn every_spelling_gives_the_same_timeline() {
    let clean = trace(&run());
    for (usual, other) in [
        ("5b8efff798038103d269b633813fc60c", "W47/95gDgQPSabYzgT/GDA=="),
        ("5b8efff798038103d269b633813fc60c", "5B8EFFF798038103D269B633813FC60C"),
        ("0000000000000002", "AAAAAAAAAAI="),
        ("\"1772323201000000000\"", "1772323201000000000"),
        ("\"1772323201000000000\"", r#"{"low":2798242304,"high":412651151}"#),
        ("resourceSpans", "resource_spans"),
        ("resourceSpans", "batches"),
        ("scopeSpans", "instrumentationLibrarySpans"),
        ("parentSpanId", "parent_span_id"),
        ("\"code\":2", "\"code\":2.0"),
        ("stringValue", "string_value"),
        ("\"code\":2", "\"code\":\"STATUS_CODE_ERROR\""),
        ("\"code\":2", "\"code\":\"Error\""),
    ] {
        assert!(clean.contains(usual), "{usual}");
        assert_eq!(timeline(&clean.replace(usual, other)), timeline(&clean), "{other}");
    }
}

#[test]
fn every_envelope_gives_the_same_timeline() {
    let [root, child] = run();
    let (first, second) = (trace(&[root]), trace(&[child]));
    for (format, text) in [
        ("otlp-jsonl", format!("\u{feff}{first}\r\n\r\n{second}")),
        ("otlp-jsonl", format!("{first}{second}")),
        ("otlp-json-array", format!("[{first},\n{second}]")),
        ("otlp-json", format!("{:#}", resource(&run()))),
        ("otlp-tempo", json!({ "trace": { "batches": [resource(&run())] } }).to_string()),
    ] {
        assert_eq!(inspection(&text).format, format);
        assert_eq!(timeline(&text), timeline(&trace(&run())), "{text}");
    }
}

#[test]
fn a_parent_in_another_log_is_found() {
    let [root, child] = run();
    let finding = finding(&[&trace(&[child]), &trace(&[root])]);
    let best = &finding.summary().suspects[0];
    assert_eq!((best.agent_id.as_str(), best.source, best.step), ("planner", 1, 0));
}

#[test]
fn skew_and_gaps_are_noted_and_blamed_on_nobody() {
    let spans = [span(1, 0, "root", 5..9), span(2, 1, "early", 4..20), span(3, 77, "orphan", 4000..4001)];
    let document = document(&finding(&[&trace(&spans)]));
    assert_eq!(column(&document, "action"), ["root", "early", "orphan"]);
    let notes = column(&document, "notes");
    assert!(notes[1].contains("starts before its parent") && notes[0].is_empty());
    assert!(notes[2].contains("parent span is not in the evidence") && notes[2].contains("over an hour"));
    assert_eq!(document["suspects"], json!([]));
}

#[test]
fn a_span_delivered_again_is_no_loop() {
    let call = tool(2, 0, "search", 1..2).with("input.value", "query");
    let text = trace(&[call.clone(), call.clone(), call.clone()]);
    assert_eq!((inspection(&text).records, inspection(&text).spans.unwrap().repeated_ids), (3, 2));
    assert_eq!(notes(&[call.clone(), call.clone(), call]), ["delivered 3 times"]);
    assert_eq!(summary(&text).suspects, []);
}

#[test]
fn doubtful_identities_are_kept_apart_and_noted() {
    let first = span(1, 0, "call", 0..1);
    for (second, note) in [
        (span(1, 0, "call", 2..3), "same span id"),
        (span(2, 0, "call", 0..1), "two span ids"),
        (span(2, 0, "call", 2..3).set("traceId", json!("d269b633813fc60c")), "same 64 bits"),
        (span(2, 2, "call", 2..3), "its own ancestor"),
    ] {
        let notes = notes(&[first.clone(), second]);
        assert!(notes[1].contains(note), "{notes:?}");
    }
}

#[test]
fn a_failure_recorded_as_success_is_seen() {
    let call = || tool(2, 1, "pay", 1..2).set("status", json!({ "code": 1 }));
    let refusal = r#"{"content": [], "isError": true}"#;
    let event = |name, key, value| json!([{ "name": name, "attributes": [attribute(key, value)] }]);
    for call in [
        call().with("gen_ai.tool.call.result", refusal),
        call().with("output.value", refusal),
        call().with("gen_ai.completion", refusal),
        call().with("error.type", "Declined"),
        call().set("events", event("gen_ai.choice", "message", refusal)),
        call().set("events", event("exception", "exception.type", "Declined")),
    ] {
        let summary = summary(&trace(&[agent(1, 0, "buyer", 0..9), call]));
        assert_eq!((summary.outcome, summary.suspects[0].step), (Outcome::Unresolved, 1));
    }
}

#[test]
fn openinference_names_agents_and_tools() {
    let kind = "openinference.span.kind";
    let spans = [
        span(1, 0, "Triage", 0..9).with(kind, "AGENT"),
        span(2, 1, "run", 1..2).with(kind, "TOOL").with("tool.name", "lookup"),
    ];
    let document = document(&finding(&[&trace(&spans)]));
    assert_eq!(column(&document, "agent_id"), ["Triage", "Triage"]);
    assert_eq!(column(&document, "action")[1], "execute_tool lookup");
}

#[test]
fn an_error_log_record_is_a_failure() {
    let records = json!([
        { "timeUnixNano": "1000000000", "severityText": "info" },
        { "observedTimeUnixNano": "2000000000", "severityNumber": 17 },
    ]);
    let text = json!({ "resourceLogs": [{ "scopeLogs": [{ "logRecords": records }] }] }).to_string();
    assert_eq!(inspection(&text).latest.unwrap(), "1970-01-01T00:00:02.000000000Z");
    assert_eq!((summary(&text).outcome, summary(&text).suspects[0].step), (Outcome::Failed, 1));
}

#[test]
fn an_unreadable_time_is_reported_and_is_not_zero() {
    let text = trace(&[span(1, 0, "a", 0..1), span(2, 1, "b", 0..1).set("startTimeUnixNano", json!("noon"))]);
    let found = inspection(&text);
    assert_eq!(found.problem(), Some("record 1 (line 1) has an unreadable `startTimeUnixNano`"));
    assert_eq!(found.earliest.unwrap(), "2026-03-01T00:00:00.000000000Z");
    assert_eq!(timeline(&text)[1]["timestamp"], Value::Null);
}
