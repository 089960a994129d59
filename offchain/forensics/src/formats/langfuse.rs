//! Langfuse's observations, from a trace's download, the public API or a batch export.

use super::{
    Input, Need, Source,
    batch::Batch,
    fields::Flaw,
    spans::{self, Attributes, Record, scalars},
    usage,
};
use crate::{
    Set,
    error::{Fault, Refusal},
    event::Span,
    json::{Json, Object, digest::Digest},
    names,
};
use std::borrow::Cow;

fn is_observation(record: &Object) -> bool {
    ["id", "traceId", "startTime", "type"].iter().all(|key| record.has(key)) && !record.has("spanId")
}

fn is_trace(record: &Object) -> bool {
    record.lists("observations", is_observation)
}

pub(super) fn recognises(record: &Object) -> bool {
    let is_either = |record: &Object| is_observation(record) || is_trace(record);
    is_either(record)
        || record.lists("data", is_either)
        || record.object("trace").is_ok_and(|it| is_trace(&it))
}

pub(super) fn read<'a>(input: &Input<'a>, need: Need) -> Result<Source<'a>, Refusal> {
    let trace_or_observation = |batch: &mut Batch<'a>, record: Object<'a>| {
        if record.has("observations") || record.has("trace") {
            trace(batch, &record, need)
        } else {
            observation(batch, &record, None, need)
        }
    };
    let mut batch = Batch::default();
    batch.documents(input, |batch, document| match document.get("data") {
        Some(page) => page.items().map(|items| batch.objects(&items, trace_or_observation)),
        None => trace_or_observation(batch, document),
    });
    batch.finish(input, "langfuse-trace")
}

fn trace<'a>(batch: &mut Batch<'a>, document: &Object<'a>, need: Need) -> Result<(), Fault> {
    let trace = document.object("trace")?;
    let name = trace.first_text(&["name"]).or_else(|| document.first_text(&["name"])).map(names::operation);
    let mut observations = document.items("observations")?;
    // A download lists them again inside the trace, less their inputs and outputs.
    let mut again = trace.items("observations")?;
    if !again.is_empty() {
        let id = |observation: &Json<'a>| {
            observation.members().ok()?.find(|(key, _)| key == "id").map(|(_, id)| id.text())
        };
        let listed: Set<_> = observations.iter().filter_map(id).collect();
        again.retain(|it| !listed.contains(&id(it).unwrap_or_else(|| it.text())));
        observations.append(&mut again);
    }
    batch.objects(&observations, |batch, record| observation(batch, &record, name.clone(), need));
    Ok(())
}

fn observation<'a>(
    batch: &mut Batch<'a>,
    observation: &Object<'a>,
    trace_name: Option<Cow<'a, str>>,
    need: Need,
) -> Result<(), Fault> {
    observation.require(&["id", "type"])?;
    let id = |key, width| observation.get(key).map_or(0, |id| scalars::any_id(id, width));
    let name = observation.first_text(&["name"]);
    let mut attributes = Attributes::of_run(observation.text("type"), name.clone());
    attributes.add("gen_ai.request.model", observation.first_text(&["model", "providedModelName"]));
    attributes.add("input.value", observation.get("input").map(decoded));
    attributes.add("output.value", observation.get("output").map(decoded));
    let mut flaw = Flaw::default();
    let record = Record {
        id: Digest::of("langfuse-observation", observation)?,
        span: Span {
            trace: id("traceId", 16),
            id: id("id", 8) as u64,
            parent: id("parentObservationId", 8) as u64,
            service: spans::service(trace_name),
            ..Span::default()
        },
        start: flaw.time(observation, &["startTime"]),
        end: flaw.time(observation, &["endTime"]),
        name: name.unwrap_or_default(),
        admits_error: observation.text("level").is_some_and(|level| level.eq_ignore_ascii_case("error")),
        remark: observation.first_text(&["statusMessage"]),
        attributes,
        events: Vec::new(),
    };
    let mut event = record.into_event(need);
    event.tokens = usage::tokens(observation);
    batch.push_flawed(event, flaw.0);
    Ok(())
}

/// Inputs and outputs are JSON inside strings, and some are encoded twice.
fn decoded(value: Json<'_>) -> Cow<'_, str> {
    let text = value.text();
    text.starts_with('"').then(|| serde_json::from_str(&text).ok().map(Cow::Owned)).flatten().unwrap_or(text)
}
