//! Documents that hold their own hash: AJP's and ASA's, from Assize or from the authors' Python packages.

use super::inquest::{Inquest, ensure_only};
use crate::{Error, Result, canonical};
use serde_json::Value;
use sha2::{Digest, Sha256};

/// What a hash covers, and in which form.
enum Recipe {
    /// All the rest, as RFC 8785. The digits may have a prefix.
    Rest(&'static str),
    /// Likewise within the one member that is the whole document.
    Wrapped(&'static str),
    /// All the rest, as the packages write JSON.
    PythonRest,
    /// An object of these names, with the values at these pointers, as they write it.
    PythonOf(&'static [(&'static str, &'static str)]),
    /// The `content`, which is bare if it is a string.
    Content,
}

use Recipe::*;

const AGREEMENT: Recipe = PythonOf(&[
    ("agreement_id", "/agreement_id"),
    ("asa_version", "/asa_version"),
    ("created_at", "/created_at"),
    ("client", "/parties/client"),
    ("provider", "/parties/provider"),
    ("service", "/service"),
    ("quality_criteria", "/quality_criteria"),
    ("escrow", "/escrow"),
]);
const RESULT: Recipe = PythonOf(&[
    ("verification_id", "/verification_id"),
    ("agreement_id", "/agreement_id"),
    ("timestamp", "/timestamp"),
    ("dimensions", "/dimensions"),
    ("composite_score", "/composite/score"),
    ("passed", "/composite/passed"),
]);
const ESCROW: Recipe = PythonOf(&[
    ("agreement_id", "/state/agreement_id"),
    ("status", "/state/status"),
    ("funded_amount", "/state/funded_amount"),
    ("released_amount", "/state/released_amount"),
    ("release_percent", "/state/release_percent"),
]);
const MESSAGE: Recipe = PythonOf(&[
    ("negotiation_id", "/negotiation_id"),
    ("agreement_id", "/agreement_id"),
    ("round", "/round"),
    ("action", "/action"),
    ("proposed_changes", "/proposed_changes"),
    ("timestamp", "/timestamp"),
]);

/// A kind, where its hash is, and how that can be made. A document is of the first whose hash it has.
const KINDS: [(&str, &str, &[Recipe]); 16] = [
    ("event", "/event_hash", &[Rest("")]),
    ("claim", "/claim_hash", &[Rest(""), PythonRest]),
    ("response", "/response_hash", &[Rest("")]),
    ("settlement offer", "/offer_hash", &[Rest("")]),
    ("decision", "/decision_hash", &[Rest(""), PythonRest]),
    ("risk profile", "/profile_hash", &[Rest(""), PythonRest]),
    ("review", "/review_hash", &[Rest("")]),
    ("finding", "/finding_hash", &[Rest(""), PythonRest]),
    ("escalation_package", "/escalation_package/package_hash", &[Wrapped("escalation_package")]),
    ("evidence_request", "/evidence_request/request_hash", &[Wrapped("evidence_request"), PythonRest]),
    ("agreement", "/agreement_hash", &[Rest(""), AGREEMENT]),
    ("verification result", "/result_hash", &[RESULT]),
    ("verification result", "/evidence_trail/evaluation_hash", &[Rest("sha256:")]),
    ("escrow", "/state/state_hash", &[ESCROW]),
    ("negotiation message", "/message_hash", &[MESSAGE]),
    ("evidence", "/content_hash", &[Content]),
];

/// One document, a list of them, or the package's dispute, which holds its claim and its decision.
///
/// It takes the hashes out, since a copy without them would double a large finding.
pub fn check(inquest: &mut Inquest, document: &mut Value) -> Result<&'static str> {
    match document {
        Value::Array(items) => {
            let mut kinds =
                items.iter_mut().enumerate().map(|(nth, it)| check_at(inquest, &format!("/{nth}"), it));
            kinds.try_for_each(|kind| kind.map(drop)).map(|()| "list of documents")
        }
        _ if document.get("phase").is_some() && document["claim"].is_object() => {
            for at in ["/claim", "/decision"] {
                if let Some(part) = document.pointer_mut(at).filter(|it| !it.is_null()) {
                    check_at(inquest, at, part)?;
                }
            }
            inquest.leave_out("", document, &["/claim", "/decision"]);
            Ok("dispute")
        }
        _ => check_at(inquest, "", document),
    }
}

/// Checks a top-level hash that covers all the rest.
pub fn check_rest(inquest: &mut Inquest, document: &Value, field: &str) -> Result<()> {
    check_by(inquest, "", &mut document.clone(), &format!("/{field}"), &[Rest("")])
}

fn check_at(inquest: &mut Inquest, at: &str, document: &mut Value) -> Result<&'static str> {
    let found = KINDS.iter().find(|(_, hash, _)| document.pointer(hash).is_some());
    let (kind, hash, recipes) = found.ok_or(Error::Unrecognised)?;
    check_by(inquest, at, document, hash, recipes).map(|()| *kind)
}

fn check_by(
    inquest: &mut Inquest,
    at: &str,
    document: &mut Value,
    hash: &str,
    recipes: &[Recipe],
) -> Result<()> {
    let stated = canonical::remove(document, hash);
    let rest = &*document;
    for recipe in recipes {
        let (prefix, bytes, how): (_, Vec<u8>, _) = match recipe {
            Rest(prefix) => (*prefix, canonical::rfc8785(rest)?, "all the rest as RFC 8785"),
            Wrapped(member) => ("", canonical::rfc8785(&rest[member])?, "all the rest as RFC 8785"),
            PythonRest => {
                ("", canonical::python(rest).into(), "all the rest as the Python package writes it")
            }
            PythonOf(fields) => {
                let present = fields.iter().filter_map(|&(name, at)| Some((name, rest.pointer(at)?.clone())));
                (
                    "",
                    canonical::python(&present.collect()).into(),
                    "the fields that the Python package hashes",
                )
            }
            Content => {
                let content = &rest["content"];
                (
                    "",
                    content.as_str().map_or_else(|| canonical::python(content), String::from).into(),
                    "the content",
                )
            }
        };
        let computed = format!("{prefix}{}", const_hex::encode(Sha256::digest(bytes)));
        if stated.as_ref().is_some_and(|stated| *stated == computed) {
            inquest.hashed(format!("{at}{hash}, the SHA-256 of {how}"));
            match recipe {
                Wrapped(member) => ensure_only(at, rest, &[member])?,
                PythonOf(fields) => {
                    inquest.leave_out(at, rest, &Vec::from_iter(fields.iter().map(|it| it.1)))
                }
                Content => inquest.leave_out(if at.is_empty() { at } else { "/*" }, rest, &["/content"]),
                Rest(_) | PythonRest => {}
            }
            return Ok(());
        }
    }
    Err(Error::WrongHash(format!("{at}{hash}")))
}
