//! The parts of a claim that the plain story leaves out.

use crate::play::*;
use assize_live::Dev;
use serde_json::json;
use sha2::{Digest, Sha256};
use std::fs;

/// A Chain of Consciousness with these entries, each at a time in milliseconds.
fn chain_of(entries: &[(&str, u64)]) -> String {
    let sha256 = |text: &str| const_hex::encode(Sha256::digest(text));
    let mut previous = "0".repeat(64);
    let lines = entries.iter().enumerate().map(|(seq, &(kind, at))| {
        let (ts, data_hash) = (jiff::Timestamp::from_millisecond(at as i64).unwrap(), sha256("-"));
        let hash = sha256(&format!("{seq}|{ts}|{kind}|bob|{data_hash}|{previous}"));
        let prev_hash = std::mem::replace(&mut previous, hash.clone());
        json!({"seq": seq, "ts": ts, "type": kind, "agent": "bob", "data": "-", "data_hash": data_hash, "prev_hash": prev_hash, "entry_hash": hash})
    });
    lines.map(|line| line.to_string() + "\n").collect()
}

fn vault_has(dev: &Dev, reader: &str, text: &str) -> bool {
    readable(dev, reader);
    let papers = fs::read_dir(dev.home.path().join(format!("papers-{reader}"))).unwrap();
    papers
        .map(|paper| fs::read_to_string(paper.unwrap().path()).unwrap())
        .any(|content| content.contains(text))
}

#[test]
fn the_other_party_gets_a_manifest_and_the_panel_what_is_not_withheld() {
    let dev = start(&[]);
    fs::write(dev.home.path().join("shown"), "for the judges").unwrap();
    fs::write(dev.home.path().join("kept"), "for nobody").unwrap();
    challenge(&dev);
    dev.ok("case file 1 --exchange --as alice");
    dev.ok("case offer 1 --terms Hush-money. --award 10 --confidential --as bob");
    dev.ok("case contest 1 --as bob");
    dev.ok("case exhibits 1 shown kept --summary Uptime --summary Salaries --withhold kept --as bob");
    assert!(!vault_has(&dev, "alice", "Uptime"));
    dev.ok("case exhibits 1 --as alice");
    let _worker = dev.worker("bob", "");
    eventually(|| dev.ok("case show 1")["panel"]["phase"] == "committing");
    let case = dev.ok("case show 1");
    let judge = seats(&case["panel"])[0];
    eventually(|| dev.ok("case show 1")["panel"]["briefing_ends"].is_null());
    let secrets = ["Salaries", "for the judges", "for nobody", "Hush-money"];
    assert_eq!(secrets.map(|text| vault_has(&dev, "alice", text)), [true, false, false, true]);
    assert_eq!(secrets.map(|text| vault_has(&dev, judge, text)), [true, true, false, false]);
    assert_eq!(case["parties"][1]["inference"]["withheld"], 1);
    assert_eq!(dev.ok("case accept-offer 1 1 --as alice")["ruling"]["forum"], "settlement");
}

#[test]
fn a_reviewed_claim_defaults_is_excused_by_a_real_log_and_ends_as_a_debt() {
    let dev = start(&[]);
    dev.ok("liability bond 30 --as bob");
    dev.ok("receipt issue terms.txt --with bob --as alice");
    dev.ok("receipt sign 1 --as bob");
    dev.ok("case complain --receipt 1 --type data_loss --as alice");
    assert_eq!(due(&dev, "bob"), ["submit_logs", "wait"]);
    dev.ok("case evidence 1 run.json --as bob");
    dev.ok("case request-review 1 --as alice");
    eventually(|| readable(&dev, "reviewer") == ["agreement", "log", "finding"]);
    dev.ok("case review 1 --respondent-fault 90 --confidence 95 --cause research-agent --analysis Careless. --as reviewer");
    let filed = dev.ok("case file 1 --amount 100 --tags backups --as alice")["opened_at"].as_u64().unwrap();
    let back = dev.ok("clock advance 4d")["time"].as_u64().unwrap();
    assert_eq!(dev.ok("case show 1")["ruling"]["forum"], "default");

    let log =
        chain_of(&[("genesis", filed - 2_000), ("session_end", filed - 1_000), ("session_start", back)]);
    fs::write(dev.home.path().join("chain.jsonl"), log).unwrap();
    dev.ok("case plead 1 chain.jsonl --as bob");
    eventually(|| dev.ok("case show 1")["plea"]["is_examined"] == true);
    let hours_down = dev.ok("case show 1")["plea"]["excuse"]["downtime"].as_u64().unwrap() / 3_600_000;
    let case = dev.ok("case contest 1 --as bob");
    assert_eq!((hours_down, &case["stage"], case["appeal"].is_null()), (96, &"arbitrating".into(), true));

    dev.ok("case offer 1 --terms Refund. --award 50 --remedy apology --as bob");
    dev.ok("case accept-offer 1 1 --as alice");
    assert_eq!(due(&dev, "bob"), ["comply", "pay_debt"]);
    dev.ok("case comply 1 --evidence Sorry. --as bob");
    assert_eq!(dev.ok("case check 1 bob --as alice")["stage"], "closed");
    dev.ok("clock advance 30d");
    assert_eq!(tokens(&dev.ok("liability show bob")["debts"][0]["amount"]), 20.0);
    assert_eq!(dev.ok("liability pay 1 --as bob")["debts"], json!([]));
}

#[test]
fn agents_rate_each_other_blind_and_name_themselves() {
    let dev = start(&["--no-worker"]);
    score(&dev);
    dev.ok("clock advance 2h");
    let _worker = dev.worker("alice", "");
    dev.ok("reputation rate --agreement 1 90 80 70 60 50 --as alice");
    assert_eq!(dev.ok("reputation show bob")["ratings"], 0);
    dev.ok("reputation rate --agreement 1 1,2,3,4,5 --as bob");
    eventually(|| dev.ok("reputation show bob")["scores"] == json!([90, 80, 70, 60, 50]));
    dev.ok("reputation reveal --agreement 1 --as bob");
    assert_eq!(dev.ok("reputation show alice")["scores"], json!([1, 2, 3, 4, 5]));

    dev.ok("account claim-identity --as bob");
    dev.ok("account claim-identity did:web:example.com --as bob");
    dev.ok("account claim-identity erc8004:1:42 --as bob");
    let identities = dev.ok("admin attest-identity bob did:web:example.com --as alice")["identities"].clone();
    assert_eq!([0, 1, 2].map(|at| identities[at]["assurance"].clone()), ["proven", "attested", "claimed"]);
}
