//! Which records bear on what went wrong. Closeness in time is not enough (AJP §5.7).

use crate::{
    Set, Suspect,
    event::{Event, Meaning, Note, Role},
    patterns::Patterns,
};

/// How much a record bears on the incident.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Relevance {
    None,
    /// It is of the same run or operation as one that is cited, or marks an end of the window.
    Context,
    /// It failed, repeated itself, broke a rule, contradicts the rest, was kept back or is a suspect.
    Cited,
}

impl Relevance {
    /// What its tier's weight is multiplied by (AJP §4.2.3).
    pub fn factor(self) -> f64 {
        f64::from(self as u8) / 2.0
    }
}

/// One for each event.
pub fn judge(events: &[Event], patterns: &Patterns, suspects: &[Suspect]) -> Vec<Relevance> {
    let grouped = patterns.loops.iter().chain(patterns.violations.iter().map(|it| &it.events)).flatten();
    let cited: Set<_> = (grouped.map(|event| (event.source, event.step)))
        .chain(patterns.breaches.iter().map(|breach| (breach.source, breach.step)))
        .chain(suspects.iter().map(|suspect| (suspect.source, suspect.step)))
        .collect();
    let is_cited = |event: &Event| {
        event.failed() || event.notes.has(Note::Withheld) || cited.contains(&(event.source, event.step))
    };
    let contexts = contexts(events);
    let pairs = || events.iter().zip(&contexts);
    // A redaction says nothing of what lies around it.
    let telling = pairs().filter(|(event, _)| is_cited(event) && !event.notes.has(Note::Withheld));
    let mut shared = Set::default();
    for (event, context) in telling {
        shared.extend([*context, Context::Background(&event.agent)]);
    }

    let mut relevance: Vec<_> = pairs()
        .map(|(event, context)| match context {
            _ if is_cited(event) => Relevance::Cited,
            Context::None => Relevance::None,
            _ if shared.contains(context) => Relevance::Context,
            _ => Relevance::None,
        })
        .collect();
    let mut start = 0;
    for log in events.chunk_by(|a, b| a.source == b.source) {
        let is_marker = |event: &Event| event.role == Role::Marker && event.meaning != Meaning::Knowledge;
        for at in [log.iter().position(is_marker), log.iter().rposition(is_marker)].into_iter().flatten() {
            if relevance[start + at] == Relevance::None {
                relevance[start + at] = Relevance::Context;
            }
        }
        start += log.len();
    }
    relevance
}

/// What a record shares with those that explain it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Context<'a> {
    None,
    Trace(u128),
    /// By the position of its first message.
    Transcript(usize),
    Operation(&'a str, &'a str),
    /// An agent's recoveries and losses of context, and the work that it was given.
    Background(&'a str),
}

fn contexts<'a>(events: &'a [Event<'a>]) -> Vec<Context<'a>> {
    let mut transcript = None;
    let context = |(position, event): (usize, &'a Event<'a>)| {
        if event.content.as_ref().is_some_and(|content| content.opens_transcript) {
            transcript = Some((event.source, position));
        }
        match transcript {
            _ if event.trace() != 0 => Context::Trace(event.trace()),
            Some((source, first)) if source == event.source => Context::Transcript(first),
            _ if event.role == Role::Recovery || event.meaning == Meaning::Compaction => {
                Context::Background(&event.agent)
            }
            _ if event.object.is_empty() => Context::None,
            _ if matches!(event.meaning, Meaning::Dispatch | Meaning::Completion) => {
                Context::Background(&event.object)
            }
            _ => Context::Operation(&event.agent, &event.object),
        }
    };
    events.iter().enumerate().map(context).collect()
}
