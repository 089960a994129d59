//! JSON that every reader takes to mean the same, within limits.

use crate::{Error, Result};
use assize_forensics::MAX_NESTING;
use serde_json::{Deserializer, Value};
use std::collections::HashSet;

/// The largest file that is checked.
pub const MAX_BYTES: usize = 64 << 20;

/// A parsed value takes far more memory than its text.
const MAX_VALUES: usize = 4_000_000;

/// `serde_json` reads an object with such a key as the number or the JSON that it holds.
const RESERVED: &str = "$serde_json::private::";

/// The one value of a JSON file, or those of JSON Lines.
pub fn read(bytes: &[u8]) -> Result<Vec<Value>> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::Malformed(format!("it is over {} MiB", MAX_BYTES >> 20)));
    }
    let text = str::from_utf8(bytes).map_err(|_| Error::Malformed("it is not UTF-8 text".into()))?;
    let text = text.trim_start_matches('\u{feff}');
    if count_values(bytes) > MAX_VALUES {
        return Err(Error::Malformed(format!("it holds over {MAX_VALUES} values")));
    }
    ensure_unambiguous(text)?;
    let values = Deserializer::from_str(text).into_iter().collect::<serde_json::Result<Vec<Value>>>();
    let values = values.map_err(|cause| Error::Malformed(format!("it is not JSON: {cause}")))?;
    if values.is_empty() { Err(Error::Malformed("it is empty".into())) } else { Ok(values) }
}

pub fn read_one(bytes: &[u8]) -> Result<Value> {
    <[Value; 1]>::try_from(read(bytes)?).map(|[document]| document).map_err(|_| several())
}

pub fn several() -> Error {
    Error::Malformed("it holds several JSON values; give one document at a time".into())
}

/// About how many values some JSON holds, without parsing it: one for each comma and opening bracket.
pub fn count_values(json: &[u8]) -> usize {
    punctuation(json).filter(|(_, mark)| b",[{".contains(mark)).count()
}

/// Each bracket, comma and colon that stands outside a string, with its place.
fn punctuation(json: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    // It indexes, since an iterator would cost two calls a byte at this crate's level of optimisation.
    let mut at = 0;
    std::iter::from_fn(move || {
        while at < json.len() {
            let byte = json[at];
            at += 1;
            match byte {
                b'"' => at = after_string(json, at),
                b'{' | b'}' | b'[' | b']' | b',' | b':' => return Some((at - 1, byte)),
                _ => {}
            }
        }
        None
    })
}

/// The place after the closing quote of the string that `at` is in.
fn after_string(json: &[u8], mut at: usize) -> usize {
    while at < json.len() {
        match json[at] {
            b'"' => return at + 1,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    at
}

/// Of two equal keys the parser would keep the last, and a person might read the first.
fn ensure_unambiguous(text: &str) -> Result<()> {
    let (mut open, mut after_last_mark) = (Vec::new(), 0);
    for (at, mark) in punctuation(text.as_bytes()) {
        let before = &text[after_last_mark..at];
        after_last_mark = at + 1;
        match mark {
            b'{' | b'[' if open.len() == MAX_NESTING => {
                return Err(Error::Malformed(format!("it is nested more than {MAX_NESTING} levels deep")));
            }
            b'{' | b'[' => open.push(HashSet::new()),
            b'}' | b']' => _ = open.pop(),
            b':' => {
                // The parser names whatever is wrong with the syntax.
                let key = serde_json::from_str::<String>(before);
                let (Ok(key), Some(keys)) = (key, open.last_mut()) else { return Ok(()) };
                let fault = if key.starts_with(RESERVED) { "reserved" } else { "repeated" };
                if let Some(key) = if key.starts_with(RESERVED) { Some(key) } else { keys.replace(key) } {
                    let (key, line) = (super::report::quote(&key), text[..at].split('\n').count());
                    return Err(Error::Malformed(format!("the key \"{key}\" is {fault} at line {line}")));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn punctuation_in_a_string_is_no_value() {
        assert_eq!(count_values(br#"{"a,[": ["\",{", "\\", 3]}"#), 4);
        assert_eq!(count_values(br#"[1, "cut, short\"#), 2);
    }

    #[test]
    fn what_could_be_read_in_two_ways_or_is_past_a_limit_is_refused() {
        let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
        for text in
            [r#"{"a":{"a":"\\"},"b":[{"a":"\"a\":"},{"a":"{"}]}"#, "\u{feff}{}\r\n", &nested(MAX_NESTING)]
        {
            assert!(read_one(text.as_bytes()).is_ok(), "{text}");
        }
        for (text, cause) in [
            ("{\"a\":{},\n\"\\u0061\":2}", "\"a\" is repeated at line 2"),
            ("{ \"c\" : 1 ,\t\"c\"\r\n: 2}", "\"c\" is repeated"),
            (r#"[{"b":"\\","b":1}]"#, "\"b\" is repeated"),
            (r#"{"n":{"$serde_json::private::Number":"1"}}"#, "reserved"),
            (&nested(MAX_NESTING + 1), "64 levels"),
            (&" ".repeat(MAX_BYTES + 1), "64 MiB"),
            ("{\"a\":\"", "not JSON"),
            (&format!("[{}0]", "0,".repeat(MAX_VALUES)), "4000000 values"),
            ("{} {}", "several"),
            (" \n", "empty"),
        ] {
            assert!(read_one(text.as_bytes()).unwrap_err().to_string().contains(cause), "{cause}");
        }
    }
}
