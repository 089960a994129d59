//! What a case arises from, and what it is about.

use crate::{AgreementId, IncidentType, ReceiptId};
use bounded_collections::{BoundedVec, ConstU32};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;

/// A dealing between two agents that the chain can verify (AJP §9.3).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Interaction {
    /// An agreement on this chain.
    Agreement(AgreementId),
    /// A receipt that both sides signed.
    Receipt(ReceiptId),
}

/// The kinds of conflict in DCP-07 §3.1.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum ConflictType {
    /// Agents want the same resource.
    ResourceConflict,
    /// Their instructions clash, which they cannot negotiate away.
    DirectiveConflict,
    /// Their capabilities overlap.
    CapabilityConflict,
    /// They read a policy differently.
    PolicyConflict,
}

/// What a case is about, which also sets its procedure.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(untagged)]
pub enum Subject {
    /// A claim under AJP.
    Incident(IncidentType),
    /// A conflict under DCP-07.
    Conflict(ConflictType),
}

const TAG_BYTES: usize = 24;

/// A public keyword by which precedent is found, padded with zeros.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Tag([u8; TAG_BYTES]);

/// The tags of one case.
pub type Tags = BoundedVec<Tag, ConstU32<4>>;

impl Tag {
    /// Its text, unless the bytes are not those of a keyword.
    pub fn text(&self) -> Option<&str> {
        let text = str::from_utf8(&self.0).ok()?.trim_end_matches('\0');
        let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_');
        (!text.is_empty() && text.bytes().all(is_plain)).then_some(text)
    }
}

impl core::str::FromStr for Tag {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let keyword = text.trim().to_ascii_lowercase().replace(['-', ' '], "_");
        let mut tag = Self([0; TAG_BYTES]);
        let fits = tag.0.get_mut(..keyword.len()).map(|bytes| bytes.copy_from_slice(keyword.as_bytes()));
        fits.and(tag.text()).map(|_| tag).ok_or("a tag is 1 to 24 ASCII letters, digits and underscores")
    }
}

impl Serialize for Tag {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.text().serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_keyword_are_one_tag() {
        for text in ["rate_limit", " Rate-Limit ", "RATE LIMIT"] {
            assert_eq!(text.parse::<Tag>().unwrap().text(), Some("rate_limit"));
        }
        for text in ["", "é", "<b>", "a\0b", "twenty_five_letters_long_"] {
            assert!(text.parse::<Tag>().is_err(), "{text:?}");
        }
    }

    #[test]
    fn a_tag_is_written_as_its_text() {
        assert_eq!(serde_json::to_string(&"gpu".parse::<Tag>().unwrap()).unwrap(), r#""gpu""#);
    }
}
