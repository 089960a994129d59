//! The members of a finding (AJP §5.3), other than its timeline and hash.

use crate::{
    Basis, Scope, Set, Summary, advice, event::uuid_text, evidence::Evidence, indicators::Flag,
    suspects::CONCLUSIVE, time,
};
use assize_primitives::identity;
use jiff::Timestamp;
use serde::Serialize;
use serde_json::json;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;

const MOST_FLAGS: usize = 100;
const MOST_WITNESSES: usize = 100;

/// Canonical values by key. The keys are ASCII, so this is also their canonical order.
pub type Members = BTreeMap<&'static str, Vec<u8>>;

/// Everything that an investigation established.
pub struct Document<'a> {
    pub basis: &'a Basis,
    pub evidence: &'a Evidence<'a>,
    pub summary: &'a Summary,
    pub flags: &'a [Flag<'a>],
    /// The positions of the timeline's events.
    pub shown: &'a [u32],
    pub timestamp: Timestamp,
    /// The sum of relevance times tier weight, where relevance was judged.
    pub weight: Option<f64>,
    pub omitted_suspects: usize,
}

fn canonical(value: impl Serialize) -> Vec<u8> {
    serde_json_canonicalizer::to_vec(&value).expect("every key is a string and every number finite")
}

impl Document<'_> {
    /// An `AgentReference` (AJP §4.2.1). Of all logs only a chain stands for an identity: that of the agent who keeps it.
    fn reference(&self, agent: &str) -> serde_json::Value {
        let mut own = self.evidence.exhibits.iter().filter(|it| it.keeper.0 == agent);
        let (system, proof) = match own.find(|it| it.source.is_intact_chain()) {
            Some(chain) => ("coc", format!("coc:{}", const_hex::encode(chain.name))),
            None => (identity::system_of(agent), String::new()),
        };
        json!({ "agent_id": agent, "identity_system": system, "identity_proof": proof })
    }

    pub fn members(&self) -> Members {
        let Self { basis: basis @ Basis { incident, .. }, summary, timestamp, .. } = *self;
        let (suspects, sources) = (&summary.suspects, &summary.sources);
        // The ids derive from this, so that anyone with the basis and the logs gets the same.
        let seed = Sha256::new_with_prefix(canonical((basis, sources)));
        let derive = |purpose| uuid_text(seed.clone().chain_update(purpose).finalize().into());
        let confidence = suspects.first().map_or(0.0, |best| best.confidence);
        let (flags, omitted_flags) = self.flags.split_at(self.flags.len().min(MOST_FLAGS));

        let report = json!({
            "incident_id": incident.id.clone().unwrap_or_else(|| derive("incident")),
            "incident_type": incident.kind,
            "severity": incident.severity,
            "reported_by": self.reference(&incident.reporter),
            "reported_at": time::to_text(incident.reported_at.unwrap_or(timestamp)),
            "occurred_at": incident.occurred_at.map(time::to_text),
            "description": incident.description,
            "root_cause_group_id": incident.root_cause_group,
        });
        let indicators = json!({
            "automated_flags": flags,
            "omitted_flags": omitted_flags.len(),
            "note": "Automated indicators (AJP §5.2, phase 4a). Advisory only.",
        });
        let assessment = json!({
            "outcome": summary.outcome,
            "confidence": confidence,
            "inconclusive": confidence < CONCLUSIVE,
            "preliminary": basis.scope == Scope::Preliminary,
            "key_events": summary.key_events,
            "omitted_suspects": self.omitted_suspects,
        });
        Members::from([
            ("version", canonical(1)),
            ("finding_id", canonical(derive("finding"))),
            (
                "investigation_id",
                canonical(incident.investigation_id.clone().unwrap_or_else(|| derive("investigation"))),
            ),
            ("timestamp", canonical(time::to_text(timestamp))),
            ("incident", canonical(report)),
            ("parties", canonical(self.parties())),
            ("causal_indicators", canonical(indicators)),
            ("causal_analysis", canonical(advice::causal_analysis(suspects))),
            ("attribution", canonical(advice::attribution(suspects))),
            ("evidence_summary", canonical(self.evidence_summary())),
            ("recommendations", canonical(advice::recommendations(suspects, sources))),
            ("assessment", canonical(assessment)),
            ("basis", canonical(basis)),
            ("suspects", canonical(suspects)),
        ])
    }

    fn parties(&self) -> serde_json::Value {
        let reference = |agent: &str| self.reference(agent);
        let named = self.basis.incident.subjects.iter();
        let suspected = self.summary.suspects.iter().filter(|_| self.basis.incident.subjects.is_empty());
        let mut seen = Set::default();
        let subjects = named.chain(suspected.map(|suspect| &suspect.agent_id)).map(String::as_str);
        let subjects: Vec<_> = subjects.filter(|agent| seen.insert(*agent)).map(reference).collect();
        let Evidence { events, agents, .. } = self.evidence;
        let mut has_appeared = vec![false; events.len()];
        let shown = self.shown.iter().map(|index| *index as usize);
        let entrances =
            shown.filter(|index| !std::mem::replace(&mut has_appeared[agents[*index] as usize], true));
        let mut others = entrances.map(|index| &*events[index].agent).filter(|agent| !seen.contains(agent));
        let witnesses: Vec<_> = others.by_ref().take(MOST_WITNESSES).map(reference).collect();
        json!({
            "subjects": subjects,
            "reporters": [reference(&self.basis.incident.reporter)],
            "witnesses": witnesses,
            "omitted_witnesses": others.count(),
        })
    }

    fn evidence_summary(&self) -> serde_json::Value {
        let mut seen = Set::default();
        let cited = self.summary.suspects.iter().map(|suspect| &suspect.evidence_id);
        let [anchored, attested, bilateral, self_reported] = self.summary.by_tier;
        json!({
            "total_evidence_items": self.summary.events,
            "by_tier": {
                "tier_1_cryptographic": anchored,
                "tier_2_attested": attested,
                "tier_3_bilateral": bilateral,
                "tier_4_self_reported": self_reported,
            },
            "weight": self.weight.map(|weight| (weight * 1000.0).round() / 1000.0),
            "key_evidence": cited.filter(|id| seen.insert(*id)).collect::<Vec<_>>(),
            "sources": self.summary.sources,
            "duplicates": self.evidence.duplicates,
            "outside_window": self.evidence.outside_window,
            "not_relevant": self.summary.not_relevant,
            "logs_not_supplied": self.summary.logs_not_supplied,
        })
    }
}
