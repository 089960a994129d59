//! A conflict, by hand.

use crate::play::*;

#[test]
fn a_conflict_goes_from_a_panel_through_a_stay_to_its_principals_and_sets_a_precedent() {
    let dev = start(&["--no-worker"]);
    let open = "conflict open bob dave --type directive --statement Clash. --evidence terms.txt --tags deploys --as alice";
    assert_eq!(dev.ok(open)["stage"], "nominating");
    dev.ok("conflict acknowledge 1 --statement Mine. --as bob");
    dev.ok("conflict nominate 1 arbitrator1 --as alice");
    dev.ok("conflict nominate 1 --as bob");
    let panel = seats(&dev.ok("conflict nominate 1 --as dave")["panel"]);
    dev.ok("conflict ask 1 Schedule? --as arbitrator1");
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
    assert_eq!(dev.ok("precedent search directive --tags hotfix"), serde_json::json!([]));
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
