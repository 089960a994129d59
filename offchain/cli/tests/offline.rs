//! The commands that need no node, and what the others say without one.

use serde_json::Value;
use std::{fs, net::TcpListener, process::Command};

const FAILED_RUN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/failed-run.otlp.json");

/// Whether it succeeded, its stdout as JSON, and its stderr.
fn assize(arguments: &[&str]) -> (bool, Value, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_assize")).args(arguments).arg("--json").output().unwrap();
    let json = serde_json::from_slice(&output.stdout).unwrap_or(Value::Null);
    (output.status.success(), json, String::from_utf8(output.stderr).unwrap())
}

fn file(content: &str) -> tempfile::TempPath {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    fs::write(&path, content).unwrap();
    path
}

#[test]
fn a_sound_log_is_inspected_and_investigated() {
    let (is_ok, verdict, _) = assize(&["evidence", "inspect", FAILED_RUN]);
    assert!(is_ok && verdict["intact"] == true && verdict["format"] == "otlp-json", "{verdict}");
    let (is_ok, finding, _) = assize(&["investigate", FAILED_RUN]);
    assert!(is_ok && finding["suspects"][0]["agent_id"] == "research-agent");
    assert_eq!(Some(finding["timeline"].as_array().unwrap().len() as u64), verdict["records"].as_u64());
}

#[test]
fn a_damaged_log_gets_its_verdict_and_then_an_error() {
    let trace: Value = serde_json::from_str(&fs::read_to_string(FAILED_RUN).unwrap()).unwrap();
    let cut = file(&format!("{trace}\n{}", &trace.to_string()[..40]));
    let cut = cut.to_str().unwrap();
    let (is_ok, verdict, said) = assize(&["evidence", "inspect", cut]);
    assert!(!is_ok && verdict["intact"] == false && said.contains("not intact"), "{said}");
    let (is_ok, finding, said) = assize(&["investigate", cut]);
    assert!(!is_ok && finding["finding_hash"].is_string() && said.contains("not intact"), "{said}");
    let (is_ok, _, said) = assize(&["demo", cut]);
    assert!(!is_ok && said.contains("not intact") && !said.contains("Starting"), "{said}");
}

#[test]
fn an_empty_log_gets_its_verdict_and_an_unknown_one_an_error() {
    let (is_ok, verdict, _) = assize(&["evidence", "inspect", file("").to_str().unwrap()]);
    assert!(!is_ok && verdict["records"] == 0 && verdict["intact"] == false);
    let unknown = file("name,score\nbob,87\n");
    let (is_ok, result, said) = assize(&["investigate", unknown.to_str().unwrap()]);
    assert!(
        !is_ok && result.is_null() && said.contains(unknown.to_str().unwrap()) && said.contains("OTLP"),
        "{said}"
    );
}

#[test]
fn with_no_node_the_error_says_how_to_start_one() {
    let closed = format!("ws://{}", TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
    let (is_ok, _, said) = assize(&["agreement", "fund", "1", "--as", "alice", "--node", &closed]);
    assert!(!is_ok && said.contains(&closed) && said.contains("assize dev"), "{said}");
}
