//! Signing DCP records: with Ed25519 as DCP-07 §10.5 has it, or with the composite of DCP-AI §5.

use crate::{PublicKey, Result, canonical, keys::sign_post_quantum, names};
use assize_client::Signer;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

/// The tag of a record in the shape of DCP-07's text.
pub const DOMAIN: &str = "DCP-DISPUTE-SIG-v2";
/// That of one in the shape of the schemas.
pub const COMPOSITE_DOMAIN: &str = "DCP-AI.v2.Dispute";
/// That under which a key vouches for the `agent_id` beside its signature, which the payload leaves out.
pub const NAME_DOMAIN: &str = "assize/agent-id";

/// What DCP-08 §6.2 calls a violation report.
pub const VIOLATION_REPORT: &str = "rights_violation_report";

/// The field of a record that one account signs.
pub const SINGLE: &str = "signature";
/// That of a resolution, which several can.
pub const JOINT: &str = "signatures";
/// That of a record in the shape of the schemas.
pub const COMPOSITE: &str = "composite_sig";
/// What a record that nobody signs has instead.
pub const OWN_HASH: &str = "record_hash";

/// The tag of this record in the shape of its text. DCP-08 §9.5 gives a violation report another.
pub fn domain_of(record: &Value) -> &'static str {
    if record["record_type"] == VIOLATION_REPORT { "DCP-RIGHTS-SIG-v2" } else { DOMAIN }
}

/// Likewise in the shape of the schemas, which give a record no type.
pub fn composite_domain_of(record: &Value) -> &'static str {
    if record.get("violated_right").is_some() { "DCP-AI.v2.Rights" } else { COMPOSITE_DOMAIN }
}

/// The record less its signatures.
pub fn payload(record: &Value) -> Value {
    canonical::without(record, &format!("/{}", field_of(record)))
}

pub fn signatures(record: &Value) -> &[Value] {
    match (field_of(record), &record[field_of(record)]) {
        (JOINT, Value::Array(signatures)) => signatures,
        (SINGLE, signature @ Value::Object(_)) => std::slice::from_ref(signature),
        _ => &[],
    }
}

pub fn field_of(record: &Value) -> &'static str {
    if record["record_type"] == crate::Kind::Resolution.name() { JOINT } else { SINGLE }
}

pub fn message(domain: &str, payload: &Value) -> Result<Vec<u8>> {
    Ok(format!("{domain}\0{}", canonical::dcp(payload)?).into())
}

pub fn sign(record: &mut Value, signer: &Signer) -> Result<()> {
    let key = PublicKey::registered(signer.signing_key());
    let mut signature = written(&key, &signer.sign_document(&message(DOMAIN, &payload(record))?));
    signature["domain_sep"] = DOMAIN.into();
    signature["public_key_b64"] = key.base64().into();
    match record.get_mut(JOINT).and_then(Value::as_array_mut) {
        Some(signatures) => {
            signature["agent_id"] = names::agent(&signer.account()).into();
            let vouched = signer.sign_document(&message(NAME_DOMAIN, &signature["agent_id"])?);
            signature["agent_id_sig_b64"] = BASE64_STANDARD.encode(vouched).into();
            signatures.push(signature);
        }
        None => record[SINGLE] = signature,
    }
    Ok(())
}

/// The ML-DSA signature covers the Ed25519 one too.
pub fn sign_composite(record: &mut Value, signer: &Signer) -> Result<()> {
    let ([classical_key, pq_key], message) = (PublicKey::both_of(signer), message(COMPOSITE_DOMAIN, record)?);
    let classical = signer.sign_document(&message);
    let pq = sign_post_quantum(signer, &[&message, &classical[..]].concat());
    record[COMPOSITE] = json!({
        "classical": written(&classical_key, &classical),
        "pq": written(&pq_key, &pq),
        "binding": "pq_over_classical",
    });
    Ok(())
}

fn written(key: &PublicKey, signature: &[u8]) -> Value {
    json!({ "alg": key.algorithm.name(), "kid": key.kid(), "sig_b64": BASE64_STANDARD.encode(signature) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vectors;

    #[test]
    fn the_signed_bytes_are_those_of_the_published_vectors() {
        let Some(interop) = vectors::json("dcp/vectors/interop_vectors.json") else { return };
        let hex = |domain: &str, payload: &str| {
            const_hex::encode(message(domain, &interop["canonicalization"][payload]["input"]).unwrap())
        };
        for (context, expected) in interop["domain_separation_all_contexts"]["dsm_hex"].as_object().unwrap() {
            assert_eq!(hex(&format!("DCP-AI.v2.{context}"), "intent"), *expected);
        }
        for name in ["passport", "intent", "audit"] {
            let signed = &interop["ed25519_signatures"][format!("{name}_ed25519")];
            let [domain, payload, signature] =
                ["context", "payload_key", "sig_b64"].map(|it| signed[it].as_str().unwrap());
            assert_eq!(hex(domain, payload), interop["domain_separated_messages"][format!("{name}_dsm")]);
            let (bytes, signature) = (
                const_hex::decode(hex(domain, payload)).unwrap(),
                BASE64_STANDARD.decode(signature).unwrap(),
            );
            assert!(vectors::key(&interop["test_keys"]["ed25519"]).has_signed(&bytes, &signature));
        }
    }
}
