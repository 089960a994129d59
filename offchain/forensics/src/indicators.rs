//! The automated flags of AJP §5.2, phase 4a.

use crate::{
    Map, Set,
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

/// What one agent did.
struct Activity<'a> {
    actions: usize,
    first: &'a Event<'a>,
    last_before_incident: Option<&'a Event<'a>>,
}

/// One for each agent that acted, in order of appearance.
fn activities<'a>(events: &'a [Event<'a>], incident: Option<Nanos>) -> Vec<Activity<'a>> {
    let mut positions = Map::default();
    let mut activities = Vec::new();
    for turn in events.chunk_by(|a, b| a.agent == b.agent) {
        let is_action =
            |it: &&Event| matches!(it.role, Role::Tool | Role::Model | Role::Entry | Role::Message);
        let Some(first) = turn.iter().find(is_action) else { continue };
        let position = *positions.entry(&*first.agent).or_insert_with(|| {
            activities.push(Activity { actions: 0, first, last_before_incident: None });
            activities.len() - 1
        });
        let activity = &mut activities[position];
        for event in turn.iter().filter(is_action) {
            activity.actions += 1;
            let latest = activity.last_before_incident.and_then(|last| last.start);
            if event.start.is_some() && event.start <= incident && event.start >= latest {
                activity.last_before_incident = Some(event);
            }
        }
    }
    activities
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
    let activities = activities(&evidence.events, incident);
    let practised = activities.iter().filter(|it| it.actions >= anomalies::FEWEST_CALLS);
    let practised: Set<_> = practised.map(|it| &*it.first.agent).collect();
    let departures = anomalies::departures(
        timeline.in_order(&evidence.events).filter(|it| practised.contains(&*it.agent)),
    );
    let recent =
        activities.iter().filter_map(|activity| just_before(activity.last_before_incident?, incident?));

    let mut flags: Vec<_> = (breaches.chain(violations).chain(failures).chain(loops))
        .chain(anomalies::spread(evidence, timeline).into_iter().map(as_flag(TemporalCorrelation)))
        .chain(departures.into_iter().map(as_flag(BehavioralAnomaly)))
        .chain(busy(&activities))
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

fn busy<'a>(activities: &[Activity<'a>]) -> impl Iterator<Item = Flag<'a>> {
    let mean =
        activities.iter().map(|activity| activity.actions).sum::<usize>() as f64 / activities.len() as f64;
    activities.iter().filter_map(move |activity| {
        let ratio = activity.actions as f64 / mean;
        (activity.actions >= BUSY_FROM && ratio > 2.0).then(|| {
            let description =
                format!("{} actions, against a mean of {mean:.1} for each agent", activity.actions);
            let confidence = ((ratio - 1.0) / 2.0).min(1.0);
            Flag::on(&[activity.first], IndicatorType::BehavioralAnomaly, description, confidence)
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
