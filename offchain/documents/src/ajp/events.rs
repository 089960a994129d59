//! What a claim tells other protocols: Chain of Consciousness (AJP §6.8) and ratings (AJP §8.3).

use super::compliance::has_complied;
use crate::{History, Kind, Result, canonical::with_own_hash, export::Record, names::agent, texts::Texts};
use serde_json::{Value, json};

pub(super) fn event(kind: Kind, data: Value) -> Value {
    with_own_hash(json!({ "event_type": kind.name(), "data": data }), "event_hash")
}

pub fn filed(claim: &Value) -> Value {
    let data = json!({
        "claim_id": claim["claim_id"],
        "dispute_id": claim["dispute_id"],
        "respondent": claim["respondent"]["agent_id"],
        "harm_type": claim["harm"]["type"],
        "claim_hash": claim["claim_hash"],
    });
    event(Kind::Filed, data)
}

pub fn decided(decision: &Value) -> Value {
    let [claimant, respondent, nobody] = ["claimant_fault_pct", "respondent_fault_pct", "no_fault_pct"]
        .map(|it| &decision["fault_determination"][it]);
    let data = json!({
        "dispute_id": decision["dispute_id"],
        "decision_id": decision["decision_id"],
        "resolution_tier": decision["resolution_tier"],
        "fault_determination": format!("claimant {claimant}%, respondent {respondent}%, no fault {nobody}%"),
        "decision_hash": decision["decision_hash"],
    });
    event(Kind::Decided, data)
}

/// One for each party, once the decision is final.
pub fn outcomes(history: &History, texts: &Texts<'_>) -> Result<Vec<Record>> {
    let last = super::decisions(history, texts)?.pop().filter(|decision| decision["is_final"] == true);
    let Some(decision) = last else { return Ok(Vec::new()) };
    let (claimant, respondent) = (has_complied(history, 0), has_complied(history, 1));
    let roles = history.case().parties.iter().zip([("claimant", claimant), ("respondent", respondent)]);
    let records = roles.map(|(party, (role, complied))| {
        let data = json!({
            "dispute_id": decision["dispute_id"],
            "decision_id": decision["decision_id"],
            "agent_id": agent(&party.account),
            "agent_role": role,
            "fault_pct": decision["fault_determination"][format!("{role}_fault_pct")],
            "resolution_tier": decision["resolution_tier"],
            "remediation_complied": complied,
        });
        Record { body: event(Kind::Outcome, data), owners: vec![party.account.clone()] }
    });
    Ok(records.collect())
}
