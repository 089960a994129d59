//! Failures that came back to the agent that gave out the work (AJP §5.4).
//!
//! A dispatch and its completion name the other agent and none of its records, so its failures between the two are
//! the ones that count.

use crate::{Map, event::Meaning, evidence::Evidence, timeline::Timeline};
use std::collections::VecDeque;

/// A delegate's failure and the failed completion that reports it, by their positions in the evidence.
pub struct Report {
    pub failure: usize,
    pub completion: usize,
}

#[derive(Default)]
struct Delegate {
    /// How many dispatches to it are open, from any giver.
    tasks: usize,
    /// The place and position of each failure that nobody has reported.
    unreported: VecDeque<(usize, usize)>,
}

impl Delegate {
    /// The failures that a completion reports. While other tasks are open, it takes only one that `stands`.
    fn report(&mut self, since: usize, stands: impl Fn(usize) -> bool) -> Vec<usize> {
        let first = self.unreported.partition_point(|(place, _)| *place < since);
        let last = self.unreported.range(first..).position(|it| self.tasks > 0 && stands(it.1));
        let end = last.map_or(self.unreported.len(), |last| first + last + 1);
        self.unreported.drain(first..end).map(|it| it.1).collect()
    }
}

/// In the order of the completions. A failure `stands` if it was never made good.
pub fn reports(
    Evidence { events, exhibits, .. }: &Evidence,
    timeline: &Timeline,
    stands: impl Fn(usize) -> bool,
) -> Vec<Report> {
    let has_chain = exhibits.iter().any(|exhibit| exhibit.source.chain.is_some());
    if !has_chain || !events.iter().any(|event| event.meaning == Meaning::Dispatch) {
        return Vec::new();
    }
    // For each giver and delegate, how many dispatches are open, and the place in the timeline since which any is.
    let mut open: Map<(&str, &str), (usize, usize)> = Map::default();
    let mut delegates: Map<&str, Delegate> = Map::default();
    let mut reports = Vec::new();
    for (place, index) in timeline.positions().enumerate() {
        let event = &events[index];
        let (agent, delegate) = (&*event.agent, &*event.object);
        if event.meaning == Meaning::Dispatch && !event.failed() {
            open.entry((agent, delegate)).or_insert((0, place)).0 += 1;
            delegates.entry(delegate).or_default().tasks += 1;
        } else if event.meaning == Meaning::Completion
            && let Some((count, since)) = open.remove(&(agent, delegate))
        {
            open.extend((count > 1).then_some(((agent, delegate), (count - 1, since))));
            let delegate = delegates.entry(delegate).or_default();
            delegate.tasks -= 1;
            if event.failed() {
                let failures = delegate.report(since, &stands);
                reports.extend(failures.into_iter().map(|failure| Report { failure, completion: index }));
            }
        }
        if event.failed()
            && let Some(delegate) = delegates.get_mut(agent)
        {
            delegate.unreported.push_back((place, index));
        }
    }
    reports
}
