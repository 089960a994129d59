//! A file's documents, and which kind each is.

use super::{
    Papers,
    records::{self, Claim, Decision, Finding, Role},
};
use crate::{Error, Result};
use assize_asa::json::{field, keyword};
use serde_json::{Value, value::RawValue};
use std::collections::BTreeMap;

/// The largest file.
pub const MAX_BYTES: u64 = 1 << 30;

/// Where a dispute's record and an escalation package keep the documents inside them.
const NESTED: [&str; 5] = ["escalation_package", "forensic_finding", "claim", "response", "decision"];
/// What can run to many megabytes, and says nothing of risk.
const BULK: [&str; 4] = ["timeline", "reconstructed_timeline", "causal_indicators", "evidence_corpus"];
/// A list in a file, a package in that, and a document in that.
const DEEPEST: u8 = 4;

type Outcome<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

impl Papers {
    /// Reads a file of one JSON document, a list of them, or one on each line.
    pub fn read(&mut self, file: &str, bytes: &[u8]) -> Result<()> {
        let not_json = |cause: &dyn std::fmt::Display| Error::at(file, format!("it is not JSON: {cause}"));
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed {
            return Err(not_json(&"save it as UTF-8"));
        }
        let mut text = text.into_owned();
        json_strip_comments::strip(&mut text).map_err(|cause| not_json(&cause))?;
        let mut number = 0;
        for raw in serde_json::Deserializer::from_str(&text).into_iter::<&RawValue>() {
            let raw = raw.map_err(|cause| not_json(&cause))?;
            for document in serde_json::from_str(raw.get()).unwrap_or_else(|_| vec![raw]) {
                number += 1;
                let place = format!("{file}, document {number}");
                if !self.add(&place, document, 1).map_err(|cause| Error::at(&place, cause))? {
                    *self.ignored.entry(file.into()).or_default() += 1;
                }
            }
        }
        // A failed export must not pass for a clean record.
        if text.trim().is_empty() { Err(Error::at(file, "it is empty")) } else { Ok(()) }
    }

    /// Says whether the document, or any inside it, is of a kind that is used.
    fn add(&mut self, place: &str, raw: &RawValue, depth: u8) -> Outcome<bool> {
        let members: BTreeMap<String, &RawValue> =
            serde_json::from_str(raw.get()).map_err(|_| "it is not a JSON object")?;
        let (mut document, mut holds_any) = (serde_json::Map::new(), false);
        for (name, member) in members {
            if NESTED.contains(&name.as_str()) && member.get().starts_with('{') && depth < DEEPEST {
                holds_any |=
                    self.add(place, member, depth + 1).map_err(|cause| format!("{name}: {cause}"))?;
            } else if !BULK.contains(&name.as_str()) {
                let member =
                    serde_json::from_str(member.get()).map_err(|cause| format!("{name}: {cause}"))?;
                document.insert(name, member);
            }
        }
        Ok(holds_any || self.keep(place, &document.into())?)
    }

    fn keep(&mut self, place: &str, document: &Value) -> Outcome<bool> {
        let has = |name: &str| !document[name].is_null();
        if has("decision_id") || has("fault_determination") {
            let decision = Decision::read(place, document)?;
            self.decisions.entry(decision.claim.clone()).or_default().push(decision);
        } else if has("claimant") || has("claim_id") {
            insert(&mut self.claims, "claim", records::id(document, "claim_id")?, Claim::read(document)?)?;
        } else if has("incident") || has("finding_id") {
            insert(
                &mut self.findings,
                "finding",
                records::id(document, "finding_id")?,
                Finding::read(document)?,
            )?;
        } else if has("response_type") {
            if keyword(&field::<String>(document, "response_type")?) == "default" {
                self.unanswered.insert(records::id(document, "dispute_id")?);
            }
        } else if document["event_type"] == "DISPUTE_OUTCOME" {
            if field::<Option<bool>>(document, "data.remediation_complied")? == Some(false) {
                let role: Role = records::word(document, "data.agent_role")?;
                self.disobeyed.insert((records::id(document, "data.dispute_id")?, role));
            }
        } else if has("total_interactions") {
            insert(&mut self.agents, "agent", records::id(document, "agent_id")?, records::agent(document)?)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}

fn insert<T: PartialEq>(known: &mut BTreeMap<String, T>, kind: &str, id: String, new: T) -> Outcome {
    if known.get(&id).is_some_and(|old| *old != new) {
        return Err(format!("{kind} {id:?} was already read, and said otherwise; keep one of the two").into());
    }
    known.insert(id, new);
    Ok(())
}
