//! The audit chain of a case: its entries, and the two hashes that link them (DCP-07 §9.1).

mod happenings;

pub use happenings::{SPLIT, describe};

use crate::{Error, Result, canonical};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use sha3::Sha3_256;

pub const RECORD_TYPE: &str = "audit_chain";
pub const DCP_VERSION: &str = "2.0";

const PREVIOUS: [&str; 2] = ["prev_hash", "prev_hash_secondary"];
/// Without these, nothing would cover the last entry.
const HEAD: [&str; 2] = ["head_hash", "head_hash_secondary"];

/// The SHA-256 and the SHA3-256 of one document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link(pub [String; 2]);

impl Link {
    pub fn genesis() -> Self {
        Self(["GENESIS"; 2].map(String::from))
    }

    pub fn to(document: &Value) -> Result<Self> {
        let bytes = canonical::dcp(document)?;
        Ok(Self([
            format!("sha256:{}", const_hex::encode(Sha256::digest(&bytes))),
            format!("sha3-256:{}", const_hex::encode(Sha3_256::digest(&bytes))),
        ]))
    }

    /// Makes `document` follow what this links to.
    pub fn precede(&self, document: Value) -> Value {
        self.write(document, PREVIOUS)
    }

    pub fn precedes(&self, document: &Value) -> bool {
        self.matches(document, PREVIOUS) == PREVIOUS.len()
    }

    fn write(&self, mut document: Value, fields: [&str; 2]) -> Value {
        fields.into_iter().zip(&self.0).for_each(|(field, hash)| document[field] = json!(hash));
        document
    }

    fn matches(&self, document: &Value, fields: [&str; 2]) -> usize {
        fields.into_iter().zip(&self.0).filter(|&(field, hash)| document[field] == *hash).count()
    }
}

pub fn chain(dispute_id: String, entries: Vec<Value>, head: &Link) -> Value {
    let chain = json!({
        "dcp_version": DCP_VERSION,
        "record_type": RECORD_TYPE,
        "dispute_id": dispute_id,
        "entries": entries,
    });
    head.write(chain, HEAD)
}

/// Recomputes both hash chains with no node, and returns the entries or names the first bad one.
///
/// Anyone can compute such hashes. Only [`crate::verify`] shows that the entries are true.
pub fn verify_links(chain: &Value) -> Result<&[Value]> {
    let entries = chain["entries"].as_array().filter(|it| !it.is_empty()).ok_or(Error::Unrecognised)?;
    let mut link = Link::genesis();
    for (before, entry) in entries.iter().enumerate() {
        match link.matches(entry, PREVIOUS) {
            2 => link = Link::to(entry).map_err(|_| Error::BrokenLink(before + 1))?,
            // A changed entry breaks both links to it. If one holds, it is the other that was changed.
            0 if before > 0 => return Err(Error::BrokenLink(before)),
            _ => return Err(Error::BrokenLink(before + 1)),
        }
    }
    if link.matches(chain, HEAD) == HEAD.len() { Ok(entries) } else { Err(Error::BrokenLink(entries.len())) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vectors;

    fn chain_of_three() -> Value {
        let (mut link, mut entries) = (Link::genesis(), Vec::new());
        for block in 1..=3 {
            let entry = link.precede(json!({ "block": block }));
            link = Link::to(&entry).unwrap();
            entries.push(entry);
        }
        chain("disp:any".into(), entries, &link)
    }

    fn first_bad(change: impl FnOnce(&mut Vec<Value>)) -> Option<usize> {
        let mut chain = chain_of_three();
        change(chain["entries"].as_array_mut().unwrap());
        match verify_links(&chain) {
            Err(Error::BrokenLink(entry)) => Some(entry),
            other => other.map(|_| None).unwrap(),
        }
    }

    #[test]
    fn a_change_to_any_field_of_any_entry_is_traced_to_that_entry() {
        assert_eq!(first_bad(|_| ()), None);
        for at in 0..3 {
            for field in ["block", "added", "prev_hash", "prev_hash_secondary"] {
                assert_eq!(first_bad(|entries| entries[at][field] = json!(9)), Some(at + 1), "{field}");
            }
        }
    }

    #[test]
    fn entries_cannot_be_dropped_or_swapped() {
        assert!((0..3).all(|at| first_bad(|entries| drop(entries.remove(at))).is_some()));
        assert!(first_bad(|entries| entries.swap(1, 2)).is_some());
    }

    #[test]
    fn both_hashes_are_those_of_the_published_vectors() {
        let Some(golden) = vectors::json("dcp/vectors/golden_vectors.json") else { return };
        let vector = &golden["dual_hash_vectors"]["intent_canonical"];
        let text = |field: &str| vector[field].as_str().unwrap();
        let expected = [format!("sha256:{}", text("sha256")), format!("sha3-256:{}", text("sha3_256"))];
        assert_eq!(Link::to(&serde_json::from_str(text("canonical_json")).unwrap()).unwrap(), Link(expected));
    }
}
