//! Brings a document of any known shape into that of ASA §4.1.

use crate::{Error, Result, json};
use serde_json::{Value, json};

/// The only major version that the protocol has had.
const MAJOR: u64 = 1;

/// Where the Python package, the protocol's own examples and people put what is elsewhere here.
const MOVED: [(&str, &str); 6] = [
    ("escrow.graduated_release", "escrow.payment.graduated_release"),
    ("verification.quality_gates", "quality_criteria.quality_gates"),
    ("escrow.type", "escrow.binding.type"),
    ("dispute.auto_file_threshold", "dispute.threshold"),
    ("quality_gates", "quality_criteria.quality_gates"),
    ("gate_logic", "quality_criteria.gate_logic"),
];

/// The document in native shape, less what is not signed.
pub fn form(mut document: Value) -> Result<Value> {
    drop_nulls(&mut document);
    check_version(&document)?;
    for field in ["signatures", "status", "agreement_hash"] {
        take(&mut document, field);
    }
    for (from, to) in MOVED {
        if json::get(&document, to).is_none()
            && let Some(value) = take(&mut document, from)
        {
            // A parent of the wrong type is named later, by whatever needs it.
            _ = json::set(&mut document, to, value);
        }
    }
    for party in ["client", "provider", "evaluator"] {
        let parts = ["scheme", "value"].map(|part| take(&mut document, &format!("parties.{party}.{part}")));
        if let [Some(scheme), Some(value)] = parts {
            document["parties"][party]["identity"] = json!({"scheme": scheme, "value": value});
        }
    }
    // RFC 8785 would round a number to a double.
    for path in ["/escrow/payment/amount", "/escrow/collateral/amount", "/verification/evaluator_fee"] {
        if let Some(amount @ Value::Number(_)) = document.pointer_mut(path)
            && let Ok(exact) = json::field::<crate::Amount>(amount, "")
        {
            *amount = exact.to_string().into();
        }
    }
    Ok(document)
}

fn check_version(document: &Value) -> Result<()> {
    let Some(version) = document.get("asa_version").map(json::text_of) else { return Ok(()) };
    let wanted = semver::Comparator::parse(version.trim_start_matches(['v', 'V']));
    match wanted.map_err(|_| Error::at("asa_version", "write a version such as 1.0.0"))?.major {
        MAJOR => Ok(()),
        _ => Err(Error::at("asa_version", format!("{version} is not known; this program reads {MAJOR}.x"))),
    }
}

fn take(document: &mut Value, path: &str) -> Option<Value> {
    let (parent, name) = path.rsplit_once('.').unwrap_or(("", path));
    let parent = parent.split_terminator('.').try_fold(document, |value, step| value.get_mut(step))?;
    parent.as_object_mut()?.remove(name)
}

/// A field that is null is one that was left out. A schema's own nulls have meaning.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.iter_mut().filter(|(name, _)| *name != "schema").for_each(|(_, field)| drop_nulls(field));
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}
