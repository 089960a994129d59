//! Handing over no more than was asked for: the window, and redaction (AJP §5.7).

use crate::{
    Basis, Error, Log, Map, Seal, Set, Window,
    event::{Event, Note},
    evidence::{Evidence, Exhibit, collapse_copies},
    formats::{
        Need, coc,
        disclosure::{self, Header},
    },
    patterns::Patterns,
    relevance::{self, Relevance},
    suspects::{self, CONCLUSIVE},
    time,
    timeline::Timeline,
};
use assize_primitives::Hash;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// A reason for each step of one log that is to be kept back.
pub type Redactions = BTreeMap<u32, String>;

/// The SHA-256 of each of some records. They show that two parties hold the same, and not what.
pub type RecordHashes = BTreeSet<[u8; 32]>;

/// One entry of a redaction manifest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Redaction {
    /// The record's step.
    pub segment_id: u32,
    /// Why it has nothing to do with the incident. The other party reads this.
    pub justification: String,
    /// The hash that the record has when it is not redacted.
    #[serde(serialize_with = "bare_hex")]
    pub unredacted_hash: Hash,
}

/// As AJP writes a hash. A [`Hash`] is read with or without its `0x`.
pub(crate) fn bare_hex<S: serde::Serializer>(hash: &Hash, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&const_hex::encode(hash))
}

/// What is to be handed over of one log.
#[derive(Debug, PartialEq)]
pub enum Disclosed {
    /// None of it is in the window. This excerpt says so, and has no content.
    Nothing(Vec<u8>),
    /// The log as it is: all of it is in the window, and nothing is redacted.
    Whole,
    /// This in its place.
    Excerpt(Vec<u8>),
}

/// A log that is read once, for all that its owner must know and do to hand it over.
pub struct ParsedLog<'a>(Exhibit<'a>);

impl<'a> ParsedLog<'a> {
    /// Fails if the log has no record that can be read.
    pub fn read(log: Log<'a>) -> Result<Self, Error> {
        Exhibit::read(log, Need::Content).map(Self)
    }

    /// Why it is not intact.
    pub fn problem(&self) -> Option<String> {
        self.0.source.damage.as_ref().map(ToString::to_string)
    }

    /// Whether it has a record in the window. One with no times at all has.
    pub fn reaches(&self, window: Window) -> bool {
        window.reaches(&self.0)
    }

    /// The hash of every record that it shows in full.
    pub fn record_hashes(&self) -> RecordHashes {
        shown_in_full(&self.0).collect()
    }

    /// Cuts an intact log down to a window, and redacts it. An excerpt of a chain stays checkable against `seals`.
    pub fn disclose(
        self,
        window: Window,
        redactions: &Redactions,
        seals: &[Seal],
    ) -> Result<Disclosed, Error> {
        let exhibit = self.into_whole()?;
        let (log, inside) = (exhibit.log, exhibit.source.events.iter().filter(|event| window.admits(event)));
        let steps: Set<_> = inside.map(|event| event.step).collect();
        if let Some(step) = redactions.keys().find(|step| !steps.contains(step)) {
            return Err(Error::in_log(log.name, format!("there is no step {step} in the window to redact")));
        }
        if redactions.values().any(|reason| reason.trim().is_empty()) {
            return Err(Error::Invalid("every redaction needs a reason".into()));
        }
        Ok(match steps.len() {
            _ if !window.reaches(&exhibit) => Disclosed::Nothing(excerpt(exhibit, window, redactions, seals)),
            count if count == exhibit.source.events.len() && redactions.is_empty() && log.zone.is_none() => {
                Disclosed::Whole
            }
            _ => Disclosed::Excerpt(excerpt(exhibit, window, redactions, seals)),
        })
    }

    /// An excerpt of a damaged log would look sound.
    fn into_whole(self) -> Result<Exhibit<'a>, Error> {
        let Exhibit { log, source, .. } = &self.0;
        match (&source.damage, &source.disclosure) {
            (Some(damage), _) => Err(Error::in_log(log.name, format!("it is not intact: {damage}"))),
            (_, Some(_)) => Err(Error::in_log(log.name, "it is an excerpt already; give the whole log")),
            _ if log.zone.is_some() && source.chain.is_some() => Err(Error::in_log(
                log.name,
                "a chain goes with its times as written, so state no zone for it",
            )),
            _ => Ok(self.0),
        }
    }
}

/// What [`ParsedLog::disclose`] would give with nothing redacted, for the one who reviews the redactions.
pub fn originals(log: Log, window: Window) -> Result<Option<Vec<u8>>, Error> {
    let exhibit = ParsedLog::read(log)?.into_whole()?;
    Ok(window.reaches(&exhibit).then(|| excerpt(exhibit, window, &Redactions::new(), &[])))
}

/// The hash of every record that these logs show in full.
pub fn record_hashes(logs: &[Log]) -> Result<RecordHashes, Error> {
    let mut hashes = BTreeSet::new();
    for log in logs {
        hashes.extend(shown_in_full(&Exhibit::read(*log, Need::Events)?));
    }
    Ok(hashes)
}

fn shown_in_full(exhibit: &Exhibit) -> impl Iterator<Item = [u8; 32]> {
    exhibit.source.events.iter().filter(|event| !event.notes.has(Note::Withheld)).map(|event| event.id)
}

/// Those of `redactions` whose records are not among the `originals`, or show what went wrong.
pub fn unjustified<'a>(
    basis: &Basis,
    redactions: impl IntoIterator<Item = &'a Redaction>,
    originals: &[Log],
) -> Result<Vec<&'a Redaction>, Error> {
    let mut evidence = Evidence::gather(basis, originals, &RecordHashes::new(), Need::Events)?;
    let timeline = Timeline::of(&mut evidence);
    // Other clients' work can break this client's rules.
    let patterns = Patterns::of(&evidence, &timeline, &[]);
    let mut suspects = suspects::rank(&patterns, &evidence.events, None);
    suspects.retain(|suspect| suspect.confidence >= CONCLUSIVE);
    let relevance = relevance::judge(&evidence.events, &patterns, &suspects);
    let relevance: Map<_, _> =
        evidence.events.iter().map(|event| (event.step, event.id)).zip(relevance).collect();
    let is_unjustified = |it: &&Redaction| {
        relevance.get(&(it.segment_id, it.unredacted_hash.0)).is_none_or(|it| *it == Relevance::Cited)
    };
    Ok(redactions.into_iter().filter(is_unjustified).collect())
}

/// The time of the record that is nearest to `moment`, if any has one.
pub fn nearest_record(logs: &[ParsedLog], moment: Timestamp) -> Option<Timestamp> {
    let moment = time::from_timestamp(moment);
    let starts = logs.iter().flat_map(|log| &log.0.source.events).filter_map(|event| event.start);
    starts.min_by_key(|start| start.abs_diff(moment)).map(time::to_timestamp)
}

fn excerpt(mut exhibit: Exhibit, window: Window, redactions: &Redactions, seals: &[Seal]) -> Vec<u8> {
    let mut manifest = Vec::new();
    let mut is_redacted = |event: &Event, unredacted: [u8; 32]| {
        let entry = |reason: &String| Redaction {
            segment_id: event.step,
            justification: reason.trim().into(),
            unredacted_hash: unredacted.into(),
        };
        redactions.get(&event.step).map(|reason| manifest.push(entry(reason))).is_some()
    };
    let (chain_from, lines): (_, Vec<_>) = if exhibit.source.chain.is_some() {
        let links = &exhibit.source.events[links(&exhibit, window, seals)];
        let shown = links.iter().map(|event| window.admits(event) && !is_redacted(event, event.id));
        (Some(links[0].step), coc::disclosed_lines(exhibit.log.bytes, links[0].step, shown))
    } else {
        collapse_copies(&mut exhibit.source.events);
        let line = |event: &Event| match disclosure::line(event) {
            line if is_redacted(event, disclosure::id_of(&line)) => disclosure::redacted_line(event),
            line => line,
        };
        let events = exhibit.source.events.iter();
        let lines: Vec<_> = events.clone().filter(|event| window.admits(event)).map(line).collect();
        let distance = |event: &&Event| event.start.map(|start| start.abs_diff(window.start()));
        let nearest = events.min_by_key(distance).filter(|_| lines.is_empty());
        (None, nearest.map_or(lines, |nearest| vec![disclosure::redacted_line(nearest)]))
    };
    let header =
        serde_json::to_vec(&Header::new(exhibit.name, chain_from, manifest)).expect("every key is a string");
    [header].into_iter().chain(lines).chain([Vec::new()]).collect::<Vec<_>>().join(&b'\n')
}

/// The window's entries, one either side to show that none is missing, and those up to the next seal.
fn links(exhibit: &Exhibit, window: Window, seals: &[Seal]) -> std::ops::Range<usize> {
    let events = &exhibit.source.events;
    let is_early = |event: &Event| event.start.is_some_and(|start| start < window.start());
    let first = events.iter().position(|event| !is_early(event)).unwrap_or(events.len());
    let end = events.iter().rposition(|event| window.admits(event)).map_or(first, |last| last + 1);
    let sealed = seals.iter().filter(|seal| exhibit.is_sealed_by(seal)).map(|seal| seal.head.length as usize);
    let next_seal = sealed.filter(|length| *length > end).min().unwrap_or(0);
    first.saturating_sub(1)..next_seal.max(end + 1).min(events.len())
}

impl Exhibit<'_> {
    /// Notes where an excerpt leaves out part of the window with no reason.
    pub(crate) fn check_disclosure(&mut self, window: Option<Window>) {
        let Some((header, window)) = self.source.disclosure.as_ref().zip(window) else { return };
        let events = &self.source.events;
        if header.chain_from > Some(0) && events[0].start.is_none_or(|start| start >= window.start()) {
            self.provenance
                .problems
                .push(format!("it begins inside the window, at entry {}", events[0].step));
        }
        let manifest: Map<_, _> =
            header.redactions.iter().map(|it| (it.segment_id, it.unredacted_hash.0)).collect();
        // A chain's entry keeps its hash, so a manifest cannot put another in its place.
        let is_explained = |event: &Event| {
            manifest.get(&event.step).is_some_and(|hash| header.chain_from.is_none() || *hash == event.id)
        };
        let withheld = events.iter().filter(|event| event.notes.has(Note::Withheld) && window.admits(event));
        if let unexplained @ 1.. = withheld.filter(|event| !is_explained(event)).count() {
            self.provenance
                .problems
                .push(format!("records in the window are withheld with no reason: {unexplained}"));
        }
    }
}
