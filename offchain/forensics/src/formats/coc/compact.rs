//! A short cut for entries laid out exactly as the package writes them, which nearly all are.
//! General JSON parsing would cost more than the hashing. Anything unusual is left to it.

use super::entry::Entry;
use crate::time::Nanos;
use jiff::{civil::DateTime, tz::Offset};
use std::borrow::Cow;

const HASH_DIGITS: usize = 64;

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
        data_hash: rest.after("\",\"data_hash\":\"")?.hash()?,
        prev_hash: rest.after("\",\"prev_hash\":\"")?.hash()?,
        entry_hash: rest.after("\",\"entry_hash\":\"")?.hash()?,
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
    #[inline(always)]
    fn plain(&mut self) -> Option<Cow<'a, str>> {
        let words = self.0.as_bytes().as_chunks::<8>().0.iter();
        let mut lengths = words.map(|word| before_quote_or_backslash(u64::from_le_bytes(*word))).enumerate();
        let (whole_words, rest) = lengths.find(|(_, length)| *length < 8)?;
        Some(self.take(8 * whole_words + rest).into())
    }

    #[inline(always)]
    fn hash(&mut self) -> Option<Cow<'a, str>> {
        let digits = self.0.as_bytes().first_chunk::<HASH_DIGITS>()?;
        let is_odd = digits.iter().fold(false, |found, byte| found | matches!(byte, b'"' | b'\\' | 0x80..));
        (!is_odd).then(|| self.take(HASH_DIGITS).into())
    }

    /// Copies a word at a time, and takes back what lay past a quote or backslash. Hashes follow, so there always is a word.
    fn escaped(&mut self) -> Option<Cow<'a, str>> {
        let (mut content, mut rest) = (Vec::with_capacity(self.0.len()), self.0.as_bytes());
        loop {
            let word = rest.first_chunk::<8>()?;
            let plain = before_quote_or_backslash(u64::from_le_bytes(*word));
            content.extend_from_slice(word);
            content.truncate(content.len() - word.len() + plain);
            rest = &rest[plain..];
            let (escaped, after) = match rest {
                _ if plain == word.len() => continue,
                [b'\\', byte @ (b'"' | b'\\'), after @ ..] => (*byte, after),
                [b'\\', b'n', after @ ..] => (b'\n', after),
                [b'"', ..] => break,
                _ => return None,
            };
            content.push(escaped);
            rest = after;
        }
        self.take(self.0.len() - rest.len());
        String::from_utf8(content).ok().map(Cow::Owned)
    }
}

/// A time as the package writes it, such as `2026-03-01T12:00:00.123456+00:00`. `None` says nothing of any other.
pub fn time(text: &str) -> Option<Nanos> {
    const LAYOUT: &[u8; 32] = b"####-##-##T##:##:##.######+00:00";
    let text: &[u8; 32] = text.as_bytes().try_into().ok()?;
    let fits = |(byte, wanted): (&u8, &u8)| {
        (*wanted == b'#') & byte.is_ascii_digit() | (*wanted != b'#') & (byte == wanted)
    };
    text.iter().zip(LAYOUT).fold(true, |all, pair| all & fits(pair)).then_some(())?;
    let number = |from: usize, to: usize| {
        text[from..to].iter().fold(0, |sum, digit| 10 * sum + i32::from(digit - b'0'))
    };
    let [month, day, hour, minute, second] = [5, 8, 11, 14, 17].map(|at| number(at, at + 2) as i8);
    let time =
        DateTime::new(number(0, 4) as i16, month, day, hour, minute, second, number(20, 26) * 1000).ok()?;
    Offset::UTC.to_timestamp(time).ok()?.as_nanosecond().try_into().ok()
}

/// How many bytes of a little-endian word come before either.
fn before_quote_or_backslash(word: u64) -> usize {
    const ONES: u64 = u64::MAX / 0xff;
    let equal_to = |byte: u8| {
        let difference = word ^ (ONES * u64::from(byte));
        difference.wrapping_sub(ONES) & !difference & (ONES << 7)
    };
    (equal_to(b'"') | equal_to(b'\\')).trailing_zeros() as usize / 8
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    const LINE: &str = concat!(
        r#"{"seq":10,"ts":"t","type":"note","agent":"é","data":"{\"a\":\"\\\n\"}","#,
        r#""data_hash":"0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef","#,
        r#""prev_hash":"0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef","#,
        r#""entry_hash":"0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef","#,
        r#""schema_version":"1.1"}"#
    );

    #[test]
    fn the_writers_layout_takes_the_short_cut() {
        assert_eq!(parse(LINE), Some(serde_json::from_str(LINE).unwrap()));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 15_000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn a_time_that_it_reads_is_the_general_parsers(
            text in "(1[5-9]|2[0-3])[0-9]{2}-[01][0-9]-[0-3][0-9]T[0-2][0-9]:[0-5][0-9]:[0-5][0-9][.][0-9#]{6}[+]0[01]:00",
        ) {
            prop_assert_eq!(time(&text), crate::time::parse(&text).filter(|_| text.ends_with("+00:00")));
        }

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
