//! Jaeger's JSON: what its query API returns and its UI downloads.

use super::{
    Input, Need, Source,
    batch::Batch,
    fields::Flaw,
    spans::{self, Attributes, Record, scalars},
};
use crate::{
    Map,
    error::{Fault, Refusal},
    event::{Id, Span},
    json::{Json, Object, digest::Digest},
};
use std::borrow::Cow;

fn is_span(record: &Object) -> bool {
    record.has("spanID") && record.has("operationName")
}

fn is_trace(record: &Object) -> bool {
    record.lists("spans", is_span)
}

pub(super) fn recognises(record: &Object) -> bool {
    record.lists("data", is_trace) || is_trace(record) || is_span(record)
}

pub(super) fn read<'a>(input: &Input<'a>, need: Need) -> Result<Source<'a>, Refusal> {
    let mut batch = Batch::default();
    batch.documents(input, |batch, document| {
        if document.has("data") {
            batch.objects(&document.items("data")?, |batch, record| trace(batch, &record, need));
            Ok(())
        } else if document.has("spans") {
            trace(batch, &document, need)
        } else {
            span(batch, &document, &Map::default(), need)
        }
    });
    batch.finish(input, "jaeger-json")
}

/// A service's name, and a digest of all that is said of it.
type Process<'a> = (Cow<'a, str>, Id);

fn process<'a>(process: &Object<'a>) -> Result<Process<'a>, Fault> {
    Ok((spans::service(process.first_text(&["serviceName"])), Digest::of("jaeger-process", process)?))
}

fn trace<'a>(batch: &mut Batch<'a>, trace: &Object<'a>, need: Need) -> Result<(), Fault> {
    let processes = trace.object("processes")?.0.into_iter();
    let processes = processes.map(|(key, value)| Ok((key, process(&value.object()?)?)));
    let processes = processes.collect::<Result<_, Fault>>()?;
    let spans = trace.get("spans").ok_or(Fault::Missing("spans"))?.items()?;
    batch.objects(&spans, |batch, record| span(batch, &record, &processes, need));
    Ok(())
}

fn span<'a>(
    batch: &mut Batch<'a>,
    span: &Object<'a>,
    processes: &Map<Cow<'a, str>, Process<'a>>,
    need: Need,
) -> Result<(), Fault> {
    if !span.has("spanID") {
        return Err(Fault::Missing("spanID"));
    }
    let listed = span.text("processID").and_then(|key| processes.get(&key).cloned());
    let (service, process) = listed.map_or_else(|| process(&span.object("process")?), Ok)?;
    // Jaeger numbers the processes, and adds its warnings, anew for each query.
    let is_own = |key: &str| !matches!(key, "process" | "processID" | "warnings");
    let mut flaw = Flaw::default();
    let trace = flaw.id(span, &["traceID"], 16);
    let (start, end) = flaw.period_in_micros(span, "startTime");
    let attributes = tags(span, "tags")?;
    let logs = span.items("logs")?.into_iter().map(|log| {
        let fields = tags(&log.object()?, "fields")?;
        Ok((fields.first(&["event"]).cloned().unwrap_or_default(), fields))
    });
    let record = Record {
        id: Digest::new("jaeger-span").object(span, is_own)?.fixed(process).finish(),
        span: Span {
            trace,
            id: flaw.id(span, &["spanID"], 8) as u64,
            parent: parent(span, trace, &mut flaw)? as u64,
            service,
            ..Span::default()
        },
        start,
        end,
        name: span.text("operationName").unwrap_or_default(),
        admits_error: attributes.are_tagged_as_error(),
        remark: attributes.first(&["otel.status_description"]).cloned(),
        attributes,
        events: logs.collect::<Result<_, Fault>>()?,
    };
    batch.push_flawed(record.into_event(need), flaw.0);
    Ok(())
}

/// A span that follows from another in its trace counts as its child, if it is nobody else's.
fn parent(span: &Object, trace: u128, flaw: &mut Flaw) -> Result<u128, Fault> {
    let mut references: Vec<_> =
        span.items("references")?.into_iter().map(Json::object).collect::<Result<_, _>>()?;
    references.retain(|other| other.text("traceID").is_none_or(|id| scalars::id(&id, 16) == Some(trace)));
    let child_of =
        references.iter().find(|other| other.text("refType").is_none_or(|kind| kind == "CHILD_OF"));
    Ok(match child_of.or(references.first()) {
        Some(reference) => flaw.id(reference, &["spanID"], 8),
        None => flaw.id(span, &["parentSpanID"], 8),
    })
}

fn tags<'a>(owner: &Object<'a>, key: &str) -> Result<Attributes<'a>, Fault> {
    let tags = owner.items(key)?.into_iter().map(|tag| {
        let (key, value) = tag.key_and_value()?;
        Ok((key, value.map(Json::text).unwrap_or_default()))
    });
    tags.collect::<Result<_, _>>().map(Attributes)
}
