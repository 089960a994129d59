//! Checks a file's hashes and signatures, with no node.

mod agreement;
mod citizenship;
mod coc;
mod dcp;
mod inquest;
mod own_hash;
mod reader;
mod report;
#[cfg(test)]
mod tests;

pub use agreement::is_signed as is_signed_agreement;
pub use reader::{MAX_BYTES, count_values, read_one};
pub use report::{Checked, CheckedSignature, KeySource, quote};

use crate::{Error, PublicKey, Result, audit, signature::COMPOSITE};
use inquest::Inquest;
use serde_json::Value;

/// Says what in a document was found to hold. It fails if anything does not, or if there is nothing to check.
///
/// Each of `keys` must have signed. A signature by any other key holds only if the file carries that key.
pub fn check(bytes: &[u8], keys: &[PublicKey]) -> Result<Checked> {
    check_with(bytes, keys, &[])
}

pub fn check_with(bytes: &[u8], given: &[PublicKey], registered: &[PublicKey]) -> Result<Checked> {
    let mut inquest = Inquest::new(given, registered);
    let kind = match &mut reader::read(bytes)?[..] {
        [Value::Array(entries)] if entries.first().is_some_and(coc::is_entry) => {
            coc::check(&mut inquest, bytes, entries)?
        }
        entries if entries.first().is_some_and(coc::is_entry) => coc::check(&mut inquest, bytes, entries)?,
        [document] => check_one(&mut inquest, document)?,
        _ => return Err(reader::several()),
    };
    inquest.conclude(kind)
}

fn check_one(inquest: &mut Inquest, document: &mut Value) -> Result<&'static str> {
    if document["record_type"] == audit::RECORD_TYPE {
        dcp::check_audit_chain(inquest, document)
    } else if let Some(kind) = crate::Kind::of_dcp_record(document) {
        dcp::check_native(inquest, document).map(|()| kind.name())
    } else if document["record_type"] == crate::signature::VIOLATION_REPORT {
        dcp::check_native(inquest, document).map(|()| crate::signature::VIOLATION_REPORT)
    } else if document.get(COMPOSITE).is_some() {
        dcp::check_composite(inquest, document)
    } else if document["document"].get(COMPOSITE).is_some() {
        dcp::check_envelope(inquest, document)
    } else if document["bundle"].is_object() {
        citizenship::check(inquest, document)
    } else if agreement::is_signed(document) {
        agreement::check(inquest, document)
    } else {
        own_hash::check(inquest, document)
    }
}

fn malformed(place: &str, wanted: &str) -> Error {
    Error::Malformed(format!("{place} must be {wanted}"))
}
