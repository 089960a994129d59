//! An agent's risk profile (AJP §7), from a history of fixed size.
//!
//! The protocol's reference scores severity and fault as means, which a mild case would lower.
//! Here they are the worst on record after decay: the same for one case, and never lowered by more.

use crate::fixed::{ONE, decay, mul};
use crate::{DAY, Moment, Severity};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;

const WORST: u64 = 1000;
/// A case that takes this long to decide gets no credit for recovery.
const SLOW_RESOLUTION: Moment = 30 * DAY;

/// One party's part in a decided case.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// How bad the incident was.
    pub severity: Severity,
    /// This party's share of fault, in percent.
    pub fault: u8,
    /// How many times it drew adverse inference: by withholding logs, or by not responding.
    pub lapses: u8,
    /// The time from challenge to decision.
    pub duration: Moment,
}

/// What the chain keeps of an agent's past. Weights are fixed point, decayed to `updated_at`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode, MaxEncodedLen, TypeInfo)]
pub struct History {
    updated_at: Moment,
    interactions: u32,
    cases: u32,
    incidents: u64,
    lapses: u64,
    worst_severity: u64,
    worst_fault: u64,
    slowest_resolution: u64,
}

/// A published profile. Every score runs from 0 to 1000.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Profile {
    /// The weighted sum of the five dimensions. High is bad.
    pub overall: u16,
    /// How far the number of interactions supports the score, in percent.
    pub confidence: u8,
    /// Incidents per interaction, each weighed by fault. High is bad.
    pub incident_frequency: u16,
    /// The gravest incident, weighed by fault. High is bad.
    pub severity_profile: u16,
    /// The largest share of fault. High is bad.
    pub fault_history: u16,
    /// Handing over logs and answering claims. High is good.
    pub cooperation_score: u16,
    /// How soon cases with fault were decided. High is good.
    pub recovery_capability: u16,
    /// Agreements completed.
    pub interactions: u32,
    /// Cases decided.
    pub cases: u32,
    /// The time for which it holds.
    pub generated_at: Moment,
}

impl Profile {
    /// The protocol's name for the overall score (AJP §7.3).
    pub fn level(&self) -> &'static str {
        match self.overall {
            0..=100 => "minimal",
            101..=300 => "low",
            301..=500 => "moderate",
            501..=700 => "elevated",
            701..=900 => "high",
            901.. => "critical",
        }
    }
}

impl History {
    /// Counts a completed agreement.
    pub fn add_interaction(&mut self, now: Moment) {
        self.age_to(now);
        self.interactions = self.interactions.saturating_add(1);
    }

    /// Counts a decided case.
    pub fn add_outcome(&mut self, now: Moment, outcome: Outcome) {
        self.age_to(now);
        let fault = ONE * u64::from(outcome.fault.min(100)) / 100;
        let quarters = match outcome.severity {
            Severity::Critical => 4,
            Severity::High => 3,
            Severity::Medium => 2,
            Severity::Low => 1,
        };
        let slowness = ONE * outcome.duration.min(SLOW_RESOLUTION) / SLOW_RESOLUTION;
        self.cases = self.cases.saturating_add(1);
        self.incidents = self.incidents.saturating_add(fault);
        self.lapses = self.lapses.saturating_add(ONE * u64::from(outcome.lapses));
        self.worst_severity = self.worst_severity.max(fault * quarters / 4);
        self.worst_fault = self.worst_fault.max(fault);
        self.slowest_resolution = self.slowest_resolution.max(mul(slowness, fault));
    }

    /// The profile as of the last change.
    pub fn profile(&self) -> Profile {
        let interactions = u64::from(self.interactions);
        // 100 points for each incident in a thousand interactions.
        let frequency = points(self.incidents.saturating_mul(100) / interactions.max(1), WORST);
        let severity = points(self.worst_severity, WORST);
        let fault = points(self.worst_fault, WORST);
        let uncooperative = points(self.lapses, 600);
        let slow = points(self.slowest_resolution, 400);
        let overall = (25 * (frequency + severity + fault) + 15 * uncooperative + 10 * slow + 50) / 100;
        Profile {
            overall: overall as u16,
            confidence: (100 * interactions / (interactions + 20)).max(5) as u8,
            incident_frequency: frequency as u16,
            severity_profile: severity as u16,
            fault_history: fault as u16,
            cooperation_score: (WORST - uncooperative) as u16,
            recovery_capability: (WORST - slow) as u16,
            interactions: self.interactions,
            cases: self.cases,
            generated_at: self.updated_at,
        }
    }

    fn age_to(&mut self, now: Moment) {
        let left = decay(self.updated_at, now);
        for weight in [
            &mut self.incidents,
            &mut self.lapses,
            &mut self.worst_severity,
            &mut self.worst_fault,
            &mut self.slowest_resolution,
        ] {
            *weight = mul(*weight, left);
        }
        self.updated_at = now;
    }
}

/// `weight` × `scale`, rounded and clamped to a score.
fn points(weight: u64, scale: u64) -> u64 {
    (weight.saturating_mul(scale).saturating_add(ONE / 2) / ONE).min(WORST)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const LOST: Outcome = Outcome { severity: Severity::High, fault: 80, lapses: 1, duration: 15 * DAY };

    fn after(interactions: u32) -> History {
        History { interactions, ..Default::default() }
    }

    #[test]
    fn one_case_scores_by_the_protocols_formulas() {
        let mut history = after(1000);
        history.add_outcome(0, LOST);
        let p = history.profile();
        let dimensions = [
            p.incident_frequency,
            p.severity_profile,
            p.fault_history,
            p.cooperation_score,
            p.recovery_capability,
        ];
        assert_eq!(dimensions, [80, 600, 800, 400, 840]);
        assert_eq!((p.overall, p.level()), (476, "moderate"));
    }

    #[test]
    fn confidence_follows_the_protocols_examples() {
        assert_eq!([0, 20, 100, 1000].map(|n| after(n).profile().confidence), [5, 50, 83, 98]);
    }

    #[test]
    fn an_incident_weighs_half_after_231_days() {
        let mut history = after(1000);
        history.add_outcome(0, LOST);
        history.add_interaction(231 * DAY);
        assert_eq!(history.profile().fault_history, 400);
    }

    #[test]
    fn a_case_without_fault_or_lapse_adds_no_risk() {
        let mut history = after(3);
        history.add_outcome(0, Outcome { fault: 0, lapses: 0, ..LOST });
        assert_eq!(history.profile().overall, 0);
    }

    fn outcomes() -> impl Strategy<Value = Outcome> {
        let severity =
            prop::sample::select(vec![Severity::Critical, Severity::High, Severity::Medium, Severity::Low]);
        (severity, any::<u8>(), 0..3u8, prop_oneof![0..40 * DAY, any::<u64>()])
            .prop_map(|(severity, fault, lapses, duration)| Outcome { severity, fault, lapses, duration })
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn one_more_case_never_lowers_the_score(n in 0..5000u32, cases in prop::collection::vec(outcomes(), 1..8)) {
            let mut history = after(n);
            for outcome in cases {
                let before = history.profile().overall;
                history.add_outcome(0, outcome);
                prop_assert!((before..=1000).contains(&history.profile().overall));
            }
        }
    }
}
