//! What a reader needs of a finding, without its whole timeline.

use crate::{
    Basis, Error, Handling, IncidentType, Provenance, Redaction, Scope, Seal, Severity, Suspect,
    json::{Object, canonical},
};
use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, Error as _},
};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;

/// The gist of a finding. Displays as a short account.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// The finding's `finding_hash`.
    pub hash: [u8; 32],
    /// The kind of harm reported.
    pub kind: IncidentType,
    /// How grave the reporter holds it to be.
    pub severity: Severity,
    /// The reporter's account.
    pub description: String,
    /// How the run ended.
    pub outcome: Outcome,
    /// Best first.
    pub suspects: Vec<Suspect>,
    /// The logs.
    pub sources: Vec<SourceReport>,
    /// The timeline entries that tell the story.
    pub key_events: Vec<KeyEvent>,
    /// How many entries the whole timeline has.
    pub events: usize,
    /// How many of those are of each provenance tier, from the best.
    pub by_tier: [usize; 4],
    /// How many records were left out of it as not relevant.
    pub not_relevant: usize,
    /// Anchored logs of the time that were not handed over.
    pub logs_not_supplied: usize,
    /// How much went into the finding.
    pub scope: Scope,
}

/// How a run ended, as far as its logs show. With several runs, the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Nothing failed.
    Clean,
    /// Every failure was made good or handled.
    Recovered,
    /// A failure was never made good, yet the run did not end in one.
    Unresolved,
    /// The run ended in failure.
    Failed,
}

/// One log, as a finding describes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceReport {
    /// As [`crate::inspect`] names it.
    pub format: String,
    /// SHA-256 over the ids of its records, in hex.
    pub digest: String,
    /// Records that could be read.
    pub records: usize,
    /// Records that could not.
    pub unreadable: usize,
    /// The first thing wrong with it.
    pub damage: Option<String>,
    /// Oddities that are not damage.
    pub warnings: Vec<String>,
    /// What backs it.
    pub provenance: Provenance,
    /// The anchor or timestamp that covers the most of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub anchor_proof: Option<Seal>,
    /// What its owner kept back.
    pub redactions: Vec<Redaction>,
    /// Whose hands it passed through.
    pub chain_of_custody: Vec<CustodyEntry>,
}

/// One step in a log's custody (AJP §4.2.2).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CustodyEntry {
    /// Who did what, and when.
    #[serde(flatten)]
    pub handling: Handling,
    /// The SHA-256 of the log's bytes or, once it has been read, its digest.
    pub integrity_hash: String,
}

/// An entry of the timeline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeyEvent {
    /// Its place in the timeline, from 1.
    pub sequence: usize,
    /// The record's position in its log, from 0.
    pub step: u32,
    /// When it began, if that was recorded.
    pub timestamp: Option<String>,
    /// Who acted.
    pub agent_id: String,
    /// What they did.
    pub action: String,
    /// Failures, gaps and contradictions.
    pub notes: String,
}

/// The members of a finding that a summary is made of.
#[derive(Deserialize)]
struct Excerpt {
    basis: Basis,
    assessment: AssessmentExcerpt,
    evidence_summary: EvidenceExcerpt,
    suspects: Vec<Suspect>,
}

#[derive(Deserialize)]
struct AssessmentExcerpt {
    outcome: Outcome,
    key_events: Vec<KeyEvent>,
}

#[derive(Deserialize)]
struct EvidenceExcerpt {
    total_evidence_items: usize,
    /// The tiers' names sort from the best.
    by_tier: BTreeMap<String, usize>,
    not_relevant: usize,
    logs_not_supplied: usize,
    sources: Vec<SourceReport>,
}

/// Part of a finding and its hash, if that holds.
pub(crate) fn read_checked<T: DeserializeOwned>(json: &[u8]) -> Result<(T, [u8; 32]), Error> {
    let text = str::from_utf8(json).map_err(serde_json::Error::custom)?.trim_start_matches('\u{feff}');
    let part = serde_json::from_str(text)?;
    let mut members = Object::parse(text).map_err(serde_json::Error::custom)?;
    let stated =
        members.text("finding_hash").ok_or_else(|| serde_json::Error::missing_field("finding_hash"))?;
    members.0.retain(|(key, _)| key != "finding_hash");
    let hash: [u8; 32] = Sha256::digest(canonical::of(members)?).into();
    if const_hex::encode(hash) == stated { Ok((part, hash)) } else { Err(Error::HashMismatch) }
}

impl Summary {
    /// Reads a finding, however it has been indented or reordered, and checks its hash.
    ///
    /// That shows the finding to be whole. To know that it is the right one, compare [`Self::hash`].
    pub fn from_json(json: &[u8]) -> Result<Self, Error> {
        let (Excerpt { basis: Basis { incident, scope, .. }, assessment, evidence_summary, suspects }, hash) =
            read_checked(json)?;
        let mut tiers = evidence_summary.by_tier.into_values();
        Ok(Self {
            hash,
            kind: incident.kind,
            severity: incident.severity,
            description: incident.description,
            outcome: assessment.outcome,
            suspects,
            sources: evidence_summary.sources,
            key_events: assessment.key_events,
            events: evidence_summary.total_evidence_items,
            by_tier: std::array::from_fn(|_| tiers.next().unwrap_or(0)),
            not_relevant: evidence_summary.not_relevant,
            logs_not_supplied: evidence_summary.logs_not_supplied,
            scope,
        })
    }

    /// Whether any log had a broken hash chain or a record that could not be read.
    pub fn any_log_damaged(&self) -> bool {
        self.sources.iter().any(|source| source.damage.is_some())
    }

    /// The confidence in the best suspect, and 0 with none. Under 30 is inconclusive (AJP §5.6).
    pub fn confidence_percent(&self) -> u8 {
        self.suspects.first().map_or(0, |best| (best.confidence * 100.0).round() as u8)
    }
}
