//! Which span called which. Links are resolved only once every log has been read.

use crate::{
    Map, Set,
    event::{Event, Note, Span},
    matching,
};
use std::ops::Range;

/// The call tree over a list of events, by their positions in it.
pub struct Lineage {
    parents: Vec<Option<u32>>,
    /// Every event, each after its parent.
    top_down: Vec<u32>,
    notes: Vec<(u32, Note)>,
}

impl Lineage {
    pub fn of(events: &[Event]) -> Self {
        let mut lineage = Self { parents: vec![None; events.len()], top_down: Vec::new(), notes: Vec::new() };
        // No link leaves its trace, and one trace's table fits in the cache.
        for trace in stretches(events).chunk_by(|a, b| a.0 == b.0) {
            let positions = trace.iter().flat_map(|(_, stretch)| stretch.clone());
            lineage.link(events, positions.filter_map(|at| Some((at, events[at as usize].span.as_deref()?))));
        }
        lineage.order();
        lineage
    }

    pub fn parent(&self, index: usize) -> Option<usize> {
        self.parents[index].map(|parent| parent as usize)
    }

    pub fn top_down(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.top_down.iter().map(|index| *index as usize)
    }

    /// `spans` are all those of one trace, each with its position.
    fn link<'a>(&mut self, events: &[Event], spans: impl Iterator<Item = (u32, &'a Span<'a>)> + Clone) {
        let named = spans.clone().filter(|(_, span)| span.id != 0);
        let mut by_id = Map::with_capacity_and_hasher(named.clone().count(), Default::default());
        for (index, span) in named {
            let first = *by_id.entry((span.id, span.shares_id)).or_insert(index);
            if first != index {
                self.notes.extend([(first, Note::SharedId), (index, Note::SharedId)]);
            }
        }
        let has_servers = spans.clone().any(|(_, span)| span.shares_id);
        for (index, span) in spans {
            let find = |id, is_server| by_id.get(&(id, is_server)).copied();
            let is_local = |other: &u32| {
                events[*other as usize].span.as_ref().is_some_and(|it| it.service == span.service)
            };
            // A server's half belongs under the client's, and the server's own work under it.
            let client = span.shares_id.then(|| find(span.id, false)).flatten();
            let server = has_servers.then(|| find(span.parent, true)).flatten();
            let parent = client.or(server.filter(is_local)).or_else(|| find(span.parent, false)).or(server);
            self.parents[index as usize] = parent;
            if parent.is_none() && span.parent != 0 {
                self.notes.push((index, Note::MissingParent));
            }
        }
    }

    /// Climbs without recursion, since a log sets the depth, and cuts any cycle that it meets.
    fn order(&mut self) {
        let mut reached_from = vec![None; self.parents.len()];
        for start in 0..self.parents.len() as u32 {
            let placed = self.top_down.len();
            let mut next = Some(start).filter(|_| reached_from[start as usize].is_none());
            while let Some(index) = next {
                reached_from[index as usize] = Some(start);
                self.top_down.push(index);
                let parent = &mut self.parents[index as usize];
                if parent.take_if(|parent| reached_from[*parent as usize] == Some(start)).is_some() {
                    self.notes.push((index, Note::ParentCycle));
                }
                next = parent.filter(|parent| reached_from[*parent as usize].is_none());
            }
            self.top_down[placed..].reverse();
        }
    }

    /// Hands agents down to the spans that name none, and notes what does not fit.
    pub fn annotate(&self, events: &mut [Event]) {
        for (index, note) in &self.notes {
            events[*index as usize].notes.add(*note);
        }
        for (child, parent) in self.top_down().filter_map(|index| Some((index, self.parent(index)?))) {
            let [child, parent] = events.get_disjoint_mut([child, parent]).expect("cycles were cut");
            child.notes.set(Note::BeforeParent, child.start.is_some() && child.start < parent.start);
            // Another service is another party, whoever called it.
            let spans = child.span.as_ref().zip(parent.span.as_ref());
            if spans.is_some_and(|(own, above)| !own.names_agent && own.service == above.service) {
                child.agent = parent.agent.clone();
            }
        }
        note_lookalikes(events);
    }
}

/// Each run of neighbours that have one trace and may be linked, ordered by trace and then by position.
fn stretches(events: &[Event]) -> Vec<(u128, Range<u32>)> {
    let mut stretches: Vec<(u128, Range<u32>)> = Vec::new();
    let spans = (0..).zip(events).filter_map(|(index, event)| Some((index, event.span.as_deref()?)));
    for (index, span) in spans.filter(|(_, span)| span.id != 0 || span.parent != 0) {
        match stretches.last_mut() {
            Some((trace, stretch)) if (*trace, stretch.end) == (span.trace, index) => stretch.end += 1,
            _ => stretches.push((span.trace, index..index + 1)),
        }
    }
    stretches.sort_by_key(|(trace, _)| *trace);
    stretches
}

/// Probable matches are reported and never merged.
fn note_lookalikes(events: &mut [Event]) {
    let operations = matching::firsts(events.len(), |index| {
        let event = &events[index];
        let span = event.span.as_deref()?;
        let period = event.start.zip(span.end)?;
        Some((span.trace, span.parent, period, &*event.verb, &*event.object, event.exchange))
    });
    for (index, first) in operations.into_iter().enumerate() {
        if let Ok([first, again]) = events.get_disjoint_mut([first as usize, index])
            && first.span.as_ref().map(|span| span.id) != again.span.as_ref().map(|span| span.id)
        {
            again.notes.add(Note::TwoIds);
        }
    }

    let is_short = |trace: u128| trace != 0 && trace >> 64 == 0;
    if events.iter().map(Event::trace).any(is_short) {
        let long_traces = events.iter().map(Event::trace).filter(|trace| trace >> 64 != 0);
        let endings: Set<u128> = long_traces.map(|trace| trace & u128::from(u64::MAX)).collect();
        let lookalikes = events.iter_mut().filter(|it| is_short(it.trace()) && endings.contains(&it.trace()));
        lookalikes.for_each(|event| event.notes.add(Note::ShortTraceId));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn traces_that_take_turns_and_reuse_ids_are_linked_apart() {
        let span = |(trace, id, parent)| Span { trace, id, parent, ..Span::default() };
        let spans = [(9, 2, 1), (4, 1, 0), (4, 0, 0), (9, 1, 0), (4, 2, 1), (7, 2, 1), (4, 0, 2), (9, 1, 0)];
        let mut events = spans.map(|ids| Event { span: Some(Box::new(span(ids))), ..Event::default() });
        let lineage = Lineage::of(&events);
        assert_eq!(lineage.parents, [Some(3), None, None, None, Some(1), None, Some(4), None]);

        lineage.annotate(&mut events);
        let having = |note| Vec::from_iter((0..events.len()).filter(|at| events[*at].notes.has(note)));
        assert_eq!(having(Note::SharedId), [3, 7]);
        assert_eq!(having(Note::MissingParent), [5]);
    }
}
