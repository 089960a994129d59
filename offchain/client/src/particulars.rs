//! The fields of DCP-07's records that a party states beside its prose.
//!
//! They are the text's last line, so that one hash covers both and every reader of the text sees them.

use assize_primitives::PrecedentId;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

const MARK: &str = "\n\nparticulars: ";

/// Fields that go with a text.
pub trait Particulars: Default + PartialEq + Serialize + DeserializeOwned {
    /// `text` with these after it. If none is given it stays as it is, unless its own end would pass for them.
    fn after(&self, text: String) -> String {
        let is_plain = *self == Self::default() && Self::split(&text).0 == text;
        if is_plain { text } else { format!("{text}{MARK}{}", serde_json::json!(self)) }
    }

    /// Undoes [`Self::after`].
    fn split(whole: &str) -> (&str, Self) {
        let parts =
            whole.rsplit_once(MARK).and_then(|(text, it)| Some((text, serde_json::from_str(it).ok()?)));
        parts.unwrap_or((whole, Self::default()))
    }
}

/// What a conflict is about, for its statement (DCP-07 §4.1, §7.2).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Topic {
    /// The contested resources.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub resource_identifiers: Vec<String>,
    /// What kind of thing they are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resource_category: Option<String>,
    /// The intents that clash.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub related_intent_ids: Vec<String>,
    /// The policies that bear on it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub related_policy_ids: Vec<String>,
    /// Entries of the agents' own audit chains.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub related_audit_entries: Vec<String>,
}

/// What an objection rests on and asks for, for its grounds (DCP-07 §8.2).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Grievance {
    /// The grounds in a line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
    /// The ids of evidence or of audit entries.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub evidence_references: Vec<String>,
    /// The precedents that it relies on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub precedent_references: Vec<PrecedentId>,
    /// The kind of remedy, such as `panel_reconstitution`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remedy_type: Option<String>,
    /// The remedy in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remedy_description: Option<String>,
}

/// What kind of thing an item of evidence is, for its description (DCP-07 §4.1).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EvidenceKind {
    /// Such as `intent_declaration`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence_type: Option<String>,
}

impl Particulars for EvidenceKind {}
impl Particulars for Topic {}
impl Particulars for Grievance {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_comes_back_as_it_was_written_with_or_without_them() {
        let topic = Topic { resource_identifiers: vec![format!("gpu{MARK}{{}}")], ..Topic::default() };
        for text in ["Mine.", "", "Mine.\n\nparticulars: none to give"] {
            assert_eq!(Topic::split(&topic.after(text.into())), (text, topic.clone()));
            assert_eq!(Topic::default().after(text.into()), text);
            assert_eq!(Topic::split(text), (text, Topic::default()));
        }
    }

    #[test]
    fn a_text_that_ends_like_them_stays_text() {
        let text = format!(r#"They wrote:{MARK}{{"resource_category":"gpu"}}"#);
        assert_eq!(Topic::split(&Topic::default().after(text.clone())), (&text[..], Topic::default()));
    }
}
