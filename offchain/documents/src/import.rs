//! A conflict from a dispute record that was made elsewhere, in the shape of DCP-07's text or of its schemas.

use crate::{
    Error, Kind, PublicKey, Result,
    check::{check, quote, read_one},
    signature::COMPOSITE,
};
use assize_client::{AccountId, Conflict, Particulars, Severity, Topic, asa::json};
use serde::de::DeserializeOwned;
use serde_json::Value;

/// The conflict that a record describes, with the record as its evidence. The record must pass [`check`].
///
/// Its agents' names are no accounts here, so the caller names the `respondents`.
pub fn import_dispute(bytes: &[u8], keys: &[PublicKey], respondents: Vec<AccountId>) -> Result<Conflict> {
    let found = check(bytes, keys)?.record_type;
    if found != Kind::Dispute.name() {
        return Err(Error::Malformed(format!(
            "only a dispute_record opens a conflict, and its type is {found}"
        )));
    }
    let file = read_one(bytes)?;
    let is_envelope = Kind::of_dcp_record(&file).is_none() && file.get(COMPOSITE).is_none();
    let record = if is_envelope { &file["document"] } else { &file };
    if record["status"] == "resolved" {
        return Err(Error::Malformed("the dispute is resolved".into()));
    }
    let stated = record["subject"].as_object().into_iter().flatten().filter(|(_, it)| !it.is_null());
    let topic: Topic = field(&Value::from_iter(stated.map(|(name, it)| (name.clone(), it.clone()))), "")?;
    let id = quote(&json::text_of(&record["dispute_id"]));
    let description: Option<String> = field(record, "subject.description")?;
    Ok(Conflict {
        kind: field(record, "dispute_type")?,
        severity: field::<Option<_>>(record, "severity")?.unwrap_or(Severity::Low),
        respondents,
        statement: topic
            .after(description.unwrap_or_else(|| format!("The dispute {id}, as its record has it."))),
        evidence: vec![bytes.into()],
        tags: Vec::new(),
        seats: None,
        starts_with_principals: false,
    })
}

fn field<T: DeserializeOwned>(record: &Value, path: &str) -> Result<T> {
    json::field(record, path).map_err(|cause| Error::Malformed(cause.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vectors;
    use assize_client::ConflictType;

    #[test]
    fn an_open_dispute_that_the_reference_sdk_signed_is_imported_and_nothing_else() {
        let Some(open) = vectors::bytes("dcp/signed/dispute_open.json") else { return };
        let conflict = import_dispute(&open, &[], Vec::new()).unwrap();
        assert_eq!((conflict.kind, conflict.severity), (ConflictType::ResourceConflict, Severity::Low));
        assert!(conflict.statement.contains("disp:f9369d72") && conflict.evidence == [open.clone()]);

        let forged = String::from_utf8(open).unwrap().replace("resource_conflict", "policy_conflict");
        let other = |name| vectors::bytes(&format!("dcp/signed/{name}.json")).unwrap();
        for (bytes, cause) in [
            (forged.into_bytes(), "does not match"),
            (other("dispute_resolved"), "is resolved"),
            (other("objection"), "its type is objection_record"),
        ] {
            let error = import_dispute(&bytes, &[], Vec::new()).err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
