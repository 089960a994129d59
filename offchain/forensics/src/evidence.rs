//! Several logs as one body of evidence (AJP §5.2, phase 2).

use crate::{
    Basis, Error, Log, Map, Provenance, RecordHashes, Scope, Seal, Window,
    error::Refusal,
    event::{Event, Id, Note, Tier},
    formats::{self, Need, Source},
    lineage::Lineage,
    matching, seal,
    time::{self, Nanos},
};
use rayon::prelude::*;
use sha2::{Digest, Sha256};

pub struct Evidence<'a> {
    /// Ordered by content, so that the order in which the logs were given does not matter.
    pub exhibits: Vec<Exhibit<'a>>,
    /// Each record once, log by log in written order.
    pub events: Vec<Event<'a>>,
    /// For each event, the position of its agent's first. It stands for the name, and indexes tables.
    pub agents: Vec<u32>,
    pub lineage: Lineage,
    pub duplicates: usize,
    pub outside_window: usize,
}

/// One log. Once it is evidence, its events have been taken out.
pub struct Exhibit<'a> {
    pub log: Log<'a>,
    pub source: Source<'a>,
    /// Covers every readable record, in order.
    pub digest: Id,
    /// What seals call it.
    pub name: Id,
    /// Who answers for it, and the id and step of the record that says so: in a chain, the last that verifies.
    pub keeper: (String, Id, u32),
    pub provenance: Provenance,
    /// Whether it could be held against any seal.
    pub was_checked: bool,
    pub longest_anchor: Option<Seal>,
    /// When each record that is stamped later than its seal was sealed, by its step.
    pub ceilings: Map<u32, Nanos>,
}

impl<'a> Evidence<'a> {
    pub fn gather(basis: &Basis, logs: &[Log<'a>], theirs: &RecordHashes, need: Need) -> Result<Self, Error> {
        if logs.is_empty() {
            return Err(Error::NoLogs);
        }
        let window = basis.incident.window();
        let exhibits: Vec<_> = logs.par_iter().map(|log| Exhibit::read(*log, need)).collect();
        let mut exhibits = exhibits.into_iter().collect::<Result<Vec<_>, _>>()?;
        exhibits.sort_by_cached_key(|Exhibit { source, digest, .. }| {
            let damage = source.damage.as_ref().map(ToString::to_string);
            (source.period, *digest, source.format, source.unreadable, damage, source.warnings.clone())
        });
        note_forks(&mut exhibits);
        for exhibit in &mut exhibits {
            exhibit.check_seals(&basis.seals, window);
            exhibit.check_disclosure(window);
        }
        if !theirs.is_empty() {
            corroborate(&mut exhibits, theirs);
        }

        if exhibits.len() > 1 {
            exhibits.iter_mut().for_each(Exhibit::set_transcripts_apart);
        }

        let mut events = pool(&mut exhibits);
        // A chain that verifies cannot hold an entry twice.
        let is_one_chain = matches!(&exhibits[..], [only] if only.source.is_intact_chain());
        let duplicates = if is_one_chain { 0 } else { collapse_copies(&mut events) };
        let mut lineage = Lineage::of(&events);
        lineage.annotate(&mut events);
        let outside_window = window.map_or(Ok(0), |window| keep_window(&mut events, window, basis.scope))?;
        if outside_window > 0 {
            lineage = Lineage::of(&events);
        }
        let agents = matching::firsts(events.len(), |index| Some(&*events[index].agent));
        Ok(Self { exhibits, events, agents, lineage, duplicates, outside_window })
    }
}

impl<'a> Exhibit<'a> {
    pub fn read(log: Log<'a>, need: Need) -> Result<Self, Error> {
        let source = formats::read(log, need).map_err(|cause| Error::in_log(log.name, cause))?;
        let verified = source.chain.as_ref().map_or(0, |chain| chain.verified);
        let Some(keeper) = source.events.get(verified.saturating_sub(1)) else {
            return Err(Error::in_log(log.name, source.damage.map_or(Refusal::Empty, Refusal::Unreadable)));
        };
        let keeper = (keeper.agent.to_string(), keeper.id, keeper.step);
        let digest = seal::digest_of(&source.events);
        let (name, provenance, ceilings) =
            (seal::name_of(&source, digest), Provenance::default(), Map::default());
        Ok(Self {
            log,
            source,
            digest,
            name,
            keeper,
            provenance,
            was_checked: false,
            longest_anchor: None,
            ceilings,
        })
    }

    /// Conversations often open alike, and only a whole log is a copy of another. An excerpt's ids
    /// stay, as manifests name them.
    fn set_transcripts_apart(&mut self) {
        let is_transcript = self.source.events[0].content.as_ref().is_some_and(|it| it.opens_transcript);
        if is_transcript && self.source.disclosure.is_none() {
            for event in &mut self.source.events {
                event.id = Sha256::new_with_prefix(self.digest).chain_update(event.id).finalize().into();
            }
        }
    }

    /// In a chain, the entries before any break. Other logs have none.
    pub fn verified(&self) -> &[Event<'a>] {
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

fn corroborate(exhibits: &mut [Exhibit], theirs: &RecordHashes) {
    for exhibit in exhibits {
        for event in exhibit.source.events.iter_mut().filter(|event| theirs.contains(&event.id)) {
            event.tier = event.tier.min(Tier::Bilateral);
            exhibit.provenance.corroborated += 1;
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
    let originals = matching::firsts(count, |index| Some(&events[index].id));
    for (index, original) in originals.iter().enumerate() {
        if let Ok([original, copy]) = events.get_disjoint_mut([*original as usize, index]) {
            original.repeats += 1;
            original.notes.merge(copy.notes);
            original.tier = original.tier.min(copy.tier);
        }
    }
    let mut is_original = (0..).zip(originals).map(|(index, original)| index == original);
    events.retain(|_| is_original.next() == Some(true));
    count - events.len()
}

/// Returns how many records were dropped. To another party, having none in the window is a finding too.
fn keep_window(events: &mut Vec<Event>, window: Window, scope: Scope) -> Result<usize, Error> {
    let Some(period) = time::extent(events.iter().filter_map(Event::period)) else { return Ok(0) };
    let count = events.len();
    events.retain(|event| window.admits(event));
    if scope == Scope::Everything && events.iter().all(|event| event.start.is_none()) {
        return Err(window.misses(period));
    }
    Ok(count - events.len())
}
