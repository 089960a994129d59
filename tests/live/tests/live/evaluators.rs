use crate::play::*;
use assize_live::Dev;
use serde_json::{Value, json};
use std::{fs, os::unix::fs::PermissionsExt};

fn deliver(dev: &Dev, options: &str) -> Value {
    let id = &dev.ok(&format!("agreement propose agreement.json --as alice --provider bob {options}"))["id"];
    dev.ok(&format!("agreement sign {id} --as bob"));
    dev.ok(&format!("agreement fund {id} --as alice"));
    dev.ok(&format!("agreement deliver {id} report.txt --as bob"))
}

#[test]
fn work_that_no_worker_can_measure_is_declined_and_goes_to_a_panel() {
    let dev = start(&[]);
    deliver(&dev, "");
    eventually(|| dev.ok("agreement show 1")["status"] == "disputed");
    let agreement = dev.ok("agreement show 1");
    let states: Vec<_> = agreement["evaluation"]["seats"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["state"]["declined"])
        .collect();
    assert_eq!(states, ["unable"; 3]);
    let panel = seats(&dev.ok("case contest 1 --as bob")["panel"]);
    assert_eq!([panel[0], "alice"].map(|name| readable(&dev, name)), [["agreement", "deliverable"]; 2]);
}

#[test]
fn evaluators_who_never_get_the_work_say_so_and_it_earns_nothing() {
    let mut dev = start(&["--no-worker"]);
    deliver(&dev, "");
    fs::remove_dir_all(dev.home.path().join("vault")).unwrap();
    dev.restart(&[]);
    eventually(|| fs::read_to_string(dev.home.path().join("dev.log")).unwrap().contains("will try again"));
    assert_eq!(dev.ok("agreement show 1")["status"], "delivered");
    dev.ok("clock advance 31m");
    eventually(|| dev.ok("agreement show 1")["appraisal"] == "withheld");
    assert_eq!(dev.ok("agreement show 1")["provider_share"]["amount"], "0");
}

#[test]
fn a_newcomer_is_admitted_chosen_by_both_and_put_out_by_a_canary() {
    let dev = start(&["--no-worker"]);
    assert_eq!(dev.ok("evaluator enrol research --fee 0.5 --as dave")["is_qualified"], false);
    assert_eq!(dev.ok("admin admit-evaluator dave --as alice")["is_qualified"], true);
    dev.ok("admin set-canary report.txt 20 20 20 --as alice");

    dev.ok("agreement propose agreement.json --as alice --provider bob --evaluator mutual");
    dev.ok("agreement sign 1 --as bob");
    dev.ok("agreement fund 1 --as alice");
    assert_eq!(["alice", "bob"].map(|name| due(&dev, name)), [["nominate_evaluators"], ["deliver"]]);
    dev.ok("agreement nominate 1 evaluator1 dave --as alice");
    dev.ok("agreement nominate 1 dave --as bob");
    dev.ok("agreement deliver 1 report.txt --as bob");
    dev.ok("agreement score 1 88 80 95 --as dave");

    assert_eq!(dev.ok("admin reveal-canary 1 20 20 20 --as alice")[0]["has_passed"], false);
    assert_eq!(dev.ok("evaluator show dave")["is_qualified"], false);
    assert_eq!(dev.ok("evaluator list research").as_array().unwrap().len(), 5);
}

const REVEAL: &str = "admin reveal-canary 1 20 20 20 --as alice";

/// Case 1 with its finding, on work that is a canary, and the address of who scored it.
fn challenge_a_canary() -> (Dev, Value) {
    let dev = start(&[]);
    dev.ok("evaluator enrol research --fee 0.5 --as charlie");
    dev.ok("admin set-canary report.txt 20 20 20 --as alice");
    challenge(&dev);
    dev.ok("case finding 1 --as alice");
    let charlie = dev.ok("evaluator show charlie")["agent"].take();
    (dev, charlie)
}

#[test]
fn a_failed_canary_shows_in_a_case_on_that_evaluators_score_and_reaches_a_decision_program() {
    let (dev, charlie) = challenge_a_canary();
    let shown = || dev.ok("case show 1")["canary_records"].take();
    assert_eq!(shown(), json!([{ "evaluator": charlie, "calibration": null }]));

    dev.ok(REVEAL);
    let calibration = json!({ "canaries": 1, "reliability": 9000, "deviation": 676 });
    assert_eq!(shown(), json!([{ "evaluator": charlie, "calibration": calibration }]));
    let text = String::from_utf8(dev.run("case show 1").stdout).unwrap();
    assert!(text.contains("charlie: canaries 1, reliability 90.00%, deviation 6.76"), "{text}");

    let [program, brief] = ["decide", "brief.json"].map(|name| dev.home.path().join(name));
    fs::write(&program, "#!/bin/sh\ncat > brief.part && mv brief.part brief.json\n").unwrap();
    fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
    let seat = contest(&dev)[0];
    eventually(|| readable(&dev, seat).contains(&"log".into()));
    let _worker = dev.worker(seat, "--decide ./decide");
    eventually(|| brief.exists());
    assert_eq!(
        serde_json::from_slice::<Value>(&fs::read(brief).unwrap()).unwrap()["canary_records"],
        shown()
    );
}

#[test]
fn a_failed_canary_goes_into_the_escalation_package() {
    let (dev, charlie) = challenge_a_canary();
    dev.ok(REVEAL);
    dev.ok("case file 1 --as alice --statement Unusable.");
    dev.ok("case escalate 1 --as alice");
    dev.ok("case contest 1 --as bob");
    let package = dev.ok("document export escalation 1")["escalation_package"].take();
    let record = &package["canary_records"][0];
    assert_eq!(record["agent_id"], format!("agent:{}", charlie.as_str().unwrap()));
    assert_eq!(
        ["canaries", "reliability", "deviation"].map(|it| record[it].as_f64().unwrap()),
        [1., 90., 6.76]
    );
}
