//! OTLP JSON traces and logs: the envelopes, down to the records.

mod attributes;
mod conventions;
mod record;
mod scalars;

use super::{Input, Source};
use crate::{
    MAX_RECORDS,
    error::{Fault, Refusal},
    event::Event,
    json::{Json, Object, records},
    names, time,
};
use attributes::Attributes;
use rayon::prelude::*;
use record::Signal;
use std::borrow::Cow;

/// Lists of resources. Tempo calls its own `batches`.
const RESOURCES: [&str; 3] = ["resourceSpans", "resourceLogs", "batches"];
/// Lists of scopes, under their present and former names.
const SCOPES: [&str; 4] =
    ["scopeSpans", "scopeLogs", "instrumentationLibrarySpans", "instrumentationLibraryLogs"];
const RECORDS: [(&str, Signal); 3] =
    [("spans", Signal::Span), ("logRecords", Signal::Log), ("logs", Signal::Log)];
/// The query APIs of Tempo and Jaeger put the document under one of these.
const WRAPPERS: [&str; 2] = ["trace", "result"];
/// What OpenTelemetry's SDKs call a service that has no name.
const UNNAMED_SERVICE: &str = "unknown_service";

fn is_document(object: &Object) -> bool {
    RESOURCES.iter().any(|key| object.has(key))
}

fn is_resource(object: &Object) -> bool {
    SCOPES.iter().any(|key| object.has(key))
}

fn unwrapped<'a>(object: &Object<'a>) -> Option<Object<'a>> {
    WRAPPERS.iter().filter_map(|key| object.object(key).ok()).find(is_document)
}

pub(super) fn recognises(object: &Object) -> bool {
    is_document(object) || is_resource(object) || unwrapped(object).is_some()
}

/// A record waiting to be read, or a piece of envelope that could not be.
struct Slot<'a> {
    text: &'a [u8],
    content: Result<(Json<'a>, Signal, Cow<'a, str>), Fault>,
}

/// What was found in the envelopes, in written order.
#[derive(Default)]
struct Contents<'a> {
    slots: Vec<Slot<'a>>,
    documents: usize,
    metrics: usize,
    is_tempo: bool,
}

impl<'a> Contents<'a> {
    /// Runs `open`, and keeps its fault in place of whatever `text` held.
    fn open(&mut self, text: &'a [u8], open: impl FnOnce(&mut Self, Object<'a>) -> Result<(), Fault>) {
        let object = str::from_utf8(text).map_err(Fault::from).and_then(Object::parse);
        if let Err(fault) = object.and_then(|object| open(self, object)) {
            self.slots.push(Slot { text, content: Err(fault) });
        }
    }

    fn document(&mut self, document: Object<'a>) -> Result<(), Fault> {
        let document = unwrapped(&document).unwrap_or(document);
        self.documents += 1;
        self.is_tempo |= document.has("batches");
        if document.has("resourceMetrics") {
            self.metrics += 1;
        } else if is_resource(&document) {
            // Java's logging exporter writes resources with no document around them.
            return self.resource(document);
        } else if !is_document(&document) && !document.0.is_empty() {
            return Err(Fault::NotOtlp);
        }
        for key in RESOURCES {
            for resource in document.items(key)? {
                self.open(resource.raw().as_bytes(), Self::resource);
            }
        }
        Ok(())
    }

    fn resource(&mut self, resource: Object<'a>) -> Result<(), Fault> {
        let attributes = Attributes::of(&resource.object("resource")?)?;
        let service = attributes.first(&["gen_ai.agent.name", "service.name"]).cloned();
        let service = names::agent(service.unwrap_or(UNNAMED_SERVICE.into()));
        ensure_understood(&resource, is_resource(&resource))?;
        for key in SCOPES {
            for scope in resource.items(key)? {
                self.open(scope.raw().as_bytes(), |contents, scope| contents.scope(&scope, &service));
            }
        }
        Ok(())
    }

    #[expect(clippy::ptr_arg, reason = "a borrowed name is cloned without allocating")]
    fn scope(&mut self, scope: &Object<'a>, service: &Cow<'a, str>) -> Result<(), Fault> {
        ensure_understood(scope, RECORDS.iter().any(|(key, _)| scope.has(key)))?;
        for (key, signal) in RECORDS {
            self.slots.extend(scope.items(key)?.into_iter().map(|json| Slot {
                text: json.raw().as_bytes(),
                content: Ok((json, signal, service.clone())),
            }));
        }
        Ok(())
    }

    fn append(mut self, mut later: Self) -> Self {
        self.slots.append(&mut later.slots);
        self.documents += later.documents;
        self.metrics += later.metrics;
        self.is_tempo |= later.is_tempo;
        self
    }

    fn format(&self, input: &Input) -> &'static str {
        let mut signals = self.slots.iter().filter_map(|slot| Some(slot.content.as_ref().ok()?.1)).peekable();
        let only_logs = signals.peek().is_some() && signals.all(|signal| signal == Signal::Log);
        match (only_logs, input.is_array(), self.documents > 1) {
            _ if self.is_tempo => "otlp-tempo",
            (false, true, _) => "otlp-json-array",
            (false, false, true) => "otlp-jsonl",
            (false, false, false) => "otlp-json",
            (true, true, _) => "otlp-logs-json-array",
            (true, false, true) => "otlp-logs-jsonl",
            (true, false, false) => "otlp-logs-json",
        }
    }
}

/// An envelope whose only list has an unknown name may hold records, which must not vanish.
fn ensure_understood(envelope: &Object, has_known_list: bool) -> Result<(), Fault> {
    let has_list = envelope.0.iter().any(|(_, value)| value.raw().starts_with('['));
    if has_list && !has_known_list { Err(Fault::NotOtlp) } else { Ok(()) }
}

pub(super) fn read<'a>(input: &Input<'a>) -> Result<Source<'a>, Refusal> {
    let open_line = |mut contents: Contents<'a>, line: &&'a [u8]| {
        // A line may hold several documents, and an array that was cut off leaves an empty one.
        let documents = if line.is_empty() { vec![*line] } else { records::values(line) };
        documents.into_iter().for_each(|document| contents.open(document, Contents::document));
        contents
    };
    let parts: Vec<_> = input.records.par_iter().fold(Contents::default, open_line).collect();
    let contents = parts.into_iter().reduce(Contents::append).unwrap_or_default();
    match contents.slots.len() {
        0 => return Err(Refusal::Empty),
        count if count > MAX_RECORDS => return Err(Refusal::TooManyRecords),
        _ => {}
    }

    let (events, faults): (Vec<_>, Vec<_>) = contents.slots.par_iter().enumerate().map(read_slot).unzip();
    let events: Vec<_> = events.into_iter().flatten().collect();
    let first_fault = faults.iter().enumerate().find_map(|(step, fault)| Some((step, (*fault)?)));
    let metrics = format!("documents of metrics, which are not evidence: {}", contents.metrics);
    Ok(Source {
        format: contents.format(input),
        records: events.len(),
        unreadable: contents.slots.len() - events.len(),
        period: time::extent(events.iter().filter_map(Event::period)),
        damage: first_fault.map(|(step, fault)| input.damage(step, contents.slots[step].text, fault)),
        warnings: (contents.metrics > 0).then_some(metrics).into_iter().collect(),
        events,
        ..Source::default()
    })
}

fn read_slot<'a>((step, slot): (usize, &Slot<'a>)) -> (Option<Event<'a>>, Option<Fault>) {
    match slot.content.clone().and_then(|(json, signal, service)| record::read(json, signal, service)) {
        Ok((event, fault)) => (Some(Event { step: step as u32, ..event }), fault),
        Err(fault) => (None, Some(fault)),
    }
}
