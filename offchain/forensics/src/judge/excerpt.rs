//! As much of a run as fits a number of bytes, one JSON line a step.

use crate::event::Event;
use serde::Serialize;
use std::{borrow::Cow, collections::BTreeMap};

/// Rather than cut texts shorter than this, steps are left out.
const SHORTEST_TEXT: usize = 240;
/// How many times as much is shown of a step in focus.
const FOCUS_FACTOR: usize = 4;
/// The most that the line for a stretch of omitted steps takes.
const OMISSION_BYTES: usize = 40;

pub struct Excerpt {
    pub lines: String,
    /// The steps that it shows, in order.
    pub shown: Vec<usize>,
}

#[derive(Serialize)]
struct Line<'a> {
    step: usize,
    log: u32,
    agent: Cow<'a, str>,
    action: Cow<'a, str>,
    #[serde(skip_serializing_if = "str::is_empty")]
    notes: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<Cow<'a, str>>,
}

/// Texts are shortened first. Then the steps farthest from those in `focus`, which has the most
/// important first, are left out.
pub fn excerpt(steps: &[Event], focus: &[usize], most_bytes: usize) -> Excerpt {
    let nearness = |step: usize| focus.iter().enumerate().map(|(rank, it)| (it.abs_diff(step), rank)).min();
    let mut by_nearness: Vec<_> = (0..steps.len()).collect();
    by_nearness.sort_by_cached_key(|step| nearness(*step));
    // What is shown lies in one stretch around each step in focus.
    let room = most_bytes.saturating_sub((focus.len() + 1) * OMISSION_BYTES);
    let mut longest = room;
    loop {
        let mut used = 0;
        let lines = by_nearness.iter().map(|step| {
            let factor = if focus.contains(step) { FOCUS_FACTOR } else { 1 };
            (*step, line(*step, &steps[*step], longest.saturating_mul(factor)))
        });
        let lines = lines.take_while(|(_, line)| {
            used += line.len();
            used <= room
        });
        let lines: BTreeMap<_, _> = lines.collect();
        if lines.len() == steps.len() || longest <= SHORTEST_TEXT {
            return join(lines, steps.len());
        }
        longest = (longest / 4 * 3).max(SHORTEST_TEXT);
    }
}

fn line(step: usize, event: &Event, longest: usize) -> String {
    let (action, mut notes) = (event.action(), String::new());
    event.write_notes(&mut notes);
    let content = event.content.as_deref();
    let line = Line {
        step,
        log: event.source,
        agent: shorten(&event.agent, longest),
        action: shorten(&action, longest),
        notes: shorten(&notes, longest),
        input: content.and_then(|it| it.input.as_deref()).map(|text| shorten(text, longest)),
        output: content.and_then(|it| it.output.as_deref()).map(|text| shorten(text, longest)),
    };
    serde_json::to_string(&line).expect("texts and numbers are JSON") + "\n"
}

/// Keeps both ends: a text opens with its subject and closes with its result.
fn shorten(text: &str, longest: usize) -> Cow<'_, str> {
    if text.len() <= longest {
        return text.into();
    }
    let head = text.floor_char_boundary(longest / 3 * 2);
    let tail = text.ceil_char_boundary(text.len() - longest / 3);
    format!("{}[{} bytes cut]{}", &text[..head], tail - head, &text[tail..]).into()
}

fn join(shown: BTreeMap<usize, String>, count: usize) -> Excerpt {
    let (mut lines, mut next) = (String::new(), 0);
    for (step, line) in shown.iter().chain([(&count, &String::new())]) {
        if *step > next {
            lines += &format!("{{\"omitted_steps\":{}}}\n", step - next);
        }
        lines += line;
        next = step + 1;
    }
    Excerpt { lines, shown: shown.into_keys().collect() }
}
