//! Audit chains and the protocols' records, exported and verified through the command line.

use assize_live::Dev;
use serde_json::{Value, json};

/// The JSON of `assize document verify --on-chain`, or what it complained of.
fn verify(dev: &Dev, document: &Value) -> Result<Value, String> {
    std::fs::write(dev.home.path().join("document.json"), format!("{document:#}")).unwrap();
    let output = dev.run("document verify document.json --on-chain --json");
    match output.status.success() {
        true => Ok(serde_json::from_slice(&output.stdout).unwrap()),
        false => Err(String::from_utf8_lossy(&output.stderr).into()),
    }
}

#[track_caller]
fn assert_change_is_caught(dev: &Dev, document: &Value, pointer: &str, cause: &str) {
    let mut changed = document.clone();
    *changed.pointer_mut(pointer).unwrap() = json!("changed");
    let complaint = verify(dev, &changed).unwrap_err();
    assert!(complaint.contains(cause), "{pointer}: {complaint}");
}

#[track_caller]
fn assert_refused(dev: &Dev, words: &str, cause: &str) {
    let output = dev.run(words);
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && complaint.contains(cause), "{words}: {complaint}");
}

fn entries(dev: &Dev, case: u64) -> Vec<Value> {
    dev.ok(&format!("case audit {case}"))["entries"].as_array().unwrap().clone()
}

#[track_caller]
fn assert_in_order(entries: &[Value], event_types: &str) {
    let mut rest = entries.iter();
    for event_type in event_types.split_whitespace() {
        assert!(rest.any(|entry| entry["event_type"] == event_type), "no {event_type} in its place");
    }
}

fn name_of(agent_id: &Value) -> &'static str {
    let account = agent_id.as_str().unwrap().trim_start_matches("agent:").parse().unwrap();
    assize_client::dev::name(&account).unwrap()
}

/// Has alice open a conflict with bob, and three arbitrators vote on it. Returns their names.
pub fn arbitrate(dev: &Dev, case: u64, severity: &str, opinions: [&str; 3]) -> Vec<&'static str> {
    let panel = deliberate(dev, case, severity, opinions);
    panel.iter().for_each(|name| drop(dev.ok(&format!("arbitrator reveal {case} --as {name}"))));
    panel
}

/// The same, up to the last commitment.
pub fn deliberate(dev: &Dev, case: u64, severity: &str, opinions: [&str; 3]) -> Vec<&'static str> {
    dev.ok(&format!("conflict open bob --type resource --severity {severity} --statement Mine --as alice"));
    if severity != "high" {
        dev.ok(&format!("conflict acknowledge {case} --as bob"));
    }
    dev.ok(&format!("conflict nominate {case} --as alice"));
    // Nominating would be an answer, so bob leaves that to the clock.
    let [negotiation, nomination] = if severity == "high" { ["1h", "15m"] } else { ["24h", "6h"] };
    dev.ok(&format!("clock advance {negotiation}"));
    dev.ok(&format!("clock advance {nomination}"));
    let formed = entries(dev, case).into_iter().find(|it| it["event_type"] == "arbitration_panel_formed");
    let members = formed.unwrap()["details"]["members"].as_array().unwrap().clone();
    let panel = Vec::from_iter(members.iter().map(|member| name_of(&member["agent_id"])));
    for (name, opinion) in panel.iter().zip(opinions) {
        dev.ok(&format!("arbitrator commit {case} --respondent-fault 0 --reasons Why --as {name} {opinion}"));
    }
    panel
}

#[test]
fn a_conflicts_records_are_signed_by_the_entitled_and_outlive_the_case() {
    let dev = Dev::start(&["--seed=conflict"]);
    let chain = dev.ok("case audit 1");
    let earlier = entries(&dev, 1);
    assert_eq!([&earlier[0]["prev_hash"], &earlier[0]["prev_hash_secondary"]], ["GENESIS"; 2]);
    assert_in_order(
        &earlier,
        "dispute_opened dispute_evidence_submitted dispute_negotiation_proposal dispute_escalated \
         arbitration_panel_formed arbitration_vote_cast dispute_resolved dispute_compliance_verified",
    );
    assert_change_is_caught(&dev, &chain, "/entries/3/timestamp", "entry 4 does not fit");
    assert_change_is_caught(&dev, &chain, "/dcp_version", "/dcp_version must be");
    assert_change_is_caught(&dev, &chain, "/dispute_id", "no case on this chain");

    let (public, own) = (dev.ok("document export dispute 1"), dev.ok("document export dispute 1 --as alice"));
    assert_eq!((&public["status"], &public["subject"]["description"]), (&json!("resolved"), &Value::Null));
    assert!(own["subject"]["description"].as_str().unwrap().ends_with("my nightly run starves."));
    assert_eq!(verify(&dev, &public).unwrap()["signers"], json!([]));
    assert_change_is_caught(&dev, &public, "/subject/description", "not signed");
    assert_eq!(verify(&dev, &own).unwrap()["signatures"][0]["key_source"], "registered");
    assert!(dev.ok("document export dispute 1 --as bob")["signature"].is_null());
    assert_change_is_caught(&dev, &own, "/subject/description", "does not match the record");
    assert_change_is_caught(&dev, &own, "/signature/kid", "entitled");

    let resolution = dev.ok("document export resolution 1 --as arbitrator1");
    assert_eq!(resolution["resolution_type"], "binding_resolution");
    assert_eq!([&resolution["panel"]["votes_for"], &resolution["panel"]["votes_against"]], [2, 1]);
    assert_eq!(resolution["outcome"]["actions_required"].as_array().unwrap().len(), 2);
    assert_eq!(
        dev.ok("document export resolution 1 --as arbitrator2")["signatures"],
        json!([]),
        "a dissenter"
    );
    let bundle = dev.ok("document export bundle 1 --as arbitrator1");
    assert_eq!(
        dev.ok("document export bundle 1 --as bob")["summary"]["dissent"],
        "First come, first served."
    );

    dev.ok("clock advance 31d");
    assert_refused(&dev, "case show 1", "recently closed case 1");
    assert_eq!(dev.ok("case audit 1"), chain);
    let panel = arbitrate(&dev, 2, "low", ["--vote for_respondent --overrules 1"; 3]);
    dev.ok("clock advance 15d");
    let later = entries(&dev, 1);
    assert_eq!(later[..later.len() - 1], earlier);
    assert_eq!(later[earlier.len()]["event_type"], "jurisprudence_superseded");
    let replacement = dev.ok(&format!("document export bundle 2 --as {}", panel[0]));
    assert_eq!(replacement["supersedes"], json!([bundle["jurisprudence_id"]]));
    assert_eq!(dev.ok("document export bundle 1")["superseded_by"], replacement["jurisprudence_id"]);

    assert_eq!(verify(&dev, &chain).unwrap()["later_entries"], 1);
    for record in [own, resolution, bundle, replacement] {
        assert_eq!(verify(&dev, &record).unwrap()["signers"].as_array().unwrap().len(), 1);
    }
    // Sound hashes are not enough.
    let mut misfiled = dev.ok("case audit 2");
    misfiled["dispute_id"] = chain["dispute_id"].clone();
    assert!(verify(&dev, &misfiled).unwrap_err().contains("entry 1 is not what happened"));

    dev.ok("precedent narrow 1 cpu --as arbitrator1");
    assert_in_order(&entries(&dev, 1), "jurisprudence_superseded jurisprudence_narrowed");
    assert_eq!(
        dev.ok("document export bundle 1")["applicability"]["inapplicable_conditions"],
        json!(["cpu"])
    );
    assert_refused(&dev, "case audit 3", "there is no case 3");
    assert_refused(&dev, "document export claim 1", "only a claim");
    assert_refused(&dev, "document export objection 1", "has no objection_record");
    assert_refused(&dev, "document export dispute 1 --as nobody", "not a dev account");
}

#[test]
fn every_way_that_a_conflict_can_go_is_recorded() {
    let dev = Dev::start(&[]);
    let field = |words: &str, name: &str| dev.ok(&format!("document export {words}"))[name].clone();

    dev.ok("conflict open bob --type resource --statement Mine --as alice");
    let opened = dev.ok("document export dispute 1 --as alice");
    assert_eq!([&opened["status"], &opened["current_escalation_level"]], ["open", "direct_negotiation"]);
    dev.ok("conflict acknowledge 1 --as bob");
    assert_eq!(field("dispute 1", "status"), "negotiating");
    dev.ok("case withdraw 1 --as alice");
    assert_eq!(field("dispute 1", "status"), "withdrawn");
    assert_in_order(&entries(&dev, 1), "dispute_opened dispute_answered dispute_withdrawn");
    assert_eq!(verify(&dev, &opened).unwrap()["case"], 1);

    arbitrate(&dev, 2, "high", ["--vote for_claimant"; 3]);
    assert_eq!(field("resolution 2", "resolution_type"), "recommended_resolution");
    dev.ok("conflict object 2 --type procedural --grounds Unheard --as bob");
    let objection = dev.ok("document export objection 2 --as bob");
    assert_eq!(objection["grounds"]["detailed_reasoning"], "Unheard");
    assert_eq!(objection["resolution_id"], field("resolution 2", "resolution_id"));
    assert!(field("objection 2 --as alice", "signature").is_null());
    dev.ok("conflict stay 2 --as principal2");
    assert_eq!(field("dispute 2", "status"), "appealing");
    dev.ok("case offer 2 --terms Share --as principal1");
    dev.ok("case accept-offer 2 1 --as principal2");
    let decided = dev.ok("document export resolution 2 --as principal2");
    assert_eq!([&decided["resolution_level"], &decided["outcome"]["description"]], ["human_appeal", "Share"]);
    assert_eq!(field("resolution 2 --as alice", "signatures"), json!([]));
    assert_eq!(field("resolution 2 --number 1", "resolution_type"), "recommended_resolution");
    assert_refused(&dev, "document export resolution 2 --number 3", "from 1 to 2");
    dev.ok("case comply 2 --evidence Done --as alice");
    dev.ok("clock advance 15d");
    assert_in_order(
        &entries(&dev, 2),
        "dispute_objection_filed resolution_stayed dispute_escalated dispute_resolved dispute_compliance_failed",
    );
    assert!(verify(&dev, &objection).is_ok() && verify(&dev, &decided).is_ok());

    // The failure opened case 3 before the principals, who stay silent.
    assert_eq!(entries(&dev, 3)[0]["details"]["follows"], decided["dispute_id"]);
    dev.ok("clock advance 1d");
    assert_eq!(field("dispute 3", "status"), "abandoned");
    assert_in_order(&entries(&dev, 3), "dispute_escalated dispute_abandoned");

    arbitrate(&dev, 4, "low", ["--vote for_claimant", "--vote for_respondent", "--vote split"]);
    assert_eq!(field("resolution 4", "resolution_type"), "split_decision");
    assert_eq!(field("dispute 4", "current_escalation_level"), "human_appeal");
}

#[test]
fn a_claims_records_hold_only_what_their_exporter_may_pass_on() {
    let dev = Dev::start(&["--seed=appeal,settlement"]);
    assert_in_order(
        &entries(&dev, 1),
        "dispute_opened dispute_evidence_submitted investigation_concluded claim_filed arbitration_vote_cast \
         resolution_issued dispute_escalated resolution_issued dispute_resolved",
    );
    let package = dev.ok("document export escalation 1 --as alice")["escalation_package"].take();
    let claim = dev.ok("document export claim 1 --as alice");
    assert_eq!(package["claim"], claim);
    assert_eq!(package["forensic_finding"]["finding_hash"], claim["finding_hash"]);
    assert_eq!(package["tier_2_decisions"].as_array().unwrap().len(), 3);
    assert!(package["reconstructed_timeline"].is_array());
    assert_eq!(dev.ok("document export filed 1 --as alice")["data"]["claim_hash"], claim["claim_hash"]);
    // Even the log's owner and its keeper export only its hash.
    for exporter in ["alice", "bob", "ferdie"] {
        let package = dev.ok(&format!("document export escalation 1 --as {exporter}"));
        let log = &package["escalation_package"]["evidence_corpus"][0];
        assert!(log["content_hash"].is_string() && !package.to_string().contains("resourceSpans"));
    }
    assert!(dev.ok("document export escalation 1")["escalation_package"]["reconstructed_timeline"].is_null());

    let (panel, last) =
        (dev.ok("document export decision 1 --number 1"), dev.ok("document export decision 1"));
    assert_eq!(
        [&panel["resolution_tier"], &last["resolution_tier"]],
        ["peer_arbitration", "human_escalation"]
    );
    assert_eq!(panel["appeal_window"]["escalation_tier"], "human_escalation");
    assert!(panel["remediation"]["reputation_impact"].is_null() && last["appeal_window"].is_null());
    assert_eq!(dev.ok("document export decided 1")["data"]["decision_hash"], last["decision_hash"]);
    let outcome = dev.ok("document export outcome 1 --as bob")["data"].take();
    assert_eq!(outcome["fault_pct"], last["fault_determination"]["respondent_fault_pct"]);
    let adjustment = last["remediation"]["reputation_impact"]["respondent_adjustment"].as_i64().unwrap();
    assert_eq!(adjustment < 0, outcome["fault_pct"] != 0);
    assert_eq!(dev.ok("document export outcome 1 --as alice")["data"]["agent_role"], "claimant");

    let offer = dev.ok("document export offer 2 --as bob");
    assert_eq!([&offer["status"], &offer["terms"]], ["accepted", "A refund, with no admission of fault."]);
    assert_eq!(dev.ok("document export offer 2 --number 1")["status"], "countered");
    let settled = dev.ok("document export decision 2 --as alice");
    assert_eq!(settled["resolution_type"], "settlement");
    assert_eq!(settled["remediation"]["compensation"]["amount"], offer["compensation"]["amount"]);
    dev.ok(&format!("vault grant 0x{} eve --as bob", offer["terms_hash"].as_str().unwrap()));
    for kind in ["offer", "decision"] {
        assert!(
            !dev.ok(&format!("document export {kind} 2 --as eve")).to_string().contains("A refund"),
            "{kind}"
        );
    }
}
