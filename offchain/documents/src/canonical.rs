//! The bytes that are hashed and signed.

use crate::{Error, Result};
use serde_json::{Number, Value};
use sha2::{Digest, Sha256};
use std::{collections::BTreeMap, convert::Infallible, result::Result as StdResult};

/// Above this a double no longer holds every integer.
const LARGEST_EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// The `dcp-jcs-v1` form. Unlike RFC 8785 it sorts keys by code point, and has only integers.
pub fn dcp(value: &Value) -> Result<String> {
    sorted(value, &integer)
}

/// The form that the Python packages hash: sorted, compact and ASCII, with numbers as they were written.
pub fn python(value: &Value) -> String {
    let Ok(text) = sorted::<Infallible>(value, &|number| Ok(number.to_string()));
    text.encode_utf16().fold(String::new(), |mut ascii, unit| {
        match u8::try_from(unit) {
            Ok(byte @ ..=b'~') => ascii.push(byte.into()),
            _ => ascii += &format!("\\u{unit:04x}"),
        }
        ascii
    })
}

pub fn rfc8785(value: &Value) -> Result<Vec<u8>> {
    assize_forensics::canonical_json(value).map_err(|_| Error::Malformed("a number is out of range".into()))
}

fn sorted<E>(value: &Value, spell: &impl Fn(&Number) -> StdResult<String, E>) -> StdResult<String, E> {
    Ok(match value {
        Value::Number(number) => spell(number)?,
        Value::Array(items) => {
            format!(
                "[{}]",
                items.iter().map(|it| sorted(it, spell)).collect::<StdResult<Vec<_>, E>>()?.join(",")
            )
        }
        Value::Object(members) => {
            let member =
                |(key, value): (&String, _)| Ok(format!("{}:{}", Value::from(&**key), sorted(value, spell)?));
            let members = BTreeMap::from_iter(members).into_iter().map(member);
            format!("{{{}}}", members.collect::<StdResult<Vec<_>, E>>()?.join(","))
        }
        Value::Null | Value::Bool(_) | Value::String(_) => value.to_string(),
    })
}

/// A copy that lacks the member at `pointer`.
pub fn without(document: &Value, pointer: &str) -> Value {
    let mut rest = document.clone();
    remove(&mut rest, pointer);
    rest
}

/// Takes the member at `pointer` out.
pub fn remove(document: &mut Value, pointer: &str) -> Option<Value> {
    let (parent, key) = pointer.rsplit_once('/')?;
    document.pointer_mut(parent)?.as_object_mut()?.remove(key)
}

fn integer(number: &Number) -> Result<String> {
    let spelling = number.to_string();
    // Plain digits are exact at any size, and the profile sets no bound.
    if !spelling.contains(['.', 'e', 'E']) && spelling != "-0" {
        return Ok(spelling);
    }
    let whole = number.as_f64().filter(|it| it.fract() == 0.0 && it.abs() <= LARGEST_EXACT);
    whole.map(|it| (it as i64).to_string()).ok_or_else(|| Error::NotAnInteger(number.clone()))
}

/// Adds an AJP record's own hash, which covers the RFC 8785 form of the rest (AJP §4.2.2).
pub fn with_own_hash(mut record: Value, field: &str) -> Value {
    let bytes = rfc8785(&record).expect("a record that Assize makes has only finite numbers");
    record[field] = const_hex::encode(Sha256::digest(bytes)).into();
    record
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vectors;
    use serde_json::json;

    #[test]
    fn the_dcp_form_is_that_of_the_published_vectors() {
        let Some(golden) = vectors::json("dcp/vectors/golden_vectors.json") else { return };
        for (name, vector) in
            ["canonicalization", "v2_canonicalization"].iter().flat_map(|it| golden[it].as_object().unwrap())
        {
            assert_eq!(dcp(&vector["input"]).unwrap(), vector["expected_canonical"], "{name}");
        }
        let Some(interop) = vectors::json("dcp/vectors/interop_vectors.json") else { return };
        for (name, hashes) in interop["payload_hashes"].as_object().unwrap() {
            let vector = &interop["canonicalization"][name];
            assert_eq!(dcp(&vector["input"]).unwrap(), vector["expected_canonical"], "{name}");
            let links = crate::audit::Link::to(&vector["input"]).unwrap().0;
            assert_eq!(
                links.map(|it| json!(it.split(':').nth(1))),
                ["sha256", "sha3_256"].map(|it| hashes[it].clone())
            );
        }
        for vector in interop["canonicalization"]["edge_cases"]["vectors"].as_array().unwrap() {
            let written = vector["input_json"].as_str().map(|text| serde_json::from_str(text).unwrap());
            let form = dcp(&written.unwrap_or_else(|| vector["input"].clone())).ok();
            assert_eq!(form.as_deref(), vector["canonical"].as_str(), "{}", vector["name"]);
        }
    }

    #[test]
    fn the_dcp_form_sorts_by_code_point_and_keeps_large_integers_exact() {
        let value = json!({ "\u{1f600}": u64::MAX, "\u{fb33}": -0.0 });
        assert_eq!(dcp(&value).unwrap(), "{\"\u{fb33}\":0,\"\u{1f600}\":18446744073709551615}");
        assert!(dcp(&json!(1e30)).is_err());
    }

    #[test]
    fn the_dcp_form_takes_plain_digits_of_any_length_and_other_spellings_while_they_are_exact() {
        let form = |text: &str| dcp(&serde_json::from_str(text).unwrap());
        let past_64_bits = "[1180591620717411303425,-1180591620717411303425]";
        assert_eq!(form(past_64_bits).unwrap(), past_64_bits);
        assert_eq!(form("[-0,1E+2,10e-1,-5.0]").unwrap(), "[0,100,1,-5]");
        for refused in ["1.5", "1e-2", "1e18"] {
            assert!(matches!(form(refused), Err(Error::NotAnInteger(_))), "{refused}");
        }
    }

    #[test]
    fn the_rfc_8785_form_is_that_of_the_published_vectors() {
        for (name, input) in vectors::files("jcs/input", &["json"]) {
            let input = crate::check::read_one(&input).unwrap();
            let expected = vectors::bytes(&format!("jcs/output/{name}")).unwrap();
            assert_eq!(rfc8785(&input).unwrap(), expected, "{name}");
            // One has fractions, and the other has keys that sort differently.
            let differs = ["values.json", "weird.json"].contains(&name.as_str());
            assert_eq!(dcp(&input).is_ok_and(|it| it.as_bytes() == expected), !differs, "{name}");
        }
    }

    #[test]
    fn the_python_form_is_ascii_and_keeps_a_numbers_spelling() {
        let value = serde_json::from_str("{\"é\": \"😀\\n\u{7f}\", \"a\": [85.0, 1e-07]}").unwrap();
        assert_eq!(python(&value), r#"{"a":[85.0,1e-07],"\u00e9":"\ud83d\ude00\n\u007f"}"#);
    }
}
