//! An agreement that its parties signed (ASA §4.1).

use super::{
    inquest::{Inquest, ensure_is, ensure_only},
    own_hash,
};
use crate::{Result, agreement::ROLES, keys::Algorithm::Ed25519};
use assize_client::asa::Document;
use serde_json::Value;

const OWN_HASH: &str = "agreement_hash";

/// The Python package writes a bare string for a signature, which cannot be checked.
pub fn is_signed(document: &Value) -> bool {
    ROLES.iter().any(|role| document["signatures"][role].is_object())
}

pub fn check(inquest: &mut Inquest, whole: &Value) -> Result<&'static str> {
    let signed = Document::from_json(whole.clone()).map_err(assize_client::Error::from)?.signed_bytes();
    ensure_only("/signatures", &whole["signatures"], &ROLES)?;
    for role in ROLES {
        let (at, written) = (&format!("/signatures/{role}"), &whole["signatures"][role]);
        if written.is_null() {
            inquest.note(format!("the {role} has not signed"));
            continue;
        }
        ensure_only(at, written, &["scheme", "value", "public_key_b64"])?;
        ensure_is(at, written, "scheme", Ed25519.name())?;
        let kid = inquest.carry(at, Ed25519, written.get("public_key_b64"))?.map(|key| key.kid());
        inquest.signature(at, (Ed25519, kid.as_deref()), &written["value"], &signed)?;
    }
    inquest.note("a signature does not say in which role it was given; --on-chain checks that");
    let carries_keys = ROLES.iter().any(|role| whole["signatures"][role].get("public_key_b64").is_some());
    match whole.get(OWN_HASH) {
        Some(_) => own_hash::check_rest(inquest, whole, OWN_HASH)?,
        // Every export has both, so the hash was taken out.
        None if carries_keys => return Err(super::malformed("/agreement_hash", "there")),
        None => {}
    }
    // Nobody signs it, and whoever changes it can compute the hash again.
    inquest.leave_out("", &serde_json::json!({ "status": whole["status"] }), &[]);
    Ok("agreement")
}
