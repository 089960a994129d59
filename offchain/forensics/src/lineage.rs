//! Which span called which. Links are resolved only once every log has been read.

use crate::{
    Map, Set,
    event::{Event, Note},
};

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
        lineage.link(events);
        lineage.order();
        lineage
    }

    pub fn parent(&self, index: usize) -> Option<usize> {
        self.parents[index].map(|parent| parent as usize)
    }

    pub fn top_down(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.top_down.iter().map(|index| *index as usize)
    }

    fn link(&mut self, events: &[Event]) {
        let spans = || (0..).zip(events).filter_map(|(index, event)| Some((index, event.span.as_deref()?)));
        let mut by_id = Map::with_capacity_and_hasher(spans().count(), Default::default());
        for (index, span) in spans().filter(|(_, span)| span.id != 0) {
            let first = *by_id.entry((span.trace, span.id, span.shares_id)).or_insert(index);
            if first != index {
                self.notes.extend([(first, Note::SharedId), (index, Note::SharedId)]);
            }
        }
        let has_servers = spans().any(|(_, span)| span.shares_id);
        for (index, span) in spans() {
            let find = |id, is_server| by_id.get(&(span.trace, id, is_server)).copied();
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

/// Probable matches are reported and never merged.
fn note_lookalikes(events: &mut [Event]) {
    let long_traces = events.iter().map(Event::trace).filter(|trace| trace >> 64 != 0);
    let endings: Set<u128> = long_traces.map(|trace| trace & u128::from(u64::MAX)).collect();
    let mut operations = Map::default();
    let mut notes = Vec::new();
    for (index, event) in events.iter().enumerate() {
        let Some(span) = event.span.as_deref() else { continue };
        if span.trace != 0 && endings.contains(&span.trace) {
            notes.push((index, Note::ShortTraceId));
        }
        let Some(period) = event.start.zip(span.end) else { continue };
        let operation = (span.trace, span.parent, period, &*event.verb, &*event.object, event.exchange);
        if *operations.entry(operation).or_insert(span.id) != span.id {
            notes.push((index, Note::TwoIds));
        }
    }
    for (index, note) in notes {
        events[index].notes.add(note);
    }
}
