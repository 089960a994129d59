//! A person's conclusions on a finding.

use crate::support::*;
use assize_forensics::{
    Analysis, Cause, Concordance, Contribution, FaultBasis, Review, RootCause, RootCauseCategory,
};
use serde_json::{Value, json};

fn review(agent: &str, step: Option<u32>, fault: u8) -> Result<Review, String> {
    let analysis = Analysis {
        proximate_cause: Some(Cause { agent: agent.into(), step }),
        contributing_causes: vec![by_lead(None)],
        confidence: 90,
        fault: vec![("scout".into(), fault), ("lead".into(), 20)],
        ..Analysis::default()
    };
    reviewed(analysis)
}

fn finding_text() -> String {
    json_text(&finding(&[&trace(&[agent_span(1, 0, "lead").failed(), agent_span(2, 1, "scout").failed()])]))
}

fn reviewed(analysis: Analysis) -> Result<Review, String> {
    Review::new(finding_text().as_bytes(), "Dana", analysis).map_err(|error| error.to_string())
}

fn by_lead(weight: Option<u8>) -> Contribution {
    let cause = Cause { agent: "lead".into(), step: None };
    Contribution { cause, description: "It did not check".into(), weight }
}

fn by_design(evidence_id: &str) -> Vec<RootCause> {
    let (description, evidence_ids) = ("No retry".into(), vec![evidence_id.into()]);
    vec![RootCause { category: RootCauseCategory::Design, description, evidence_ids }]
}

fn agent_span(id: u64, parent: u64, name: &str) -> Span {
    agent(id, parent, name, id..10 - id)
}

#[test]
fn a_review_has_the_protocols_shape_and_cites_the_step() {
    let written = json!(review("scout", Some(1), 70).unwrap());
    let (cause, shares) =
        (&written["causal_analysis"]["proximate_cause"], &written["attribution"]["fault_allocation"]);
    assert_eq!(json!([written["causal_analysis"]["reviewer"], cause["confidence"]]), json!(["human", 0.9]));
    assert_eq!(cause["evidence_ids"].as_array().unwrap().len(), 1);
    assert_eq!(
        json!([shares[0]["basis"], shares[1]["basis"]]),
        json!(["proximate_cause", "contributing_cause"])
    );
}

#[test]
fn a_review_names_only_what_the_finding_has() {
    assert!(review("ghost", None, 70).unwrap_err().contains("has no agent \"ghost\""));
    assert!(review("scout", Some(0), 70).unwrap_err().contains("step 0"));
    assert!(review("scout", None, 81).unwrap_err().contains("at most 100"));
}

#[test]
fn a_reviewer_can_weigh_causes_cite_evidence_for_a_root_cause_and_state_a_basis() {
    let finding: Value = serde_json::from_str(&finding_text()).unwrap();
    let id = finding["timeline"][1]["evidence_ids"][0].as_str().unwrap();
    let analysis = Analysis {
        contributing_causes: vec![by_lead(None), by_lead(Some(70)), by_lead(None)],
        root_causes: by_design(id),
        fault: vec![("scout".into(), 60), ("lead".into(), 20)],
        bases: vec![("scout".into(), FaultBasis::StrictLiability)],
        ..Analysis::default()
    };
    let mut written = json!(reviewed(analysis.clone()).unwrap());
    let (causes, shares) = (&written["causal_analysis"], &written["attribution"]["fault_allocation"]);
    assert_eq!([0, 1, 2].map(|at| &causes["contributing_causes"][at]["weight"]), [0.15, 0.7, 0.15]);
    assert_eq!(causes["root_causes"][0]["evidence_ids"], json!([id]));
    assert_eq!([&shares[0]["basis"], &shares[1]["basis"]], ["strict_liability", "contributing_cause"]);

    written["causal_analysis"]["root_causes"][0].as_object_mut().unwrap().remove("evidence_ids");
    assert!(serde_json::from_value::<Review>(written).is_ok(), "a stored review may lack the ids");

    let refusal = |analysis| reviewed(analysis).unwrap_err();
    let heavy = vec![by_lead(Some(70)), by_lead(Some(31))];
    assert!(refusal(Analysis { contributing_causes: heavy, ..analysis.clone() }).contains("the weights"));
    assert!(
        refusal(Analysis { root_causes: by_design("e9"), ..analysis.clone() }).contains("no evidence \"e9\"")
    );
    assert!(refusal(Analysis { fault: Vec::new(), ..analysis }).contains("no share"));
}

#[test]
fn a_finding_counts_once_and_agrees_only_if_every_review_does() {
    let [same, other] = ["scout", "lead"].map(|agent| review(agent, None, 70).unwrap());
    assert_eq!(Review::concordance([&same, &same]), Concordance { reviewed: 1, agreed: 1 });
    assert_eq!(Review::concordance([&same, &other]), Concordance { reviewed: 1, agreed: 0 });
}
