//! Negotiation messages, and what a party's record does to an offer.

use crate::play::*;
use serde_json::{Value, json};
use std::fs;

#[test]
fn a_message_accepts_or_rejects_only_the_offer_that_it_names() {
    let dev = start(&["--no-worker"]);
    let send = |agreement: u64, message: Value, name: &str| {
        fs::write(dev.home.path().join("message.json"), message.to_string()).unwrap();
        format!("agreement counter {agreement} --message message.json --as {name}")
    };
    let propose = "agreement propose agreement.json --as alice --provider bob";
    dev.ok(propose);
    let id = dev.ok("agreement offer 1 --as bob")["negotiation_id"].take();
    dev.ok("agreement counter 1 --payment 1200 --rationale market_rate --as bob");
    dev.ok("agreement counter 1 --payment 1100 --rationale compromise --as alice");
    let raised = json!({"escrow.payment.amount": "1150"});
    for (message, cause) in [
        (json!({"action": "accept", "round": 1}), "the offer is that of round 2"),
        (json!({"action": "accept", "negotiation_id": "asa-other"}), "negotiation_id"),
        (
            json!({"action": "reject", "proposed_changes": raised, "rationale_code": "compromise"}),
            "only the action counter",
        ),
        (json!({"proposed_changes": raised}), "rationale_code"),
    ] {
        assert!(refusal(&dev, &send(1, message, "bob")).contains(cause), "{cause}");
    }
    let signed = dev.ok(&send(1, json!({"action": "accept", "round": 3, "negotiation_id": id}), "bob"));
    assert_eq!((&signed["status"], tokens(&signed["terms"]["payment"])), (&json!("active"), 1100.0));

    dev.ok(propose);
    assert_eq!(dev.ok(&send(2, json!({"action": "reject"}), "bob"))["status"], "rejected");
    assert!(
        refusal(&dev, &format!("{propose} --set parties.evaluator.type=oracle")).contains("is not among")
    );
}

#[test]
fn results_reach_reputation_and_a_log_and_a_good_name_earns_a_lighter_depth() {
    let dev = start(&["--no-worker"]);
    let ladder = r#"[{"min_reputation":50,"depth":"semantic"},{"min_reputation":95,"depth":"structural"}]"#;
    let propose = format!(
        "agreement propose agreement.json --as alice --provider bob --evaluator charlie \
         --set verification.depth=composite --set verification.depth_by_reputation={ladder}"
    );
    let depth_of = |id| dev.ok(&format!("agreement document {id} --as bob"))["verification"]["depth"].take();
    for (id, score) in (1..).zip([90, 90, 90, 80, 70]) {
        dev.ok(&propose);
        dev.ok(&format!("agreement sign {id} --as bob"));
        dev.ok(&format!("agreement fund {id} --as alice"));
        dev.ok(&format!("agreement deliver {id} report.txt --as bob"));
        dev.ok(&format!("agreement score {id} {score} {score} {score} --as charlie"));
    }
    dev.ok("clock advance 2h");
    let grades = json!({"graded": 5, "passed": 4, "missed_objectives": 2, "mean_composite": 84});
    assert_eq!(dev.ok("reputation show bob")["track_record"], grades);

    let chain = dev.ok("document export results_coc 5 --as bob");
    assert_eq!([&chain[0]["type"], &chain[1]["type"]], ["genesis", "verification_result"]);
    let logged: Value = serde_json::from_str(chain[1]["data"].as_str().unwrap()).unwrap();
    assert_eq!(logged, dev.ok("document export result 5 --as bob"));
    fs::write(dev.home.path().join("chain.json"), chain.to_string()).unwrap();
    assert_eq!(dev.ok("document verify chain.json")["record_type"], "chain of consciousness");
    assert!(refusal(&dev, "document export results_coc 5 --as dave").contains("not been handed"));

    for id in 1..=5 {
        for step in ["rate 90,90,90,90,90", "reveal"] {
            for name in ["alice", "bob"] {
                dev.ok(&format!("reputation {step} --agreement {id} --as {name}"));
            }
        }
    }
    dev.ok(&propose);
    assert_eq!([depth_of(5), depth_of(6)], ["composite", "semantic"]);
}
