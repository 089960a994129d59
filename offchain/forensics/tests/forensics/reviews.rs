//! A person's conclusions on a finding.

use crate::support::*;
use assize_forensics::{Analysis, Cause, Concordance, Review};
use serde_json::json;

fn review(agent: &str, step: Option<u32>, fault: u8) -> Result<Review, String> {
    let run = trace(&[agent_span(1, 0, "lead").failed(), agent_span(2, 1, "scout").failed()]);
    let analysis = Analysis {
        proximate_cause: Some(Cause { agent: agent.into(), step }),
        contributing_causes: vec![(Cause { agent: "lead".into(), step: None }, "It did not check".into())],
        confidence: 90,
        fault: vec![("scout".into(), fault), ("lead".into(), 20)],
        ..Analysis::default()
    };
    Review::new(json_text(&finding(&[&run])).as_bytes(), "Dana", analysis).map_err(|error| error.to_string())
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
fn a_finding_counts_once_and_agrees_only_if_every_review_does() {
    let [same, other] = ["scout", "lead"].map(|agent| review(agent, None, 70).unwrap());
    assert_eq!(Review::concordance([&same, &same]), Concordance { reviewed: 1, agreed: 1 });
    assert_eq!(Review::concordance([&same, &other]), Concordance { reviewed: 1, agreed: 0 });
}
