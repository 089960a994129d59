//! A conflict, by hand.

use crate::play::*;
use assize_live::Dev;
use serde_json::{Value, json};

fn printed(dev: &Dev, words: &str) -> String {
    String::from_utf8(dev.run(words).stdout).unwrap()
}

#[test]
fn a_conflict_goes_from_a_panel_through_a_stay_to_its_principals_and_sets_a_precedent() {
    let dev = start(&["--no-worker"]);
    let open = "conflict open bob dave --type directive --statement Clash. --evidence terms.txt --tags deploys --as alice";
    assert_eq!(dev.ok(open)["stage"], "nominating");
    dev.ok("conflict acknowledge 1 --statement Mine. --as bob");
    assert!(refusal(&dev, "conflict nominate 1 charlie --as alice").contains("is not in the pool"));
    assert_eq!(dev.ok("case show 1")["parties"][0]["has_nominated"], false);
    dev.ok("conflict nominate 1 arbitrator1 --as alice");
    dev.ok("conflict nominate 1 --as bob");
    let panel = seats(&dev.ok("conflict nominate 1 --as dave")["panel"]);
    assert!(!printed(&dev, "case show 1").contains("asks for evidence"));
    dev.ok("conflict ask 1 Schedule? --as arbitrator1");
    assert!(printed(&dev, "case show 1").contains("asks for evidence"));
    dev.ok("conflict evidence 1 report.txt --as dave");
    assert_eq!(readable(&dev, panel[2]), ["statement", "exhibit", "statement", "exhibit", "question"]);
    for seat in &panel {
        dev.ok(&format!(
            "arbitrator commit 1 --as {seat} --vote for_claimant --respondent-fault 100 --reasons Yield."
        ));
    }
    panel.iter().for_each(|seat| drop(dev.ok(&format!("arbitrator reveal 1 --as {seat}"))));
    dev.ok("conflict object 1 --type substantive --grounds Unfair. --as dave");
    assert_eq!(dev.ok("conflict stay 1 --as principal4")["stage"]["escalated"], "stayed");
    assert!(due(&dev, "principal2").contains(&"decide_together".into()));
    assert!(due(&dev, "alice").iter().all(|task| task != "hand_over"), "the principals have the whole file");
    assert!(
        ["reasons", "objection"].iter().all(|kind| readable(&dev, "principal2").contains(&kind.to_string()))
    );

    dev.ok("case offer 1 --terms Alternate. --as principal2");
    dev.ok("case accept-offer 1 1 --as principal1");
    assert_eq!(dev.ok("case accept-offer 1 1 --as principal4")["ruling"]["forum"], "human_appeal");
    assert_eq!(dev.ok("precedent narrow 1 hotfix --as principal2")["objections"][0]["kind"], "substantive");
    assert_eq!(dev.ok(open)["nearest_precedents"][0]["id"], 1);
    assert_eq!(dev.ok("precedent search directive --tags hotfix"), json!([]));
}

#[test]
fn two_agents_can_leave_it_to_a_coin() {
    let dev = start(&["--no-worker"]);
    dev.ok("conflict open bob --type resource --statement GPU. --as alice");
    dev.ok("case offer 1 --terms Loser-waits. --pattern coin_toss --as bob");
    let loser = ["bob", "alice"]
        [dev.ok("case accept-offer 1 1 --as alice")["toss_winner"].as_u64().unwrap() as usize];
    assert_eq!(
        ["alice", "bob"].map(|name| due(&dev, name) == ["comply"]),
        ["alice", "bob"].map(|name| name == loser)
    );
}

#[test]
fn the_records_word_the_evidence_precedents_and_orders_that_the_chain_enforces() {
    let dev = start(&["--no-worker"]);
    let open = "conflict open bob dave --type resource --statement GPU. --evidence terms.txt --as alice";
    dev.ok("conflict open bob --type resource --statement GPU. --as alice");
    dev.ok("case offer 1 --terms Turns. --as alice");
    dev.ok("case accept-offer 1 1 --as bob");
    assert!(refusal(&dev, &format!("{open} --describe 2=Mine.")).contains("names no file"));
    dev.ok(&format!("{open} --describe 1,intent_declaration=Mine."));
    dev.ok("conflict evidence 2 report.txt --description Waits. --as bob");

    let offer = "case offer 2 --terms Halves. --follows 1 --as alice";
    for (options, cause) in [
        ("--order charlie=Stop.", "is no party"),
        ("--order bob=Stop. --order bob=Go.", "has two orders"),
        ("--order bob,3d=Stop. --expires-after 2d", "before the expiry"),
        ("--order bob,91d=Stop.", "1 hour to 90 days"),
        ("--relevance 2=Alike.", "is not followed"),
    ] {
        assert!(refusal(&dev, &format!("{offer} {options}")).contains(cause), "{options}");
    }
    dev.ok(&format!(
        "{offer} --relevance 1=Alike. --order alice,8h=Days. --order bob=Nights. --expires-after 30d"
    ));
    dev.ok("case accept-offer 2 1 --as bob");
    dev.ok("case accept-offer 2 1 --as dave");

    let export = |words: &str| {
        let record = dev.ok(&format!("document export {words}"));
        std::fs::write(dev.home.path().join("record.json"), record.to_string()).unwrap();
        dev.ok("document verify record.json --on-chain");
        record
    };
    let labels = |dispute: &Value| {
        json!([0, 1].map(|at| ["evidence_type", "description"].map(|field| &dispute["evidence"][at][field])))
    };
    let dispute = export("dispute 2 --as alice");
    assert_eq!(labels(&dispute), json!([["intent_declaration", "Mine."], [null, "Waits."]]));
    assert_eq!(dispute["precedents_cited"][0]["relevance"], "Alike.");
    assert_eq!(labels(&export("dispute 2")), json!([[null, null], [null, null]]));

    let resolution = export("resolution 2 --as bob");
    let time = |time: &Value| time.as_str().unwrap().parse::<jiff::Timestamp>().unwrap().as_second();
    let hours = |until: &Value| (time(until) - time(&resolution["effective_at"])) / 3600;
    let actions = resolution["outcome"]["actions_required"].as_array().unwrap().iter();
    let actions = Vec::from_iter(actions.map(|it| (it["action"].as_str().unwrap(), hours(&it["deadline"]))));
    assert_eq!((actions, hours(&resolution["expires_at"])), (vec![("Days.", 8), ("Nights.", 168)], 720));
    assert_eq!(resolution["precedents_applied"][0]["applicability"], "Alike.");

    dev.ok("clock advance 8h");
    let case = dev.ok("case show 2");
    assert_eq!(
        json!([0, 1, 2].map(|at| &case["parties"][at]["compliance"])),
        json!(["failed", "owed", null])
    );
}

#[test]
fn the_adjudicator_gets_the_file_decides_and_signs_for_a_party_with_no_principal() {
    let dev = start(&["--no-worker"]);
    dev.ok("conflict open ferdie --type resource --statement GPU. --as alice");
    dev.ok("case escalate 1 --as ferdie");
    dev.ok("case offer 1 --terms Halves. --confidential --as principal1");
    assert_eq!(readable(&dev, "eve"), ["statement", "terms"]);
    assert_eq!(dev.ok("case accept-offer 1 1 --as eve")["ruling"]["forum"], "human_appeal");
    assert_eq!(dev.ok("document export resolution 1 --as eve")["signatures"].as_array().unwrap().len(), 1);
}

#[test]
fn a_damaged_paper_is_not_taken_for_one_that_was_withheld() {
    let dev = start(&["--no-worker"]);
    dev.ok("conflict open bob --type resource --statement GPU. --evidence terms.txt --as alice");
    let exhibit = dev.ok("case papers 1 before --as bob")[1]["item"].as_str().unwrap().replace("0x", "");
    let content = dev.home.path().join("vault/v1").join(exhibit).join("content.age");
    let mut bytes = std::fs::read(&content).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    std::fs::write(content, bytes).unwrap();

    assert_eq!(readable(&dev, "bob"), ["statement"]);
    assert!(printed(&dev, "case papers 1 after --as bob").contains("is damaged"));
    assert_eq!(dev.ok("case papers 1 outside --as charlie")[1]["fault"], Value::Null);
}

#[test]
fn an_order_names_its_party_and_deadline_and_its_breach_leads_back_to_it() {
    let dev = start(&["--no-worker"]);
    dev.ok("conflict open bob --type resource --statement GPU. --as alice");
    dev.ok("case offer 1 --terms Turns. --order alice,2h=Wait. --order bob,4h=Stop. --as alice");
    assert!(printed(&dev, "case show 1").contains("bob acts within 4 h"));
    dev.ok("case accept-offer 1 1 --as bob");
    let resolution = dev.ok("document export resolution 1");
    let outcome = &resolution["outcome"];
    assert!(outcome["compliance_deadline"].is_string());
    assert_eq!(outcome["compliance_deadline"], outcome["actions_required"][1]["deadline"]);

    dev.ok("case comply 1 --evidence Waited. --as alice");
    dev.ok("case check 1 alice --as bob");
    dev.ok("clock advance 5h");
    assert_eq!(dev.ok("document export dispute 2")["follows"], resolution["dispute_id"]);
    assert!(printed(&dev, "case papers 2 papers --as principal2").contains("case papers 1"));
}

#[test]
fn a_recommendation_is_shown_as_one() {
    let dev = start(&["--no-worker"]);
    dev.ok("conflict open bob --type directive --severity high --statement Clash. --as alice");
    dev.ok("clock advance 16m");
    let panel = seats(&dev.ok("case show 1")["panel"]);
    dev.ok("case hand-over 1 --as alice");
    for seat in &panel {
        dev.ok(&format!(
            "arbitrator commit 1 --as {seat} --vote for_claimant --respondent-fault 100 --reasons Yield."
        ));
    }
    panel.iter().for_each(|seat| drop(dev.ok(&format!("arbitrator reveal 1 --as {seat}"))));
    dev.ok("clock advance 49h");
    dev.ok("clock advance 2h");
    for words in ["case show 1", "precedent search directive"] {
        assert!(printed(&dev, words).contains("as a recommendation"), "{words}");
    }
}
