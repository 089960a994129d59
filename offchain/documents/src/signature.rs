//! Ed25519 signatures on DCP records (DCP-07 §10.5).

use crate::{Error, Result, canonical, names};
use assize_client::{AccountId, Hash, Signer};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use sp_core::{Pair as _, ed25519};

const ALGORITHM: &str = "ed25519";
const DOMAIN: &str = "DCP-DISPUTE-SIG-v2";
const KID_BYTES: usize = 16;

/// The field of a record that one account signs.
pub const SINGLE: &str = "signature";
/// That of a resolution, which several can.
pub const JOINT: &str = "signatures";

pub fn kid(key: Hash) -> String {
    const_hex::encode(&Sha256::digest([ALGORITHM.as_bytes(), &[0], key.as_bytes()].concat())[..KID_BYTES])
}

/// The record less its signatures.
pub fn payload(record: &Value) -> Value {
    let mut payload = record.clone();
    let field = field_of(record);
    payload.as_object_mut().and_then(|members| members.remove(field));
    payload
}

pub fn signatures(record: &Value) -> &[Value] {
    match (field_of(record), &record[field_of(record)]) {
        (JOINT, Value::Array(signatures)) => signatures,
        (SINGLE, signature @ Value::Object(_)) => std::slice::from_ref(signature),
        _ => &[],
    }
}

pub fn sign(record: &mut Value, signer: &Signer) -> Result<()> {
    let bytes = signer.sign_document(&message(DOMAIN, &payload(record))?);
    let signature = written(record, &signer.account(), signer.signing_key(), &bytes);
    match record.get_mut(JOINT).and_then(Value::as_array_mut) {
        Some(signatures) => signatures.push(signature),
        None => record[SINGLE] = signature,
    }
    Ok(())
}

/// Checks that `signature` is exactly what `account` would write on `record` with `key`.
pub fn check(record: &Value, signature: &Value, account: &AccountId, key: Hash) -> Result<()> {
    let message = message(DOMAIN, &payload(record))?;
    let bytes = signature["sig_b64"].as_str().and_then(decode);
    let holds = |bytes| is_valid(bytes, &message, key) && *signature == written(record, account, key, &bytes);
    if bytes.is_some_and(holds) { Ok(()) } else { Err(Error::BadSignature(kid(key))) }
}

fn field_of(record: &Value) -> &'static str {
    if record["record_type"] == crate::Kind::Resolution.name() { JOINT } else { SINGLE }
}

fn message(domain: &str, payload: &Value) -> Result<Vec<u8>> {
    Ok(format!("{domain}\0{}", canonical::dcp(payload)?).into())
}

fn decode<const LENGTH: usize>(base64: &str) -> Option<[u8; LENGTH]> {
    BASE64_STANDARD.decode(base64).ok()?.try_into().ok()
}

fn is_valid(signature: [u8; 64], message: &[u8], key: Hash) -> bool {
    ed25519::Pair::verify(&signature.into(), message, &key.0.into())
}

fn written(record: &Value, account: &AccountId, key: Hash, bytes: &[u8]) -> Value {
    let mut signature = json!({
        "alg": ALGORITHM,
        "kid": kid(key),
        "sig_b64": BASE64_STANDARD.encode(bytes),
        "domain_sep": DOMAIN,
    });
    if field_of(record) == JOINT {
        signature["agent_id"] = names::agent(account).into();
    }
    signature
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vectors;

    #[test]
    fn kid_and_signed_bytes_are_those_of_the_published_vectors() {
        let Some(interop) = vectors::json("dcp/vectors/interop_vectors.json") else { return };
        let text = |pointer| interop.pointer(pointer).and_then(Value::as_str).unwrap();
        let key = Hash::from(decode::<32>(text("/kid_derivation/ed25519/public_key_b64")).unwrap());
        assert_eq!(kid(key), text("/kid_derivation/ed25519/expected_kid"));

        let intent = &interop["canonicalization"]["intent"]["input"];
        let signature = decode(text("/ed25519_signatures/intent_ed25519/sig_b64")).unwrap();
        let domain = text("/ed25519_signatures/intent_ed25519/context");
        assert!(is_valid(signature, &message(domain, intent).unwrap(), key));
        assert!(!is_valid(signature, &message(DOMAIN, intent).unwrap(), key));
    }

    #[test]
    fn joint_signatures_hold_side_by_side_until_anything_changes() {
        let signers = [Signer::generate().0, Signer::generate().0];
        let mut record = json!({ "record_type": "arbitration_resolution", "votes": 2, JOINT: [] });
        signers.iter().for_each(|signer| sign(&mut record, signer).unwrap());
        let holds = |record: &Value, at: usize| {
            check(record, &signatures(record)[at], &signers[at].account(), signers[at].signing_key()).is_ok()
        };
        assert!(holds(&record, 0) && holds(&record, 1));

        for field in ["alg", "kid", "sig_b64", "domain_sep", "agent_id", "added"] {
            let mut changed = record.clone();
            changed[JOINT][0][field] = json!("other");
            assert!(!holds(&changed, 0), "{field}");
        }
        for field in ["votes", SINGLE] {
            let mut changed = record.clone();
            changed[field] = json!(3);
            assert!(!holds(&changed, 1), "{field}");
        }
    }
}
