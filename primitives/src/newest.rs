//! A storage key under which records list newest first.

use codec::{Decode, Encode, MaxEncodedLen};
use scale_info::TypeInfo;

/// A record's number, encoded so that a higher one sorts earlier.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Encode, Decode, MaxEncodedLen, TypeInfo)]
pub struct Newest([u8; 8]);

impl From<u64> for Newest {
    fn from(number: u64) -> Self {
        Self((!number).to_be_bytes())
    }
}

impl From<Newest> for u64 {
    fn from(key: Newest) -> Self {
        !Self::from_be_bytes(key.0)
    }
}
