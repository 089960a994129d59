//! Stepping through JSON that has been checked already. A nested value is passed over once for
//! each level that is opened above it, and need not be checked again every time.

use super::Json;

pub struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(json: Json<'a>) -> Self {
        Self { text: json.0, at: 0 }
    }

    /// The first byte of the next value or bracket.
    #[inline]
    pub fn peek(&mut self) -> u8 {
        while let ..=b' ' | b',' | b':' = self.text.as_bytes()[self.at] {
            self.at += 1;
        }
        self.text.as_bytes()[self.at]
    }

    /// Steps over the bracket if it is next.
    #[inline]
    pub fn take(&mut self, bracket: u8) -> bool {
        // Keep the branch. With the comparison added to `at`, Rust 1.95 optimises `Digest` into an endless loop.
        if self.peek() != bracket {
            return false;
        }
        self.at += 1;
        true
    }

    #[inline]
    pub fn value(&mut self) -> Json<'a> {
        let first = self.peek();
        let (bytes, start) = (self.text.as_bytes(), self.at);
        self.at = match first {
            b'"' => string_end(bytes, start),
            b'{' | b'[' => container_end(bytes, start),
            _ => {
                let length =
                    bytes[start..].iter().position(|byte| matches!(byte, 0..=b' ' | b',' | b'}' | b']'));
                length.map_or(bytes.len(), |length| start + length)
            }
        };
        Json(&self.text[start..self.at])
    }
}

#[inline]
fn string_end(bytes: &[u8], quote: usize) -> usize {
    let mut at = quote + 1;
    loop {
        at += quote_or_escape(&bytes[at..]);
        if bytes[at] == b'"' {
            return at + 1;
        }
        at += 2;
    }
}

/// Eight bytes at a time: most strings end before a call of `memchr` would pay.
#[inline]
fn quote_or_escape(bytes: &[u8]) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let (words, tail) = bytes.as_chunks();
    for (index, word) in words.iter().enumerate() {
        let marks = |byte: u8| {
            let differences = u64::from_le_bytes(*word) ^ (ONES * u64::from(byte));
            differences.wrapping_sub(ONES) & !differences & ONES << 7
        };
        let found = marks(b'"') | marks(b'\\');
        if found != 0 {
            return 8 * index + found.trailing_zeros() as usize / 8;
        }
    }
    8 * words.len() + tail.iter().take_while(|byte| !matches!(byte, b'"' | b'\\')).count()
}

/// How many spaces it begins with, up to 16. They are a third of an indented log.
#[inline]
fn indentation(line: &[u8]) -> usize {
    const SPACES: u128 = u128::from_le_bytes([b' '; 16]);
    line.first_chunk().map_or(0, |start| (u128::from_le_bytes(*start) ^ SPACES).trailing_zeros() as usize / 8)
}

fn container_end(bytes: &[u8], mut at: usize) -> usize {
    let mut depth = 0usize;
    loop {
        match bytes[at] {
            b'"' => at = string_end(bytes, at) - 1,
            b'{' | b'[' => depth += 1,
            b'}' | b']' if depth == 1 => return at + 1,
            b'}' | b']' => depth -= 1,
            b'\n' => at += indentation(&bytes[at + 1..]),
            _ => {}
        }
        at += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};
    use serde_json::Value;

    fn values() -> impl Strategy<Value = Value> {
        let text = r#"[\\"{}\[\],: a#\né]{0,20}"#;
        let leaf =
            prop_oneof![Just(Value::Null), any::<i32>().prop_map(Value::from), text.prop_map(Value::from)];
        leaf.prop_recursive(4, 32, 4, move |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
                prop::collection::vec((text, inner), 0..4).prop_map(Value::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn it_cuts_where_the_general_parser_does(items in prop::collection::vec(values(), 0..5)) {
            let list = Value::from(items);
            for text in [format!("{list}"), format!("{list:#}")] {
                prop_assert_eq!(Json(&text).items().unwrap(), serde_json::from_str::<Vec<Json>>(&text).unwrap());
            }
        }
    }
}
