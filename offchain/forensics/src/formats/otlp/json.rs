//! OTLP as JSON: the envelopes that it comes in, and the spellings of its fields.

use super::{
    Reading,
    message::{Field, Message, Value},
    record::{Origin, Signal},
};
use crate::{
    error::{Fault, Refusal},
    formats::{
        Input, Need, Source,
        batch::{Batch, raise},
        spans::scalars,
    },
    json::{Json, Object, same_key, whole_number},
};
use std::{
    borrow::Cow,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

/// Lists of resources. Tempo calls its own `batches`.
const RESOURCES: [&str; 3] = ["resourceSpans", "resourceLogs", "batches"];
/// Lists of scopes, under their present and former names.
const SCOPES: [&str; 4] =
    ["scopeSpans", "scopeLogs", "instrumentationLibrarySpans", "instrumentationLibraryLogs"];
const RECORDS: [(&str, Signal); 3] =
    [("spans", Signal::Span), ("logRecords", Signal::Log), ("logs", Signal::Log)];
/// The query APIs of Tempo and Jaeger put the document under one of these.
const WRAPPERS: [&str; 2] = ["trace", "result"];

fn is_document(object: &Object) -> bool {
    RESOURCES.iter().any(|key| object.has(key))
}

fn is_resource(object: &Object) -> bool {
    SCOPES.iter().any(|key| object.has(key))
}

fn unwrapped<'a>(object: &Object<'a>) -> Option<Object<'a>> {
    WRAPPERS.iter().filter_map(|key| object.get(key)?.object().ok()).find(is_document)
}

pub fn recognises(object: &Object) -> bool {
    is_document(object) || is_resource(object) || unwrapped(object).is_some()
}

pub fn read<'a>(input: &Input<'a>, need: Need) -> Result<Source<'a>, Refusal> {
    let reading = Reading::new(need);
    let (documents, metrics, is_tempo) = (AtomicUsize::new(0), AtomicUsize::new(0), AtomicBool::new(false));
    let mut batch = Batch::default();
    batch.documents(input, |batch, document| {
        let document = unwrapped(&document).unwrap_or(document);
        if documents.load(Relaxed) < 2 {
            documents.fetch_add(1, Relaxed);
        }
        if document.has("batches") {
            raise(&is_tempo);
        }
        if document.has("resourceMetrics") {
            metrics.fetch_add(1, Relaxed);
        } else if is_resource(&document) {
            // Java's logging exporter writes resources with no document around them.
            return resource(batch, &document, &reading);
        } else if !is_document(&document) && !document.0.is_empty() {
            return Err(Fault::Foreign);
        }
        for key in RESOURCES {
            batch.objects(&document.items(key)?, |batch, envelope| resource(batch, &envelope, &reading));
        }
        Ok(())
    });
    let format = match (reading.has_only_logs(), input.is_array(), documents.into_inner() > 1) {
        _ if is_tempo.into_inner() => "otlp-tempo",
        (false, true, _) => "otlp-json-array",
        (false, false, true) => "otlp-jsonl",
        (false, false, false) => "otlp-json",
        (true, true, _) => "otlp-logs-json-array",
        (true, false, true) => "otlp-logs-jsonl",
        (true, false, false) => "otlp-logs-json",
    };
    let mut source = batch.finish(input, format)?;
    source.warn_of("documents of metrics, which are not evidence", metrics.into_inner());
    Ok(source)
}

fn resource<'a>(batch: &mut Batch<'a>, envelope: &Object<'a>, reading: &Reading) -> Result<(), Fault> {
    let origin = Origin::of_resource(envelope)?;
    ensure_understood(envelope, is_resource(envelope))?;
    for key in SCOPES {
        batch.objects(&envelope.items(key)?, |batch, scope| {
            let origin = origin.in_scope(&scope)?;
            ensure_understood(&scope, RECORDS.iter().any(|(key, _)| scope.has(key)))?;
            for (key, signal) in RECORDS {
                batch.objects(&scope.items(key)?, |batch, record| {
                    reading.record(batch, &record, signal, &origin)
                });
            }
            Ok(())
        });
    }
    Ok(())
}

/// An envelope whose only list has an unknown name may hold records, which must not vanish.
fn ensure_understood(envelope: &Object, has_known_list: bool) -> Result<(), Fault> {
    let has_list = envelope.0.iter().any(|(_, value)| value.is_array());
    if has_list && !has_known_list { Err(Fault::Foreign) } else { Ok(()) }
}

impl<'a> Message<'a> for Object<'a> {
    type Raw = Json<'a>;

    fn open(raw: Json<'a>) -> Result<Self, Fault> {
        raw.object()
    }

    fn raw(&self, field: Field) -> Option<Json<'a>> {
        self.get(field.0)
    }

    fn list(&self, field: Field) -> Result<Vec<Json<'a>>, Fault> {
        self.items(field.0)
    }

    fn text(&self, field: Field) -> Option<Cow<'a, str>> {
        Some(self.text(field.0).unwrap_or_default())
    }

    fn number(&self, field: Field, by_name: fn(&str) -> Option<u64>) -> Option<u64> {
        let stated = self.get(field.0).filter(|value| value.raw() != r#""""#);
        stated.map_or(Some(0), |value| scalars::long(value).or_else(|| by_name(&value.text())))
    }

    fn id(&self, field: Field, width: usize) -> Option<u128> {
        scalars::id(&self.text(field.0).unwrap_or_default(), width)
    }

    fn pair(raw: Json<'a>) -> Result<(Cow<'a, str>, Option<Json<'a>>), Fault> {
        raw.key_and_value()
    }

    fn value(raw: Json<'a>) -> Result<Value<'a, Json<'a>>, Fault> {
        let Ok(mut members) = raw.members() else { return Ok(Value::Scalar(raw.text())) };
        let typed = members.find_map(|(key, value)| {
            let is = |kind| same_key(&key, kind);
            let integer = |text: &str| Some(whole_number(text)?.to_string().into());
            let float = |text: &str| Some(text.parse::<f64>().ok()?.to_string().into());
            Some(match value.raw() {
                "null" => return None,
                _ if is("stringValue") || is("boolValue") || is("bytesValue") => Value::Scalar(value.text()),
                _ if is("intValue") => Value::Scalar(integer(&value.text()).unwrap_or(value.text())),
                _ if is("doubleValue") => Value::Scalar(float(&value.text()).unwrap_or(value.text())),
                _ if is("arrayValue") => Value::List(value),
                _ if is("kvlistValue") => Value::Map(value),
                _ => return None,
            })
        });
        Ok(typed.unwrap_or(Value::Scalar(Cow::default())))
    }
}
