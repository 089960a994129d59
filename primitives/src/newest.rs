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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn higher_numbers_sort_first_and_are_read_back() {
        let numbers = [u64::MAX, 256, 255, 2, 0];
        let keys = numbers.map(Newest::from);
        assert!(keys.map(|key| key.encode()).is_sorted_by(|a, b| a < b));
        assert_eq!(keys.map(u64::from), numbers);
    }
}
