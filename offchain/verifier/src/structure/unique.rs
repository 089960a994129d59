//! `uniqueItems`. The library's own is quadratic in items that it hashes alike, such as nested empty lists.

use jsonschema::{
    Keyword, ValidationError,
    paths::{LazyLocation, Location},
};
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::collections::{BTreeMap, HashSet};

pub(super) struct UniqueItems {
    pub is_asked: bool,
    pub place: Location,
}

impl Keyword for UniqueItems {
    fn is_valid(&self, value: &Value) -> bool {
        let mut seen = HashSet::new();
        let is_new = |item| seen.insert(absorb(Sha256::new(), item).finalize());
        !self.is_asked || value.as_array().is_none_or(|items| items.iter().all(is_new))
    }

    fn validate<'i>(&self, value: &'i Value, at: &LazyLocation) -> Result<(), ValidationError<'i>> {
        if self.is_valid(value) {
            return Ok(());
        }
        Err(ValidationError::custom(self.place.clone(), at.into(), value, "the list repeats an item"))
    }
}

/// Equal values give equal bytes: 1.0 is 1, and the order of fields does not matter.
fn absorb(hash: Sha256, value: &Value) -> Sha256 {
    let sized =
        |hash: Sha256, tag: &str, size: usize| hash.chain_update(tag).chain_update(size.to_le_bytes());
    let text = |hash, text: &str| sized(hash, "s", text.len()).chain_update(text);
    match value {
        Value::Null => hash.chain_update("0"),
        Value::Bool(flag) => hash.chain_update(if *flag { "t" } else { "f" }),
        Value::Number(number) => {
            let float = number.as_f64().unwrap_or_default();
            let whole = (float.fract() == 0.0 && float.abs() < 1e38).then_some(float as i128);
            match number.as_i128().or(whole) {
                Some(whole) => hash.chain_update("i").chain_update(whole.to_le_bytes()),
                None => hash.chain_update("d").chain_update(float.to_le_bytes()),
            }
        }
        Value::String(string) => text(hash, string),
        Value::Array(items) => items.iter().fold(sized(hash, "[", items.len()), absorb),
        Value::Object(fields) => BTreeMap::from_iter(fields)
            .into_iter()
            .fold(sized(hash, "{", fields.len()), |hash, (name, value)| absorb(text(hash, name), value)),
    }
}
