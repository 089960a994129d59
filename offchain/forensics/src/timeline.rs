//! One order of events across logs and clocks, and the finding's `timeline` (AJP §5.2, phase 3).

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

/// Where a clock disagrees with a parent link, a hash chain or a seal, those decide.
pub struct Timeline {
    /// The events' positions in the evidence.
    pub causal: Vec<u32>,
    /// When each event is taken to have begun, by its position.
    times: Vec<Nanos>,
}

impl Timeline {
    /// Also notes the gaps.
    pub fn of(evidence: &mut Evidence) -> Self {
        let times = corrected_times(evidence);
        let mut causal: Vec<_> = evidence.lineage.top_down().map(|index| index as u32).collect();
        causal.sort_by_key(|index| times[*index as usize]);

        let mut busy_until = None;
        for index in causal.iter().map(|index| *index as usize) {
            let (event, start) = (&mut evidence.events[index], times[index]);
            let Some((recorded, end)) = event.period() else { continue };
            event.notes.set(Note::Gap, busy_until.is_some_and(|until| start.saturating_sub(until) > HOUR));
            busy_until = busy_until.max(Some(start.saturating_add(end.saturating_sub(recorded).max(0))));
        }
        Self { causal, times }
    }

    /// [`causal`](Self::causal), as indices.
    pub fn positions(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.causal.iter().map(|index| *index as usize)
    }

    pub fn in_order<'a>(&self, events: &'a [Event<'a>]) -> impl Iterator<Item = &'a Event<'a>> {
        self.positions().map(move |index| &events[index])
    }

    /// The RFC 8785 text of the array of the `shown` events, in pieces. It is written by hand because
    /// it is nearly all of a large finding, and a general canonicaliser sorts every entry's keys again.
    pub fn to_json(&self, events: &[Event], shown: &[u32]) -> Vec<Vec<u8>> {
        let write_batch = |(batch, indices): (usize, &[u32])| {
            let mut json = Vec::with_capacity(indices.len() * ENTRY_BYTES);
            let mut scratch = String::new();
            for (sequence, index) in (batch * BATCH + 1..).zip(indices.iter().map(|index| *index as usize)) {
                json.extend((sequence > 1).then_some(b','));
                write_entry(sequence, &events[index], self.times[index], &mut scratch, &mut json);
            }
            json
        };
        let batches: Vec<_> = shown.par_chunks(BATCH).enumerate().map(write_batch).collect();
        [b"[".into()].into_iter().chain(batches).chain([b"]".into()]).collect()
    }
}

/// No event precedes its parent or the entry before it in a chain, or follows its seal. One with no time follows its neighbour.
fn corrected_times(Evidence { events, exhibits, lineage, .. }: &Evidence) -> Vec<Nanos> {
    let mut times = Vec::with_capacity(events.len());
    for log in events.chunk_by(|a, b| a.source == b.source) {
        let exhibit = &exhibits[log[0].source as usize];
        let sealed_start = |event: &Event| {
            let ceiling = event.notes.has(Note::AfterSeal).then(|| exhibit.ceilings.get(&event.step));
            ceiling.flatten().copied().or(event.start)
        };
        let mut previous = log.iter().find_map(sealed_start).unwrap_or(Nanos::MAX);
        times.extend(log.iter().map(|event| {
            let own = sealed_start(event).unwrap_or(previous);
            previous = if exhibit.source.chain.is_some() { own.max(previous) } else { own };
            previous
        }));
    }
    for (index, parent) in lineage.top_down().filter_map(|index| Some((index, lineage.parent(index)?))) {
        // A service has one clock, so what it calls itself moves as far as the caller did.
        let service = |at: usize| events[at].span.as_ref().map(|span| &span.service);
        let shift = events[parent].start.map_or(0, |start| times[parent].saturating_sub(start));
        let shift =
            if service(index) == service(parent) && events[index].start.is_some() { shift.max(0) } else { 0 };
        times[index] = times[index].saturating_add(shift).max(times[parent]);
    }
    times
}

fn write_entry(sequence: usize, event: &Event, corrected: Nanos, scratch: &mut String, json: &mut Vec<u8>) {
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
    json.extend(event.weight().json.as_bytes());
    if event.start.is_some_and(|start| start != corrected) {
        json.extend(b",\"corrected_timestamp\":");
        text(&|text| time::print(time::to_timestamp(corrected), text), json);
    }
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
