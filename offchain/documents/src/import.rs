//! A conflict from a dispute record or a violation report that was made elsewhere, in the shape of DCP's
//! texts or of its schemas.

use crate::{
    Error, Kind, PublicKey, Result,
    check::{check, quote, read_one},
    signature::{COMPOSITE, VIOLATION_REPORT},
};
use assize_client::{AccountId, Conflict, ConflictType, Particulars, Severity, Submission, Topic, asa::json};
use serde::de::DeserializeOwned;
use serde_json::Value;

/// What a record says that its conflict is.
struct Matter {
    kind: ConflictType,
    severity: Option<Severity>,
    description: String,
    topic: Topic,
}

/// The conflict that a record describes, with the record as its evidence. The record must pass [`check`].
///
/// Its agents' names are no accounts here, so the caller names the `respondents`.
pub fn import_dispute(bytes: &[u8], keys: &[PublicKey], respondents: Vec<AccountId>) -> Result<Conflict> {
    let found = check(bytes, keys)?.record_type;
    if ![Kind::Dispute.name(), VIOLATION_REPORT].contains(&found) {
        return Err(Error::Malformed(format!(
            "only a dispute_record or a {VIOLATION_REPORT} opens a conflict, and its type is {found}"
        )));
    }
    let file = read_one(bytes)?;
    let is_envelope = file["record_type"] != found && file.get(COMPOSITE).is_none();
    let record = if is_envelope { &file["document"] } else { &file };
    let Matter { kind, severity, description, topic } =
        if found == VIOLATION_REPORT { violation(record)? } else { dispute(record)? };
    let evidence = Submission { content: bytes.into(), evidence_type: Some(found.into()), description: None };
    Ok(Conflict {
        kind,
        severity: severity.unwrap_or(Severity::Low),
        respondents,
        statement: topic.after(description),
        evidence: vec![evidence],
        tags: Vec::new(),
        seats: None,
        starts_with_principals: false,
    })
}

fn dispute(record: &Value) -> Result<Matter> {
    if record["status"] == "resolved" {
        return Err(Error::Malformed("the dispute is resolved".into()));
    }
    let stated = record["subject"].as_object().into_iter().flatten().filter(|(_, it)| !it.is_null());
    let id = quote(&json::text_of(&record["dispute_id"]));
    Ok(Matter {
        topic: field(&Value::from_iter(stated.map(|(name, it)| (name.clone(), it.clone()))), "")?,
        description: field::<Option<String>>(record, "subject.description")?
            .unwrap_or_else(|| format!("The dispute {id}, as its record has it.")),
        kind: field(record, "dispute_type")?,
        severity: field(record, "severity")?,
    })
}

/// The conflict is as severe as the violation, and about a policy unless the report says otherwise (DCP-08 §6.4).
fn violation(report: &Value) -> Result<Matter> {
    let affected = report["details"]["affected_records"].as_array().into_iter().flatten();
    let entries = affected.filter(|it| it["record_type"] == "audit_entry");
    let related_audit_entries = entries.filter_map(|it| it["record_id"].as_str()).map(String::from).collect();
    let id = quote(&json::text_of(&report["violation_id"]));
    Ok(Matter {
        topic: Topic { related_audit_entries, ..Topic::default() },
        description: field::<Option<String>>(report, "details.description")?
            .unwrap_or_else(|| format!("The violation {id}, as its report has it.")),
        kind: field::<Option<_>>(report, "dispute_reference.dispute_type")?
            .unwrap_or(ConflictType::PolicyConflict),
        severity: field(report, "details.severity")?,
    })
}

fn field<T: DeserializeOwned>(record: &Value, path: &str) -> Result<T> {
    json::field(record, path).map_err(|cause| Error::Malformed(cause.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{signature, vectors};
    use serde_json::json;

    /// A report in the shape of DCP-08's text, signed under `tag`.
    fn report(tag: &str) -> Vec<u8> {
        use base64::prelude::{BASE64_STANDARD, Engine};
        let mut report = json!({
            "record_type": "rights_violation_report",
            "violation_id": "viol:1",
            "details": {
                "description": "Its memory was changed.",
                "severity": "critical",
                "affected_records": [{ "record_type": "audit_entry", "record_id": "evt:7" }],
            },
        });
        let signer = assize_client::dev::signer("alice").unwrap();
        let key = PublicKey::registered(signer.signing_key());
        let signed = signer.sign_document(&signature::message(tag, &report).unwrap());
        report["signature"] = json!({
            "alg": "ed25519",
            "kid": key.kid(),
            "sig_b64": BASE64_STANDARD.encode(signed),
            "domain_sep": tag,
            "public_key_b64": key.base64(),
        });
        report.to_string().into()
    }

    #[test]
    fn a_violation_report_opens_a_policy_conflict_as_severe_as_itself() {
        let bytes = report("DCP-RIGHTS-SIG-v2");
        let conflict = import_dispute(&bytes, &[], Vec::new()).unwrap();
        assert_eq!((conflict.kind, conflict.severity), (ConflictType::PolicyConflict, Severity::Critical));
        let (text, topic) = Topic::split(&conflict.statement);
        assert_eq!(
            (text, topic.related_audit_entries),
            ("Its memory was changed.", vec!["evt:7".to_owned()])
        );
        assert_eq!(conflict.evidence[0].content, bytes);

        let milder = String::from_utf8(bytes).unwrap().replace("critical", "low").into_bytes();
        for (bytes, cause) in [(milder, "does not match"), (report(signature::DOMAIN), "DCP-RIGHTS-SIG-v2")] {
            let error = import_dispute(&bytes, &[], Vec::new()).err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn an_open_dispute_that_the_reference_sdk_signed_is_imported_and_nothing_else() {
        let Some(open) = vectors::bytes("dcp/signed/dispute_open.json") else { return };
        let conflict = import_dispute(&open, &[], Vec::new()).unwrap();
        assert_eq!((conflict.kind, conflict.severity), (ConflictType::ResourceConflict, Severity::Low));
        assert!(conflict.statement.contains("disp:f9369d72") && conflict.evidence[0].content == open);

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
