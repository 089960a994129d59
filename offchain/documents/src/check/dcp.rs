//! DCP's records in both shapes, and audit chains.

use super::{
    inquest::{Inquest, decode, ensure_is, ensure_only},
    malformed, own_hash,
};
use crate::{
    Error, Kind, PublicKey, Result,
    audit::{self, Link},
    canonical,
    keys::Algorithm::{self, Ed25519, MlDsa65},
    signature::{self, COMPOSITE, COMPOSITE_DOMAIN, JOINT, NAME_DOMAIN, OWN_HASH, VIOLATION_REPORT, message},
};
use serde_json::Value;

const SIGNATURE_FIELDS: [&str; 3] = ["alg", "kid", "sig_b64"];

pub fn check_audit_chain(inquest: &mut Inquest, chain: &Value) -> Result<&'static str> {
    let entries = audit::verify_links(chain)?;
    let fields = ["dcp_version", "record_type", "dispute_id", "entries", "head_hash", "head_hash_secondary"];
    ensure_only("", chain, &fields)?;
    ensure_is("", chain, "dcp_version", audit::DCP_VERSION)?;
    if entries.iter().any(|entry| entry["dispute_id"] != chain["dispute_id"]) {
        return Err(malformed("/dispute_id", "that of every entry"));
    }
    inquest.hashed(format!(
        "SHA-256 and SHA3-256 link all {} entries, from GENESIS to /head_hash",
        entries.len()
    ));
    Ok(audit::RECORD_TYPE)
}

/// A record in the shape of DCP-07's text, or of DCP-08's.
pub fn check_native(inquest: &mut Inquest, record: &Value) -> Result<()> {
    let (field, signatures) = (signature::field_of(record), signature::signatures(record));
    if signatures.is_empty() {
        record.get(OWN_HASH).ok_or(Error::Unsigned)?;
        return own_hash::check_rest(inquest, record, OWN_HASH);
    }
    let domain = signature::domain_of(record);
    let signed = message(domain, &signature::payload(record))?;
    for (nth, written) in signatures.iter().enumerate() {
        let at = &if field == JOINT { format!("/{field}/{nth}") } else { format!("/{field}") };
        let names: &[_] = if field == JOINT { &["agent_id", "agent_id_sig_b64"] } else { &[] };
        let checked = [&SIGNATURE_FIELDS[..], &["domain_sep", "public_key_b64"]].concat();
        ensure_only(at, written, &[&checked, names].concat())?;
        ensure_is(at, written, "domain_sep", domain)?;
        inquest.carry(at, Ed25519, written.get("public_key_b64"))?;
        let (_, key) = check_entry(inquest, at, written, Ed25519, &signed)?;
        if field == JOINT {
            let (at, name) = (format!("{at}/agent_id_sig_b64"), message(NAME_DOMAIN, &written["agent_id"])?);
            if !key.has_signed(&name, &decode(&at, &written["agent_id_sig_b64"])?) {
                return Err(Error::BadSignature(at));
            }
        } else {
            inquest.leave_out(at, written, &["/alg", "/kid", "/sig_b64", "/domain_sep", "/public_key_b64"]);
        }
    }
    Ok(())
}

fn check_entry(
    inquest: &mut Inquest,
    at: &str,
    written: &Value,
    algorithm: Algorithm,
    signed: &[u8],
) -> Result<(Vec<u8>, PublicKey)> {
    ensure_is(at, written, "alg", algorithm.name())?;
    let kid = written["kid"].as_str().ok_or_else(|| malformed(&format!("{at}/kid"), "a key's id"))?;
    inquest.signature(at, (algorithm, Some(kid)), &written["sig_b64"], signed)
}

/// A record in the shape of the schemas.
pub fn check_composite(inquest: &mut Inquest, record: &Value) -> Result<&'static str> {
    check_halves(inquest, "", record, signature::composite_domain_of(record))
}

fn check_halves(inquest: &mut Inquest, at: &str, record: &Value, domain: &str) -> Result<&'static str> {
    let (at, composite) = (&format!("{at}/{COMPOSITE}"), &record[COMPOSITE]);
    ensure_only(at, composite, &["classical", "pq", "binding"])?;
    let mut check_half = |half: &str, algorithm, signed: &[u8]| {
        let (at, written) = (&format!("{at}/{half}"), &composite[half]);
        ensure_only(at, written, &SIGNATURE_FIELDS)?;
        check_entry(inquest, at, written, algorithm, signed).map(|(bytes, _)| bytes)
    };
    let signed = message(domain, &payload(record))?;
    let classical = check_half("classical", Ed25519, &signed)?;
    match (composite["binding"].as_str(), composite.get("pq")) {
        (Some("pq_over_classical"), _) => _ = check_half("pq", MlDsa65, &[signed, classical].concat())?,
        (Some("classical_only"), Some(Value::Null)) => inquest.note(
            "it is classical_only; to rule out that an ML-DSA signature was stripped, give the signer's ml-dsa-65 key",
        ),
        _ => return Err(malformed(&format!("{at}/binding"), "pq_over_classical, or classical_only with a null pq")),
    }
    // The schemas give a record no type.
    if signature::composite_domain_of(record) != COMPOSITE_DOMAIN {
        return Ok(VIOLATION_REPORT);
    }
    let marks = ["initiator_agent_id", "arbitrator_ids", "precedent_summary", "directive_hash"];
    let kind = Kind::DCP.into_iter().zip(marks).find(|(_, mark)| record.get(mark).is_some());
    Ok(kind.map_or("DCP record", |(kind, _)| kind.name()))
}

fn payload(record: &Value) -> Value {
    canonical::without(record, &format!("/{COMPOSITE}"))
}

/// Such a record as the `document` of a file that has its keys too.
pub fn check_envelope(inquest: &mut Inquest, envelope: &Value) -> Result<&'static str> {
    let listed = envelope.get("public_keys").map_or(Some(&[][..]), |it| it.as_array().map(Vec::as_slice));
    for (nth, entry) in listed.ok_or_else(|| malformed("/public_keys", "a list"))?.iter().enumerate() {
        let at = &format!("/public_keys/{nth}");
        let algorithm = if entry["alg"] == MlDsa65.name() { MlDsa65 } else { Ed25519 };
        ensure_is(at, entry, "alg", algorithm.name())?;
        let key = inquest.carry(at, algorithm, Some(&entry["public_key_b64"]))?;
        key.iter().try_for_each(|key| ensure_is(at, entry, "kid", &key.kid()))?;
        inquest.leave_out(at, entry, &["/alg", "/kid", "/public_key_b64"]);
    }
    let own_domain = Some(signature::composite_domain_of(&envelope["document"]));
    let domain = envelope.get("context").map_or(own_domain, Value::as_str);
    let domain = domain.filter(|it| it.starts_with("DCP-AI.v2."));
    let (record, payload) = (&envelope["document"], payload(&envelope["document"]));
    let kind = check_halves(
        inquest,
        "/document",
        record,
        domain.ok_or_else(|| malformed("/context", "a DCP tag"))?,
    )?;
    if domain != own_domain {
        inquest.note("it is signed under the tag in /context, which is not that of a dispute's records");
    }
    let canonical = canonical::dcp(&payload)?;
    if envelope.get("canonical_payload").is_some_and(|stated| *stated != canonical) {
        return Err(malformed("/canonical_payload", "the document less its signature, in dcp-jcs-v1"));
    }
    if envelope.get("payload_hash").is_some() {
        let Link([sha256, _]) = Link::to(&payload)?;
        inquest.hash(envelope, "/payload_hash", &sha256, "the SHA-256 of the document less its signature")?;
    }
    inquest.leave_out(
        "",
        envelope,
        &["/document", "/public_keys", "/context", "/canonical_payload", "/payload_hash"],
    );
    Ok(if domain == own_domain { kind } else { "DCP record" })
}
