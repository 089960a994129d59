//! Spans dumped as an SDK holds them, with no OTLP envelope: Python's console exporter, any-agent,
//! and the AWS distribution of OpenTelemetry.

use super::{
    Input, Need, Source,
    batch::{Batch, raise},
    fields::Flaw,
    otlp::message::{Field, Message},
    spans::{self, Attributes, Record, scalars},
};
use crate::{
    error::{Fault, Refusal},
    event::Span,
    json::{Json, Object, digest::Digest},
    time::Stamp,
};
use std::sync::atomic::AtomicBool;

const LISTS: [&str; 2] = ["spans", "data"];
const CONTEXTS: [&str; 2] = ["context", "spanContext"];
const STARTS: [&str; 2] = ["startTimeUnixNano", "startTime"];

fn is_span(record: &Object) -> bool {
    let has_id = |holder: &Object| holder.has("spanId");
    record.has("name")
        && STARTS.iter().any(|key| record.has(key))
        && (has_id(record)
            || record.first(&CONTEXTS).is_some_and(|it| it.object().is_ok_and(|it| has_id(&it))))
}

pub(super) fn recognises(record: &Object) -> bool {
    is_span(record) || LISTS.iter().any(|key| record.lists(key, is_span))
}

pub(super) fn read<'a>(input: &Input<'a>, need: Need) -> Result<Source<'a>, Refusal> {
    let is_any_agent = AtomicBool::new(false);
    let mut batch = Batch::default();
    batch.documents(input, |batch, document| {
        let Some(list) = document.first(&LISTS).filter(|list| list.is_array() && !is_span(&document)) else {
            return span(batch, &document, need);
        };
        if document.has("finalOutput") {
            raise(&is_any_agent);
        }
        batch.objects(&list.items()?, |batch, record| span(batch, &record, need));
        Ok(())
    });
    batch.finish(input, if is_any_agent.into_inner() { "any-agent-trace" } else { "flat-spans" })
}

fn span<'a>(batch: &mut Batch<'a>, span: &Object<'a>, need: Need) -> Result<(), Fault> {
    let context = span.first(&CONTEXTS).filter(|_| !span.has("spanId")).map(Json::object).transpose()?;
    let context = context.as_ref().unwrap_or(span);
    context.require(&["spanId"])?;
    let above = span.first(&["parent", "parentSpanContext"]).and_then(|parent| parent.object().ok());
    let parent = span.first(&["parentSpanId", "parentId"]).or_else(|| above?.get("spanId"));
    let id = |id: Option<Json>, width| id.map_or(0, |id| scalars::any_id(id, width));

    let mut flaw = Flaw::default();
    let status = span.object("status").ok().filter(|status| !status.0.is_empty());
    let codes: &[_] = if status.is_some() { &["statusCode", "code"] } else { &["statusCode", "status"] };
    let status = status.as_ref().unwrap_or(span);
    let code =
        flaw.read(
            status,
            codes,
            |code| if code.is_object() { Some(0) } else { scalars::status_code(&code.text()) },
        );
    let attributes = attributes_of(span)?;
    let resource = span.object("resource")?;
    let resource = if resource.has("attributes") { attributes_of(&resource)? } else { resource.into() };
    let events = span.first(&["events", "spanEvents"]).into_iter().flat_map(Json::elements).map(|event| {
        let event = event.object()?;
        Ok((event.first_text(&["name", "eventName"]).unwrap_or_default(), attributes_of(&event)?))
    });
    let record = Record {
        id: Digest::of("flat-span", span)?,
        span: Span {
            trace: id(context.get("traceId"), 16),
            id: id(context.get("spanId"), 8) as u64,
            parent: id(parent, 8) as u64,
            service: spans::service(
                resource.service().or_else(|| attributes.first(&["aws.local.service"]).cloned()),
            ),
            ..Span::default()
        },
        start: flaw.read(span, &STARTS, time).filter(|time| time.nanos != 0),
        end: flaw.read(span, &["endTimeUnixNano", "endTime"], time).filter(|time| time.nanos != 0),
        name: span.text("name").unwrap_or_default(),
        admits_error: code == Some(scalars::STATUS_ERROR),
        remark: status.first_text(&["description", "message", "statusMessage"]),
        attributes,
        events: events.collect::<Result<_, Fault>>()?,
    };
    batch.push_flawed(record.into_event(need), flaw.0);
    Ok(())
}

/// A plain object, or OTLP's list of typed values.
fn attributes_of<'a>(owner: &Object<'a>) -> Result<Attributes<'a>, Fault> {
    match owner.get("attributes") {
        Some(list) if list.is_array() => owner.attributes(Field("attributes", 0)),
        map => Attributes::of(map),
    }
}

fn time(value: Json) -> Option<Stamp> {
    // JavaScript holds seconds and nanoseconds apart.
    if let Ok(&[seconds, nanos]) = value.items().as_deref() {
        return Stamp::exactly(
            scalars::long(seconds)?.checked_mul(1_000_000_000)?.checked_add(scalars::long(nanos)?)?,
        );
    }
    Stamp::read(&value.text()).or_else(|| Stamp::exactly(scalars::long(value)?))
}
