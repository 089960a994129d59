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

fn text(path: &std::path::Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn a_finding_is_recomputed_from_its_logs_and_from_no_others() {
    let rules = FAILED_RUN.replace("failed-run.otlp.json", "rules.toml");
    let (_, finding, _) = assize(&["investigate", FAILED_RUN, "--rules", &rules, "--severity", "low"]);
    assert_eq!(finding["causal_indicators"]["automated_flags"][0]["indicator_type"], "policy_violation");
    let saved = file(&format!("{finding:#}"));
    let (is_ok, verdict, _) = assize(&["investigate", FAILED_RUN, "--check", text(&saved)]);
    assert!(is_ok && verdict["finding_hash"] == finding["finding_hash"]);
    let (is_ok, _, said) =
        assize(&["investigate", &FAILED_RUN.replace("failed", "clean"), "--check", text(&saved)]);
    assert!(!is_ok && said.contains("another finding"), "{said}");
    assert!(!assize(&["investigate", FAILED_RUN, "--check", text(&saved), "--at", "2026-03-01"]).0);
}

#[test]
fn an_attestation_counts_only_from_a_signer_that_is_trusted() {
    let attestation = file(&assize(&["evidence", "attest", FAILED_RUN, "--as", "dave"]).1.to_string());
    let trusting =
        |who| assize(&["investigate", FAILED_RUN, "--attestation", text(&attestation), "--trust", who]);
    assert_eq!(trusting("dave").1["timeline"][0]["confidence"], 0.75);
    assert!(trusting("eve").2.contains("name it with --trust"));
}

#[test]
fn a_timestamp_counts_only_with_its_authority_and_the_finding_can_be_made_again() {
    let [log, token, forged, root] = ["ledger.jsonl", "whole.tsr", "forged.tsr", "root.pem"]
        .map(|name| format!("{}/../forensics/tests/timestamps/{name}", env!("CARGO_MANIFEST_DIR")));
    let with = |token: &str| assize(&["investigate", &log, "--timestamp", token, "--trust-authority", &root]);
    let finding = with(&token).1;
    assert_eq!(finding["evidence_summary"]["by_tier"]["tier_1_cryptographic"], 4);
    assert!(assize(&["investigate", &log, "--check", text(&file(&finding.to_string()))]).0);
    assert!(with(&forged).2.contains("does not chain to a trusted authority"));
    assert!(assize(&["investigate", &log, "--timestamp", &token]).2.contains("--trust-authority"));
}

#[test]
fn a_report_has_content_only_on_request_and_never_replaces_a_log() {
    let folder = tempfile::tempdir().unwrap();
    let (log, page) = (folder.path().join("chat.json"), folder.path().join("page.html"));
    let chat = r#"[{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "hunter2"}]"#;
    fs::write(&log, chat).unwrap();
    for (more, has_content) in [(None, false), (Some("--report-content"), true)] {
        assert!(
            assize(&Vec::from_iter(
                ["investigate", text(&log), "--report", text(&page)].into_iter().chain(more)
            ))
            .0
        );
        assert_eq!(fs::read_to_string(&page).unwrap().contains("hunter2"), has_content);
    }
    assert!(assize(&["investigate", FAILED_RUN, "--report", text(&log)]).2.contains("it exists"));
    assert_eq!(fs::read_to_string(&log).unwrap(), chat);
    let (is_ok, _, said) = assize(&["investigate", text(folder.path())]);
    assert!(is_ok && said.contains("Skipped") && said.contains("page.html"), "{said}");
}

#[test]
fn a_review_counts_until_it_is_edited() {
    let finding = file(&assize(&["investigate", FAILED_RUN]).1.to_string());
    let words = "--as reviewer --cause nobody --confidence 80% --analysis Weather.";
    let (_, mut review, _) =
        assize(&Vec::from_iter(["review", "sign", text(&finding)].into_iter().chain(words.split(' '))));
    let gate = |review: &Value| assize(&["review", "gate", text(&file(&review.to_string()))]);
    assert_eq!(gate(&review).1, serde_json::json!({ "reviewed": 1, "agreed": 0, "meets_gate": false }));
    review["agrees_with_machine"] = true.into();
    assert!(gate(&review).2.contains("signature does not hold"));
}
