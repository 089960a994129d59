use crate::play::*;

use assize_client::{
    Client, ConflictType, Hash, RuntimeCall, Severity, dev,
    runtime::{
        disputes::{self, Complaint},
        investigations,
    },
};
use serde_json::Value;
use std::fs;

/// Sends a call that the command line would never make.
#[tokio::main]
async fn submit(dev: &assize_live::Dev, name: &str, call: impl Into<RuntimeCall>) {
    Client::connect(&dev.url).await.unwrap().submit(&dev::signer(name).unwrap(), call).await.unwrap();
}

#[test]
fn a_dispute_survives_restarts_from_challenge_to_payout() {
    let mut dev = start(&["--no-worker"]);
    let later = dev.ok("clock advance 400d")["time"].as_u64().unwrap();
    challenge(&dev);
    assert_eq!(dev.ok("case show 1")["investigation"]["stage"], "analysing");

    dev.restart(&[]);
    assert!(dev.ok("clock show")["time"].as_u64().unwrap() > later);
    let finding = dev.ok("case finding 1 --as alice");
    assert_eq!(finding["suspects"][0]["agent_id"], "research-agent");
    std::fs::write(dev.home.path().join("finding.json"), finding.to_string()).unwrap();
    assert_eq!(dev.ok("investigate run.json --check finding.json")["finding_hash"], finding["finding_hash"]);

    let panel = contest(&dev);
    commit(&dev, panel[0], 500);
    commit(&dev, panel[1], 300);
    dev.restart(&[]);
    commit(&dev, panel[2], 400);
    for arbitrator in &panel {
        dev.ok(&format!("arbitrator reveal 1 --as {arbitrator}"));
    }
    assert_eq!(dev.ok("case show 1")["stage"], "ruled");

    dev.ok("clock advance 14d");
    let agreement = dev.ok("agreement show 1");
    // The 150 that the score left, the median award of 400, and half of the 8 in costs.
    assert_eq!(
        (tokens(&agreement["paid_to_client"]), tokens(&agreement["paid_to_provider"])),
        (554.0, 446.0)
    );
    assert_eq!(tokens(&dev.ok("precedent show 1")["ruling"]["decision"]["award"]), 400.0);
    assert_eq!(dev.ok("risk show bob")["dimension_scores"]["fault_history"]["score"], 500);
    assert_eq!(dev.ok("risk show dave")["risk_score"]["level"], "unrated");
}

#[test]
fn without_a_challenge_the_tier_is_paid() {
    let dev = start(&[]);
    let agreement = score(&dev);
    assert!(
        can_read(&dev, "alice", &agreement["deliverable"])
            && !can_read(&dev, "dave", &agreement["deliverable"])
    );
    let before = tokens(&dev.ok("account show bob")["free"]);
    // The last second passes on the wall clock, so no command brings about the payment.
    dev.ok("clock advance 7199s");
    eventually(|| dev.ok("agreement show 1")["stage"]["closed"] == "completed");
    assert!((tokens(&dev.ok("account show bob")["free"]) - before - 850.0).abs() < 1e-6);
    assert_eq!(dev.ok("risk show bob")["data_window"]["interactions_count"], 1);
}

#[test]
fn logs_reach_only_the_investigator_and_the_judges_through_an_appeal() {
    let dev = start(&[]);
    challenge(&dev);
    let panel = contest(&dev);
    let case = dev.ok("case show 1");
    let (log, statement) = (&case["investigation"]["evidence"][0], &case["parties"][0]["statement"]);
    eventually(|| panel.iter().all(|arbitrator| can_read(&dev, arbitrator, log)));
    assert!(can_read(&dev, panel[2], statement) && can_read(&dev, "bob", statement));
    assert!(["alice", "charlie", "eve"].iter().all(|outsider| !can_read(&dev, outsider, log)));

    panel.iter().for_each(|arbitrator| commit(&dev, arbitrator, 400));
    panel.iter().for_each(|arbitrator| drop(dev.ok(&format!("arbitrator reveal 1 --as {arbitrator}"))));
    assert!(can_read(&dev, "bob", &dev.ok("case show 1")["ruling"]["decision"]["reasoning"]));
    dev.ok("case appeal 1 --as bob");
    eventually(|| can_read(&dev, "eve", log));
    let case =
        dev.ok("case adjudicate 1 --as eve --vote for-respondent --respondent-fault 0 --reasons Sound.");
    assert_eq!((&case["stage"], &case["ruling"]["forum"]), (&"closed".into(), &"human_escalation".into()));
}

#[test]
fn naming_a_strangers_log_in_ones_own_case_does_not_get_it_read() {
    let dev = start(&[]);
    challenge(&dev);
    let log: Hash =
        serde_json::from_value(dev.ok("case show 1")["investigation"]["evidence"][0].clone()).unwrap();
    dev.ok("receipt issue terms.txt --with dave --as charlie");
    dev.ok("receipt sign 1 --as dave");
    dev.ok("case complain --receipt 1 --as charlie");
    submit(
        &dev,
        "dave",
        investigations::Call::submit_evidence {
            case: 2,
            evidence: vec![log].try_into().unwrap(),
            occurred_at: 0,
            reach: assize_client::Reach::USUAL,
        },
    );
    dev.ok("clock advance 7d");
    eventually(|| !dev.ok("case show 2")["finding"].is_null());
    assert_eq!(dev.ok("case show 2")["finding"], "logs_unreadable");
}

#[test]
fn nor_does_a_claimant_get_the_respondents_log_by_naming_it_in_a_conflict() {
    let dev = start(&[]);
    challenge(&dev);
    let log = dev.ok("case show 1")["investigation"]["evidence"][0].clone();
    let complaint = Complaint {
        labels: Default::default(),
        kind: ConflictType::PolicyConflict,
        severity: Severity::Critical,
        respondents: vec![dev::signer("bob").unwrap().account()].try_into().unwrap(),
        statement: Hash::repeat_byte(1),
        evidence: serde_json::from_value(serde_json::json!([log])).unwrap(),
        tags: Default::default(),
        seats: None,
        starts_with_principals: true,
    };
    submit(&dev, "alice", disputes::Call::open_conflict { complaint });
    dev.ok("case hand-over 2 --as bob");
    assert!(can_read(&dev, "bob", &log) && !can_read(&dev, "principal1", &log));
}

#[test]
fn a_new_key_can_become_an_arbitrator_and_a_person_can_play_the_investigator() {
    let dev = start(&["--no-worker"]);
    let address = dev.ok("account new key")["account"].as_str().unwrap().to_owned();
    dev.ok(&format!("account transfer {address} 600 --as dave"));
    dev.ok("account register --as key");
    dev.ok(&format!("admin attest {address} --operator acme --compliance 90 --since 2026-01-01 --as alice"));
    assert_eq!(tokens(&dev.ok("arbitrator join 500 --as key")["held"]), 501.0);
    assert_eq!(tokens(&dev.ok("arbitrator leave --as key")["held"]), 1.0);

    dev.ok(&format!("admin admit-investigator {address} --as alice"));
    assert_eq!(dev.ok("admin dismiss-investigator ferdie --as alice")["is_investigator"], false);
    challenge(&dev);
    assert_eq!(dev.ok("case investigate 1 --as key")["stage"], "awaiting_claim");
    dev.ok("case file 1 --amount 100 --as alice");
    assert_eq!(dev.ok("case accept 1 --as bob")["ruling"]["forum"], "acceptance");
}

#[test]
fn the_worker_waits_for_evidence_that_is_missing_before_it_blames_the_provider() {
    let mut dev = start(&["--no-worker"]);
    challenge(&dev);
    fs::remove_dir_all(dev.home.path().join("vault")).unwrap();
    dev.restart(&[]);
    eventually(|| fs::read_to_string(dev.home.path().join("dev.log")).unwrap().contains("will try again"));
    assert_eq!(dev.ok("case show 1")["finding"], Value::Null);
    dev.ok("clock advance 7d");
    eventually(|| dev.ok("case show 1")["finding"] == "logs_unreadable");
}
