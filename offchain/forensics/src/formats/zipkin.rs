//! Zipkin's JSON, version 2: a list of spans, or a list of such lists.

use super::{
    Input, Need, Source,
    batch::Batch,
    fields::Flaw,
    spans::{self, Attributes, Record},
};
use crate::{
    error::{Fault, Refusal},
    event::Span,
    json::{Object, digest::Digest},
};
use std::borrow::Cow;

pub(super) fn recognises(record: &Object) -> bool {
    let has_own_field = ["localEndpoint", "remoteEndpoint", "duration"].iter().any(|key| record.has(key));
    // Version 1 keeps its tags and services elsewhere.
    record.has("traceId") && record.has("id") && has_own_field && !record.has("binaryAnnotations")
}

pub(super) fn read<'a>(input: &Input<'a>, need: Need) -> Result<Source<'a>, Refusal> {
    let mut batch = Batch::default();
    batch.documents(input, |batch, span| {
        span.require(&["traceId", "id"])?;
        let mut flaw = Flaw::default();
        let (start, end) = flaw.period_in_micros(&span, "timestamp");
        let attributes = Attributes::of(span.get("tags"))?;
        let annotations = span.items("annotations")?.into_iter();
        let events = annotations.map(|it| Ok(event(&it.object()?.text("value").unwrap_or_default())));
        let record = Record {
            id: Digest::of("zipkin-span", &span)?,
            span: Span {
                trace: flaw.id(&span, &["traceId"], 16),
                id: flaw.id(&span, &["id"], 8) as u64,
                parent: flaw.id(&span, &["parentId"], 8) as u64,
                service: spans::service(span.object("localEndpoint")?.first_text(&["serviceName"])),
                shares_id: span.text("shared").is_some_and(|shared| shared == "true"),
                ..Span::default()
            },
            start,
            end,
            name: span.text("name").unwrap_or_default(),
            admits_error: attributes.are_tagged_as_error(),
            remark: attributes.first(&["otel.status_description", "error"]).cloned(),
            attributes,
            events: events.collect::<Result<_, Fault>>()?,
        };
        batch.push_flawed(record.into_event(need), flaw.0);
        Ok(())
    });
    batch.finish(input, "zipkin-v2")
}

/// OpenTelemetry's exporters write an event's name and then its attributes as JSON, with
/// punctuation that differs from one to the next.
fn event(annotation: &str) -> (Cow<'static, str>, Attributes<'static>) {
    let named = annotation.strip_prefix('{').unwrap_or(annotation);
    let (name, attributes) = named.split_at(named.find('{').unwrap_or(named.len()));
    let name = name.trim_matches(['"', ':', '|', ' ']).to_owned();
    (name.into(), Attributes::from(Object::parse_prefix(attributes).0).into_owned())
}
