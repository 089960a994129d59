//! Ids, times and statuses, in each spelling that exporters use.

use crate::{
    formats::fields::Flaw,
    json::{Decimal, Json, Object, whole_number},
    time::Stamp,
};
use base64::{
    Engine,
    engine::general_purpose::{STANDARD, URL_SAFE},
};
use sha2::{Digest, Sha256};

pub const STATUS_ERROR: u64 = 2;

/// An id of `width` bytes. OTLP asks for hex, and protobuf's stock JSON mapping writes base64.
/// Short hex is padded on the left.
pub fn id(text: &str, width: usize) -> Option<u128> {
    if text.len() <= 2 * width && text.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return Some(u128::from_str_radix(text, 16).unwrap_or(0));
    }
    let bytes = STANDARD.decode(text).or_else(|_| URL_SAFE.decode(text)).ok()?;
    (bytes.len() == width || bytes.len() == 8).then(|| big_endian(&bytes))
}

pub fn big_endian(bytes: &[u8]) -> u128 {
    bytes.iter().fold(0, |id, byte| id << 8 | u128::from(*byte))
}

/// An id in a format that allows any: a bare integer, or a string as [`named_id`] reads it.
pub fn any_id(value: Json, width: usize) -> u128 {
    value.raw().parse().unwrap_or_else(|_| named_id(&value.text(), width))
}

/// Hex, base64 and UUIDs that fit mean what they do in OTLP. Any other text is hashed to fit.
pub fn named_id(text: &str, width: usize) -> u128 {
    let uuid = || uuid::Uuid::try_parse(text).ok().filter(|_| width == 16).map(|uuid| uuid.as_u128());
    let stated =
        id(text.strip_prefix("0x").unwrap_or(text), width).or_else(uuid).or_else(|| text.parse().ok());
    stated.unwrap_or_else(|| big_endian(&Sha256::digest(text)[..width]))
}

/// The number of an enum's value, by its name with or without the enum's `prefix`.
pub fn position(names: &[&str], prefix: &str, name: &str) -> Option<u64> {
    let name = name.strip_prefix(prefix).unwrap_or(name).rsplit('.').next()?;
    names.iter().position(|known| known.eq_ignore_ascii_case(name)).map(|at| at as u64)
}

pub fn status_code(text: &str) -> Option<u64> {
    position(&["UNSET", "OK", "ERROR"], "STATUS_CODE_", text.trim()).or_else(|| whole_number(text))
}

impl Flaw {
    /// An id that has to be hex or base64. Zero if there is none.
    pub fn id(&mut self, record: &Object, keys: &[&'static str], width: usize) -> u128 {
        self.read(record, keys, |value| id(&value.text(), width)).unwrap_or(0)
    }

    /// The start and end of a span that states its start and `duration` in microseconds.
    pub fn period_in_micros(&mut self, span: &Object, start: &'static str) -> (Option<Stamp>, Option<Stamp>) {
        let nanos = |micros: Json| Decimal::parse(&micros.text())?.scaled(3);
        let start = self.read(span, &[start], |it| Stamp::exactly(nanos(it)?)).filter(|it| it.nanos != 0);
        (start, start.and_then(|start| self.read(span, &["duration"], |it| start.after(nanos(it)?))))
    }
}

/// A 64-bit number as a string, a number or JavaScript's `{low, high}`.
pub fn long(value: Json) -> Option<u64> {
    if !value.is_object() {
        return whole_number(&value.text());
    }
    let halves = value.object().ok()?;
    // Either half may have been written as a signed 32-bit number.
    let half = |key| {
        let text = halves.text(key)?;
        text.parse::<u32>().ok().or_else(|| text.parse().ok().map(i32::cast_unsigned)).map(u64::from)
    };
    Some(half("high")? << 32 | half("low")?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_are_equal_however_they_are_spelt() {
        for text in ["00000000000000fb", "00000000000000FB", "fb", "AAAAAAAAAPs="] {
            assert_eq!(id(text, 8), Some(0xfb), "{text}");
        }
        assert_eq!(id("", 8), Some(0));
        assert_eq!(id("AAAAAAAAAAAAAAAAAAAA+w==", 8), None);
        assert_eq!(id("span-1", 8), None);
    }

    #[test]
    fn times_keep_every_digit_or_are_refused() {
        let read = |text| long(serde_json::from_str(text).unwrap());
        for text in [r#""1700000000000000001""#, "1700000000000000001", "1.700000000000000001e+18"] {
            assert_eq!(read(text), Some(1_700_000_000_000_000_001), "{text}");
        }
        assert_eq!(read(r#"{"low": -1, "high": 1}"#), Some((1 << 33) - 1));
        for text in ["-1", "1.5", "1e30", r#""noon""#, r#"{"low": 1}"#] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
