//! The automated flags of AJP §5.2, phase 4a.

use crate::{
    anomalies::{self, Anomaly},
    event::{Event, Id, Role, uuid},
    evidence::Evidence,
    patterns::{Patterns, describe_failure, describe_loop},
    time::{HOUR, Nanos, SECOND},
    timeline::Timeline,
};
use serde::{Serialize, Serializer};

/// A flag cites its first records; its description says how many there were.
const MOST_CITED: usize = 10;
/// An agent is unusually busy from this many actions, if that is over twice the mean.
const BUSY_FROM: usize = 3;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum IndicatorType {
    TemporalCorrelation,
    PolicyViolation,
    BehavioralAnomaly,
}

#[derive(Serialize)]
pub struct Flag<'a> {
    indicator_type: IndicatorType,
    description: String,
    agent_id: &'a str,
    #[serde(serialize_with = "as_uuids")]
    pub evidence_ids: Vec<Id>,
    rule_match_confidence: f64,
}

fn as_uuids<S: Serializer>(ids: &[Id], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(ids.iter().map(|id| uuid(*id).to_string()))
}

fn is_action(event: &Event) -> bool {
    matches!(event.role, Role::Tool | Role::Model | Role::Entry | Role::Message)
}

/// How many actions each agent took, at its place in [`Evidence::agents`], and for each that took
/// any, in order of appearance, where the first is.
fn count_actions(Evidence { events, agents, .. }: &Evidence) -> (Vec<u32>, Vec<u32>) {
    let (mut counts, mut firsts) = (vec![0; events.len()], Vec::new());
    for (index, agent) in (0..).zip(agents).filter(|(index, _)| is_action(&events[*index as usize])) {
        let count = &mut counts[*agent as usize];
        firsts.extend((*count == 0).then_some(index));
        *count += 1;
    }
    (counts, firsts)
}

/// Each agent's last action up to `incident`, at its place in [`Evidence::agents`].
fn last_actions<'a>(evidence: &'a Evidence<'a>, incident: Nanos) -> Vec<Option<&'a Event<'a>>> {
    let mut lasts: Vec<Option<&Event>> = vec![None; evidence.events.len()];
    for (event, agent) in evidence.events.iter().zip(&evidence.agents) {
        let last = &mut lasts[*agent as usize];
        let is_before = event.start.is_some_and(|start| start <= incident);
        if is_action(event) && is_before && event.start >= last.and_then(|last| last.start) {
            *last = Some(event);
        }
    }
    lasts
}

/// The strongest first.
pub fn flags<'a>(
    evidence: &'a Evidence<'a>,
    timeline: &Timeline,
    patterns: &Patterns<'a>,
    incident: Option<Nanos>,
) -> Vec<Flag<'a>> {
    use IndicatorType::*;
    let breaches = patterns.breaches.iter().map(|breach| Flag {
        indicator_type: PolicyViolation,
        description: breach.description.clone(),
        agent_id: breach.agent,
        evidence_ids: vec![breach.evidence],
        rule_match_confidence: 1.0,
    });
    let violations = patterns
        .violations
        .iter()
        .map(|it| Flag::on(&it.events, PolicyViolation, it.description.clone(), 1.0));
    let failures = (patterns.failures.iter())
        .map(|(fate, group)| Flag::on(group, BehavioralAnomaly, describe_failure(*fate, group), 0.5));
    let loops =
        patterns.loops.iter().map(|group| Flag::on(group, BehavioralAnomaly, describe_loop(group), 0.5));
    let as_flag = |kind| move |it: Anomaly<'a>| Flag::on(&it.events, kind, it.description, it.confidence);
    let Evidence { events, agents, .. } = evidence;
    let (actions, firsts) = count_actions(evidence);
    let actions_at = |index: usize| actions[agents[index] as usize] as usize;
    let practised = timeline.positions().filter(|index| actions_at(*index) >= anomalies::FEWEST_CALLS);
    let departures = anomalies::departures(practised.map(|index| (agents[index], &events[index])));
    let firsts = || firsts.iter().map(|first| *first as usize);
    let recent = incident.into_iter().flat_map(|incident| {
        let lasts = last_actions(evidence, incident);
        firsts().filter_map(move |first| just_before(lasts[agents[first] as usize]?, incident))
    });

    let mut flags: Vec<_> = (breaches.chain(violations).chain(failures).chain(loops))
        .chain(
            anomalies::spread(evidence, timeline, &patterns.reports)
                .into_iter()
                .map(as_flag(TemporalCorrelation)),
        )
        .chain(departures.into_iter().map(as_flag(BehavioralAnomaly)))
        .chain(busy(firsts().map(|first| (&events[first], actions_at(first)))))
        .chain(recent)
        .collect();
    flags.sort_by(|a, b| b.rule_match_confidence.total_cmp(&a.rule_match_confidence));
    flags
}

fn just_before<'a>(event: &'a Event<'a>, incident: Nanos) -> Option<Flag<'a>> {
    let lead = incident.checked_sub(event.start?).filter(|lead| *lead < HOUR)?;
    let description =
        format!("its last action, {}, came {} s before the incident", event.action(), lead / SECOND);
    Some(Flag::on(&[event], IndicatorType::TemporalCorrelation, description, 1.0 - lead as f64 / HOUR as f64))
}

/// `activities` are each agent's first action and how many it took.
fn busy<'a>(
    activities: impl ExactSizeIterator<Item = (&'a Event<'a>, usize)> + Clone,
) -> impl Iterator<Item = Flag<'a>> {
    let mean = activities.clone().map(|(_, actions)| actions).sum::<usize>() as f64 / activities.len() as f64;
    activities.filter_map(move |(first, actions)| {
        let ratio = actions as f64 / mean;
        (actions >= BUSY_FROM && ratio > 2.0).then(|| {
            let description = format!("{actions} actions, against a mean of {mean:.1} for each agent");
            let confidence = ((ratio - 1.0) / 2.0).min(1.0);
            Flag::on(&[first], IndicatorType::BehavioralAnomaly, description, confidence)
        })
    })
}

impl<'a> Flag<'a> {
    fn on(
        group: &[&'a Event<'a>],
        indicator_type: IndicatorType,
        description: String,
        confidence: f64,
    ) -> Self {
        Self {
            indicator_type,
            description,
            agent_id: &group[0].agent,
            evidence_ids: group.iter().take(MOST_CITED).map(|event| event.id).collect(),
            rule_match_confidence: (confidence * 1000.0).round() / 1000.0,
        }
    }
}
