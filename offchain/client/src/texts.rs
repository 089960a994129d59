//! How a text is stored: its words, then a line of hex digits that hold a salt and any label.

use crate::{AccountId, Hash};
use codec::{Decode, DecodeAll, Encode};
use sp_core::{Bytes, hexdisplay::HexDisplay};

const MARK: &str = "\n\nsalt: ";
/// The most that this last line adds to a text.
pub(crate) const MAX_SALT_BYTES: usize = 256;

/// What a text that can be published was written as.
///
/// Anyone can name any hash on the chain, but the hash covers this, so nobody can make one text pass for another.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Label {
    /// This judge's reasons.
    #[codec(index = 0)]
    Reasons(AccountId),
    /// The terms of an offer.
    #[codec(index = 1)]
    Terms,
    /// This party's grounds against a ruling.
    #[codec(index = 2)]
    Objection(AccountId),
}

impl Label {
    /// That of a stored text, if it has one.
    pub fn of(stored: &[u8]) -> Option<Self> {
        let digits = split(stored)?.1.get(2 * Hash::len_bytes()..)?;
        Self::decode_all(&mut &digits.parse::<Bytes>().ok()?[..]).ok()
    }
}

pub(crate) fn salted(text: &str, salt: Hash, label: Option<&Label>) -> Vec<u8> {
    let label = label.map(Encode::encode).unwrap_or_default();
    format!("{text}{MARK}{salt:x}{}\n", HexDisplay::from(&label)).into_bytes()
}

/// The words of an item that was stored as a text, and of no other.
pub fn unsalted(stored: &[u8]) -> Option<&str> {
    split(stored).map(|(text, _)| text)
}

fn split(stored: &[u8]) -> Option<(&str, &str)> {
    let (text, line) = str::from_utf8(stored).ok()?.rsplit_once(MARK)?;
    let digits = line.strip_suffix('\n')?;
    digits.bytes().all(|digit| digit.is_ascii_hexdigit()).then_some((text, digits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_line_is_salt_and_only_salted_items_are_texts() {
        assert_eq!(unsalted(b"Add\n\nsalt: 00\n\n\nsalt: ab12\n"), Some("Add\n\nsalt: 00\n"));
        assert_eq!(unsalted(b"Add\n\nsalt: to taste\n"), None);
        assert_eq!(unsalted(b"{\"seq\":0}\n"), None);
    }

    #[test]
    fn a_label_reads_back_and_a_text_that_quotes_one_has_none() {
        let (label, salt) = (Label::Reasons([7; 32].into()), Hash::repeat_byte(1));
        let stored = salted("Why", salt, Some(&label));
        assert_eq!((unsalted(&stored), Label::of(&stored)), (Some("Why"), Some(label)));
        assert!(stored.len() <= "Why".len() + MAX_SALT_BYTES);
        assert_eq!(Label::of(&salted(str::from_utf8(&stored).unwrap(), salt, None)), None);
    }
}
