//! The few timeline entries that tell the story.

use crate::{
    Suspect,
    event::{Event, Meaning, Note, Role},
    summary::KeyEvent,
    time,
};
use std::collections::BTreeSet;

const MOST: usize = 10;
const MOST_FOR_SUSPECTS: usize = 3;

/// The best suspects' steps and both ends, then the last failures, redactions, and the first agents and tools.
pub fn choose(events: &[Event], shown: &[u32], suspects: &[Suspect]) -> Vec<KeyEvent> {
    let event = |place: usize| &events[shown[place] as usize];
    let places = || 0..shown.len();
    let suspected = suspects.iter().take(MOST_FOR_SUSPECTS).filter_map(|suspect| {
        places().find(|place| (event(*place).source, event(*place).step) == (suspect.source, suspect.step))
    });
    let failed = places().rev().filter(|place| event(*place).failed());
    let having = |roles: [Role; 2]| places().filter(move |place| roles.contains(&event(*place).role));
    let turns = [Meaning::Dispatch, Meaning::Completion, Meaning::Compaction, Meaning::Fork];
    let mut candidates = suspected
        .chain(places().take(1).chain(places().next_back()))
        .chain(failed)
        .chain(places().filter(|place| event(*place).notes.has(Note::Withheld)))
        .chain(places().map(|place| (place, event(place))).filter_map(|(place, it)| {
            (matches!(it.role, Role::Agent | Role::Recovery) || turns.contains(&it.meaning)).then_some(place)
        }))
        .chain(having([Role::Tool, Role::Entry]))
        .chain(having([Role::Message, Role::Prompt]));

    let mut chosen = BTreeSet::new();
    while chosen.len() < MOST
        && let Some(place) = candidates.next()
    {
        chosen.insert(place);
    }
    chosen.into_iter().map(|place| describe(place + 1, event(place))).collect()
}

fn describe(sequence: usize, event: &Event) -> KeyEvent {
    let mut notes = String::new();
    event.write_notes(&mut notes);
    KeyEvent {
        sequence,
        step: event.step,
        timestamp: event.start.map(|start| time::to_text(time::to_timestamp(start))),
        agent_id: event.agent.to_string(),
        action: event.action(),
        notes,
    }
}
