//! The built-in checks (ASA §5.3). Each takes time in proportion to the deliverable.

mod format;
mod markdown;
mod schema;
mod table;
mod unique;
mod words;

pub(crate) use format::{parse_json, walk_xml};
pub(crate) use markdown::Outline;
pub(crate) use words::count_words;

use crate::{
    Request, Result,
    deliverable::{Deliverable, Parsed},
    error::excerpt,
    reading::{Raw, Reading},
};
use assize_asa::{
    criteria::{Check, Format, Quantity, Unit},
    json,
};
use serde_json::Value;
use std::collections::HashSet;
use table::Table;

/// A deliverable that cannot be read as the check needs fails it. An unusable check is an error.
pub(crate) fn measure(check: &Check, deliverable: &Deliverable, request: &Request) -> Result<Reading> {
    let format = request.format.as_deref().and_then(Format::named);
    let reading = match check {
        Check::NonEmpty => {
            let has_content = deliverable.words() != Ok(0);
            Ok(Reading::flag(has_content, if has_content { "It has content." } else { "It is empty." }))
        }
        Check::Format { format: own } => {
            let format = own.as_deref().and_then(Format::named).or(format).expect("the plan saw to it");
            Ok(match format::examine(format, deliverable) {
                Ok(()) => Reading::flag(true, format!("It is well-formed {format}.")),
                Err(cause) => Reading::flag(false, format!("It is not well-formed {format}: {cause}.")),
            })
        }
        Check::JsonSchema { schema } => {
            let schema = schema::compile(schema)?;
            each_record(deliverable, format, |record| schema.validate(record)).map(|count| {
                Reading::flag(true, format!("Records that match the schema: {count} of {count}."))
            })
        }
        Check::RequiredSections { sections } => deliverable
            .outline()
            .map(|outline| presence("sections", sections, |at| outline.has_section(&sections[at]))),
        Check::RequiredFields { fields } => required_fields(fields, deliverable, format),
        Check::Count { of, min, max } => {
            count(*of, deliverable, format).map(|count| bounded(count, *of, *min, *max))
        }
        Check::Timeliness => Ok(timeliness(request)),
        Check::Checker { .. }
        | Check::Tests
        | Check::CriticalFindings
        | Check::Claims { .. }
        | Check::Judge => {
            unreachable!("these have instruments of their own")
        }
    };
    Ok(reading.unwrap_or_else(|cause| Reading::new(Raw::Lacking, format!("The deliverable fails: {cause}."))))
}

/// What is wrong with its form, whether or not the criteria ask.
pub(crate) fn remark(deliverable: &Deliverable, request: &Request) -> Option<String> {
    let format = Format::named(request.format.as_deref()?)?;
    Some(format!(
        "The deliverable is not well-formed {format}: {}.",
        format::examine(format, deliverable).err()?
    ))
}

/// Visits the document, or each line of JSON Lines, and counts them.
fn each_record(
    deliverable: &Deliverable,
    format: Option<Format>,
    mut visit: impl FnMut(&Value) -> Parsed<()>,
) -> Parsed<usize> {
    match format {
        Some(Format::JsonLines) => format::json_lines(deliverable.text()?, visit),
        _ => visit(deliverable.json()?).map(|()| 1),
    }
}

fn required_fields(fields: &[String], deliverable: &Deliverable, format: Option<Format>) -> Parsed<Reading> {
    if let Some(format @ (Format::Csv | Format::Tsv)) = format {
        let names: HashSet<_> =
            Table::read(deliverable.text()?, format)?.header.iter().map(json::keyword).collect();
        return Ok(presence("columns", fields, |at| names.contains(&json::keyword(&fields[at]))));
    }
    let mut are_present = vec![true; fields.len()];
    each_record(deliverable, format, |record| {
        for (is_present, path) in are_present.iter_mut().zip(fields) {
            *is_present &= json::get(record, path).is_some_and(|it| !it.is_null());
        }
        Ok(())
    })?;
    Ok(presence("fields", fields, |at| are_present[at]))
}

fn presence(what: &str, names: &[String], is_present: impl Fn(usize) -> bool) -> Reading {
    let missing: Vec<_> =
        (0..names.len()).filter(|&at| !is_present(at)).map(|at| names[at].as_str()).collect();
    let present = names.len() - missing.len();
    let mut evidence = format!("It has {present} of the {} required {what}.", names.len());
    if !missing.is_empty() {
        evidence += &format!(" Missing or empty: {}.", excerpt(missing.join(", ")));
    }
    Reading::share(present, names.len(), evidence)
}

fn count(unit: Unit, deliverable: &Deliverable, format: Option<Format>) -> Parsed<usize> {
    Ok(match (unit, format) {
        (Unit::Bytes, _) => deliverable.bytes.len(),
        (Unit::Characters, _) => deliverable.text()?.chars().count(),
        (Unit::Words, _) => deliverable.words()?,
        (Unit::Lines, _) => deliverable.text()?.lines().count(),
        (Unit::Links, _) => deliverable.outline()?.links,
        (Unit::Headings, _) => deliverable.outline()?.headings,
        (Unit::CodeBlocks, _) => deliverable.outline()?.code_blocks,
        (Unit::Items | Unit::Rows, Some(Format::JsonLines)) => each_record(deliverable, format, |_| Ok(()))?,
        (Unit::Items | Unit::Rows, Some(Format::Json)) => {
            deliverable.json()?.as_array().ok_or("it is not a list")?.len()
        }
        (Unit::Items | Unit::Rows, Some(format @ (Format::Csv | Format::Tsv))) => {
            Table::read(deliverable.text()?, format)?.rows
        }
        // The plan lets no other format but Markdown through.
        (Unit::Items, _) => deliverable.outline()?.items,
        (Unit::Rows, _) => deliverable.outline()?.rows,
    })
}

fn bounded(count: usize, unit: Unit, min: Option<u64>, max: Option<u64>) -> Reading {
    let found = format!("Its {} number {count}", json::text_of(&serde_json::json!(unit)).replace('_', " "));
    let range = match (min, max) {
        (None, None) => return Reading::new(Raw::Plain(Quantity::Number(count as f64)), found + "."),
        (Some(min), None) => format!("at least {min}"),
        (None, Some(max)) => format!("at most {max}"),
        (Some(min), Some(max)) => format!("{min} to {max}"),
    };
    let is_within = (min.unwrap_or(0)..=max.unwrap_or(u64::MAX)).contains(&(count as u64));
    Reading::flag(is_within, format!("{found}, and must be {range}."))
}

fn timeliness(request: &Request) -> Reading {
    let seconds = request.delivery_seconds.expect("the plan saw to it");
    let limit = request.max_duration_seconds;
    let allowed = limit.map(|limit| format!(", of {limit} allowed")).unwrap_or_default();
    let raw = Raw::Tally(seconds as f64, limit.is_some_and(|limit| seconds <= limit));
    let unit = if seconds == 1 { "second" } else { "seconds" };
    Reading::new(raw, format!("Delivered after {seconds} {unit}{allowed}."))
}
