//! An arbitrator's worker when its vault or its program fails. `make soak` has the faults that need a network.

use crate::play::*;
use assize_live::Dev;
use std::{fs, os::unix::fs::PermissionsExt};

/// A file in the vault's place fails every use of it, whoever runs the test.
const BREAK_VAULT: &str = "mv vault vault.away && touch vault";
const OPINION: &str = r#"echo '{"vote": "split", "award": 100, "respondent_fault": 50, "reasons": "Half."}'"#;

fn write_program(dev: &Dev, script: &str) {
    let path = dev.home.path().join("decide");
    fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
}

fn await_words(dev: &Dev, worker: &str, words: &str) {
    let log = dev.home.path().join(worker).with_extension("log");
    eventually(|| fs::read_to_string(&log).unwrap().contains(words));
}

fn mend_vault(dev: &Dev) {
    let vault = dev.home.path().join("vault");
    fs::remove_file(&vault).unwrap();
    fs::rename(vault.with_extension("away"), vault).unwrap();
}

/// The panel of case 1, once its first arbitrator has the file.
fn briefed_panel(dev: &Dev) -> Vec<&'static str> {
    challenge(dev);
    let panel = contest(dev);
    eventually(|| dev.ok("case show 1")["panel"]["briefing_ends"].is_null());
    panel
}

#[test]
fn an_opinion_is_kept_while_the_vault_is_down() {
    let dev = start(&[]);
    let panel = briefed_panel(&dev);
    write_program(&dev, &format!("echo run >> runs; {BREAK_VAULT}; {OPINION}"));
    let _worker = dev.worker(panel[0], "--decide ./decide");
    await_words(&dev, panel[0], "will try again");
    mend_vault(&dev);
    await_words(&dev, panel[0], "committed to a ballot");
    assert_eq!(fs::read_to_string(dev.home.path().join("runs")).unwrap(), "run\n");
}

#[test]
fn a_ballot_is_revealed_while_the_vault_is_down_and_its_reasons_follow() {
    let dev = start(&[]);
    let panel = briefed_panel(&dev);
    panel.iter().for_each(|arbitrator| commit(&dev, arbitrator, 100));
    let vault = dev.home.path().join("vault");
    fs::rename(&vault, vault.with_extension("away")).unwrap();
    fs::write(&vault, "").unwrap();
    let _worker = dev.worker(panel[0], "");
    await_words(&dev, panel[0], "will try again");
    assert_eq!(
        dev.ok("case show 1")["panel"]["seats"][0]["state"].as_object().unwrap().keys().next().unwrap(),
        "revealed"
    );
    mend_vault(&dev);
    eventually(|| readable(&dev, "alice").contains(&"reasons".into()));
}

#[test]
fn a_seat_that_cannot_be_voted_on_is_given_up_before_it_costs_the_bond() {
    let dev = start(&[]);
    let panel = briefed_panel(&dev);
    write_program(&dev, "exit 3");
    dev.ok("clock advance 37h");
    let _worker = dev.worker(panel[0], "--decide ./decide");
    await_words(&dev, panel[0], "gave up the seat");
    assert_eq!(dev.ok("case show 1")["panel"]["seats"][0]["state"], "recused");
}

#[test]
fn a_program_that_hangs_leaves_time_to_give_up_the_seat() {
    let dev = start(&[]);
    let panel = briefed_panel(&dev);
    write_program(&dev, "exec sleep 600");
    dev.ok("clock advance 37h");
    let _worker = dev.worker(panel[0], "--decide ./decide --decide-timeout 1h");
    std::thread::sleep(std::time::Duration::from_secs(30));
    await_words(&dev, panel[0], "gave up the seat");
}
