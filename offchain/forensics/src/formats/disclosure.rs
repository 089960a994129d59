//! The part of a log that its owner hands over: a header line, then one line for each record.
//!
//! A chain's entries keep their hashes, so that they still verify. Any other record is written as
//! it was read, and then has only its owner's word behind it.

use super::{Input, Need, Source, coc};
use crate::{
    Redaction,
    error::{Fault, Refusal},
    event::{Event, Id, Note, Role},
    names, time,
};
use assize_primitives::Hash;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const VERSION: u8 = 1;
/// The header is written with this key first.
const OPENING: &[u8] = b"{\"assize_disclosure\":";
/// What a redacted record is called.
const REDACTED: &str = "redacted";

/// The first line.
#[derive(Serialize, Deserialize)]
pub struct Header {
    assize_disclosure: u8,
    /// What seals call the whole log.
    pub log: Hash,
    /// In a chain, the number of the first entry that follows.
    pub chain_from: Option<u32>,
    pub redactions: Vec<Redaction>,
}

impl Header {
    pub fn new(log: Id, chain_from: Option<u32>, redactions: Vec<Redaction>) -> Self {
        Self { assize_disclosure: VERSION, log: log.into(), chain_from, redactions }
    }
}

pub(super) fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(OPENING)
}

/// The line for a record that is not a chain's.
pub fn line(event: &Event) -> Vec<u8> {
    serde_json::to_vec(event).expect("every key is a string")
}

/// The line that keeps only its place.
pub fn redacted_line(event: &Event) -> Vec<u8> {
    let span = event.span.clone();
    let (step, start, agent) = (event.step, event.start, event.agent.clone());
    line(&Event { step, start, agent, span, verb: REDACTED.into(), ..Event::default() })
}

pub fn id_of(line: &[u8]) -> Id {
    Sha256::digest(line).into()
}

pub(super) fn read<'a>(input: &Input<'a>, need: Need) -> Result<Source<'a>, Refusal> {
    let unreadable = |fault| Refusal::Unreadable(input.damage(0, input.records[0], fault));
    let header: Header =
        serde_json::from_slice(input.records[0]).map_err(|error| unreadable(error.into()))?;
    if header.assize_disclosure != VERSION {
        return Err(unreadable(Fault::UnknownVersion));
    }
    let body = Input { bytes: input.bytes, records: input.records[1..].into() };
    let source = match header.chain_from {
        _ if body.records.is_empty() => return Err(Refusal::Empty),
        Some(first) => {
            Source { format: "coc-excerpt", ..coc::read_from(&body, coc::Form::Disclosed, need, first) }
        }
        None => read_lines(&body),
    };
    Ok(Source { disclosure: Some(header), ..source })
}

fn read_lines<'a>(body: &Input<'a>) -> Source<'a> {
    let lines: Vec<_> = body.records.par_iter().map(|line| read_line(line)).collect();
    let fault = lines.iter().enumerate().find_map(|(at, line)| Some((at, *line.as_ref().err()?)));
    let events: Vec<_> = lines.into_iter().flatten().collect();
    Source {
        format: "excerpt",
        records: events.len(),
        unreadable: body.records.len() - events.len(),
        period: time::extent(events.iter().filter_map(Event::period)),
        damage: fault.map(|(at, fault)| body.damage(at, body.records[at], fault)),
        events,
        ..Source::default()
    }
}

fn read_line<'a>(line: &[u8]) -> Result<Event<'a>, Fault> {
    let mut event: Event = serde_json::from_slice(line)?;
    event.id = id_of(line);
    event.notes.set(Note::Withheld, event.verb == REDACTED && event.role == Role::Other);
    for name in [&mut event.agent, &mut event.verb, &mut event.object] {
        *name = names::agent(std::mem::take(name));
    }
    event.task = event.task.take().filter(|task| names::is_function(task));
    for kind in event.failure.iter_mut().flat_map(|failure| &mut failure.kind) {
        *kind = names::agent(kind.as_str().into()).into_owned();
    }
    Ok(event)
}
