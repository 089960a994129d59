//! The finding as a document: its hash, its privacy and its window.

use crate::support::*;
use assize_forensics::{Error, Incident, Log, Severity, Summary, investigate};
use proptest::prelude::*;
use serde_json::{Value, json};

fn at(time: &str) -> Incident {
    Incident { occurred_at: Some(time.parse().unwrap()), ..Incident::default() }
}

fn assert_canonical(finding: &assize_forensics::Finding) {
    let (text, mut document) = (json_text(finding), document(finding));
    assert_eq!(text, serde_json_canonicalizer::to_string(&document).unwrap());
    let stated = document.as_object_mut().unwrap().remove("finding_hash").unwrap();
    assert_eq!(stated, sha256(&serde_json_canonicalizer::to_string(&document).unwrap()));
    assert_eq!(stated, const_hex::encode(finding.hash()));
    assert_eq!(&Summary::from_json(text.as_bytes()).unwrap(), finding.summary());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_json_is_canonical_whatever_the_names(agent in "(?s).{0,12}", kind in r#"[\x00-\x20\\\x7fa€😀\u{2028}]{0,6}"#) {
        let text = chain(&agent, &[(&kind, "a"), ("error", "b")]);
        let incident = Incident { description: agent, ..at("2026-03-01T00:07:00Z") };
        assert_canonical(&investigate(&incident, &[log(&text), log(FAILED_RUN)]).unwrap());
    }
}

#[test]
fn a_timeline_of_several_batches_is_canonical() {
    let finding = finding(&[&chain("billing", &vec![("note", "fine"); 2100])]);
    assert_canonical(&finding);
    assert_eq!(document(&finding)["timeline"][2100]["sequence"], 2101);
}

/// Findings are anchored by hash, so a change here needs a new `reviewer_id`.
#[test]
fn the_hash_is_the_same_in_every_build() {
    assert_eq!(
        const_hex::encode(finding(&[FAILED_RUN]).hash()),
        "b04115b89faee35a161957af1f14a93d092dead1ff746e5fd2a993be3fa447b8"
    );
}

#[test]
fn the_hash_follows_the_incident_and_evidence_but_not_names_or_order() {
    let ledger = chain("billing", &[("note", "fine")]);
    let hash = |incident: &Incident, logs: &[Log]| investigate(incident, logs).unwrap().hash();
    let (usual, logs) = (Incident::default(), [log(FAILED_RUN), log(&ledger)]);
    let expected = hash(&usual, &logs);
    assert_eq!(hash(&usual, &[logs[1], Log::new("renamed", logs[0].bytes)]), expected);
    assert_ne!(hash(&Incident { severity: Severity::Low, ..usual.clone() }, &logs), expected);
    assert_ne!(hash(&usual, &[log(&FAILED_RUN.replace("412", "413")), logs[1]]), expected);
}

#[test]
fn a_summary_survives_reformatting_but_no_edit() {
    let finding = finding(&[FAILED_RUN]);
    let pretty = format!("\u{feff}{:#}\r\n", document(&finding));
    let read = |text: &str| Summary::from_json(text.as_bytes());
    assert_eq!(read(&pretty).unwrap().to_string(), finding.to_string());
    assert!(matches!(read(&pretty.replace("search_filings", "search")), Err(Error::HashMismatch)));
    let repeated = pretty.replacen('{', r#"{"version": 2,"#, 1);
    assert_eq!(read(&repeated).unwrap_err().to_string(), "not a finding: the key \"version\" is repeated");
    let deep = pretty.replacen('{', &format!("{{\"x\": {}{},", "[".repeat(9999), "]".repeat(9999)), 1);
    assert!(read(&deep).unwrap_err().to_string().contains("nested more than 64"));
    assert!(matches!(read(FAILED_RUN), Err(Error::MalformedFinding(_))));
}

#[test]
fn no_content_reaches_the_finding() {
    const SECRET: &str = "hunter2";
    let message = format!("wrong password {SECRET}");
    let exception = json!([{ "name": "exception", "attributes": [
        attribute("exception.message", &message), attribute("exception.stacktrace", &message),
    ]}]);
    let spans = trace(&[
        agent(1, 0, "lead", 0..9)
            .with("gen_ai.input.messages", SECRET)
            .with("gen_ai.output.messages", SECRET),
        tool(2, 1, "login", 1..2)
            .with("input.value", SECRET)
            .with("output.value", &format!("Error: {SECRET}")),
        span(3, 1, &format!("GET /login?key={SECRET}"), 3..4).set("events", exception),
        span(4, 1, &format!("Log in with the password {SECRET}"), 5..6).with("error.type", &message),
        span(5, 1, "call", 7..8).set("status", json!({ "code": 2, "message": SECRET })),
        span(6, 1, "call", 7..8).set("startTimeUnixNano", json!(SECRET)),
    ]);
    let record = json!({ "severityText": SECRET, "severityNumber": 17, "body": { "stringValue": SECRET } });
    let records = json!({ "resourceLogs": [{ "scopeLogs": [{ "logRecords": [record] }] }] }).to_string();
    let payload = json!({ "action": SECRET, "error": SECRET, "errorType": message }).to_string();
    let ledger =
        chain("billing", &[("error", SECRET), ("decide", &payload)]) + &json!({ "seq": SECRET }).to_string();

    let finding = finding(&[&spans, &records, &ledger]);
    assert_eq!(finding.summary().events, 10);
    assert!(!json_text(&finding).contains(SECRET) && !finding.to_string().contains(SECRET));
}

#[test]
fn log_text_cannot_steer_a_terminal() {
    let shown = finding(&[&chain("evil\u{1b}[2J\r", &[("\u{9b}2J_error", "x")])]).to_string();
    assert!(shown.contains(r"evil\u{1b}[2J\r"));
    assert!(shown.chars().all(|letter| letter == '\n' || !letter.is_control()));
}

#[test]
fn an_incident_time_narrows_the_evidence_and_flags_the_last_action() {
    let text = trace(&[tool(1, 0, "recent", 0..1), tool(2, 0, "late", 200_000..200_001)]);
    assert_eq!(summary(&text).events, 2);
    let document = document(&investigate(&at("2026-03-01T00:15:00Z"), &[log(&text)]).unwrap());
    assert_eq!(column(&document, "action"), ["execute_tool recent"]);
    assert_eq!(document["evidence_summary"]["outside_window"], 1);
    let flag = &document["causal_indicators"]["automated_flags"][0];
    assert_eq!(
        json!([flag["indicator_type"], flag["rule_match_confidence"]]),
        json!(["temporal_correlation", 0.75])
    );
    let far = investigate(&at("2020-01-01T00:00:00Z"), &[log(&text)]).unwrap_err().to_string();
    assert!(
        far.starts_with("no record lies within 24 hours of 2020-01-01T00:00:00Z; the logs run from 2026")
    );
}

#[test]
fn an_agent_with_over_twice_the_mean_of_actions_is_flagged() {
    let logs =
        [("busy", 10), ("a", 1), ("b", 1)].map(|(agent, count)| chain(agent, &vec![("note", "x"); count]));
    let flags =
        document(&finding(&logs.each_ref().map(String::as_str)))["causal_indicators"]["automated_flags"]
            .take();
    let brief =
        |flag: &Value| json!([flag["agent_id"], flag["indicator_type"], flag["rule_match_confidence"]]);
    let flags: Vec<_> = flags.as_array().unwrap().iter().map(brief).collect();
    assert_eq!(flags, [json!(["busy", "behavioral_anomaly", 0.75])]);
}

#[test]
fn what_is_left_out_is_counted() {
    let spans: Vec<_> =
        (1..=150).map(|id| agent(id, 0, &format!("agent-{id}"), id..id + 1).failed()).collect();
    let document = document(&finding(&[&trace(&spans)]));
    assert_eq!(document["assessment"]["omitted_suspects"], 140);
    assert_eq!(document["causal_indicators"]["omitted_flags"], 150 + 149 - 100);
    assert_eq!(document["parties"]["omitted_witnesses"], 40);
}

#[test]
fn two_conversations_that_open_alike_stay_whole_and_each_log_is_named() {
    let [yes, no] = ["Yes", "No"].map(|answer| {
        json!([{ "role": "user", "content": "Well?" }, { "role": "assistant", "content": answer }])
            .to_string()
    });
    assert_eq!([finding(&[&yes, &no]), finding(&[&yes, &yes])].map(|it| it.summary().events), [4, 2]);
    assert!(finding(&[&yes, &no]).to_string().contains("Log 1     run.log: openai-chat"));
}
