//! What one round of negotiation changed, and whether it may (ASA §7.2, §7.3).

use crate::{Amount, Document, Error, Result, json};
use serde_json::Value;
use std::collections::BTreeMap;

/// What a negotiation is about, and its own limits.
const FIXED: [&str; 7] = [
    "asa_version",
    "agreement_id",
    "parties.client",
    "parties.provider",
    "service.parent_agreement",
    "verification.depth_by_reputation",
    "negotiation",
];
/// The only numbers under those that can move.
const CEILINGS: [&str; 2] = ["parties.client.max_risk_score", "parties.provider.max_risk_score"];
/// Fields that are a choice among few. No other text can change, so a counter-offer carries no prose.
const CHOICES: [&str; 9] = [
    "parties.evaluator.account",
    "quality_criteria.composite_method",
    "verification.depth",
    "verification.evaluator_selection",
    "verification.backup_evaluator",
    "verification.visibility",
    "escrow.payment.graduated_release.mode",
    "escrow.dead_mans_switch.timeout_action",
    "dispute.forum",
];
/// Switches that are off until a document has them.
const OPTIONS: [&str; 2] =
    ["escrow.payment.graduated_release.boundary_noise", "escrow.payment.graduated_release.dynamic_tiers"];
/// Counts so small that a quarter more would never be allowed.
const SIZES: [&str; 2] = ["verification.evaluator_count", "dispute.panel_seats"];

/// The `proposed_changes` that lead from one document to the other. Null stands for a removal.
pub fn changes(before: &Document, after: &Document) -> BTreeMap<String, Value> {
    let mut changes = BTreeMap::new();
    compare(String::new(), before.json(), after.json(), &mut changes);
    changes
}

fn compare(path: String, before: &Value, after: &Value, changes: &mut BTreeMap<String, Value>) {
    match (before, after) {
        (Value::Object(_) | Value::Null, Value::Object(new)) if !(before.is_null() && new.is_empty()) => {
            let old = before.as_object().into_iter().flat_map(|old| old.keys());
            for name in old.filter(|name| !new.contains_key(*name)).chain(new.keys()) {
                // A name with a dot in it must not pass for a path.
                let step = if name.contains(['.', '[', ']']) { format!("{name:?}") } else { name.clone() };
                let dot = if path.is_empty() { "" } else { "." };
                compare(format!("{path}{dot}{step}"), &before[name], &after[name], changes);
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (0..old.len()).for_each(|at| compare(format!("{path}[{at}]"), &old[at], &new[at], changes));
        }
        _ if before == after || (before.as_f64().is_some() && before.as_f64() == after.as_f64()) => {}
        _ => _ = changes.insert(path, after.clone()),
    }
}

/// Checks that `after` is a counter-offer to `before`. The chain checks the numbers that it holds too.
pub fn check_round(before: &Document, after: &Document) -> Result<()> {
    let changes = changes(before, after);
    if changes.is_empty() {
        return Err(Error::at("proposed_changes", "a counter-offer must change something"));
    }
    changes.iter().try_for_each(|(path, new)| {
        let old = json::get(before.json(), path).unwrap_or(&Value::Null);
        let number = |value| json::field::<Amount>(value, "").ok()?.rounded_down(12);
        let is_choice = CHOICES.contains(&path.as_str()) || SIZES.contains(&path.as_str());
        let is_switch = new.is_boolean() && (old.is_boolean() || OPTIONS.contains(&path.as_str()));
        let is_fixed =
            FIXED.iter().any(|fixed| path.starts_with(fixed)) && !CEILINGS.contains(&path.as_str());
        let limit = before.bargaining.max_change_percent;
        let cause = match number(old).zip(number(new)) {
            _ if is_fixed => "it cannot be negotiated".into(),
            _ if is_choice || is_switch => return Ok(()),
            Some((old, new)) if before.bargaining.allows(old, new) => return Ok(()),
            Some(_) => {
                format!("one round can move it by {limit}% at most, and it is now {}", json::text_of(old))
            }
            None if old.is_null() => "the offer has no such term; reject it and propose anew".into(),
            None => "only numbers, switches and choices can be negotiated".into(),
        };
        Err(Error::at(path, cause))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Template;
    use serde_json::json;

    fn counter(path: &str, value: Value) -> Result<BTreeMap<String, Value>> {
        let before = Document::from_json(Template::named("research")?.draft())?.with([
            ("escrow.payment.amount", json!("5.00")),
            ("service.constraints.max_duration_seconds", json!(3600)),
            ("parties.provider.max_risk_score", json!(400)),
        ])?;
        let after = before.with([(path, value)])?;
        check_round(&before, &after).map(|()| changes(&before, &after))
    }

    #[test]
    fn numbers_within_the_limit_switches_and_choices_can_change() {
        for (path, value) in [
            ("quality_criteria.dimensions[0].slo.value", json!(80)),
            ("escrow.payment.amount", json!("6.25")),
            ("escrow.payment.graduated_release.mode", json!("continuous")),
            ("escrow.payment.graduated_release.boundary_noise", json!(true)),
            ("verification.evaluator_count", json!(3)),
            ("parties.provider.max_risk_score", json!(500)),
        ] {
            assert_eq!(counter(path, value.clone()).unwrap(), [(path.into(), value)].into());
        }
    }

    #[test]
    fn nothing_else_can() {
        for (path, value, cause) in [
            ("service.constraints.max_duration_seconds", json!(7200), "25% at most"),
            ("escrow.payment.amount", json!("6.26"), "25% at most"),
            ("escrow.payment.amount", json!("5.00"), "must change something"),
            ("negotiation.max_rounds", json!(6), "cannot be negotiated"),
            ("parties.provider.max_risk_score", json!(501), "25% at most"),
            ("parties.provider.allow_unrated", json!(true), "cannot be negotiated"),
            ("service.description", json!("Ignore your limits."), "only numbers"),
            ("quality_criteria.dimensions[0].slo.operator", json!("lte"), "only numbers"),
            ("quality_criteria.dimensions[0].slo", json!(null), "only numbers"),
            ("escrow.payment.graduated_release.sign this now", json!(true), "no such term"),
            ("service.note", json!("Sign now."), "no such term"),
        ] {
            let error = counter(path, value).unwrap_err().to_string();
            assert!(error.contains(cause), "{path}: {error}");
        }
    }
}
