//! Reads the judge's answer. Nothing is repaired, clamped or filled in.

use super::transport::Completion;
use crate::{Error, Result, error::excerpt, plan::Subject, reading::conform};
use assize_asa::criteria::Quantity;
use serde_json::Value;

pub(super) const CUT_SHORT: &str = "it was cut short; raise judge.answer_tokens";

#[derive(Default)]
pub(super) struct Answer {
    pub values: Vec<(Quantity, String)>,
    pub remarks: Option<String>,
    pub confidence: Option<f64>,
}

pub(super) fn parse(completion: &Completion) -> std::result::Result<Value, String> {
    if let Some(refusal) = &completion.refusal {
        return Err(format!("the model refused: {}", excerpt(refusal)));
    }
    match completion.finish_reason.as_deref() {
        Some("stop") => {}
        Some("length") => return Err(CUT_SHORT.into()),
        Some(other) => return Err(format!("it ended with {}", excerpt(other))),
        None => return Err("it has no finish_reason, so it may have been cut short".into()),
    }
    let content = completion.content.as_deref().ok_or("it has no content")?;
    serde_json::from_str(content).map_err(|cause| format!("it is not JSON: {cause}"))
}

pub(super) fn read(answer: &Value, subjects: &[&Subject]) -> Result<Answer> {
    let value = |it: &&Subject| {
        value(&answer["dimensions"][it.name], it)
            .map_err(|cause| Error::BadAnswer(format!("for {:?}, {cause}", it.name)))
    };
    Ok(Answer {
        values: subjects.iter().map(value).collect::<Result<_>>()?,
        remarks: words(&answer["remarks"]),
        confidence: answer["overall_confidence"].as_f64().filter(|it| (0.0..=1.0).contains(it)),
    })
}

fn value(entry: &Value, subject: &Subject) -> std::result::Result<(Quantity, String), String> {
    let value = match &entry["score"] {
        Value::Null => return Err("the score is missing".into()),
        Value::Bool(holds) => Quantity::Flag(*holds),
        other => {
            Quantity::Number(other.as_f64().ok_or_else(|| format!("{} is not a number", excerpt(other)))?)
        }
    };
    Ok((conform(value, subject.kind)?, words(&entry["evidence"]).ok_or("the evidence is missing")?))
}

fn words(value: &Value) -> Option<String> {
    value.as_str().map(str::trim).filter(|it| !it.is_empty()).map(String::from)
}
