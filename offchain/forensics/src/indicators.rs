//! The automated flags of AJP §5.2, phase 4a.

use crate::{
    Map,
    event::{Event, Role, uuid_text},
    patterns::{Patterns, describe_failure, describe_loop},
    time::{HOUR, Nanos, SECOND},
};
use serde::Serialize;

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
pub struct Flag {
    indicator_type: IndicatorType,
    description: String,
    agent_id: String,
    evidence_ids: Vec<String>,
    rule_match_confidence: f64,
}

/// What one agent did.
pub struct Activity<'a> {
    pub agent: &'a str,
    actions: usize,
    first: &'a Event<'a>,
    last_before_incident: Option<&'a Event<'a>>,
}

/// One for each agent, in order of appearance.
pub fn activities<'a>(events: &'a [Event<'a>], incident: Option<Nanos>) -> Vec<Activity<'a>> {
    let mut positions = Map::default();
    let mut activities = Vec::new();
    for turn in events.chunk_by(|a, b| a.agent == b.agent) {
        let agent = &*turn[0].agent;
        let position = *positions.entry(agent).or_insert_with(|| {
            activities.push(Activity { agent, actions: 0, first: &turn[0], last_before_incident: None });
            activities.len() - 1
        });
        let activity = &mut activities[position];
        for event in turn.iter().filter(|event| matches!(event.role, Role::Tool | Role::Model | Role::Entry))
        {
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
pub fn flags(patterns: &Patterns, activities: &[Activity], incident: Option<Nanos>) -> Vec<Flag> {
    let breaches = patterns.breaches.iter().map(|breach| Flag {
        indicator_type: IndicatorType::PolicyViolation,
        description: breach.description.clone(),
        agent_id: breach.agent.into(),
        evidence_ids: vec![uuid_text(breach.evidence)],
        rule_match_confidence: 1.0,
    });
    let failures = patterns.failures.iter().map(|(fate, group)| {
        Flag::on(group, IndicatorType::PolicyViolation, describe_failure(*fate, group), 0.5)
    });
    let loops = patterns
        .loops
        .iter()
        .map(|group| Flag::on(group, IndicatorType::BehavioralAnomaly, describe_loop(group), 0.5));
    let recent =
        activities.iter().filter_map(|activity| just_before(activity.last_before_incident?, incident?));
    let mut flags: Vec<_> =
        breaches.chain(failures).chain(loops).chain(busy(activities)).chain(recent).collect();
    flags.sort_by(|a, b| b.rule_match_confidence.total_cmp(&a.rule_match_confidence));
    flags
}

fn just_before(event: &Event, incident: Nanos) -> Option<Flag> {
    let lead = incident.checked_sub(event.start?).filter(|lead| *lead < HOUR)?;
    let description =
        format!("its last action, {}, came {} s before the incident", event.action(), lead / SECOND);
    Some(Flag::on(&[event], IndicatorType::TemporalCorrelation, description, 1.0 - lead as f64 / HOUR as f64))
}

fn busy(activities: &[Activity]) -> impl Iterator<Item = Flag> {
    let active = || activities.iter().filter(|activity| activity.actions > 0);
    let mean = active().map(|activity| activity.actions).sum::<usize>() as f64 / active().count() as f64;
    active().filter_map(move |activity| {
        let ratio = activity.actions as f64 / mean;
        (activity.actions >= BUSY_FROM && ratio > 2.0).then(|| {
            let description =
                format!("{} actions, against a mean of {mean:.1} for each agent", activity.actions);
            let confidence = ((ratio - 1.0) / 2.0).min(1.0);
            Flag::on(&[activity.first], IndicatorType::BehavioralAnomaly, description, confidence)
        })
    })
}

impl Flag {
    fn on(group: &[&Event], indicator_type: IndicatorType, description: String, confidence: f64) -> Self {
        Self {
            indicator_type,
            description,
            agent_id: group[0].agent.to_string(),
            evidence_ids: group.iter().take(MOST_CITED).map(|event| uuid_text(event.id)).collect(),
            rule_match_confidence: (confidence * 1000.0).round() / 1000.0,
        }
    }
}
