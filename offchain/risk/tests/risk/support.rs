use assize_risk::{Options, Papers, Result, Scored};
use serde_json::{Value, json};

/// 2027-03-01T12:00:00Z.
pub const NOW: u64 = 1_803_902_400_000;

pub fn finding(number: u32, subject: &str, severity: &str) -> Value {
    json!({
        "finding_id": format!("f{number}"),
        "timestamp": "2027-02-10T00:00:00Z",
        "incident": {"incident_type": "data_loss", "severity": severity, "reported_by": {"agent_id": "client"}},
        "parties": {"subjects": [{"agent_id": subject, "identity_system": "a2a"}]},
        "attribution": {"fault_allocation": [{"agent_id": subject, "fault_percentage": 100}]},
        "evidence_summary": {"key_evidence": [format!("e{number}")]},
        "finding_hash": format!("ab{number}"),
    })
}

pub fn claim(number: u32, respondent: &str) -> Value {
    json!({
        "claim_id": format!("c{number}"),
        "timestamp": "2027-02-14T00:00:00Z",
        "claimant": {"agent_id": "client"},
        "respondent": {"agent_id": respondent},
        "finding_id": format!("f{number}"),
        "finding_hash": format!("ab{number}"),
    })
}

pub fn decision(number: u32, [claimant, respondent]: [u8; 2], amount: u32, currency: &str) -> Value {
    json!({
        "decision_id": format!("d{number}"),
        "dispute_id": format!("x{number}"),
        "claim_id": format!("c{number}"),
        "timestamp": "2027-03-01T00:00:00Z",
        "resolution_tier": "peer_arbitration",
        "fault_determination": {"claimant_fault_pct": claimant, "respondent_fault_pct": respondent},
        "remediation": {"type": "compensation", "compensation": {"amount": amount, "currency": currency}},
    })
}

/// A whole case against bob, who is 80% at fault.
pub fn case() -> Vec<Value> {
    vec![finding(1, "bob", "high"), claim(1, "bob"), decision(1, [20, 80], 4000, "USD")]
}

pub fn changed(mut document: Value, path: &str, value: Value) -> Value {
    assize_asa::json::set(&mut document, path, value).unwrap();
    document
}

pub fn options() -> Options {
    Options { usual_interactions: Some(1000), ..Options::at(NOW) }
}

pub fn score_bytes(bytes: &[u8], options: &Options) -> Result<Scored> {
    let mut papers = Papers::default();
    papers.read("file", bytes)?;
    papers.score(options)
}

pub fn score(documents: &[Value]) -> Result<Scored> {
    score_bytes(json!(documents).to_string().as_bytes(), &options())
}

pub fn profile(scored: &Scored, agent: &str) -> Value {
    scored.profiles.iter().find(|it| it.agent == agent).unwrap().document()
}

pub fn bob(documents: &[Value]) -> Value {
    profile(&score(documents).unwrap(), "bob")
}

/// A file that the protocol's Python package wrote. `None` if it is absent, except in CI.
pub fn reference(name: &str) -> Option<Vec<u8>> {
    let usual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared");
    let folder = std::env::var("ASSIZE_SHARED").unwrap_or(usual.into());
    let bytes = std::fs::read(format!("{folder}/data/reference/{name}.json")).ok();
    if bytes.is_none() {
        assert!(std::env::var_os("CI").is_none(), "{folder} is absent; ASSIZE_SHARED names it");
        eprintln!("Skipped: {folder} is absent");
    }
    bytes
}
