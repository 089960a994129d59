//! The bytes that are hashed and signed.

use crate::{Error, Result};
use serde_json::{Number, Value};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;

/// Above this a double no longer holds every integer.
const LARGEST_EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// The `dcp-jcs-v1` form. Unlike RFC 8785 it sorts keys by code point, and has only integers.
pub fn dcp(value: &Value) -> Result<String> {
    Ok(match value {
        Value::Number(number) => integer(number)?,
        Value::Array(items) => format!("[{}]", items.iter().map(dcp).collect::<Result<Vec<_>>>()?.join(",")),
        Value::Object(members) => {
            let member = |(key, value): (&String, _)| Ok(format!("{}:{}", Value::from(&**key), dcp(value)?));
            let members = BTreeMap::from_iter(members).into_iter().map(member);
            format!("{{{}}}", members.collect::<Result<Vec<_>>>()?.join(","))
        }
        Value::Null | Value::Bool(_) | Value::String(_) => value.to_string(),
    })
}

fn integer(number: &Number) -> Result<String> {
    let written_whole = number.as_u64().map(i128::from).or(number.as_i64().map(i128::from));
    let with_point = number.as_f64().filter(|it| it.fract() == 0.0 && it.abs() <= LARGEST_EXACT);
    let whole = written_whole.or(with_point.map(|it| it as i128));
    whole.map(|it| it.to_string()).ok_or_else(|| Error::NotAnInteger(number.clone()))
}

/// Adds an AJP record's own hash, which covers the RFC 8785 form of the rest (AJP §4.2.2).
pub fn with_own_hash(mut record: Value, field: &str) -> Value {
    let bytes = serde_json_canonicalizer::to_vec(&record).expect("a JSON value has only finite numbers");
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
        for (name, vector) in golden["canonicalization"].as_object().unwrap() {
            assert_eq!(dcp(&vector["input"]).unwrap(), vector["expected_canonical"], "{name}");
        }
        let Some(interop) = vectors::json("dcp/vectors/interop_vectors.json") else { return };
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
    fn an_own_hash_covers_the_rfc_8785_form() {
        for name in ["french", "structures", "unicode", "values", "weird"] {
            let Some(input) = vectors::json(&format!("jcs/input/{name}.json")) else { return };
            let expected = Sha256::digest(vectors::bytes(&format!("jcs/output/{name}.json")).unwrap());
            assert_eq!(with_own_hash(input, "own_hash")["own_hash"], const_hex::encode(expected), "{name}");
        }
    }
}
