//! What AJP's records say beyond the chain's figures: facts, details, reviews, findings and compliance.

use crate::play::*;
use assize_live::Dev;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::fs;

fn export(dev: &Dev, words: &str) -> Value {
    dev.ok(&format!("document export {words}"))
}

/// What kind of record `document verify` takes it for.
fn verified_kind(dev: &Dev, document: &Value) -> Value {
    fs::write(dev.home.path().join("document.json"), document.to_string()).unwrap();
    dev.ok("document verify document.json")["record_type"].take()
}

/// Writes a finding of another engine to `foreign.json`. With sorted ASCII keys, compact JSON is canonical.
fn write_foreign_finding(dev: &Dev) -> Value {
    let rest = r#"{"finding_id":"f1","incident":{"description":"Rows were lost.","incident_id":"i1","incident_type":"data_loss","severity":"high"},"timeline":[]}"#;
    let mut finding: Value = serde_json::from_str(rest).unwrap();
    finding["finding_hash"] = const_hex::encode(Sha256::digest(rest)).into();
    fs::write(dev.home.path().join("foreign.json"), format!("\u{feff}{finding:#}")).unwrap();
    finding
}

/// Opens case `number` on a receipt of that number, with that finding.
fn complain_on_receipt(dev: &Dev, number: u64) {
    fs::write(dev.home.path().join("terms.txt"), format!("Job {number}.")).unwrap();
    dev.ok("receipt issue terms.txt --with bob --as alice");
    dev.ok(&format!("receipt sign {number} --as bob"));
    dev.ok(&format!("case complain --receipt {number} --type data_loss --finding foreign.json --as alice"));
}

#[test]
fn the_review_the_pleadings_and_the_facts_reach_the_records_of_those_who_may_read_them() {
    let dev = start(&[]);
    score(&dev);
    dev.ok("case challenge 1 --as alice --statement Unusable.");
    dev.ok("case evidence 1 run.json --as bob");
    let finding = dev.ok("case finding 1 --as alice");
    let id = finding["evidence_summary"]["key_evidence"][0].as_str().unwrap();
    assert!(refusal(&dev, "document export review 1").contains("has no review"));

    dev.ok("case request-review 1 --as alice");
    eventually(|| readable(&dev, "reviewer").contains(&"finding".into()));
    let review = "case review 1 --as reviewer --cause research-agent --respondent-fault 80 --confidence 95 --analysis Timeout.";
    assert!(refusal(&dev, &format!("{review} --basis bob=negligence")).contains("respondent or claimant"));
    dev.ok(&format!(
        "{review} --root-cause design,{id}=No-retry. --contributing research-agent,30%=Slow. --basis respondent=strict_liability"
    ));
    let review = export(&dev, "review 1 --as alice");
    let causes = &review["causal_analysis"];
    assert_eq!([&causes["reviewer"], &causes["proximate_cause"]["description"]], ["human", "Timeout."]);
    assert_eq!(causes["root_causes"][0]["evidence_ids"], json!([id]));
    assert_eq!(causes["contributing_causes"][0]["weight"], 0.3);
    assert_eq!(review["attribution"]["fault_allocation"][0]["basis"], "strict_liability");
    assert_eq!(review["finding_hash"], finding["finding_hash"]);
    assert_eq!(causes["reviewer_id"], review["reviewer_id"]);
    let at_fault = &review["attribution"]["fault_allocation"][0]["agent_id"];
    assert_eq!(at_fault, &finding["parties"]["subjects"][0]["agent_id"]);
    assert_eq!(verified_kind(&dev, &review), "review");
    let public = export(&dev, "review 1");
    assert_eq!(json!([public["respondent_fault_pct"], public["causal_analysis"]]), json!([80, null]));

    dev.ok("case file 1 --as alice --remedy human_escalation --clause accuracy --clause clarity --basis Rework. --details Refund.");
    let pleaded = |claim: Value| {
        let (harm, clauses) = (&claim["harm"], &claim["agreement_reference"]["breached_clauses"]);
        let details = &claim["requested_remediation"]["details"];
        json!([harm["description"], harm["quantified_value"]["basis"], details, clauses])
    };
    assert_eq!(
        pleaded(export(&dev, "claim 1 --as bob")),
        json!(["Unusable.", "Rework.", "Refund.", ["accuracy", "clarity"]])
    );
    assert_eq!(pleaded(export(&dev, "claim 1 --as dave")), json!([null, null, null, null]));
    dev.ok("case contest 1 --as bob --propose Rewrite.");
    let response = export(&dev, "response 1 --as alice");
    assert_eq!(json!([response["proposed_remediation"], response["explanation"]]), json!(["Rewrite.", null]));

    eventually(|| readable(&dev, "eve").contains(&"review".into()));
    let package = export(&dev, "escalation 1 --as eve")["escalation_package"].take();
    assert_eq!(package["review"], review);
    let (log, terms) = (&package["evidence_corpus"][0], &package["evidence_corpus"][1]);
    assert_eq!([&log["source"]["system"], &terms["evidence_type"]], ["custom", "transaction_receipt"]);
    assert_eq!(terms["content_hash"], package["claim"]["agreement_reference"]["terms_hash"]);

    let ruling = "case adjudicate 1 --as eve --vote split --award 100 --remedy behavioral_restriction --respondent-fault 60 --reasons Careless.";
    assert!(refusal(&dev, &format!("{ruling} --fact 90=")).contains("is blank"));
    dev.ok(&format!("{ruling} --fact 90,{id}=Timeouts. --fact 55%=Avoidable. --details Retry."));
    let decision = export(&dev, "decision 1 --as bob");
    assert_eq!(
        decision["findings_of_fact"],
        json!([
            { "statement": "Timeouts.", "evidence_ids": [id], "confidence": 0.9 },
            { "statement": "Avoidable.", "evidence_ids": [], "confidence": 0.55 },
        ])
    );
    let (basis, details) = (&decision["fault_determination"]["basis"], &decision["remediation"]["details"]);
    assert_eq!([basis, details], ["Careless.", "Retry."]);
    assert!(export(&dev, "decision 1")["findings_of_fact"].is_null());

    // The award came out of escrow, and the restriction is still owed.
    let complied = || export(&dev, "outcome 1 --as bob")["data"]["remediation_complied"].take();
    assert_eq!(complied(), Value::Null);
    dev.ok("case comply 1 --evidence Done. --as bob");
    dev.ok("case check 1 bob --as alice");
    assert_eq!(complied(), true);
}

#[test]
fn a_breach_that_the_chain_saw_has_a_finding_that_every_record_cites() {
    let dev = start(&["--no-worker"]);
    dev.ok("agreement propose agreement.json --as alice --provider bob --evaluator charlie");
    dev.ok("agreement sign 1 --as bob");
    dev.ok("agreement fund 1 --as alice");
    dev.ok("agreement deliver 1 report.txt --as bob");
    dev.ok("agreement score 1 40 40 40 --as charlie");
    dev.ok("clock advance 1d");

    let finding = export(&dev, "finding 1 --as dave");
    let cause = &finding["causal_analysis"]["proximate_cause"];
    let description = cause["description"].as_str().unwrap();
    assert!(description.starts_with("The work of agreement 1 earned less than its price. It scored 40"));
    assert_eq!(json!([cause["confidence"], verified_kind(&dev, &finding)]), json!([1, "finding"]));
    assert!(String::from_utf8(dev.run("case finding 1 --as bob").stdout).unwrap().contains(description));
    assert!(refusal(&dev, "case finding 1 --as bob --report page.html").contains("leave out --report"));
    let (claim, found) = (export(&dev, "claim 1"), export(&dev, "found 1")["data"].take());
    for field in ["finding_id", "finding_hash"] {
        assert_eq!([&claim[field], &found[field]], [finding[field].as_str().unwrap(); 2]);
    }
    assert_eq!(claim["supporting_evidence"], cause["evidence_ids"]);
    assert_eq!(found["fault_allocation_summary"], "claimant 0%, respondent 100%");
    let chain = export(&dev, "coc 1");
    assert_eq!(
        chain.as_array().unwrap().iter().filter(|it| it["type"] == "investigation_finding").count(),
        1
    );

    assert!(refusal(&dev, "document export response 1").contains("has no response"));
    dev.ok("clock advance 4d");
    assert_eq!(export(&dev, "response 1")["response_type"], "default");
    dev.ok("clock advance 15d");
    assert_eq!(export(&dev, "outcome 1 --as bob")["data"]["remediation_complied"], true);
    assert_eq!(export(&dev, "finding 1 --as alice"), finding);
    let subject = export(&dev, "risk bob")["subject"].take();
    let age_then = finding["parties"]["subjects"][0]["operational_age_days"].as_u64().unwrap();
    assert_eq!(subject["operational_age_days"], age_then + 19);
}

#[test]
fn a_decision_accounts_for_the_part_that_was_settled_before_it() {
    let dev = start(&[]);
    challenge(&dev);
    dev.ok("case finding 1 --as alice");
    dev.ok("case file 1 --as alice --amount 500 --statement Unusable.");
    dev.ok("case offer 1 --terms Part. --award 100 --remaining 300 --respondent-fault 80 --as bob");
    dev.ok("case accept-offer 1 1 --as alice");
    dev.ok("case offer 1 --terms Rest. --award 10 --as bob");
    dev.ok("case accept-offer 1 2 --as alice");

    let (remedy, offer) =
        (export(&dev, "decision 1")["remediation"].take(), export(&dev, "offer 1 --number 1"));
    assert_eq!(remedy["compensation"]["amount"], "10");
    assert_eq!(offer["includes_reputation_impact"], true);
    assert_eq!(
        remedy["settled_earlier"],
        json!({ "amount": "100", "currency": "ASZ", "offer_id": offer["offer_id"] })
    );
}

#[test]
fn tier_1_finds_as_fact_what_the_chain_saw() {
    let dev = Dev::start(&["--seed=tier1"]);
    let (decision, claim) = (export(&dev, "decision 1"), export(&dev, "claim 1"));
    let statement = "The work of agreement 1 was not delivered in time.";
    assert_eq!(
        decision["findings_of_fact"],
        json!([{ "statement": statement, "evidence_ids": claim["supporting_evidence"], "confidence": 1 }])
    );
}

#[test]
fn another_engines_finding_backs_a_claim_and_a_debt_counts_as_kept_only_if_paid_in_time() {
    let dev = start(&["--no-worker"]);
    let finding = write_foreign_finding(&dev);
    for case in [1, 2] {
        complain_on_receipt(&dev, case);
        let file = format!("case file {case} --amount 100 --details Restore. --as alice");
        assert!(refusal(&dev, &format!("{file} --clause 4")).contains("only a claim on an agreement"));
        dev.ok(&file);
        dev.ok(&format!("case accept {case} --as bob"));
    }
    let claim = export(&dev, "claim 1 --as bob");
    assert_eq!([&claim["finding_id"], &claim["incident_id"]], ["f1", "i1"]);
    assert_eq!(claim["finding_hash"], finding["finding_hash"]);
    assert_eq!(dev.ok("case finding 1 --as bob"), finding);
    assert_eq!(export(&dev, "decision 1 --as bob")["remediation"]["details"], "Restore.");
    fs::write(dev.home.path().join("changed.json"), finding.to_string().replace("lost", "kept")).unwrap();
    let changed = refusal(&dev, "case complain --receipt 1 --finding changed.json --as alice");
    assert!(changed.contains("/finding_hash does not match"), "{changed}");

    let outcome = |case, party| export(&dev, &format!("outcome {case} --as {party}"));
    let complied = || json!([1, 2].map(|case| outcome(case, "bob")["data"]["remediation_complied"].take()));
    assert_eq!(complied(), json!([null, null]));
    dev.ok("liability pay 1 --as bob");
    assert_eq!(complied(), json!([true, null]));
    dev.ok("clock advance 31d");
    assert_eq!(complied(), json!([true, false]));
    dev.ok("liability pay 2 --as bob");
    assert_eq!(complied(), json!([true, false]));
    assert!(outcome(2, "alice")["data"]["remediation_complied"].is_null());
}

#[test]
fn a_search_of_the_whole_register_finds_what_the_newest_sixteen_hide() {
    let dev = start(&["--no-worker"]);
    for case in 1..=18 {
        let (kind, severity) =
            (if case == 2 { "policy" } else { "resource" }, if case == 1 { "high" } else { "low" });
        // Each agent can open only ten a day.
        let opener = ["alice", "dave"][case % 2];
        dev.ok(&format!(
            "conflict open bob --type {kind} --severity {severity} --statement Mine --as {opener}"
        ));
        dev.ok(&format!("case offer {case} --terms Share --as bob"));
        dev.ok(&format!("case accept-offer {case} 1 --as {opener}"));
    }
    let search = |option: &str| {
        let found = dev.ok(&format!("precedent search resource --severity high {option}"));
        Vec::from_iter(found.as_array().unwrap().iter().map(|it| it["id"].as_u64().unwrap()))
    };
    let newest = Vec::from_iter((3..=18).rev());
    assert_eq!(search(""), newest);
    assert_eq!(search("--all"), [&[1][..], &newest[..]].concat());
}
