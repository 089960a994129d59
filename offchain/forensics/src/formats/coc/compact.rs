//! A short cut for entries laid out exactly as the package writes them, which nearly all are.
//! General JSON parsing would cost more than the hashing. Anything unusual is left to it.

use super::entry::Entry;
use std::borrow::Cow;

/// `None` says nothing about the entry but that it needs the general parser.
pub fn parse(line: &str) -> Option<Entry<'_>> {
    // With no early exit the scan is vectorised.
    if line.bytes().fold(u8::MAX, u8::min) < b' ' {
        return None;
    }
    let mut rest = Rest(line);
    let entry = Entry {
        version: None,
        is_withheld: false,
        seq: rest.after("{\"seq\":")?.number()?,
        ts: rest.after(",\"ts\":\"")?.plain()?,
        kind: rest.after("\",\"type\":\"")?.plain()?,
        agent: rest.after("\",\"agent\":\"")?.plain()?,
        data: rest.after("\",\"data\":\"")?.escaped()?,
        data_hash: rest.after("\",\"data_hash\":\"")?.plain()?,
        prev_hash: rest.after("\",\"prev_hash\":\"")?.plain()?,
        entry_hash: rest.after("\",\"entry_hash\":\"")?.plain()?,
        commitment: None,
        verification: None,
    };
    matches!(rest.0, "\",\"schema_version\":\"1.1\"}" | "\"}").then_some(entry)
}

struct Rest<'a>(&'a str);

impl<'a> Rest<'a> {
    #[inline(always)]
    fn after(&mut self, literal: &str) -> Option<&mut Self> {
        self.0 = self.0.strip_prefix(literal)?;
        Some(self)
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.0.split_at(length);
        self.0 = rest;
        taken
    }

    fn number(&mut self) -> Option<u64> {
        let digits = self.take(self.0.bytes().position(|byte| !byte.is_ascii_digit())?);
        digits.parse().ok().filter(|_| digits == "0" || !digits.starts_with('0'))
    }

    /// Stops at an escape too, where the literal that follows then fails to match.
    fn plain(&mut self) -> Option<Cow<'a, str>> {
        Some(self.take(memchr::memchr2(b'"', b'\\', self.0.as_bytes())?).into())
    }

    fn escaped(&mut self) -> Option<Cow<'a, str>> {
        let mut content = Vec::with_capacity(self.0.len());
        let mut bytes = self.0.bytes();
        loop {
            content.push(match bytes.next()? {
                b'"' => break,
                b'\\' => match bytes.next()? {
                    b'n' => b'\n',
                    byte @ (b'"' | b'\\') => byte,
                    _ => return None,
                },
                byte => byte,
            });
        }
        self.take(self.0.len() - bytes.len() - 1);
        String::from_utf8(content).ok().map(Cow::Owned)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    const LINE: &str = concat!(
        r#"{"seq":10,"ts":"t","type":"note","agent":"é","data":"{\"a\":\"\\\n\"}","#,
        r#""data_hash":"d","prev_hash":"p","entry_hash":"e","schema_version":"1.1"}"#
    );

    #[test]
    fn the_writers_layout_takes_the_short_cut() {
        assert_eq!(parse(LINE), Some(serde_json::from_str(LINE).unwrap()));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 5000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn whatever_it_accepts_the_general_parser_reads_alike(
            at in 0..LINE.chars().count(),
            dropped in 0..3usize,
            inserted in r#"[\\"0nu,:{} \t€-]{0,3}"#,
        ) {
            let letters = || LINE.chars();
            let line: String = letters().take(at).chain(inserted.chars()).chain(letters().skip(at + dropped)).collect();
            if let Some(entry) = parse(&line) {
                prop_assert_eq!(Some(entry), serde_json::from_str(&line).ok());
            }
        }
    }
}
