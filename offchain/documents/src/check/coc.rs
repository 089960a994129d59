//! A Chain of Consciousness, in the package's form or the paper's.

use super::inquest::{Inquest, ensure_only};
use crate::{Error, Result, coc::LENGTH};
use assize_forensics::{Log, inspect};
use serde_json::Value;

const PACKAGE: [&str; 8] = ["seq", "ts", "type", "agent", "data", "data_hash", "prev_hash", "entry_hash"];
const PAPER: [&str; 9] = [
    "version",
    "sequence",
    "timestamp",
    "event_type",
    "agent_id",
    "data",
    "data_hash",
    "prev_hash",
    "entry_hash",
];

pub fn is_entry(value: &Value) -> bool {
    value.get("entry_hash").is_some()
}

pub fn check(inquest: &mut Inquest, bytes: &[u8], entries: &[Value]) -> Result<&'static str> {
    let found = inspect(Log::new("the chain", bytes)).map_err(|cause| Error::Malformed(cause.to_string()))?;
    if let Some(problem) = found.problem() {
        return Err(Error::Malformed(problem.into()));
    }
    let count = entries.len();
    let is_chain = found.format.starts_with("coc") && found.verified_entries == Some(count);
    let head = found.last_good_hash.filter(|_| is_chain).ok_or(Error::Unrecognised)?;
    inquest.hashed(format!("SHA-256 links all {count} entries and their data, from genesis to {head}"));

    let about = entries[0]["data"].as_str().and_then(|data| serde_json::from_str::<Value>(data).ok());
    let written = about.and_then(|about| about[LENGTH].as_u64()).unwrap_or(0);
    match written {
        0 => inquest
            .note("entries cut from the end would not show; compare the last hash with one that you trust"),
        _ if written > count as u64 => {
            return Err(Error::Malformed(format!(
                "it has only {count} of the {written} entries that were written"
            )));
        }
        _ => {}
    }
    let covered = if found.format.contains("paper") { &PAPER[..] } else { &PACKAGE };
    let pointers = Vec::from_iter(covered.iter().map(|field| format!("/{field}")));
    let pointers = Vec::from_iter(pointers.iter().map(String::as_str));
    for (nth, entry) in (0..).zip(entries) {
        if nth < written {
            ensure_only(&format!("/{nth}"), entry, covered)?;
        }
        inquest.leave_out("/*", entry, &pointers);
    }
    Ok("chain of consciousness")
}
