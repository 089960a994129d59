//! The four records of DCP-07, in the shape of its text.
//!
//! Each follows one audit entry and depends on nothing after it, so it can be rebuilt for good.

mod bundle;
mod dispute;
mod objection;
mod resolution;
mod schema;

pub use bundle::bundle;
pub use dispute::dispute;
pub use objection::objections;
pub use resolution::resolutions;
pub use schema::reshape;

use crate::{
    History, Kind, Result, audit::DCP_VERSION, export::Record, history::Step, signature, texts::Texts,
};
use assize_client::{AccountId, Hash, Particulars};
use serde_json::{Value, json};

/// The fields that a party states with a text, and that rest on the signer's word as the text does.
const PARTICULARS: [&str; 13] = [
    "/subject/resource_identifiers",
    "/subject/related_intent_ids",
    "/subject/related_policy_ids",
    "/subject/related_audit_entries",
    "/classification/resource_category",
    "/grounds/summary",
    "/grounds/evidence_references",
    "/grounds/precedent_references",
    "/requested_remedy",
    "/evidence/*/evidence_type",
    "/precedents_cited/*/relevance",
    "/precedents_applied/*/applicability",
    "/outcome/actions_required/*/action",
];

/// Whether the field at `pointer` is one of those, where `*` stands for any place in a list.
pub fn is_particular(pointer: &str) -> bool {
    let steps = pointer.split('/').map(|step| if step.parse::<usize>().is_ok() { "*" } else { step });
    PARTICULARS.iter().any(|known| known.split('/').eq(steps.clone()))
}

/// A text and its particulars, if the exporter can read them.
fn stated<T: Particulars>(texts: &Texts, item: Option<Hash>) -> Result<(Option<String>, T)> {
    let Some(whole) = texts.whole(item)? else { return Ok((None, T::default())) };
    let (text, particulars) = T::split(&whole);
    Ok((Some(text.into()), particulars))
}

/// A list in which nothing is stated is null.
fn if_any<T>(items: Vec<T>) -> Option<Vec<T>> {
    Some(items).filter(|it| !it.is_empty())
}

/// Adds what all four have to `body`.
fn record(history: &History, kind: Kind, follows: &Step, owners: Vec<AccountId>, mut body: Value) -> Record {
    body["dcp_version"] = DCP_VERSION.into();
    body["record_type"] = kind.name().into();
    body["dispute_id"] = history.ids.dcp_dispute().into();
    match kind {
        Kind::Resolution => body[signature::JOINT] = json!([]),
        _ => body[signature::SINGLE] = Value::Null,
    }
    Record { body: follows.link.precede(body), owners }
}
