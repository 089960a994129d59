//! The order of events, and the finding's `timeline` (AJP §5.2, phase 3).

use crate::{
    event::{Event, Note, uuid},
    evidence::Evidence,
    json::canonical::push_string,
    time::{self, HOUR, Nanos},
};
use rayon::prelude::*;

/// Entries that one thread writes at a time, and the room that a usual one takes.
const BATCH: usize = 2048;
const ENTRY_BYTES: usize = 232;
/// The weight of self-reported evidence (AJP §4.2.3), and what is left of it past a break (AJP §5.4).
const SELF_REPORTED: &str = "0.25";
const UNVERIFIED: &str = "0.1";

/// Two orders of the same events, by their positions in the evidence.
pub struct Timeline {
    /// Where a clock disagrees with a parent link or a hash chain, the link or chain decides.
    pub causal: Vec<u32>,
    /// By the times as recorded.
    pub chronological: Vec<u32>,
}

impl Timeline {
    /// Also notes the gaps.
    pub fn of(evidence: &mut Evidence) -> Self {
        let earliest = earliest_possible(evidence);
        let mut causal: Vec<_> = evidence.lineage.top_down().map(|index| index as u32).collect();
        causal.sort_by_key(|index| earliest[*index as usize]);
        let mut chronological = causal.clone();
        chronological
            .sort_by_key(|index| evidence.events[*index as usize].start.unwrap_or(earliest[*index as usize]));

        let mut busy_until = None;
        for index in &chronological {
            let event = &mut evidence.events[*index as usize];
            let silence = event.start.zip(busy_until).map(|(start, until)| start.saturating_sub(until));
            event.notes.set(Note::Gap, silence > Some(HOUR));
            busy_until = busy_until.max(event.end()).max(event.start);
        }
        Self { causal, chronological }
    }

    /// The RFC 8785 text of the whole array, in pieces. It is written by hand because it is nearly
    /// all of a large finding, and a general canonicaliser sorts every entry's keys again.
    pub fn to_json(&self, events: &[Event]) -> Vec<Vec<u8>> {
        let write_batch = |(batch, indices): (usize, &[u32])| {
            let mut json = Vec::with_capacity(indices.len() * ENTRY_BYTES);
            let mut scratch = String::new();
            for (sequence, index) in (batch * BATCH + 1..).zip(indices) {
                json.push(if sequence == 1 { b'[' } else { b',' });
                write_entry(sequence, &events[*index as usize], &mut scratch, &mut json);
            }
            json
        };
        let mut pieces: Vec<_> = self.chronological.par_chunks(BATCH).enumerate().map(write_batch).collect();
        pieces.push(b"]".into());
        pieces
    }
}

/// No event precedes its parent or the entry before it. One with no time follows its neighbour.
fn earliest_possible(evidence: &Evidence) -> Vec<Nanos> {
    let mut times = Vec::with_capacity(evidence.events.len());
    for log in evidence.events.chunk_by(|a, b| a.source == b.source) {
        let mut previous = log.iter().find_map(|event| event.start).unwrap_or(Nanos::MAX);
        times.extend(log.iter().map(|event| {
            let own = event.start.unwrap_or(previous);
            previous = if event.span.is_some() { own } else { own.max(previous) };
            previous
        }));
    }
    for index in evidence.lineage.top_down() {
        if let Some(parent) = evidence.lineage.parent(index) {
            times[index] = times[index].max(times[parent]);
        }
    }
    times
}

fn write_entry(sequence: usize, event: &Event, scratch: &mut String, json: &mut Vec<u8>) {
    let mut text = |write: &dyn Fn(&mut String), json: &mut Vec<u8>| {
        scratch.clear();
        write(scratch);
        push_string(scratch, json);
    };
    json.extend(b"{\"action\":");
    text(&|text| event.write_action(text), json);
    json.extend(b",\"agent_id\":");
    push_string(&event.agent, json);
    json.extend(b",\"confidence\":");
    json.extend(if event.notes.has(Note::Unverified) { UNVERIFIED } else { SELF_REPORTED }.as_bytes());
    json.extend(b",\"evidence_ids\":[\"");
    json.extend(uuid(event.id).hyphenated().encode_lower(&mut uuid::Uuid::encode_buffer()).as_bytes());
    json.extend(b"\"],\"notes\":");
    text(&|text| event.write_notes(text), json);
    json.extend(b",\"sequence\":");
    json.extend(itoa::Buffer::new().format(sequence).as_bytes());
    json.extend(b",\"source\":");
    json.extend(itoa::Buffer::new().format(event.source).as_bytes());
    json.extend(b",\"step\":");
    json.extend(itoa::Buffer::new().format(event.step).as_bytes());
    json.extend(b",\"timestamp\":");
    match event.start {
        Some(start) => text(&|text| time::print(time::to_timestamp(start), text), json),
        None => json.extend(b"null"),
    }
    json.push(b'}');
}
