//! Whether a deliverable is well formed.

use super::{Format, table::Table};
use crate::{
    deliverable::{Deliverable, Parsed},
    error::excerpt,
};
use quick_xml::events::{BytesStart, Event};
use serde_json::Value;
use std::collections::HashSet;

/// As deep as `serde_json` goes.
const MAX_NESTING: usize = 128;

pub(super) fn examine(format: Format, deliverable: &Deliverable) -> Parsed<()> {
    let text = deliverable.text()?;
    match format {
        _ if deliverable.words()? == 0 => Err("it is empty".into()),
        _ if memchr::memchr(0, text.as_bytes()).is_some() => Err("it has a NUL character".into()),
        Format::Json => deliverable.json().map(drop),
        Format::JsonLines => json_lines(text, |_| Ok(())).map(drop),
        Format::Csv | Format::Tsv => Table::read(text, format).map(drop),
        Format::Xml => walk_xml(text, |_| {}),
        Format::Toml => text.parse::<toml::Table>().map(drop).map_err(|cause| excerpt(cause.message())),
        // Any text is Markdown.
        Format::Markdown | Format::Text => Ok(()),
    }
}

pub(crate) fn parse_json(text: &str) -> Parsed<Value> {
    let value = serde_json::from_str(text).map_err(|cause| format!("as JSON, {cause}"))?;
    has_finite_numbers(&value).then_some(value).ok_or_else(|| "as JSON, a number is out of range".into())
}

/// With `arbitrary_precision` the parser lets 1e999 through, which the schema validator cannot compare.
pub(super) fn has_finite_numbers(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.as_f64().is_some(),
        Value::Array(items) => items.iter().all(has_finite_numbers),
        Value::Object(fields) => fields.values().all(has_finite_numbers),
        _ => true,
    }
}

/// Visits each record, and counts them. There must be one.
pub(super) fn json_lines(text: &str, mut visit: impl FnMut(&Value) -> Parsed<()>) -> Parsed<usize> {
    let mut count = 0;
    for (number, line) in (1..).zip(text.lines()).filter(|it| !it.1.trim().is_empty()) {
        parse_json(line).and_then(|it| visit(&it)).map_err(|cause| format!("on line {number}, {cause}"))?;
        count += 1;
    }
    if count == 0 { Err("it has no records".into()) } else { Ok(count) }
}

/// Visits each element of a document with one root. Entities are never expanded.
pub(crate) fn walk_xml(text: &str, mut visit: impl FnMut(&BytesStart)) -> Parsed<()> {
    let mut reader = quick_xml::Reader::from_str(text);
    let (mut depth, mut roots) = (0, 0);
    loop {
        let event = reader
            .read_event()
            .map_err(|it| format!("at byte {}, {}", reader.error_position(), excerpt(it)))?;
        match &event {
            Event::Start(element) | Event::Empty(element) => {
                // The library's own search for a repeated attribute is quadratic.
                let mut names = HashSet::new();
                for attribute in element.attributes().with_checks(false) {
                    if !names.insert(attribute.map_err(excerpt)?.key) {
                        return Err("an element repeats an attribute".into());
                    }
                }
                roots += usize::from(depth == 0);
                depth += usize::from(matches!(event, Event::Start(_)));
                visit(element);
            }
            Event::End(_) => depth -= 1,
            Event::Text(words) if words.trim_ascii().is_empty() => {}
            Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) if depth == 0 => {
                return Err("it has text outside its root element".into());
            }
            Event::Eof if depth > 0 => return Err("it ends inside an element".into()),
            Event::Eof if roots != 1 => return Err(format!("it has {roots} root elements")),
            Event::Eof => return Ok(()),
            _ => {}
        }
        if depth > MAX_NESTING {
            return Err(format!("it is nested more than {MAX_NESTING} deep"));
        }
    }
}
