//! What stands out in the evidence. Indicators and suspects are two readings of this.

use crate::{
    Map, Rule,
    delegation::Report,
    event::{Event, Id, Note, Role},
    evidence::Evidence,
    failures::{self, Fate},
    matching,
    rules::Violation,
    summary::Outcome,
    timeline::Timeline,
};
use rayon::prelude::*;
use std::hash::Hash;

/// How often a call must recur, with the same input and result, to be a loop.
pub const LOOP_LENGTH: usize = 3;

pub struct Patterns<'a> {
    /// Failures that began with one agent in one operation and had one fate.
    pub failures: Vec<(Fate, Group<'a>)>,
    /// Failures of delegates that came back to the agent that gave out the work.
    pub reports: Vec<Report>,
    pub loops: Vec<Group<'a>>,
    /// Logs that contradict themselves, each other or their seals.
    pub breaches: Vec<Breach<'a>>,
    pub violations: Vec<Violation<'a>>,
}

/// Like events in causal order; never empty.
pub type Group<'a> = Vec<&'a Event<'a>>;

pub struct Breach<'a> {
    pub agent: &'a str,
    pub source: u32,
    pub step: u32,
    pub evidence: Id,
    pub description: String,
    /// A crash can cut an entry short or change a session's state. It cannot change a hash.
    pub shows_tampering: bool,
}

impl<'a> Patterns<'a> {
    pub fn of(evidence: &'a Evidence<'a>, timeline: &Timeline, rules: &[Rule]) -> Self {
        let events = &evidence.events;
        let find_failures = || {
            let (origins, reports) = failures::origins(evidence, timeline);
            let origins = origins.into_iter().map(|origin| {
                let event = &events[origin.event];
                ((origin.fate, &*event.agent, event.operation()), event)
            });
            (group(origins).into_iter().map(|((fate, ..), group)| (fate, group)).collect(), reports)
        };
        let ((failures, reports), (loops, breaches)) =
            rayon::join(find_failures, || (loops(events, timeline), breaches(evidence)));
        let violations =
            rules.par_iter().flat_map_iter(|rule| rule.violations(timeline.in_order(events))).collect();
        Self { failures, reports, loops, breaches, violations }
    }

    pub fn outcome(&self) -> Outcome {
        self.failures.iter().map(|(fate, _)| *fate).max().map_or(Outcome::Clean, Outcome::from)
    }
}

/// Groups come in the order of their first members.
pub fn group<'a, K: Copy + Eq + Hash>(
    events: impl Iterator<Item = (K, &'a Event<'a>)>,
) -> Vec<(K, Group<'a>)> {
    let mut positions = Map::default();
    let mut groups: Vec<(K, Group)> = Vec::new();
    for (key, event) in events {
        let position = *positions.entry(key).or_insert(groups.len());
        match groups.get_mut(position) {
            Some((_, group)) => group.push(event),
            None => groups.push((key, vec![event])),
        }
    }
    groups
}

fn loops<'a>(events: &'a [Event<'a>], timeline: &Timeline) -> Vec<Group<'a>> {
    let firsts = matching::firsts(events.len(), |index| {
        let event = &events[index];
        let is_call = matches!(event.role, Role::Tool | Role::Model | Role::Entry);
        event.exchange.filter(|_| is_call && !event.failed() && !event.notes.has(Note::TwoIds))
    });
    // Nearly every exchange is unique, and counting first spares each of them a group.
    let mut counts = vec![0u32; events.len()];
    firsts.iter().for_each(|first| counts[*first as usize] += 1);
    let recurring =
        timeline.positions().filter(|index| counts[firsts[*index] as usize] as usize >= LOOP_LENGTH);
    let keyed = recurring
        .map(|index| &events[index])
        .map(|event| ((event.exchange, event.trace(), &*event.agent, event.operation()), event));
    group(keyed).into_iter().map(|(_, group)| group).filter(|group| group.len() >= LOOP_LENGTH).collect()
}

fn breaches<'a>(evidence: &'a Evidence<'a>) -> Vec<Breach<'a>> {
    let chains = (0..).zip(&evidence.exhibits).filter(|(_, exhibit)| exhibit.source.chain.is_some());
    let breaks = chains.filter_map(|(source, exhibit)| {
        let damage = exhibit.source.damage.as_ref()?;
        Some(Breach {
            agent: &exhibit.keeper.0,
            source,
            step: damage.step as u32,
            evidence: exhibit.keeper.1,
            description: format!("its hash chain is broken: {damage}"),
            shows_tampering: damage.fault.shows_tampering(),
        })
    });
    let contradictions = evidence.events.iter().filter_map(|event| {
        let (description, shows_tampering) = match event.notes {
            notes if notes.has(Note::Fork) => ("its hash chain forks into two histories", true),
            notes if notes.has(Note::BridgeMismatch) => {
                ("a session starts in a state not committed to", false)
            }
            _ => return None,
        };
        let Event { source, step, id, .. } = *event;
        let description = description.into();
        Some(Breach { agent: &event.agent, source, step, evidence: id, description, shows_tampering })
    });
    let unsealed = (0..).zip(&evidence.exhibits).flat_map(|(source, exhibit)| {
        exhibit.provenance.problems.iter().map(move |problem| Breach {
            agent: &exhibit.keeper.0,
            source,
            step: exhibit.keeper.2,
            evidence: exhibit.keeper.1,
            description: format!("its log is not as it should be: {problem}"),
            shows_tampering: true,
        })
    });
    breaks.chain(unsealed).chain(contradictions).collect()
}

/// "execute_tool search failed 3 times (Timeout)", and what came of it.
pub fn describe_failure(fate: Fate, group: &Group) -> String {
    let times = if group.len() > 1 { format!(" {} times", group.len()) } else { String::new() };
    let kind = group[0].failure.as_ref().and_then(|failure| failure.kind.as_ref());
    let kind = kind.map(|kind| format!(" ({kind})")).unwrap_or_default();
    let sequel = match fate {
        Fate::Retried => "and was made good later",
        Fate::Handled => "and its caller carried on",
        Fate::Bypassed => "and was never made good, though other work went on",
        Fate::Standing => "and was never made good",
        Fate::Preceded => "and was never made good before the run failed",
        Fate::Fatal => "and the run failed with it",
    };
    format!("{} failed{times}{kind}, {sequel}", group[0].action())
}

pub fn describe_loop(group: &Group) -> String {
    format!("{} ran {} times with the same input and result", group[0].action(), group.len())
}
