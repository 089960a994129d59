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

use crate::{History, Kind, audit::DCP_VERSION, export::Record, history::Step, signature};
use assize_client::AccountId;
use serde_json::{Value, json};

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
