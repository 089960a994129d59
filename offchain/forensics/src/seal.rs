//! Heads of logs, and what it proves that someone fixed one (AJP §4.2.3).

use crate::{
    Error, Log, Window,
    event::{Event, Id, Note, Tier},
    evidence::Exhibit,
    formats::{Need, Source},
    time::{self, Nanos, SECOND},
};
use assize_primitives::{Hash, Head};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// How far an agent's clock may run ahead of an anchor's before that is a contradiction.
const CLOCK_TOLERANCE: Nanos = 60 * SECOND;

/// A head that was fixed outside the log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seal {
    /// How.
    pub kind: SealKind,
    /// By whom.
    pub by: String,
    /// When.
    pub at: Timestamp,
    /// What the log was then.
    pub head: Head,
    /// The SHA-256 of the attestation or timestamp that shows it. An anchor has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub document: Option<Hash>,
}

/// How a head was fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SealKind {
    /// On a chain, which earns tier 1.
    Anchor,
    /// By a trusted authority's RFC 3161 timestamp, which earns tier 1 too.
    Timestamp,
    /// By the signature of a trusted third party, which earns tier 2.
    Attestation,
}

/// What backs one log.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    /// The records that an anchor or a timestamp covers.
    pub anchored: usize,
    /// Those that an attestation covers.
    pub attested: usize,
    /// Those that the other party holds too.
    pub corroborated: usize,
    /// Where it contradicts a seal, or leaves out what it should not.
    pub problems: Vec<String>,
}

/// The head of a whole and intact log as it stands, to be anchored or attested.
pub fn head(log: Log) -> Result<Head, Error> {
    let Exhibit { source, digest, name, .. } = Exhibit::read(log, Need::Events)?;
    if let Some(damage) = &source.damage {
        return Err(Error::in_log(log.name, format!("it is not intact: {damage}")));
    }
    if source.disclosure.is_some() {
        return Err(Error::in_log(log.name, "it is an excerpt; only the whole log has a head"));
    }
    // The answer to an open call would change its record, and so look like a fork.
    let is_open = |event: &Event| name != digest && event.notes.has(Note::Open);
    let settled = &source.events[..source.events.iter().position(is_open).unwrap_or(source.events.len())];
    let last = settled.last().ok_or_else(|| Error::in_log(log.name, "its first record has not ended"))?;
    let hash = if source.chain.is_some() { last.id } else { digest_of(settled) };
    Ok(Head { log: name.into(), length: settled.len() as u64, hash: hash.into() })
}

pub(crate) fn digest_of(events: &[Event]) -> Id {
    events.iter().fold(Sha256::new(), |hasher, event| hasher.chain_update(event.id)).finalize().into()
}

/// A log is known by its first record. Many open with the same prompt, so one with no time is known by all of itself.
pub(crate) fn name_of(source: &Source, digest: Id) -> Id {
    let first = source.events.first().filter(|first| first.start.is_some() || source.chain.is_some());
    source.disclosure.as_ref().map(|it| it.log.0).or(first.map(|first| first.id)).unwrap_or(digest)
}

impl Seal {
    fn tier(&self) -> Tier {
        match self.kind {
            SealKind::Anchor | SealKind::Timestamp => Tier::Anchored,
            SealKind::Attestation => Tier::Attested,
        }
    }

    fn describe(&self) -> String {
        let verb = match self.kind {
            SealKind::Anchor => "anchored",
            SealKind::Timestamp => "timestamped",
            SealKind::Attestation => "attested",
        };
        format!("the {} records {verb} at {:.0}", self.head.length, self.at)
    }
}

/// How a log stands to one of its seals.
#[derive(PartialEq)]
enum Fit {
    /// The seal covers this many of its records.
    Covers(usize),
    Differs,
    EndsEarlier,
}

impl Exhibit<'_> {
    pub(crate) fn is_sealed_by(&self, seal: &Seal) -> bool {
        seal.head.log.0 == self.name
    }

    /// Raises the records that a seal covers, and notes a fork or a cut tail.
    pub(crate) fn check_seals(&mut self, seals: &[Seal], window: Option<Window>) {
        let mut own: Vec<_> = seals.iter().filter(|seal| self.is_sealed_by(seal)).collect();
        own.sort_by_key(|seal| (seal.head.length, seal.at));
        if self.source.disclosure.is_some() && self.source.chain.is_none() {
            let warning = |seal: &&Seal| format!("an excerpt cannot be checked against {}", seal.describe());
            return self.source.warnings.extend(own.last().map(warning));
        }
        let fits: Vec<_> =
            self.fits(&own).into_iter().zip(own).filter_map(|(fit, it)| Some((fit?, it))).collect();

        self.was_checked = !fits.is_empty();

        // Only what lies in the window has to be handed over, if a seal vouches that the log goes past it.
        let is_past =
            |count: usize| window.is_some_and(|it| self.source.events[count - 1].start > Some(it.end()));
        let outlasts_window =
            fits.iter().any(|(fit, _)| matches!(fit, Fit::Covers(count) if is_past(*count)));
        let first_with =
            |wanted| fits.iter().find(|(fit, _)| *fit == wanted).map(|(_, seal)| seal.describe());
        let fork = first_with(Fit::Differs).map(|sealed| format!("it forks: it differs from {sealed}"));
        let cut = first_with(Fit::EndsEarlier).filter(|_| !outlasts_window);
        let cut = cut.map(|sealed| format!("its tail is cut: it ends before the last of {sealed}"));
        self.provenance.problems.extend(fork.into_iter().chain(cut));

        let is_anchor =
            |(fit, seal): &&(Fit, &Seal)| matches!(fit, Fit::Covers(_)) && seal.tier() == Tier::Anchored;
        self.longest_anchor = fits.iter().rfind(is_anchor).map(|(_, seal)| (*seal).clone());

        let mut covers = fits.iter().rev().filter_map(|(fit, seal)| match fit {
            Fit::Covers(count) => Some((*count, *seal)),
            _ => None,
        });
        let (mut next, mut tier, mut ceiling) = (covers.next(), Tier::SelfReported, Nanos::MAX);
        for (position, event) in self.source.events.iter_mut().enumerate().rev() {
            while let Some((count, seal)) = next.filter(|(count, _)| position < *count) {
                let covered = match seal.kind {
                    SealKind::Anchor | SealKind::Timestamp => &mut self.provenance.anchored,
                    SealKind::Attestation => &mut self.provenance.attested,
                };
                *covered = count.max(*covered);
                (tier, ceiling) = (tier.min(seal.tier()), ceiling.min(time::from_timestamp(seal.at)));
                next = covers.next();
            }
            event.tier = tier;
            if event.start > Some(ceiling.saturating_add(CLOCK_TOLERANCE)) {
                event.notes.add(Note::AfterSeal);
                self.ceilings.insert(event.step, ceiling);
            }
        }
    }

    /// For seals by rising length. One that ends before an excerpt begins says nothing of it.
    fn fits(&self, seals: &[&Seal]) -> Vec<Option<Fit>> {
        let events = &self.source.events;
        let first = self.source.disclosure.as_ref().and_then(|header| header.chain_from).unwrap_or(0);
        let (mut hasher, mut hashed) = (Sha256::new(), 0);
        let fit = |seal: &&Seal| {
            let count =
                usize::try_from(seal.head.length).unwrap_or(usize::MAX).checked_sub(first as usize)?;
            let Some(last) = events.get(count.checked_sub(1)?) else { return Some(Fit::EndsEarlier) };
            let holds = match &self.source.chain {
                Some(chain) => count <= chain.verified && last.id == seal.head.hash.0,
                None => {
                    events[std::mem::replace(&mut hashed, count)..count]
                        .iter()
                        .for_each(|it| hasher.update(it.id));
                    hasher.clone().finalize()[..] == seal.head.hash.0
                }
            };
            Some(if holds { Fit::Covers(count) } else { Fit::Differs })
        };
        seals.iter().map(fit).collect()
    }
}
