//! An investigation from start to end, and the hashed finding that it gives.

use crate::{
    Basis, Custody, CustodyEntry, Error, Handling, Incident, Log, RecordHashes, Rule, Scope, Set,
    SourceReport, Summary,
    advice::ENGINE,
    document::{Document, Members},
    event::Event,
    evidence::{Evidence, Exhibit},
    foreknowledge,
    formats::Need,
    indicators, key_events,
    patterns::Patterns,
    relevance::{self, Relevance},
    suspects, time,
    timeline::Timeline,
};
use jiff::Timestamp;
use sha2::{Digest, Sha256};
use std::{borrow::Cow, fmt, io};

const MOST_SUSPECTS: usize = 10;

/// The finding of AJP §5.3, with suspects. Displays as a short account.
pub struct Finding {
    summary: Summary,
    /// What each source was called, which is no part of the finding.
    names: Vec<String>,
    members: Members,
    /// Canonical JSON, in pieces.
    timeline: Vec<Vec<u8>>,
}

/// Investigates an incident from its logs alone; see [`Basis::investigate`].
pub fn investigate(incident: &Incident, logs: &[Log]) -> Result<Finding, Error> {
    Basis::from(incident.clone()).investigate(logs, &RecordHashes::new(), &|_| ())
}

impl Basis {
    /// Investigates, and tells `progress` of each phase. `theirs` are of the other party's logs,
    /// which can confirm a record and add none.
    ///
    /// A damaged log is used as far as it can be read, and flagged. One with no readable record, in an
    /// unknown format or over a limit is an error.
    pub fn investigate(
        &self,
        logs: &[Log],
        theirs: &RecordHashes,
        progress: &dyn Fn(&str),
    ) -> Result<Finding, Error> {
        Rule::check(&self.rules)?;
        progress("reading the records");
        let mut evidence = Evidence::gather(self, logs, theirs, Need::Events)?;
        progress(&format!("ordering {} records", evidence.events.len()));
        let order = Timeline::of(&mut evidence);
        progress(&format!("analysing {} records", evidence.events.len()));
        let whole =
            || (self.scope == Scope::Everything).then(|| order.to_json(&evidence.events, &order.causal));
        let ((summary, members, part), whole) = rayon::join(|| self.analyse(&evidence, &order), whole);
        let timeline = whole.unwrap_or_else(|| order.to_json(&evidence.events, &part));

        progress("hashing the finding");
        let names = evidence.exhibits.iter().map(|exhibit| exhibit.log.name.into()).collect();
        let mut finding = Finding { summary, names, members, timeline };
        let mut hasher = Sha256::new();
        // Hashing occupies one core only, and large evidence takes a while to free.
        let (hashed, ()) = rayon::join(|| finding.write_members(&mut hasher), || drop(evidence));
        hashed.expect("a hasher takes any write");
        finding.summary.hash = hasher.finalize().into();
        finding.members.insert("finding_hash", format!("\"{}\"", const_hex::encode(finding.hash())).into());
        Ok(finding)
    }

    /// Everything but the timeline and the hash, and the events that the timeline is to show.
    fn analyse<'t>(&self, evidence: &Evidence, timeline: &'t Timeline) -> (Summary, Members, Cow<'t, [u32]>) {
        let (incident, events) = (&self.incident, &evidence.events);
        let patterns = Patterns::of(evidence, timeline, &self.rules);
        let (mut flags, mut suspects) = match self.scope {
            Scope::Preliminary => Default::default(),
            Scope::Everything | Scope::Relevant => (
                indicators::flags(
                    evidence,
                    timeline,
                    &patterns,
                    incident.occurred_at.map(time::from_timestamp),
                ),
                suspects::rank(&patterns, events, self.opinion.as_ref()),
            ),
        };
        let omitted_suspects = suspects.len().saturating_sub(MOST_SUSPECTS);
        suspects.truncate(MOST_SUSPECTS);
        foreknowledge::explain(&mut suspects, evidence);

        let (mut shown, mut weight) = (Cow::from(&timeline.causal), None);
        if self.scope != Scope::Everything {
            let relevance = relevance::judge(events, &patterns, &suspects);
            shown.to_mut().retain(|index| relevance[*index as usize] != Relevance::None);
            let weigh = |(event, it): (&Event, &Relevance)| it.factor() * event.weight().value;
            weight = Some(events.iter().zip(&relevance).map(weigh).sum());
            let ids = shown.iter().map(|index| events[*index as usize].id);
            let citable: Set<_> = ids.chain(patterns.breaches.iter().map(|breach| breach.evidence)).collect();
            flags.retain(|flag| citable.contains(&flag.evidence_ids[0]));
        }

        let (mut by_tier, mut latest) = ([0; 4], None);
        for event in shown.iter().map(|index| &events[*index as usize]) {
            by_tier[event.tier as usize - 1] += 1;
            latest = latest.max(event.end());
        }
        // A clock could not be recomputed, so this is the last moment that the finding knows of.
        let latest = latest.map(time::to_timestamp);
        let handled = self.custody.iter().map(|handling| handling.received).max();
        let timestamp = [latest, handled, incident.occurred_at, incident.reported_at]
            .into_iter()
            .max()
            .flatten()
            .unwrap_or_default();
        let summary = Summary {
            hash: [0; 32],
            kind: incident.kind,
            severity: incident.severity,
            description: incident.description.clone(),
            outcome: patterns.outcome(),
            key_events: key_events::choose(events, &shown, &suspects),
            suspects,
            sources: evidence.exhibits.iter().map(|exhibit| self.describe(exhibit, timestamp)).collect(),
            events: shown.len(),
            by_tier,
            not_relevant: events.len() - shown.len(),
            logs_not_supplied: self.logs_not_supplied(evidence),
            scope: self.scope,
        };
        let document = Document {
            basis: self,
            evidence,
            summary: &summary,
            flags: &flags,
            shown: &shown,
            timestamp,
            weight,
            omitted_suspects,
        };
        let members = document.members();
        (summary, members, shown)
    }

    fn logs_not_supplied(&self, evidence: &Evidence) -> usize {
        let supplied: Set<_> =
            evidence.exhibits.iter().filter(|it| it.was_checked).map(|it| it.name).collect();
        let window = self
            .incident
            .window()
            .filter(|_| !self.incident.is_dated_by_provider)
            .map(|window| window.ends());
        let of_the_time =
            self.seals.iter().filter(|it| window.is_none_or(|[start, end]| (start..=end).contains(&it.at)));
        of_the_time
            .map(|seal| seal.head.log.0)
            .filter(|log| !supplied.contains(log))
            .collect::<Set<_>>()
            .len()
    }

    fn describe(&self, exhibit: &Exhibit, at: Timestamp) -> SourceReport {
        let Exhibit { source, digest, provenance, .. } = exhibit;
        SourceReport {
            format: source.format.into(),
            digest: const_hex::encode(digest),
            records: source.records,
            unreadable: source.unreadable,
            damage: source.damage.as_ref().map(ToString::to_string),
            warnings: source.warnings.clone(),
            provenance: provenance.clone(),
            anchor_proof: exhibit.longest_anchor.clone(),
            redactions: source.disclosure.as_ref().map(|it| it.redactions.clone()).unwrap_or_default(),
            chain_of_custody: self.custody_of(exhibit, at),
        }
    }

    fn custody_of(&self, exhibit: &Exhibit, at: Timestamp) -> Vec<CustodyEntry> {
        let address = std::cell::LazyCell::new(|| const_hex::encode(Sha256::digest(exhibit.log.bytes)));
        let handled = self.custody.iter().map(|handling| (handling.clone(), address.clone()));
        let read = Handling { custodian: ENGINE.into(), received: at, action: Custody::Verified };
        let steps = handled.chain([(read, const_hex::encode(exhibit.digest))]);
        steps.map(|(handling, integrity_hash)| CustodyEntry { handling, integrity_hash }).collect()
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
        self.summary.write(formatter, &self.names)
    }
}

impl fmt::Debug for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Finding").field("summary", &self.summary).finish_non_exhaustive()
    }
}
