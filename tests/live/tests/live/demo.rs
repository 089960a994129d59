use crate::play::tokens;
use assize_live::{in_repository, json_of, program};
use serde_json::Value;

/// Runs the demo with a temporary folder of its own, which it must leave empty.
fn demo(arguments: &[&str]) -> std::process::Output {
    let folder = tempfile::tempdir().unwrap();
    let output = program("assize")
        .arg("demo")
        .args(arguments)
        .current_dir(in_repository(""))
        .env("TMPDIR", folder.path())
        .output();
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    output.unwrap()
}

fn payments(outcome: &Value) -> [f64; 3] {
    ["escrow", "paid_to_client", "paid_to_provider"].map(|key| tokens(&outcome[key]))
}

#[test]
fn the_ruling_follows_the_logs() {
    let failed = json_of(demo(&["--json"]));
    // 70% of the 850 contested and of the 8 in costs, and the 150 that the score left.
    assert_eq!(payments(&failed), [1000.0, 750.6, 249.4]);
    assert_eq!(failed["panel"].as_array().unwrap().len(), 3);
    assert_eq!(failed["precedent"]["finding"], format!("0x{}", failed["finding_hash"].as_str().unwrap()));
    assert_eq!(failed["risk"]["fault_history"], 700);

    let clean = json_of(demo(&["--json", "examples/clean-run.otlp.json"]));
    assert_eq!(payments(&clean), [1000.0, 150.0, 850.0]);
    assert_eq!(clean["risk"]["overall"], 0);
    assert_ne!(clean["finding_hash"], failed["finding_hash"]);
}

#[test]
fn the_account_is_readable() {
    let text = String::from_utf8(demo(&[]).stdout).unwrap();
    for part in
        ["Timeline", "research-agent", "ArbWeight", "for claimant", "750.6 ASZ", "Precedent 1", "Risk of bob"]
    {
        assert!(text.contains(part), "{part} is not in:\n{text}");
    }
}
