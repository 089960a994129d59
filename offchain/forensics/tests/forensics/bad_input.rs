//! Logs that are empty, damaged, foreign or too large.

use crate::support::*;
use assize_forensics::{
    Error, Incident, MAX_LOG_BYTES, MAX_NESTING, Summary, inspect, investigate, read_log,
};
use proptest::prelude::*;
use serde_json::json;

fn refusal(text: &str) -> String {
    investigate(&Incident::default(), &[log(text)]).unwrap_err().to_string()
}

#[test]
fn an_empty_log_gets_a_verdict_and_no_finding() {
    for text in ["", " \r\n", "\u{feff}", "[]", "null", r#"{"resourceSpans": []}"#] {
        let found = inspection(text);
        assert_eq!((found.records, found.intact, found.first_bad_sequence), (0, false, Some(0)), "{text}");
        assert_eq!(found.problem(), Some("the log holds no records"));
        assert_eq!(refusal(text), "run.log: the log holds no records");
    }
    assert!(matches!(investigate(&Incident::default(), &[]), Err(Error::NoLogs)));
}

#[test]
fn another_format_is_refused_with_the_ones_that_are_read() {
    for text in ["date,price\n2026-03-01,7\n", r#"{"messages": []}"#, "[1, 2]", &"[".repeat(100_000)] {
        assert!(refusal(text).starts_with("run.log: unknown format; Assize reads Chain of Consciousness"));
        assert!(inspect(log(text)).is_err());
    }
}

#[test]
fn a_torn_document_is_refused_but_a_torn_line_costs_only_itself() {
    let line = trace(&[span(1, 0, "call", 0..1)]);
    assert_eq!(refusal(&line[..90]), "run.log: no record can be read: record 0 (line 1) is cut off");
    let source = &summary(&format!("{}\n{line}\n", &line[..90])).sources[0];
    assert_eq!((source.records, source.unreadable), (1, 1));
}

#[test]
fn a_slip_in_the_json_is_named_by_its_line() {
    for text in ["{\n\"resourceSpans\": [\n{},]\n}", "[\n{\n\"seq\": NaN}]"] {
        assert_eq!(refusal(text), "run.log: no record can be read: record 0 (line 3) is not valid JSON");
    }
}

#[test]
fn nesting_past_the_limit_is_named() {
    let nested = |depth| {
        let value = format!("{}{{}}{}", r#"{"arrayValue":{"values":["#.repeat(depth), "]}}".repeat(depth));
        let call = span(1, 0, "call", 0..1).set("attributes", json!([{ "key": "k", "value": "VALUE" }]));
        inspection(&trace(&[call]).replace("\"VALUE\"", &value))
    };
    assert!(nested(MAX_NESTING).intact);
    for depth in [MAX_NESTING + 1, 2000] {
        assert_eq!(nested(depth).problem(), Some("record 0 (line 1) is nested more than 64 levels deep"));
    }
}

#[test]
fn nesting_costs_only_its_record_in_any_format() {
    let nested = "[".repeat(100_000) + &"]".repeat(100_000);
    for record in [
        r#"{"role": "user", "content": DATA}"#,
        r#"{"time": "2026-03-01T00:00:00Z", "event": "tick", "data": DATA}"#,
        r#"{"id": "1", "run_type": "tool", "inputs": DATA}"#,
        r#"{"jsonrpc": "2.0", "method": "tools/call", "params": DATA}"#,
    ] {
        let found = inspection(&[&nested, "1"].map(|data| record.replace("DATA", data)).join("\n"));
        assert_eq!(found.records, 1, "{record}");
        assert_eq!(found.problem(), Some("record 0 (line 1) is nested more than 64 levels deep"));
    }
}

#[test]
fn files_are_read_whole_up_to_the_limit() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let content = b"0123456789a".repeat(500_000);
    std::fs::write(&file, &content).unwrap();
    assert!(*read_log(&file).unwrap() == content);
    assert!(*assize_forensics::LogFiles::map(&[&file], &[]).unwrap().logs()[0].bytes == content);
    file.as_file().set_len(MAX_LOG_BYTES as u64 + 1).unwrap();
    assert!(read_log(&file).err().unwrap().to_string().ends_with("the log is over the limit of 2 GiB"));
    assert!(read_log("absent.jsonl").err().unwrap().to_string().starts_with("absent.jsonl: No such file"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_mangled_log_gives_a_sound_finding_or_an_error_that_names_it(
        is_chain: bool,
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&b"09\"{}[]\n\\\xff"[..])), 1..4),
    ) {
        let text = if is_chain { chain("a", &[("error", "{}"), ("note", "b")]) } else { FAILED_RUN.into() };
        let mut bytes = text.into_bytes();
        edits.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        match investigate(&Incident::default(), &[log(&bytes)]) {
            Ok(finding) => {
                prop_assert_eq!(&Summary::from_json(json_text(&finding).as_bytes()).unwrap(), finding.summary());
                prop_assert_eq!(finding.summary().any_log_damaged(), !inspect(log(&bytes)).unwrap().intact);
            }
            Err(error) => prop_assert!(error.to_string().starts_with("run.log: ")),
        }
    }
}
