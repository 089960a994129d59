//! Whether a result or payload says that the work failed, whatever status was recorded around it.

use crate::{
    event::{Failure, Role},
    json::{Json, Object},
};

/// How many wrappers a result is looked for under.
const MOST_WRAPPERS: usize = 3;
const FAILED: [&str; 8] = ["error", "errored", "fail", "failed", "failure", "fatal", "timeout", "timed_out"];
const OPENINGS: [&str; 5] =
    ["error:", "error executing", "exception:", "an error occurred", "traceback (most recent call last)"];

/// Frameworks raise these to steer a run, and a lookup may rightly find nothing.
const ROUTINE_ERRORS: &[&str] = &[
    "CancelledError",
    "GeneratorExit",
    "GraphInterrupt",
    "ParentCommand",
    "QueueEmpty",
    "QueueShutDown",
    "StopAsyncIteration",
    "StopIteration",
];
const ROUTINE_HTTP_STATUSES: [u64; 2] = [404, 405];

/// How grave a log record is.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Level {
    Trace,
    Debug,
    Info,
    Warn,
    Error,
    Fatal,
}

impl Level {
    /// OpenTelemetry has four numbers to a level, from 1.
    pub fn numbered(number: u64) -> Option<Self> {
        let levels = [Self::Trace, Self::Debug, Self::Info, Self::Warn, Self::Error, Self::Fatal];
        levels.get(usize::try_from(number.checked_sub(1)? / 4).ok()?).copied()
    }

    /// Loggers disagree on their numbers, but for 50 and 60, which are errors in all that use them.
    pub fn named(name: &str) -> Option<Self> {
        let mut start = [0; 4];
        start.iter_mut().zip(name.bytes()).for_each(|(small, letter)| *small = letter.to_ascii_lowercase());
        Some(match &start {
            b"trac" => Self::Trace,
            b"debu" => Self::Debug,
            b"info" | b"noti" => Self::Info,
            b"warn" => Self::Warn,
            b"erro" | b"err\0" | b"seve" | b"50\0\0" => Self::Error,
            b"fata" | b"crit" | b"emer" | b"aler" | b"pani" | b"60\0\0" => Self::Fatal,
            _ => return None,
        })
    }

    /// What to call a record that has no other name.
    pub fn verb(self) -> &'static str {
        ["log TRACE", "log DEBUG", "log INFO", "log WARN", "log ERROR", "log FATAL"][self as usize]
    }
}

/// A failure of this type or else this HTTP status, which its own status `admitted` or did not.
pub fn failure(kind: Option<String>, http_status: Option<u64>, role: Role, admitted: bool) -> Failure {
    let class = kind.as_deref().and_then(|kind| kind.rsplit('.').next());
    let is_probe = !matches!(role, Role::Tool | Role::Model | Role::Agent)
        && http_status.is_some_and(|status| ROUTINE_HTTP_STATUSES.contains(&status));
    let routine = is_probe || class.is_some_and(|class| ROUTINE_ERRORS.contains(&class));
    let http_kind =
        || http_status.filter(|status| (400..600).contains(status)).map(|status| format!("HTTP {status}"));
    Failure { kind: kind.or_else(http_kind), hidden: !admitted, routine }
}

/// `error`, and such as `tool_error`, `TASK_FAILED` or `run.failed`.
pub fn ends_in_failure_word(name: &str) -> bool {
    let mut words = name.rsplit(['_', '.', '-', ' ', ':']);
    is_failure_word(name)
        || words.next().is_some_and(is_failure_word) && words.next().is_none_or(|word| !is_blank(word))
}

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

fn is_present(value: Json) -> bool {
    names_an_error(&value.text())
}

/// A number under `error` is as often a measurement as a code.
pub fn names_an_error(text: &str) -> bool {
    !is_blank(text) && text.parse::<f64>().is_err()
}

/// Whether a value only says that there is nothing to say.
pub fn is_blank(text: &str) -> bool {
    let blanks = ["", "null", "none", "nil", "<nil>", "nan", "false", "no", "n/a", "na", "-", "{}", "[]"];
    blanks.iter().any(|blank| text.eq_ignore_ascii_case(blank))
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
