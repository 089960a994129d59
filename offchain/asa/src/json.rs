//! JSON as people write it, and paths into it.

use crate::{Amount, Error, Result};
use assize_primitives::Score;
use serde::{
    Deserialize, Deserializer, Serializer,
    de::{DeserializeOwned, Error as _, IntoDeserializer},
};
use serde_json::Value;

/// The largest document.
pub const MAX_BYTES: usize = 1 << 20;

/// Reads an object. Comments and trailing commas are allowed, since the protocol's examples have comments.
pub fn read(bytes: &[u8]) -> Result<Value> {
    let unreadable =
        |cause: &dyn std::fmt::Display| Error::Unreadable(format!("it is not a JSON object: {cause}"));
    if bytes.len() > MAX_BYTES {
        return Err(Error::Unreadable(format!("a document has at most {MAX_BYTES} bytes")));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        return Err(unreadable(&"save it as UTF-8"));
    }
    let mut text = text.into_owned();
    json_strip_comments::strip(&mut text).map_err(|cause| unreadable(&cause))?;
    serde_json::from_str(&text).map(Value::Object).map_err(|cause| unreadable(&cause))
}

/// The field at `path` as a `T`. An error names the whole path to its cause.
pub fn field<T: DeserializeOwned>(document: &Value, path: &str) -> Result<T> {
    let value = get(document, path).unwrap_or(&Value::Null);
    serde_path_to_error::deserialize(value).map_err(|error| {
        let whole = format!("{path}.{}", error.path());
        let cause = if value.is_null() { "it is missing".into() } else { error.inner().to_string() };
        Error::at(Some(whole.trim_matches('.')).filter(|it| !it.is_empty()).unwrap_or("the document"), cause)
    })
}

/// The value at a path such as `quality_criteria.dimensions[0].slo.value`.
pub fn get<'a>(document: &'a Value, path: &str) -> Option<&'a Value> {
    steps(path).try_fold(document, |value, step| match value {
        Value::Array(items) => items.get(step.parse::<usize>().ok()?),
        _ => value.get(step),
    })
}

/// Puts a value at a path, and makes the objects on the way to it.
pub fn set(document: &mut Value, path: &str, new: Value) -> Result<()> {
    let place = steps(path).try_fold(document, |value, step| match value {
        Value::Array(items) => items.get_mut(step.parse::<usize>().ok()?),
        Value::Object(_) | Value::Null => Some(&mut value[step]),
        _ => None,
    });
    let place = place.filter(|_| (1..=32).contains(&steps(path).count()));
    *place.ok_or_else(|| Error::at(path, "the document has no such place"))? = new;
    Ok(())
}

fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split(['.', '[', ']']).filter(|step| !step.is_empty())
}

/// Reads a score from 0 to 100. Digits past the hundredths are dropped, so none is lifted into a tier.
pub fn score(text: &str) -> Result<Score> {
    let amount = text.trim().trim_end_matches('%').parse::<Amount>().ok();
    let hundredths = amount.filter(|it| it.rounded_up(2).is_some_and(|it| it <= Score::FULL.0.into()));
    let score = hundredths.and_then(|it| it.rounded_down(2)).map(|it| Score(it as u16));
    score.ok_or_else(|| Error::Unreadable(format!("{text:?} is not a number from 0 to 100")))
}

/// A number's own digits, or a string's content.
pub fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// For `#[serde(with)]`: a [`Score`] as the protocol writes it, in points.
pub mod points {
    use super::*;

    /// Writes 87.5 for 8750.
    pub fn serialize<S: Serializer>(score: &Score, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match score.0 % 100 {
            0 => serializer.serialize_u16(score.0 / 100),
            _ => serializer.serialize_f64(f64::from(score.0) / 100.0),
        }
    }

    /// Reads a number, or a string of one.
    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Score, D::Error> {
        score(&text_of(&Value::deserialize(deserializer)?)).map_err(D::Error::custom)
    }
}

/// A [`Score`] that is read and written in points.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Deserialize, serde::Serialize)]
pub struct Points(#[serde(with = "points")] pub Score);

/// For `#[serde(deserialize_with)]`: an enum's variant in any letter case, with `-` or a space for `_`.
pub fn word<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> std::result::Result<T, D::Error> {
    T::deserialize(keyword(&String::deserialize(deserializer)?).into_deserializer())
}

/// A name as the protocol spells it.
pub fn keyword(text: &str) -> String {
    text.trim().to_lowercase().replace(['-', ' '], "_")
}

/// For `#[serde(deserialize_with)]`: a whole number, also as `3600.0` or `"3600"`.
pub fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Option<u64>, D::Error> {
    let amount = Amount::deserialize(deserializer)?;
    let number = amount.exactly(0).and_then(|it| it.try_into().ok());
    number
        .map(Some)
        .ok_or_else(|| D::Error::custom(format!("{amount} is not a whole number, or is too large")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let text = "{\r\n  \"url\": \"https://ñ\", // was 85\r\n  \"list\": [1,],\r\n}";
        let utf16: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.into(), format!("\u{feff}{text}").into_bytes(), utf16] {
            assert_eq!(read(&bytes).unwrap(), json!({"url": "https://ñ", "list": [1]}));
        }
        let deep = format!("{{\"a\":{}", "[".repeat(100_000));
        for bytes in [&b"[]"[..], b"", b"{\"a\": \"\xf1\"}", deep.as_bytes(), &vec![b' '; MAX_BYTES + 1]] {
            assert!(read(bytes).is_err());
        }
    }

    #[test]
    fn a_score_is_never_rounded_up_or_taken_out_of_range() {
        for (text, hundredths) in [("87", 8700), ("89.999", 8999), ("100.0", 10_000), ("85%", 8500), ("0", 0)]
        {
            assert_eq!(score(text).unwrap(), Score(hundredths));
        }
        for text in ["100.001", "101", "-1", "NaN", "inf", "", "87,5", "65623"] {
            assert!(score(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_path_reaches_into_lists_but_never_past_their_end() {
        let mut document = json!({"list": [{"a": 1}], "text": "x"});
        set(&mut document, "list[0].b.c", json!(2)).unwrap();
        assert_eq!(get(&document, "list[0].b.c"), Some(&json!(2)));
        for path in ["list[1].a", "list.a", "text.a", ""] {
            assert!(set(&mut document, path, json!(2)).is_err(), "{path}");
        }
    }
}
