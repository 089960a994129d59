//! An arbitrator's day.

use crate::play::*;
use assize_live::{Dev, in_repository};
use std::{fs, os::unix::fs::PermissionsExt};

fn log_of(dev: &Dev, worker: &str) -> String {
    fs::read_to_string(dev.home.path().join(worker).with_extension("log")).unwrap()
}

#[test]
fn a_ballot_is_revealed_by_a_worker_that_has_only_the_key() {
    let dev = start(&[]);
    challenge(&dev);
    let panel = contest(&dev);
    assert_eq!([panel[0], "dave"].map(|name| due(&dev, name)), [vec!["commit"], vec![]]);
    eventually(|| {
        readable(&dev, panel[0])
            == ["agreement", "deliverable", "verification", "log", "finding", "statement"]
    });
    assert_eq!(readable(&dev, "alice"), ["agreement", "deliverable", "verification", "finding", "statement"]);

    let crashed = dev.worker(panel[0], "");
    commit(&dev, panel[0], 100);
    commit(&dev, panel[0], 300);
    drop(crashed);
    fs::remove_dir_all(dev.home.path().join("vault")).unwrap();
    commit(&dev, panel[1], 200);
    commit(&dev, panel[2], 400);
    assert_eq!(due(&dev, panel[0]), ["reveal"]);
    let _workers = Vec::from_iter(panel.iter().map(|name| dev.worker(name, "--home elsewhere")));
    eventually(|| dev.ok("case show 1")["stage"] == "ruled");
    assert_eq!(tokens(&dev.ok("case show 1")["ruling"]["decision"]["award"]), 300.0);
}

#[test]
fn a_decision_program_votes_and_one_that_fails_commits_to_nothing() {
    let dev = start(&[]);
    challenge(&dev);
    let panel = contest(&dev);
    let scripts = [
        ("garbled", "echo maybe", "printed no opinion"),
        ("slow", "exec sleep 60", "took over"),
        ("broken", "exit 3", "exit status: 3"),
    ];
    for (arbitrator, (name, script, cause)) in panel.iter().zip(scripts) {
        let path = dev.home.path().join(name);
        fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        let _worker = dev.worker(arbitrator, &format!("--decide ./{name} --decide-timeout 1s"));
        eventually(|| log_of(&dev, arbitrator).contains(cause));
        assert_eq!(due(&dev, arbitrator), ["commit"]);
    }

    let program = format!("--decide {}", in_repository("examples/decide.py").display());
    let _workers = Vec::from_iter(panel.iter().map(|name| dev.worker(name, &program)));
    eventually(|| dev.ok("case show 1")["stage"] == "ruled");
    // The finding's confidence is 70%, of the 850 claimed.
    assert_eq!(tokens(&dev.ok("case show 1")["ruling"]["decision"]["award"]), 595.0);
}

#[test]
fn a_recused_seat_passes_on_with_the_file_and_a_motions_arbitrator_sees_only_summaries() {
    let dev = start(&[]);
    challenge(&dev);
    let panel = contest(&dev);
    let substitute = seats(&dev.ok(&format!("arbitrator recuse 1 --as {}", panel[0]))["panel"])[3];
    eventually(|| readable(&dev, substitute).contains(&"log".into()));

    let judge = seats(&dev.ok("case relief 1 --value 100 --order Stop. --as alice")["relief_panel"])[0];
    eventually(|| readable(&dev, judge).contains(&"motion".into()));
    assert_eq!(readable(&dev, judge).contains(&"log".into()), panel.contains(&judge) || judge == substitute);
    dev.ok(&format!("arbitrator commit 1 --on relief --as {judge} --vote for_claimant --respondent-fault 0 --reasons Urgent."));
    assert_eq!(
        dev.ok(&format!("arbitrator reveal 1 --on relief --as {judge}"))["relief"]["state"],
        "granted"
    );
}
