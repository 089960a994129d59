//! RFC 8785 for JSON that is held as text.

use super::{Json, Object, Text};
use crate::MAX_NESTING;
use serde::ser::Error as _;
use serde_json::{Error, Result, Value};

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

/// The canonical form, with no tree of the whole document. The library is too slow for a long timeline.
pub fn of(object: Object) -> Result<Vec<u8>> {
    let mut json = Vec::new();
    push_members(object, MAX_NESTING, &mut json).map(|()| json)
}

/// A value's RFC 8785 form. It fails only if a number is out of range.
pub fn of_tree(value: &Value) -> Result<Vec<u8>> {
    let text = serde_json::to_string(value)?;
    let mut json = Vec::with_capacity(text.len());
    // Whatever built the tree has bounded its depth.
    push_value(Json(&text), usize::MAX, &mut json).map(|()| json)
}

fn push_members(Object(mut members): Object, levels: usize, json: &mut Vec<u8>) -> Result<()> {
    members.sort_by(|(one, _), (other, _)| one.encode_utf16().cmp(other.encode_utf16()));
    if let Some(pair) = members.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(Error::custom(format!("the key {:?} is repeated", pair[0].0)));
    }
    push_each(*b"{}", members, json, |(key, value), json| {
        push_string(&key, json);
        json.push(b':');
        push_value(value, levels - 1, json)
    })
}

fn push_value(value: Json, levels: usize, json: &mut Vec<u8>) -> Result<()> {
    let text = value.raw();
    match text.as_bytes()[0] {
        b'{' | b'[' if levels == 0 => {
            return Err(Error::custom(format!("nested more than {MAX_NESTING} levels deep")));
        }
        b'{' => push_members(value.object().map_err(Error::custom)?, levels, json)?,
        b'[' => push_each(*b"[]", value.elements(), json, |item, json| push_value(item, levels - 1, json))?,
        b'"' if text.contains('\\') => push_string(&serde_json::from_str::<Text>(text)?.0, json),
        b'"' | b'n' | b't' | b'f' => json.extend_from_slice(text.as_bytes()),
        _ => {
            let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
            let number = number.ok_or_else(|| Error::custom("a number is out of range"))?;
            serde_json_canonicalizer::to_writer(&number, json)?
        }
    }
    Ok(())
}

fn push_each<T>(
    [opening, closing]: [u8; 2],
    items: impl IntoIterator<Item = T>,
    json: &mut Vec<u8>,
    push: impl Fn(T, &mut Vec<u8>) -> Result<()>,
) -> Result<()> {
    json.push(opening);
    for item in items {
        push(item, json)?;
        json.push(b',');
    }
    json.pop_if(|last| *last == b',');
    json.push(closing);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn canonical(text: &str) -> Result<Vec<u8>> {
        of(Object::parse(text).unwrap())
    }

    #[test]
    fn it_agrees_with_the_library() {
        let text = r#"{"\ufb33": [1.0, -0, 1e21, 1E-7, 12345678901234567890, [], {}], "😀": {"b": null,
            "a": [true, false]}, "": "\u00e9\/\u001f\n\"", "a\tb": "é", "a": { "\u0062": "" }}"#;
        let tree: Value = serde_json::from_str(text).unwrap();
        let expected = serde_json_canonicalizer::to_vec(&tree).unwrap();
        assert_eq!(canonical(text).unwrap(), expected);
        assert_eq!(of_tree(&tree).unwrap(), expected);
    }

    #[test]
    fn what_has_no_canonical_form_is_refused() {
        let deep = "[".repeat(MAX_NESTING) + &"]".repeat(MAX_NESTING);
        for (value, cause) in [
            (r#"[{"b": 1, "c": 2, "\u0062": 3}]"#, "repeated"),
            ("1e999", "out of range"),
            (r#""\ud83d""#, "escape"),
            (&deep, "levels deep"),
        ] {
            let refusal = canonical(&format!(r#"{{"a": {value}}}"#)).unwrap_err().to_string();
            assert!(refusal.contains(cause), "{refusal}");
        }
    }
}
