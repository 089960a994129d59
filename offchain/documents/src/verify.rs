//! Checks an agreement, an audit chain or a DCP record against the chain too.

use crate::{
    Checked, Error, History, Kind, PublicKey, Result, audit, canonical,
    check::{check_with, is_signed_agreement, quote, read_one},
    dcp::is_particular,
    export::Record,
    names::{self, Ids},
    signature::{self, JOINT, OWN_HASH},
};
use assize_client::{AccountId, Actor, CaseId, Client};
use serde::Serialize;
use serde_json::Value;

/// What a document was found to be.
#[derive(Debug, Serialize)]
pub struct Verified {
    /// Its hashes and signatures.
    #[serde(flatten)]
    pub checked: Checked,
    /// Where it stands in its case. An agreement has none.
    #[serde(flatten)]
    pub place: Option<Place>,
    /// Whose signatures it has.
    pub signers: Vec<AccountId>,
    /// Of those who decided a resolution, whose it lacks.
    pub yet_to_sign: Vec<AccountId>,
}

impl Verified {
    fn new(bytes: &[u8], keys: &[PublicKey], place: Option<Place>, signers: Signers) -> Result<Self> {
        let (signers, registered): (_, Vec<_>) = signers.into_iter().unzip();
        Ok(Self { checked: check_with(bytes, keys, &registered)?, place, signers, yet_to_sign: Vec::new() })
    }
}

/// Where a document stands in its case.
#[derive(Debug, Serialize)]
pub struct Place {
    /// Which case.
    pub case: CaseId,
    /// How many audit entries the case had when it was made.
    pub entries: usize,
    /// How many have been added since.
    pub later_entries: usize,
}

impl Place {
    fn after(entries: usize, history: &History) -> Option<Self> {
        Some(Self { case: history.ids.case, entries, later_entries: history.steps.len() - entries })
    }
}

/// Does what [`crate::check`] does, with the signers' registered keys, and has the chain bear the document out.
pub async fn verify(client: &Client, bytes: &[u8], keys: &[PublicKey]) -> Result<Verified> {
    let document = &read_one(bytes)?;
    let (place, signers) = if document["record_type"] == audit::RECORD_TYPE {
        (verify_chain(client, document).await?, Vec::new())
    } else if let Some(kind) = Kind::of_dcp_record(document) {
        return verify_record(&history_of(client, document).await?, kind, document, bytes, keys).await;
    } else if is_signed_agreement(document) {
        (None, keys_of(client, &client.state().await?.check_agreement(document).await?).await?)
    } else {
        return Err(Error::NotOnChain);
    };
    Verified::new(bytes, keys, place, signers)
}

type Signers = Vec<(AccountId, PublicKey)>;

async fn keys_of(client: &Client, accounts: &[AccountId]) -> Result<Signers> {
    let (state, mut keys) = (client.state().await?, Vec::new());
    for account in accounts {
        keys.extend(
            state.agent(account).await?.map(|it| (account.clone(), PublicKey::registered(it.signing_key))),
        );
    }
    Ok(keys)
}

pub async fn history_of(client: &Client, document: &Value) -> Result<History> {
    let ids = document["dispute_id"].as_str().and_then(|id| Ids::from_dispute(client.genesis(), id));
    History::read(client, ids.ok_or(Error::OtherChain)?.case).await
}

async fn verify_chain(client: &Client, chain: &Value) -> Result<Option<Place>> {
    let entries = audit::verify_links(chain)?;
    let history = history_of(client, chain).await?;
    let is_false = |&at: &usize| history.steps.get(at).is_none_or(|step| step.entry != entries[at]);
    match (0..entries.len()).find(is_false) {
        Some(at) => Err(Error::FalseEntry(at + 1)),
        None => Ok(Place::after(entries.len(), &history)),
    }
}

/// How many entries the case had when `record` was made, and what `reader` would have exported then.
pub async fn as_of_record(
    history: &History,
    record: &Value,
    kind: Kind,
    reader: Option<&Actor>,
) -> Result<(usize, Record)> {
    let anchor = history.steps.iter().find(|step| step.link.precedes(record)).ok_or(Error::Unanchored)?;
    let all = kind.records(&history.until(anchor), reader).await?;
    Ok((anchor.at + 1, all.into_iter().find(|it| anchor.link.precedes(&it.body)).ok_or(Error::Unanchored)?))
}

/// What [`verify`] does for a DCP-07 `record`, which was read from `bytes`.
pub async fn verify_record(
    history: &History,
    kind: Kind,
    record: &Value,
    bytes: &[u8],
    keys: &[PublicKey],
) -> Result<Verified> {
    let (entries, Record { body: public, owners }) = as_of_record(history, record, kind, None).await?;

    let (entitled, field, mut signers) =
        (keys_of(&history.client, &owners).await?, signature::field_of(record), Vec::new());
    for written in signature::signatures(record) {
        let is_signer = |(owner, key): &&(_, PublicKey)| {
            written["kid"] == key.kid() && (field != JOINT || written["agent_id"] == names::agent(owner))
        };
        signers
            .push(entitled.iter().find(is_signer).cloned().ok_or(Error::NotEntitled(format!("/{field}")))?);
    }
    let found = canonical::without(&signature::payload(record), &format!("/{OWN_HASH}"));
    let public = signature::payload(&public);
    ensure_agrees(&found, &public, "")?;
    // A text rests on its signer's word.
    if signers.is_empty() && found != public {
        return Err(Error::UnsignedTexts);
    }
    let mut verified = Verified::new(bytes, keys, Place::after(entries, history), signers)?;
    if kind == Kind::Resolution {
        verified.yet_to_sign = owners.into_iter().filter(|it| !verified.signers.contains(it)).collect();
    }
    Ok(verified)
}

/// A document may differ from the public one only by the texts whose hashes stand beside them, and their particulars.
pub fn ensure_agrees(found: &Value, public: &Value, pointer: &str) -> Result<()> {
    match (found, public) {
        (Value::Object(found), Value::Object(members)) => {
            found.keys().chain(members.keys()).try_for_each(|key| {
                let pointer = format!("{pointer}/{}", quote(key));
                let has_hash = ["hash", "hashes"].iter().any(|it| !public[format!("{key}_{it}")].is_null());
                match (found.get(key), members.get(key)) {
                    (Some(Value::String(_)), Some(Value::Null)) if has_hash => Ok(()),
                    (Some(_), Some(Value::Null)) if is_particular(&pointer) => Ok(()),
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
    fn a_signer_can_word_an_order_but_not_move_its_deadline() {
        let ordering = |action: Value, deadline: &str| json!({ "outcome": { "actions_required": [{ "action": action, "deadline": deadline }] } });
        let public = ordering(Value::Null, "noon");
        assert!(ensure_agrees(&ordering(json!("Stop."), "noon"), &public, "").is_ok());
        let moved = ensure_agrees(&ordering(json!("Stop."), "dusk"), &public, "").unwrap_err();
        assert!(moved.to_string().starts_with("/outcome/actions_required/0/deadline"), "{moved}");
    }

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
