//! Several logs as one body of evidence (AJP §5.2, phase 2).

use crate::{
    Error, Log, Map,
    error::Refusal,
    event::{Event, Id, Note},
    formats::{self, Need, Source},
    lineage::Lineage,
    time::{self, HOUR, Nanos},
};
use jiff::Timestamp;
use sha2::{Digest, Sha256};
use std::collections::hash_map::Entry;

/// How far either side of an incident the evidence reaches (AJP §5.7).
const WINDOW: Nanos = 24 * HOUR;

pub struct Evidence<'a> {
    /// Ordered by content, so that the order in which the logs were given does not matter.
    pub exhibits: Vec<Exhibit<'a>>,
    /// Each record once, log by log in written order.
    pub events: Vec<Event<'a>>,
    pub lineage: Lineage,
    pub duplicates: usize,
    pub outside_window: usize,
}

/// A log whose events have been taken out.
pub struct Exhibit<'a> {
    pub source: Source<'a>,
    /// Covers every readable record, in order.
    pub digest: [u8; 32],
    /// Who answers for it, and the record that says so: in a chain, the last that verifies.
    pub keeper: (String, Id),
}

impl<'a> Evidence<'a> {
    pub fn gather(logs: &[Log<'a>], incident: Option<Timestamp>) -> Result<Self, Error> {
        if logs.is_empty() {
            return Err(Error::NoLogs);
        }
        let mut exhibits = logs.iter().map(Exhibit::read).collect::<Result<Vec<_>, _>>()?;
        exhibits.sort_by_cached_key(|Exhibit { source, digest, .. }| {
            let damage = source.damage.as_ref().map(ToString::to_string);
            (source.period, *digest, source.format, source.unreadable, damage, source.warnings.clone())
        });
        note_forks(&mut exhibits);

        let mut events = pool(&mut exhibits);
        // A chain that verifies cannot hold an entry twice.
        let is_one_chain = matches!(&exhibits[..], [only] if only.source.is_intact_chain());
        let duplicates = if is_one_chain { 0 } else { collapse_copies(&mut events) };
        let mut lineage = Lineage::of(&events);
        lineage.annotate(&mut events);
        let outside_window = incident.map_or(Ok(0), |incident| keep_window(&mut events, incident))?;
        if outside_window > 0 {
            lineage = Lineage::of(&events);
        }
        Ok(Self { exhibits, events, lineage, duplicates, outside_window })
    }
}

impl<'a> Exhibit<'a> {
    fn read(log: &Log<'a>) -> Result<Self, Error> {
        let source = formats::read(*log, Need::Events).map_err(|cause| Error::in_log(log.name, cause))?;
        let verified = source.chain.as_ref().map_or(0, |chain| chain.verified);
        let Some(keeper) = source.events.get(verified.saturating_sub(1)) else {
            return Err(Error::in_log(log.name, source.damage.map_or(Refusal::Empty, Refusal::Unreadable)));
        };
        let keeper = (keeper.agent.to_string(), keeper.id);
        let digest = source.events.iter().fold(Sha256::new(), |hasher, event| hasher.chain_update(event.id));
        Ok(Self { digest: digest.finalize().into(), keeper, source })
    }

    fn verified(&self) -> &[Event<'a>] {
        &self.source.events[..self.source.chain.as_ref().map_or(0, |chain| chain.verified)]
    }
}

/// Each branch of a fork verifies alone, so every chain is held against the longest of its genesis.
fn note_forks(exhibits: &mut [Exhibit]) {
    let mut by_length: Vec<_> = (0..exhibits.len()).collect();
    by_length.sort_by_key(|index| std::cmp::Reverse(exhibits[*index].verified().len()));
    let mut trunks = Map::default();
    for branch in by_length {
        let Some(genesis) = exhibits[branch].verified().first() else { break };
        let trunk = *trunks.entry(genesis.id).or_insert(branch);
        let Ok([trunk, branch]) = exhibits.get_disjoint_mut([trunk, branch]) else { continue };
        if let Some(step) = trunk.verified().iter().zip(branch.verified()).position(|(a, b)| a.id != b.id) {
            trunk.source.events[step].notes.add(Note::Fork);
            branch.source.events[step].notes.add(Note::Fork);
        }
    }
}

fn pool<'a>(exhibits: &mut [Exhibit<'a>]) -> Vec<Event<'a>> {
    let mut pooled = std::mem::take(&mut exhibits[0].source.events);
    for (source, exhibit) in (0..).zip(exhibits).skip(1) {
        let events = std::mem::take(&mut exhibit.source.events);
        pooled.extend(events.into_iter().map(|event| Event { source, ..event }));
    }
    pooled
}

/// A record that was delivered again must not look like an agent repeating itself.
/// Returns how many copies were dropped.
pub fn collapse_copies(events: &mut Vec<Event>) -> usize {
    let count = events.len();
    let mut positions = Map::with_capacity_and_hasher(count, Default::default());
    let mut kept = 0;
    for index in 0..count {
        match positions.entry(events[index].id) {
            Entry::Vacant(position) => {
                position.insert(kept as u32);
                events.swap(kept, index);
                kept += 1;
            }
            Entry::Occupied(position) => {
                let copy = events[index].notes;
                let original = &mut events[*position.get() as usize];
                original.repeats += 1;
                original.notes.merge(copy);
            }
        }
    }
    events.truncate(kept);
    count - kept
}

/// Records with no time stay, since nothing puts them outside. Returns how many were dropped.
fn keep_window(events: &mut Vec<Event>, incident: Timestamp) -> Result<usize, Error> {
    let Some((earliest, latest)) = time::extent(events.iter().filter_map(Event::period)) else {
        return Ok(0);
    };
    let count = events.len();
    let at = time::from_timestamp(incident);
    let overlaps = |(start, end): (Nanos, Nanos)| {
        start <= at.saturating_add(WINDOW) && end.max(start) >= at.saturating_sub(WINDOW)
    };
    events.retain(|event| event.period().is_none_or(overlaps));
    if events.iter().all(|event| event.start.is_none()) {
        let (earliest, latest) = (time::to_timestamp(earliest), time::to_timestamp(latest));
        return Err(Error::NothingInWindow { incident, earliest, latest });
    }
    Ok(count - events.len())
}
