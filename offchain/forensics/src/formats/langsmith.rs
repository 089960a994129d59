//! LangSmith's runs: as they are exported, or as an SDK sends them, a start and then its updates.

use super::{
    Input, Need, Source,
    batch::{Batch, raise},
    fields::Flaw,
    pieces::{Link, Pieces, assemble},
    spans::{self, Attributes, Record, scalars},
    usage,
};
use crate::{
    MAX_NESTING,
    error::{Fault, Refusal},
    event::Note,
    event::Span,
    json::{Json, Object, digest::Digest, same_key},
    names,
};
use rayon::prelude::*;
use std::sync::atomic::AtomicBool;

const LISTS: [&str; 3] = ["post", "patch", "runs"];

fn is_run(record: &Object) -> bool {
    record.has("id") && (record.has("runType") || record.has("dottedOrder"))
}

pub(super) fn recognises(record: &Object) -> bool {
    is_run(record) || LISTS.iter().any(|key| record.lists(key, is_run))
}

pub(super) fn read<'a>(input: &Input<'a>, need: Need) -> Result<Source<'a>, Refusal> {
    let is_batch = AtomicBool::new(false);
    let pieces = input.records.par_iter().flat_map_iter(|text| {
        let mut pieces = Vec::new();
        if let Err(fault) = open(text, &mut pieces, &is_batch) {
            pieces.push((*text, Link::Broken(fault)));
        }
        pieces
    });
    let runs = assemble(pieces.collect::<Vec<_>>());
    let mut batch = Batch::default();
    batch.each(&runs.iter().collect::<Vec<_>>(), &|batch, pieces| run(batch, pieces, need));
    batch.finish(input, if is_batch.into_inner() { "langsmith-batch" } else { "langsmith-runs" })
}

type Found<'a> = Vec<(&'a [u8], Link<'a>)>;

fn open<'a>(text: &'a [u8], pieces: &mut Found<'a>, is_batch: &AtomicBool) -> Result<(), Fault> {
    let document = Object::from_bytes(text)?;
    if is_run(&document) || !LISTS.iter().any(|key| document.has(key)) {
        pieces.push((text, Link::Alone));
        add_children(&document, pieces, 0);
        return Ok(());
    }
    for key in LISTS {
        let runs = document.items(key)?;
        if key != "runs" && !runs.is_empty() {
            raise(is_batch);
        }
        runs.into_iter().for_each(|run| add(run, key == "patch", pieces, 0));
    }
    Ok(())
}

fn add<'a>(json: Json<'a>, is_update: bool, pieces: &mut Found<'a>, depth: usize) {
    match json.object().and_then(|run| if depth < MAX_NESTING { Ok(run) } else { Err(Fault::TooDeep) }) {
        Ok(run) => {
            let link = if is_update { Link::Updates } else { Link::Opens };
            pieces.push((json.into(), run.text("id").map_or(Link::Alone, link)));
            add_children(&run, pieces, depth + 1);
        }
        Err(fault) => pieces.push((json.into(), Link::Broken(fault))),
    }
}

fn add_children<'a>(run: &Object<'a>, pieces: &mut Found<'a>, depth: usize) {
    run.get("childRuns")
        .into_iter()
        .flat_map(Json::elements)
        .for_each(|child| add(child, false, pieces, depth));
}

fn run<'a>(batch: &mut Batch<'a>, pieces: &Pieces<'a>, need: Need) -> Result<(), Fault> {
    pieces.fault.map_or(Ok(()), Err)?;
    let (mut run, mut digest) = (Object::default(), Digest::new("langsmith-run"));
    for piece in [&pieces.first].into_iter().chain(&pieces.later) {
        let piece = Object::from_bytes(piece)?;
        digest.object(&piece, |key| !same_key(key, "childRuns"))?;
        // The last value counts, and an update leaves what it does not change as `null`.
        run.0.extend(piece.0.into_iter().filter(|(_, value)| value.raw() != "null"));
    }
    run.require(&["id"])?;
    let id = |key, width| run.get(key).map(|id| scalars::any_id(id, width));
    let name = run.first_text(&["name"]);
    let metadata = run.object("extra").and_then(|extra| extra.object("metadata")).unwrap_or_default();
    let outputs = run.object("outputs").unwrap_or_default();
    let mut attributes = Attributes::of_run(run.text("runType"), name.clone());
    attributes.add("gen_ai.agent.name", metadata.first_text(&["lcAgentName", "agentName"]));
    attributes.add("gen_ai.request.model", metadata.first_text(&["lsModelName"]));
    attributes.add("input.value", run.text("inputs"));
    attributes.add("output.value", run.text("outputs"));
    let mut flaw = Flaw::default();
    let error = run.text("error").filter(|error| !error.is_empty());
    let record = Record {
        id: digest.finish(),
        span: Span {
            trace: id("traceId", 16).unwrap_or(0),
            id: id("id", 8).unwrap_or(0) as u64,
            parent: id("parentRunId", 8).unwrap_or(0) as u64,
            service: spans::service(run.first_text(&["sessionName"]).map(names::operation)),
            ..Span::default()
        },
        start: flaw.time(&run, &["startTime"]),
        end: flaw.time(&run, &["endTime"]),
        name: name.unwrap_or_default(),
        admits_error: error.is_some() || run.text("status").is_some_and(|status| status == "error"),
        remark: error,
        attributes,
        events: Vec::new(),
    };
    let mut event = record.into_event(need);
    event.notes.set(Note::Open, run.get("endTime").is_none());
    let llm_output = outputs.object("llmOutput").unwrap_or_default();
    event.tokens =
        [&run, &outputs, &llm_output].into_iter().map(usage::tokens).find(|it| *it > 0).unwrap_or(0);
    batch.push_flawed(event, flaw.0);
    Ok(())
}
