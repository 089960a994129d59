//! The same four records in the shape of DCP's published schemas, which says less.

use crate::{Error, History, Kind, Result, audit::DCP_VERSION, export::Record, names::agent};
use assize_client::Forum;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

/// `record` in that shape, unsigned. A dispute gives one for each respondent.
pub fn reshape(history: &History, kind: Kind, record: Record) -> Result<Vec<Record>> {
    let native = &record.body;
    let bodies = match kind {
        Kind::Dispute => disputes(history, native)?,
        Kind::Resolution => vec![resolution(&record)],
        Kind::Bundle => vec![bundle(native)],
        Kind::Objection => vec![objection(history, native)],
        _ => return Err(Error::NoSchema("only the four records of DCP-07 have one")),
    };
    let complete = |mut body: Value| {
        body["dcp_version"] = DCP_VERSION.into();
        // One case is one session.
        body["session_nonce"] = const_hex::encode(Sha256::digest(history.ids.dcp_dispute())).into();
        Record { body, owners: record.owners.clone() }
    };
    Ok(bodies.into_iter().map(complete).collect())
}

fn each<'a>(list: &'a Value, field: &'a str) -> Vec<&'a Value> {
    list.as_array().into_iter().flatten().map(|item| &item[field]).collect()
}

/// The schemas need a text. With none to read, its hash stands for it.
fn text(parent: &Value, field: &str) -> Value {
    let candidates = [&parent[field], &parent[format!("{field}_hash")]];
    candidates.into_iter().filter_map(Value::as_str).find(|it| !it.is_empty()).unwrap_or("not given").into()
}

fn disputes(history: &History, native: &Value) -> Result<Vec<Value>> {
    let status = match native["status"].as_str().unwrap_or_default() {
        "withdrawn" | "abandoned" => {
            return Err(Error::NoSchema("it has no status for a dispute that was withdrawn or abandoned"));
        }
        "arbitrating" if history.case().ruling.is_some() => "arbitrated",
        // The reference SDK keeps this status at every level.
        "negotiating" | "escalated" | "arbitrating" => "in_negotiation",
        "appealing" => "appealed",
        same => same,
    };
    let against = |respondent: &Value| {
        json!({
            "dispute_id": native["dispute_id"],
            "initiator_agent_id": native["complainant"]["agent_id"],
            "respondent_agent_id": respondent,
            "dispute_type": native["dispute_type"],
            "evidence_hashes": each(&native["evidence"], "content_hash"),
            "escalation_level": native["current_escalation_level"],
            "status": status,
            "timestamp": history.latest().entry["timestamp"],
        })
    };
    Ok(each(&native["respondents"], "agent_id").into_iter().map(against).collect())
}

fn resolution(Record { body: native, owners }: &Record) -> Value {
    let deciders = match &native["panel"] {
        Value::Null => owners.iter().map(agent).collect(),
        panel => json!(each(&panel["members"], "agent_id")),
    };
    json!({
        "dispute_id": native["dispute_id"],
        "arbitrator_ids": deciders,
        "resolution": text(&native["outcome"], "description"),
        "binding": native["resolution_type"] == "binding_resolution",
        "precedent_references": each(&native["precedents_applied"], "jurisprudence_id"),
        "timestamp": native["timestamp"],
    })
}

fn bundle(native: &Value) -> Value {
    let is_by = |forum: Forum| native["authority_level"] == json!(forum);
    let authority = match (is_by(Forum::HumanAppeal), is_by(Forum::ContextualArbitration)) {
        (true, _) => "cross_org",
        (_, true) => "organizational",
        _ => "local",
    };
    json!({
        "jurisprudence_id": native["jurisprudence_id"],
        "dispute_id": native["dispute_id"],
        "resolution_id": native["resolution_id"],
        "category": native["classification"]["dispute_type"],
        "precedent_summary": text(&native["summary"], "holding"),
        "applicable_contexts": native["applicability"]["applicable_conditions"],
        "authority_level": authority,
        "timestamp": native["timestamp"],
    })
}

/// The directive that is objected to is the ruling's audit entry.
fn objection(history: &History, native: &Value) -> Value {
    let ruling = history.steps.iter().find(|step| native["resolution_id"] == history.ids.resolution(step.at));
    let is_on_rights = native["objection_type"] == "rights";
    json!({
        "objection_id": native["objection_id"],
        "agent_id": native["objecting_party"]["agent_id"],
        "directive_hash": ruling.map(|step| &step.link.0[0]),
        "objection_type": if is_on_rights { "ethical" } else { "policy_violation" },
        "reasoning": text(&native["grounds"], "detailed_reasoning"),
        "proposed_alternative": native["requested_remedy"]["description"],
        "human_escalation_required": is_on_rights,
        "timestamp": native["timestamp"],
    })
}
