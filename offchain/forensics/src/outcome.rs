//! Whether a result or payload says that the work failed, whatever status was recorded around it.

use crate::json::{Json, Object};

/// How many wrappers a result is looked for under.
const MOST_WRAPPERS: usize = 3;
const FAILED: [&str; 8] = ["error", "errored", "fail", "failed", "failure", "fatal", "timeout", "timed_out"];
const OPENINGS: [&str; 5] =
    ["error:", "error executing", "exception:", "an error occurred", "traceback (most recent call last)"];

/// Whether a status or entry type is a word for failure.
pub fn is_failure_word(word: &str) -> bool {
    FAILED.iter().any(|failed| word.eq_ignore_ascii_case(failed))
}

/// Judges JSON by its members and prose by how it opens: a result may well mention errors.
pub fn text_reports_failure(text: &str) -> bool {
    judge_text(text, MOST_WRAPPERS)
}

pub fn object_reports_failure(object: &Object) -> bool {
    judge_object(object, MOST_WRAPPERS)
}

/// Whether the members around a result mark it as a failure.
pub fn admits_error(record: &Object) -> bool {
    record.text("isError").is_some_and(|flag| flag == "true")
        || record.get("error").is_some_and(is_present)
        || record.text("status").is_some_and(|status| is_failure_word(&status))
}

fn judge_text(text: &str, wrappers: usize) -> bool {
    let text = text.trim_start();
    if text.starts_with('{') {
        // Exporters cut long results short.
        return judge_object(&Object::parse_prefix(text).0, wrappers);
    }
    let opens_with =
        |words: &&str| text.get(..words.len()).is_some_and(|head| head.eq_ignore_ascii_case(words));
    OPENINGS.iter().any(opens_with)
}

fn judge_object(object: &Object, wrappers: usize) -> bool {
    object.0.iter().any(|(key, value)| match key.as_ref() {
        "isError" | "is_error" => value.text() == "true",
        "success" | "ok" => value.text() == "false",
        "error" | "exception" => is_present(*value),
        "status" | "outcome" => is_failure_word(&value.text()),
        "result" | "response" | "output" => {
            let text = value.text();
            is_failure_word(&text) || wrappers > 0 && judge_text(&text, wrappers - 1)
        }
        _ => false,
    })
}

/// A number under `error` is as often a measurement as a code.
fn is_present(value: Json) -> bool {
    let text = value.text();
    let is_blank =
        ["", "null", "none", "false", "{}", "[]"].iter().any(|blank| text.eq_ignore_ascii_case(blank));
    !is_blank && text.parse::<f64>().is_err()
}

#[cfg(test)]
mod tests {
    use super::text_reports_failure;

    #[test]
    fn failures_are_seen_in_their_usual_forms() {
        for text in [
            r#"{"content": [], "isError": true}"#,
            r#"{"result": "{\"success\": false}"}"#,
            r#"{"error": {"code": -32602}}"#,
            r#"{"status": "FAILED", "rows": [1, 2"#,
            "Error: no such table",
        ] {
            assert!(text_reports_failure(text), "{text}");
        }
    }

    #[test]
    fn a_result_that_only_mentions_errors_is_no_failure() {
        for text in [
            r#"{"isError": false, "error": null, "status": "ok"}"#,
            r#"{"error": 0.03, "builds": [{"status": "failed"}]}"#,
            "Error handling in Rust",
            "",
        ] {
            assert!(!text_reports_failure(text), "{text}");
        }
    }
}
