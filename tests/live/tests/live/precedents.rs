//! Citing, publishing and signing what a conflict leaves behind, and the ways up that lead nowhere.

use crate::{
    play::*,
    records::{arbitrate, deliberate},
};
use assize_client::{
    Ballot, Client, ObjectionType, Occasion, Purpose, Remedy, RuntimeCall, Vote,
    runtime::{court, disputes},
};
use assize_live::Dev;
use serde_json::{Value, json};
use std::{fs, os::unix::fs::PermissionsExt};

fn save(dev: &Dev, document: &Value) {
    fs::write(dev.home.path().join("record.json"), document.to_string()).unwrap();
}

fn published(precedent: Value) -> Vec<String> {
    let texts = precedent["published"].as_array().unwrap().iter();
    texts.map(|it| format!("{}: {}", it["kind"].as_str().unwrap(), it["text"].as_str().unwrap())).collect()
}

#[test]
fn parties_cite_a_precedent_and_only_their_principals_replace_it() {
    let dev = start(&["--no-worker"]);
    let open = "conflict open bob --type resource --statement GPU. --as alice";
    dev.ok(open);
    dev.ok("case offer 1 --terms Turns. --confidential --as alice");
    dev.ok("case accept-offer 1 1 --as bob");
    let bundle = dev.ok("document export bundle 1 --as bob");
    save(&dev, &bundle);
    assert_eq!(dev.ok("document verify record.json --on-chain")["signers"].as_array().unwrap().len(), 1);
    assert!(refusal(&dev, "precedent publish 1 --as bob").contains("confidential"));

    dev.ok(open);
    assert!(
        refusal(&dev, "case offer 2 --terms Mine. --overrules 1 --as bob").contains("overrules no precedent")
    );
    assert!(refusal(&dev, "case offer 2 --terms Mine. --follows 9 --as bob").contains("precedent 9"));
    dev.ok("case offer 2 --terms Again. --follows 1 --as alice");
    let cited = dev.ok("document export dispute 2")["precedents_cited"].take();
    assert_eq!(cited, json!([{"jurisprudence_id": bundle["jurisprudence_id"], "relevance": null}]));
    dev.ok("case escalate 2 --as bob");
    let offer = dev.run("case offer 2 --terms Halves. --overrules 1 --as principal1").stdout;
    assert!(String::from_utf8(offer).unwrap().contains("overrules precedent 1"));
    dev.ok("case accept-offer 2 2 --as principal2");
    assert_eq!(dev.ok("precedent show 1")["superseded_by"], 2);
    assert_eq!(published(dev.ok("precedent publish 2 --as principal2")), ["holding: Halves."]);
}

#[test]
fn published_reasons_reach_strangers_and_a_later_panel() {
    let dev = start(&["--no-worker"]);
    let panel =
        arbitrate(&dev, 1, "low", ["--vote for_respondent", "--vote for_respondent", "--vote for_claimant"]);
    dev.ok("conflict object 1 --type procedural --grounds Unheard --as alice");
    dev.ok("clock advance 2d");
    dev.ok("clock advance 31d");
    assert!(published(dev.ok("precedent show 1")).is_empty());
    assert!(refusal(&dev, "precedent publish 1 --as dave").contains("none of the precedent's texts"));
    assert_eq!(published(dev.ok(&format!("precedent publish 1 --as {}", panel[2]))), ["dissent: Why"]);
    let mut by_bob = published(dev.ok("precedent publish 1 --as bob"));
    by_bob.sort();
    assert_eq!(by_bob, ["concurrence: Why", "dissent: Why", "holding: Why"]);
    assert_eq!(published(dev.ok("precedent publish 1 --as alice"))[3], "objection: Unheard");
    let summary = dev.ok("document export bundle 1 --as dave")["summary"].take();
    assert_eq!([&summary["holding"], &summary["facts"]], [&json!("Why"), &Value::Null]);

    dev.ok("conflict open dave --type resource --statement Ours. --as charlie");
    dev.ok("conflict nominate 2 --as dave");
    let seat = seats(&dev.ok("conflict nominate 2 --as charlie")["panel"])[0];
    let [program, brief] = ["decide", "brief.json"].map(|name| dev.home.path().join(name));
    fs::write(&program, "#!/bin/sh\ncat > brief.part && mv brief.part brief.json\n").unwrap();
    fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
    let _worker = dev.worker(seat, "--decide ./decide");
    eventually(|| brief.exists());
    let mut brief: Value = serde_json::from_slice(&fs::read(brief).unwrap()).unwrap();
    assert_eq!(published(brief["precedents"][0].take())[0], "holding: Why");
}

/// Submits a call that the SDK would not make.
async fn submit(client: &Client, name: &str, call: impl Into<RuntimeCall>) {
    client.submit(&assize_client::dev::signer(name).unwrap(), call).await.unwrap();
}

#[tokio::test]
async fn a_party_that_names_the_reasons_as_its_own_paper_does_not_keep_them_private() {
    let dev = start(&["--no-worker"]);
    let judges = deliberate(&dev, 1, "low", ["--vote for_respondent"; 3]);
    let client = Client::connect(&dev.url).await.unwrap();
    for judge in &judges[..2] {
        dev.ok(&format!("arbitrator reveal 1 --as {judge}"));
    }
    let panel = client.state().await.unwrap().panel(Purpose::Merits.of(1)).await.unwrap().unwrap();
    for decision in panel.seats.iter().filter_map(|seat| seat.ballot()) {
        let terms = disputes::Terms {
            decision,
            remaining: 0,
            pattern: disputes::Pattern::Other,
            is_confidential: true,
        };
        submit(&client, "alice", disputes::Call::offer { case: 1, terms }).await;
    }
    dev.ok(&format!("arbitrator reveal 1 --as {}", judges[2]));
    let decision = client.state().await.unwrap().case(1).await.unwrap().ruling.unwrap().decision;
    let (kind, grounds) = (ObjectionType::Procedural, decision.reasoning);
    submit(&client, "alice", disputes::Call::object { case: 1, kind, grounds }).await;
    dev.ok("clock advance 2d");
    let texts = published(dev.ok("precedent publish 1 --as bob"));
    assert_eq!(texts, ["holding: Why", "concurrence: Why", "concurrence: Why"]);
    assert_eq!(dev.ok("document export bundle 1 --as dave")["summary"]["holding"], "Why");
}

#[tokio::test]
async fn a_superseded_statement_that_a_judge_names_as_its_reasons_stays_private() {
    let dev = start(&[]);
    let client = Client::connect(&dev.url).await.unwrap();
    let case = async || client.state().await.unwrap().case(1).await.unwrap();
    score(&dev);
    dev.ok("case challenge 1 --as alice --severity high --statement Private.");
    let reasoning = case().await.parties[0].statement.unwrap();
    dev.ok("case evidence 1 run.json --as bob");
    let judges = contest(&dev);
    assert_ne!(case().await.parties[0].statement, Some(reasoning));

    let (panel, judge) = (Purpose::Merits.of(1), assize_client::dev::signer(judges[0]).unwrap());
    let round = client.state().await.unwrap().panel(panel).await.unwrap().unwrap().round;
    let ballot = Ballot { vote: Vote::ForRespondent, reasoning, ..Ballot::granting(Remedy::NoAction, 0) };
    let pledge = judge.pledge(client.genesis(), Occasion::Vote(panel, round), &ballot);
    submit(&client, judges[0], court::Call::commit { panel, pledge }).await;
    judges[1..].iter().for_each(|name| commit(&dev, name, 50));
    judges.iter().for_each(|name| drop(dev.ok(&format!("arbitrator reveal 1 --as {name}"))));
    dev.ok("case waive 1 --as alice");
    dev.ok("case waive 1 --as bob");
    assert_eq!(published(dev.ok("precedent publish 1 --as bob")), ["holding: Half.", "concurrence: Half."]);
    let statement = &json!(reasoning);
    assert!(can_read(&dev, "bob", statement) && !can_read(&dev, "dave", statement));
}

#[test]
fn all_who_decided_can_sign_one_resolution_but_for_no_text_that_they_cannot_confirm() {
    let dev = start(&["--no-worker"]);
    let panel =
        arbitrate(&dev, 1, "low", ["--vote for_respondent", "--vote for_respondent", "--vote for_claimant"]);
    dev.ok("clock advance 2d");
    let cosign = |name: &str| format!("document cosign record.json --as {name}");
    let tally = || {
        let verified = dev.ok("document verify record.json --on-chain");
        ["signers", "yet_to_sign"].map(|field| verified[field].as_array().unwrap().len())
    };
    save(&dev, &dev.ok("document export resolution 1"));
    assert!(refusal(&dev, &cosign(panel[2])).contains("not among those who decided"));
    save(&dev, &dev.ok(&cosign(panel[0])));
    assert_eq!(tally(), [1, 1]);
    assert!(refusal(&dev, &cosign(panel[0])).contains("has signed it"));
    save(&dev, &dev.ok(&cosign(panel[1])));
    assert_eq!(tally(), [2, 0]);

    let export = |name: &str| dev.ok(&format!("document export resolution 1 --as {name}"));
    let author = usize::from(export(panel[0])["reasoning"].is_null());
    save(&dev, &export(panel[author]));
    assert!(refusal(&dev, &cosign(panel[1 - author])).contains("can confirm"));
    dev.ok("precedent publish 1 --as bob");
    save(&dev, &dev.ok(&cosign(panel[1 - author])));
    assert_eq!(tally(), [2, 0]);
}

#[test]
fn what_a_party_states_by_field_is_in_its_records_and_survives_an_import() {
    let dev = start(&["--no-worker"]);
    dev.ok(
        "conflict open bob --type resource --severity high --statement Mine. --resource db:a --resource db:b \
            --resource-category database --intent intent:1 --policy policy:2 --audit-entry evt:3 --as alice",
    );
    let record = dev.ok("document export dispute 1 --as alice");
    let subject = |record: &Value| {
        let fields =
            "description resource_identifiers related_intent_ids related_policy_ids related_audit_entries";
        Value::from_iter(fields.split(' ').map(|field| record["subject"][field].clone()))
    };
    assert_eq!(subject(&record), json!(["Mine.", ["db:a", "db:b"], ["intent:1"], ["policy:2"], ["evt:3"]]));
    assert_eq!(subject(&dev.ok("document export dispute 1")), json!([null, null, null, null, null]));
    dev.ok("case offer 1 --terms Turns. --as alice");
    dev.ok("case accept-offer 1 1 --as bob");
    let bundle = dev.ok("document export bundle 1 --as bob");
    assert_eq!(bundle["classification"]["resource_category"], "database");

    arbitrate(&dev, 2, "low", ["--vote for_claimant"; 3]);
    dev.ok(
        "conflict object 2 --type precedent --grounds Ignored. --summary Unlike. --reference evt:4 --cites 1 \
            --remedy Rehear. --remedy-type panel_reconstitution --as bob",
    );
    let objection = dev.ok("document export objection 2 --as bob");
    let grounds = ["summary", "detailed_reasoning", "evidence_references", "precedent_references"];
    assert_eq!(
        Value::from_iter(grounds.map(|field| objection["grounds"][field].clone())),
        json!(["Unlike.", "Ignored.", ["evt:4"], [bundle["jurisprudence_id"]]])
    );
    assert_eq!(
        objection["requested_remedy"],
        json!({"type": "panel_reconstitution", "description": "Rehear."})
    );
    for signed in [&objection, &bundle, &record] {
        save(&dev, signed);
        dev.ok("document verify record.json --on-chain");
    }

    let imported = dev.ok("conflict import record.json dave --as charlie");
    assert_eq!([&imported["subject"], &imported["severity"]], ["resource_conflict", "high"]);
    assert!(can_read(&dev, "dave", &imported["parties"][0]["evidence"][0]));
    assert_eq!(subject(&dev.ok("document export dispute 3 --as dave")), subject(&record));
    let mut changed = record;
    changed["severity"] = json!("low");
    save(&dev, &changed);
    assert!(refusal(&dev, "conflict import record.json dave --as charlie").contains("does not match"));
}

#[test]
fn no_bond_is_held_for_principals_who_cannot_decide() {
    let dev = start(&["--no-worker"]);
    let cause = "ferdie had no principal";
    let opened = dev.ok("conflict open ferdie eve --type directive --statement Clash. --as alice");
    assert!(opened["warning"].as_str().unwrap().contains(cause));
    let cause = "no principal";
    assert!(refusal(&dev, "case escalate 1 --as alice").contains(cause));
    dev.ok("conflict nominate 1 --as ferdie");
    dev.ok("conflict nominate 1 --as eve");
    let panel = seats(&dev.ok("conflict nominate 1 --as alice")["panel"]);
    for step in ["commit 1 --vote for_respondent --respondent-fault 0 --reasons No.", "reveal 1"] {
        panel.iter().for_each(|seat| drop(dev.ok(&format!("arbitrator {step} --as {seat}"))));
    }
    for step in [
        "case appeal 1 --as alice",
        "conflict stay 1 --as principal1",
        "conflict object 1 --type rights --grounds Unfair. --as alice",
    ] {
        assert!(refusal(&dev, step).contains(cause), "{step}");
    }
    assert_eq!(dev.ok("conflict object 1 --type substantive --grounds Unfair. --as alice")["stage"], "ruled");
}

#[test]
fn a_rights_objection_that_cannot_go_up_says_how_to_be_recorded() {
    let dev = start(&["--no-worker"]);
    arbitrate(&dev, 1, "low", ["--vote for_claimant"; 3]);
    dev.ok("case waive 1 --as alice");
    let spare = tokens(&dev.ok("account show bob")["free"]) as u64 - 10;
    dev.ok(&format!("account transfer dave {spare} --as bob"));
    for (name, cause) in [("alice", "has accepted the ruling"), ("bob", "too little free money")] {
        let said = refusal(&dev, &format!("conflict object 1 --type rights --grounds Unfair. --as {name}"));
        assert!(["bond of 50 ASZ", cause, "another type"].iter().all(|it| said.contains(it)), "{said}");
        dev.ok(&format!("conflict object 1 --type substantive --grounds Unfair. --as {name}"));
    }
}
