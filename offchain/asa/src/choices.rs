//! Terms that the chain does not hold, and that can be honoured with only some values.

use crate::{Document, Error, Result, json};
use serde_json::Value;

const CHOICES: [(&str, &[&str]); 3] = [
    ("parties.evaluator.type", &["agent_as_judge", "deterministic", "hybrid", "manual"]),
    ("verification.canary_tasks.failure_action", &["flag_and_continue"]),
    ("dispute.evidence_includes", &["agreement", "deliverable_hash", "verification_result"]),
];

impl Document {
    /// Refuses a value that would be signed and be of no use. A document that is signed stays readable.
    pub fn check_choices(&self) -> Result<()> {
        for (path, known) in CHOICES {
            let Some(value) = json::get(self.json(), path) else { continue };
            let stated = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            let is_known = |it: &&Value| known.contains(&json::keyword(&json::text_of(it)).as_str());
            if let Some(other) = stated.iter().find(|it| !is_known(it)) {
                return Err(Error::at(path, format!("{other} is not among {}", known.join(", "))));
            }
        }
        for path in ["service.known_sources", "service.earlier_deliveries"] {
            let texts = json::field::<Option<Vec<crate::Reference>>>(self.json(), path)?;
            if let Some(blank) = texts.iter().flatten().find(|it| it.is_blank()) {
                return Err(Error::at(path, format!("{:?} has no text", blank.name)));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Template;
    use serde_json::json;

    #[test]
    fn only_values_that_are_honoured_pass() {
        let draft = Document::from_json(Template::named("research").unwrap().draft()).unwrap();
        for (path, known, unknown) in [
            ("parties.evaluator.type", json!("Deterministic"), json!("oracle")),
            ("verification.canary_tasks.failure_action", json!("flag_and_continue"), json!("terminate")),
            ("dispute.evidence_includes", json!(["agreement"]), json!(["agreement", "prompts"])),
            (
                "service.known_sources",
                json!([{"name": "a", "text": "b"}]),
                json!([{"name": "a", "text": ""}]),
            ),
            ("service.earlier_deliveries", json!([]), json!([{"name": "a", "text": "\n"}])),
        ] {
            let check = |value| draft.with([(path, value)]).unwrap().check_choices();
            check(known).unwrap();
            assert!(check(unknown).unwrap_err().to_string().starts_with(path));
        }
    }
}
