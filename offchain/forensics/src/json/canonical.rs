//! RFC 8785 for JSON that is held as text.

use super::{Json, Object, Text};
use crate::{MAX_NESTING, Set};
use serde::{Serialize, Serializer, ser::Error};

/// Appends a string as RFC 8785 spells it, which is how `serde_json` does.
pub fn push_string(text: &str, json: &mut Vec<u8>) {
    // With no early exit the scan is vectorised.
    if text.bytes().fold(false, |found, byte| found | matches!(byte, ..0x20 | b'"' | b'\\')) {
        return serde_json::to_writer(json, text).expect("a vector takes any write");
    }
    json.push(b'"');
    json.extend_from_slice(text.as_bytes());
    json.push(b'"');
}

/// Writes the canonical form without building a tree of the whole document.
pub fn write(object: &Object, mut out: impl std::io::Write) -> serde_json::Result<()> {
    serde_json_canonicalizer::to_writer(&Members { object, depth: 1 }, &mut out)
}

struct Members<'a> {
    object: &'a Object<'a>,
    depth: usize,
}

struct Value<'a> {
    json: Json<'a>,
    depth: usize,
}

impl Serialize for Members<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = Set::default();
        if let Some((key, _)) = self.object.0.iter().find(|(key, _)| !keys.insert(key)) {
            return Err(Error::custom(format!("the key {key:?} is repeated")));
        }
        let members = self.object.0.iter();
        serializer.collect_map(members.map(|(key, json)| (key, Value { json: *json, depth: self.depth })))
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (text, depth) = (self.json.raw(), self.depth + 1);
        match text.as_bytes()[0] {
            b'{' | b'[' if depth > MAX_NESTING => {
                Err(Error::custom(format!("nested more than {MAX_NESTING} levels deep")))
            }
            b'{' => {
                Members { object: &self.json.object().map_err(Error::custom)?, depth }.serialize(serializer)
            }
            b'[' => {
                let items = self.json.items().map_err(Error::custom)?;
                serializer.collect_seq(items.into_iter().map(|json| Value { json, depth }))
            }
            b'"' => serializer.serialize_str(&serde_json::from_str::<Text>(text).map_err(Error::custom)?.0),
            b'n' => serializer.serialize_unit(),
            b't' | b'f' => serializer.serialize_bool(text == "true"),
            _ => match text.parse::<f64>() {
                Ok(number) if number.is_finite() => serializer.serialize_f64(number),
                _ => Err(Error::custom("a number is out of range")),
            },
        }
    }
}
