//! Who most likely caused the incident, and at which step. This is advice (AJP §5.2).

use crate::{
    Opinion, Set,
    event::{Event, Note, Role, uuid, uuid_text},
    failures::Fate,
    patterns::{Breach, Group, Patterns, describe_failure, describe_loop},
    transcript,
};
use serde::{Deserialize, Serialize};

/// From here on a suspect is named as the proximate cause.
pub const CONFIDENT: f64 = 0.5;
/// Below this a finding is inconclusive (AJP §5.6).
pub const CONCLUSIVE: f64 = 0.3;

/// An agent and the step of it that is in question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suspect {
    /// The agent, as its log names it.
    pub agent_id: String,
    /// The record's position in its log, from 0.
    pub step: u32,
    /// Which of the finding's sources that log is, from 0.
    pub source: u32,
    /// From 0 to 1. It ranks suspects, and is no calibrated probability.
    pub confidence: f64,
    /// Why, with nothing quoted from the record's content.
    pub reason: String,
    /// The record that points to it.
    pub evidence_id: String,
}

/// Best first; among equals, the earliest. The step that a judge chose leads, unless another is confident and surer.
pub fn rank(patterns: &Patterns, events: &[Event], opinion: Option<&Opinion>) -> Vec<Suspect> {
    let mut suspects = with_transcripts(by_rules(patterns), events);
    // Never confident: a run can break a rule and still go well.
    suspects
        .extend(patterns.violations.iter().map(|it| Suspect::at(it.events[0], 45, it.description.clone())));
    suspects.extend(patterns.breaches.iter().map(Suspect::for_breach));
    suspects.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
    if let Some(opinion) = opinion {
        add_judged(&mut suspects, opinion, events);
    }
    suspects
}

fn add_judged(suspects: &mut Vec<Suspect>, opinion: &Opinion, events: &[Event]) {
    if let Some(mut judged) = Suspect::judged(opinion, events) {
        for same in suspects.extract_if(.., |suspect| suspect.evidence_id == judged.evidence_id) {
            judged.confidence = judged.confidence.max(same.confidence);
        }
        let outranks =
            |suspect: &Suspect| suspect.confidence >= CONFIDENT && suspect.confidence > judged.confidence;
        suspects.insert(suspects.partition_point(outranks), judged);
    }
}

/// Adds the suspect steps of each transcript. Its text says more than the shape of its calls does, so
/// what the rules found in it ranks below its best step, unless they are confident.
fn with_transcripts(mut by_rules: Vec<Suspect>, events: &[Event]) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    // The source and first step of each transcript, in order, and its best confidence.
    let mut bests = Vec::new();
    for messages in transcript::split(events) {
        let (found, start) = (transcript::suspects(messages), suspects.len());
        suspects
            .extend(found.into_iter().map(|(event, percent, reason)| Suspect::at(event, percent, reason)));
        bests.extend(suspects.get(start).map(|best| ((best.source, messages[0].step), best.confidence)));
    }
    for suspect in by_rules.iter_mut().filter(|suspect| suspect.confidence < CONFIDENT) {
        let begun = &bests[..bests.partition_point(|(start, _)| *start <= (suspect.source, suspect.step))];
        if let Some((_, best)) = begun.last().filter(|((source, _), _)| *source == suspect.source) {
            suspect.confidence = suspect.confidence.min(*best);
        }
    }
    suspects.extend(by_rules);
    suspects
}

fn by_rules(patterns: &Patterns) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    let mut explained = Set::default();
    for (fate, group) in &patterns.failures {
        // What goes wrong after a run's first open failure may only follow from it.
        let is_first = *fate >= Fate::Preceded && explained.insert(group[0].trace());
        let percent = match (fate, is_first) {
            (Fate::Fatal, true) => 80,
            (Fate::Preceded, true) => 70,
            (Fate::Fatal, false) => 50,
            (Fate::Standing, _) => 45,
            (Fate::Preceded, false) => 40,
            (Fate::Bypassed, _) => 30,
            (Fate::Retried | Fate::Handled, _) => 10,
        };
        suspects.push(Suspect::at(group[0], percent, describe_failure(*fate, group)));
    }
    let gave_up = runs_that_gave_up(patterns);
    suspects.extend(patterns.loops.iter().map(|group| {
        let percent = if gave_up.contains(&group[0].trace()) { 85 } else { 20 };
        Suspect::at(group[1], percent, describe_loop(group))
    }));
    suspects
}

/// Traces that failed though no call in them did. A loop there is the likely reason.
fn runs_that_gave_up(patterns: &Patterns) -> Set<u128> {
    let decisive = || patterns.failures.iter().filter(|(fate, _)| *fate >= Fate::Preceded);
    let is_call = |group: &Group| matches!(group[0].role, Role::Tool | Role::Model);
    let mut traces: Set<_> = decisive().map(|(_, group)| group[0].trace()).collect();
    traces.remove(&0);
    for (_, group) in decisive().filter(|(_, group)| is_call(group)) {
        traces.remove(&group[0].trace());
    }
    traces
}

impl Suspect {
    fn at(event: &Event, percent: u8, reason: String) -> Self {
        let percent = if event.notes.has(Note::Unverified) { percent / 2 } else { percent };
        Self {
            agent_id: event.agent.to_string(),
            step: event.step,
            source: event.source,
            confidence: f64::from(percent) / 100.0,
            reason,
            evidence_id: uuid_text(event.id),
        }
    }

    /// `None` if the judge chose no step, or one that is not in the evidence.
    fn judged(opinion: &Opinion, events: &[Event]) -> Option<Self> {
        let chosen: uuid::Uuid = opinion.evidence_id.as_ref()?.parse().ok()?;
        let event = events.iter().find(|event| uuid(event.id) == chosen)?;
        let reason = format!("a judge chose this step: {}", opinion.mistake?.wording());
        Some(Self::at(event, opinion.confidence_percent.min(100), reason))
    }

    /// Never confident: a broken chain shows that a log was changed, and not by whom.
    fn for_breach(breach: &Breach) -> Self {
        Self {
            agent_id: breach.agent.into(),
            step: breach.step,
            source: breach.source,
            confidence: if breach.shows_tampering { 0.45 } else { 0.2 },
            reason: breach.description.clone(),
            evidence_id: uuid_text(breach.evidence),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Mistake;

    #[test]
    fn a_judged_step_counts_once_and_does_not_displace_a_surer_one() {
        let events = [0, 1, 2].map(|step| Event { id: [step; 32], step: step.into(), ..Event::default() });
        let ranked_with = |chosen: Option<u8>| {
            let mut suspects =
                vec![Suspect::at(&events[0], 80, "a".into()), Suspect::at(&events[1], 10, "b".into())];
            let opinion = Opinion {
                model: "arbiter".into(),
                evidence_id: chosen.map(|step| uuid_text([step; 32])),
                mistake: chosen.map(|_| Mistake::MisreadResult),
                confidence_percent: 60,
            };
            add_judged(&mut suspects, &opinion, &events);
            suspects
                .iter()
                .map(|it| format!("{} {} {}", it.step, it.confidence, it.reason))
                .collect::<Vec<_>>()
        };
        assert_eq!(ranked_with(Some(1)), ["0 0.8 a", "1 0.6 a judge chose this step: a result was misread"]);
        assert_eq!(ranked_with(Some(0))[0], "0 0.8 a judge chose this step: a result was misread");
        assert_eq!(ranked_with(Some(2)).len(), 3);
        for chosen in [None, Some(9)] {
            assert_eq!(ranked_with(chosen), ["0 0.8 a", "1 0.1 b"]);
        }
    }
}
