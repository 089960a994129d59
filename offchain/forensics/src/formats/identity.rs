//! What makes two records, or two calls, the same.

use crate::event::{Id, fingerprint_from};
use sha2::{Digest, Sha256};
use std::num::NonZeroU64;

/// Covers only calls whose input was recorded: two unknown inputs are not the same input.
pub fn exchange(input: Option<&str>, output: Option<&str>) -> Option<NonZeroU64> {
    // No UTF-8 text has the byte 0xff.
    let hasher = Sha256::new_with_prefix(input?).chain_update([0xff]);
    fingerprint_from(&hasher.chain_update(output.unwrap_or_default()).finalize())
}

/// The id of a record that only its place tells from an equal one: it covers those before it too.
pub fn in_sequence(previous: &Id, step: u32, own: &Id) -> Id {
    Sha256::new_with_prefix(previous).chain_update(step.to_be_bytes()).chain_update(own).finalize().into()
}
