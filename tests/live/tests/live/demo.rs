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
    assert_eq!(failed["risk"]["dimension_scores"]["fault_history"]["score"], 700);

    let clean = json_of(demo(&["--json", "examples/clean-run.otlp.json"]));
    assert_eq!(payments(&clean), [1000.0, 150.0, 850.0]);
    assert_eq!(clean["risk"]["risk_score"]["overall"], 0);
    assert_ne!(clean["finding_hash"], failed["finding_hash"]);
}

#[test]
fn each_scenario_ends_in_its_own_forum() {
    for (scenario, resolved_by, paid, votes) in [
        ("paid", "none", [1000.0, 150.0, 850.0], 0),
        ("tier1", "automated", [1000.0, 1000.0, 0.0], 0),
        ("panel", "peer_arbitration", [1000.0, 750.6, 249.4], 3),
        // 45% of the 850: halfway between the opening 20% and the finding's 70%.
        ("settlement", "settlement", [1000.0, 532.5, 467.5], 0),
        // Half of the 850 and of the 18 in costs.
        ("appeal", "human_escalation", [1000.0, 584.0, 416.0], 3),
        ("no-show", "peer_arbitration", [1000.0, 749.2, 250.8], 2),
        ("conflict", "contextual_arbitration", [0.0; 3], 3),
    ] {
        let outcome = json_of(demo(&["--json", "--scenario", scenario]));
        let count = |key: &str| outcome[key].as_array().unwrap().len();
        assert_eq!(
            (&outcome["resolved_by"], payments(&outcome), count("panel")),
            (&resolved_by.into(), paid, votes)
        );
        assert_eq!(count("no_shows"), usize::from(scenario == "no-show"));
        assert_eq!(tokens(&outcome["collateral_to_client"]), if scenario == "tier1" { 200.0 } else { 0.0 });
    }
}

#[test]
fn a_dev_chain_can_be_seeded_with_every_scenario() {
    let dev = assize_live::Dev::start(&["--seed"]);
    let forums =
        Vec::from_iter((1..=6).map(|case| dev.ok(&format!("case show {case}"))["ruling"]["forum"].clone()));
    let expected =
        "automated peer_arbitration settlement human_escalation peer_arbitration contextual_arbitration";
    assert_eq!(forums, Vec::from_iter(expected.split(' ')));
    let found = dev.ok("precedent search service_failure");
    assert_eq!(Vec::from_iter(found.as_array().unwrap().iter().map(|it| &it["case"])), [4, 5, 2, 3]);
    assert_eq!(dev.ok("arbitrator flags")["precedents_read"], 6);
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
