//! An investigation from start to end, and the hashed finding that it gives.

use crate::{
    Error, Incident, Log, SourceReport, Summary,
    document::{Document, Members},
    evidence::{Evidence, Exhibit},
    indicators, key_events,
    patterns::Patterns,
    suspects, time,
    timeline::Timeline,
};
use sha2::{Digest, Sha256};
use std::{fmt, io};

const MOST_SUSPECTS: usize = 10;

/// The finding of AJP §5.3, with suspects. Displays as a short account.
pub struct Finding {
    summary: Summary,
    members: Members,
    /// Canonical JSON, in pieces.
    timeline: Vec<Vec<u8>>,
}

/// Investigates an incident from its logs.
///
/// A damaged log is used as far as it can be read, and flagged. One with no readable record, in an
/// unknown format or over a limit is an error.
pub fn investigate(incident: &Incident, logs: &[Log]) -> Result<Finding, Error> {
    let mut evidence = Evidence::gather(logs, incident.occurred_at)?;
    let order = Timeline::of(&mut evidence);
    let ((summary, members), timeline) =
        rayon::join(|| analyse(incident, &evidence, &order), || order.to_json(&evidence.events));

    let mut finding = Finding { summary, members, timeline };
    let mut hasher = Sha256::new();
    // Hashing occupies one core only, and large evidence takes a while to free.
    let (hashed, ()) = rayon::join(|| finding.write_members(&mut hasher), || drop(evidence));
    hashed.expect("a hasher takes any write");
    finding.summary.hash = hasher.finalize().into();
    finding.members.insert("finding_hash", format!("\"{}\"", const_hex::encode(finding.hash())).into());
    Ok(finding)
}

/// Everything but the timeline and the hash.
fn analyse(incident: &Incident, evidence: &Evidence, timeline: &Timeline) -> (Summary, Members) {
    let occurred_at = incident.occurred_at.map(time::from_timestamp);
    let patterns = Patterns::of(evidence, timeline);
    let activities = indicators::activities(&evidence.events, occurred_at);
    let flags = indicators::flags(&patterns, &activities, occurred_at);
    let mut suspects = suspects::rank(&patterns, &evidence.events, None);
    let omitted_suspects = suspects.len().saturating_sub(MOST_SUSPECTS);
    suspects.truncate(MOST_SUSPECTS);

    let summary = Summary {
        hash: [0; 32],
        kind: incident.kind,
        severity: incident.severity,
        description: incident.description.clone(),
        outcome: patterns.outcome(),
        key_events: key_events::choose(&evidence.events, timeline, &suspects),
        suspects,
        sources: evidence.exhibits.iter().map(describe).collect(),
        events: evidence.events.len(),
    };
    let document = Document {
        incident,
        evidence,
        summary: &summary,
        flags: &flags,
        activities: &activities,
        omitted_suspects,
    };
    let members = document.members();
    (summary, members)
}

fn describe(Exhibit { source, digest, .. }: &Exhibit) -> SourceReport {
    SourceReport {
        format: source.format.into(),
        digest: const_hex::encode(digest),
        records: source.records,
        unreadable: source.unreadable,
        damage: source.damage.as_ref().map(ToString::to_string),
        warnings: source.warnings.clone(),
    }
}

impl Finding {
    /// SHA-256 of the finding's RFC 8785 form, less `finding_hash`.
    pub fn hash(&self) -> [u8; 32] {
        self.summary.hash
    }

    /// See [`Summary::confidence_percent`].
    pub fn confidence_percent(&self) -> u8 {
        self.summary.confidence_percent()
    }

    /// The same as [`Summary::from_json`] gives for this finding's JSON.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Writes the finding in its RFC 8785 form, with no final newline. `out` needs no buffer.
    pub fn write_json(&self, out: impl io::Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        self.write_members(&mut out)?;
        io::Write::flush(&mut out)
    }

    fn write_members(&self, out: &mut impl io::Write) -> io::Result<()> {
        let members = self.members.iter().map(|(key, value)| (*key, std::slice::from_ref(value)));
        let mut members: Vec<_> = members.chain([("timeline", &self.timeline[..])]).collect();
        members.sort_by_key(|(key, _)| *key);
        for (index, (key, pieces)) in members.into_iter().enumerate() {
            write!(out, "{}\"{key}\":", if index == 0 { '{' } else { ',' })?;
            pieces.iter().try_for_each(|piece| out.write_all(piece))?;
        }
        out.write_all(b"}")
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.summary.fmt(formatter)
    }
}

impl fmt::Debug for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Finding").field("summary", &self.summary).finish_non_exhaustive()
    }
}
