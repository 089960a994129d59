//! Checks an exported audit chain or DCP record against the chain.

use crate::{Error, History, Kind, Result, audit, names::Ids, signature};
use assize_client::{AccountId, CaseId, Client};
use serde_json::Value;

/// What a document was found to be.
#[derive(Debug, serde::Serialize)]
pub struct Verified {
    /// `audit_chain`, or the DCP record's type.
    pub record_type: &'static str,
    /// The case that it is about.
    pub case: CaseId,
    /// How many audit entries the case had when it was made.
    pub entries: usize,
    /// How many have been added since.
    pub later_entries: usize,
    /// Whose signatures it has. An audit chain has none.
    pub signers: Vec<AccountId>,
}

/// Checks an audit chain's hashes or a record's signatures, and that the chain bears out what it says.
pub async fn verify(client: &Client, document: &Value) -> Result<Verified> {
    if document["record_type"] == audit::RECORD_TYPE {
        return verify_chain(client, document).await;
    }
    let kind = Kind::DCP.into_iter().find(|kind| document["record_type"] == kind.name());
    verify_record(client, document, kind.ok_or(Error::Unrecognised)?).await
}

async fn history_of(client: &Client, document: &Value) -> Result<History> {
    let ids = document["dispute_id"].as_str().and_then(|id| Ids::from_dispute(client.genesis(), id));
    History::read(client, ids.ok_or(Error::OtherChain)?.case).await
}

fn verified(
    record_type: &'static str,
    history: &History,
    entries: usize,
    signers: Vec<AccountId>,
) -> Verified {
    Verified {
        record_type,
        case: history.ids.case,
        entries,
        later_entries: history.steps.len() - entries,
        signers,
    }
}

async fn verify_chain(client: &Client, chain: &Value) -> Result<Verified> {
    let entries = audit::verify_links(chain)?;
    let history = history_of(client, chain).await?;
    let is_false = |&at: &usize| history.steps.get(at).is_none_or(|step| step.entry != entries[at]);
    if let Some(at) = (0..entries.len()).find(is_false) {
        return Err(Error::FalseEntry(at + 1));
    }
    ensure_agrees(chain, &history.until(&history.steps[entries.len() - 1]).audit_chain(), "")?;
    Ok(verified(audit::RECORD_TYPE, &history, entries.len(), Vec::new()))
}

async fn verify_record(client: &Client, record: &Value, kind: Kind) -> Result<Verified> {
    let signatures = signature::signatures(record);
    if signatures.is_empty() {
        return Err(Error::Unsigned);
    }
    let history = history_of(client, record).await?;
    let anchor = history.steps.iter().find(|step| step.link.precedes(record)).ok_or(Error::Unanchored)?;
    let public = kind.records(&history.until(anchor), None).await?;
    let public = public.into_iter().find(|it| anchor.link.precedes(&it.body)).ok_or(Error::Unanchored)?;

    let (state, mut keys) = (client.state().await?, Vec::new());
    for owner in &public.owners {
        keys.extend(state.agent(owner).await?.map(|agent| (owner, agent.signing_key)));
    }
    let mut signers = Vec::new();
    for written in signatures {
        let kid = written["kid"].as_str().unwrap_or_default();
        // Taking the key out refuses a signature that is given twice.
        let at = keys.iter().position(|&(_, key)| signature::kid(key) == kid);
        let (owner, key) = keys.swap_remove(at.ok_or_else(|| Error::NotEntitled(kid.into()))?);
        signature::check(record, written, owner, key)?;
        signers.push(owner.clone());
    }
    ensure_agrees(&signature::payload(record), &signature::payload(&public.body), "")?;
    Ok(verified(kind.name(), &history, anchor.at + 1, signers))
}

/// A document may differ from the public one only by the texts whose hashes stand beside them.
fn ensure_agrees(found: &Value, public: &Value, pointer: &str) -> Result<()> {
    match (found, public) {
        (Value::Object(found), Value::Object(members)) => {
            found.keys().chain(members.keys()).try_for_each(|key| {
                let pointer = format!("{pointer}/{key}");
                let has_hash = ["hash", "hashes"].iter().any(|it| !public[format!("{key}_{it}")].is_null());
                match (found.get(key), members.get(key)) {
                    (Some(Value::String(_)), Some(Value::Null)) if has_hash => Ok(()),
                    (Some(found), Some(public)) => ensure_agrees(found, public, &pointer),
                    _ => Err(Error::Contradicted(pointer)),
                }
            })
        }
        (Value::Array(found), Value::Array(public)) if found.len() == public.len() => (0..found.len())
            .try_for_each(|at| ensure_agrees(&found[at], &public[at], &format!("{pointer}/{at}"))),
        _ if found == public => Ok(()),
        _ => Err(Error::Contradicted(pointer.into())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_signer_can_add_texts_and_nothing_else() {
        let public = json!({ "facts": null, "facts_hash": "sha256:1", "expires_at": null, "votes": [2, 1] });
        let contradiction = |field: &str, value| {
            let mut found = public.clone();
            found[field] = value;
            ensure_agrees(&found, &public, "")
                .err()
                .map(|error| error.to_string().replace(" is not what the chain says", ""))
        };
        assert_eq!(contradiction("facts", json!("It rained.")), None);
        assert_eq!(contradiction("expires_at", json!("never")).unwrap(), "/expires_at");
        assert_eq!(contradiction("votes", json!([2, 0])).unwrap(), "/votes/1");
        assert_eq!(contradiction("votes", json!([2])).unwrap(), "/votes");
        assert_eq!(contradiction("added", json!(null)).unwrap(), "/added");
    }
}
