//! Failures that came back to the agent that gave out the work (AJP §5.4).
//!
//! A dispatch and its completion name the other agent and none of its records, so its failures between the two are
//! the ones that count.

use crate::{Map, event::Meaning, evidence::Evidence, timeline::Timeline};

/// A delegate's failure and the failed completion that reports it, by their positions in the evidence.
pub struct Report {
    pub failure: usize,
    pub completion: usize,
}

/// In the order of the completions.
pub fn reports(Evidence { events, exhibits, .. }: &Evidence, timeline: &Timeline) -> Vec<Report> {
    let has_chain = exhibits.iter().any(|exhibit| exhibit.source.chain.is_some());
    if !has_chain || !events.iter().any(|event| event.meaning == Meaning::Dispatch) {
        return Vec::new();
    }
    // For each giver and delegate, how many dispatches are open, and the place in the timeline since which any is.
    let mut open: Map<(&str, &str), (usize, usize)> = Map::default();
    // For each delegate, the place and position of each failure that nobody has reported.
    let mut unreported: Map<&str, Vec<(usize, usize)>> = Map::default();
    let mut reports = Vec::new();
    for (place, index) in timeline.positions().enumerate() {
        let event = &events[index];
        let (agent, delegate) = (&*event.agent, &*event.object);
        if event.meaning == Meaning::Dispatch && !event.failed() {
            open.entry((agent, delegate)).or_insert((0, place)).0 += 1;
            unreported.entry(delegate).or_default();
        } else if event.meaning == Meaning::Completion
            && let Some((count, since)) = open.remove(&(agent, delegate))
        {
            open.extend((count > 1).then_some(((agent, delegate), (count - 1, since))));
            if let Some(failures) = unreported.get_mut(delegate).filter(|_| event.failed()) {
                let first = failures.partition_point(|(place, _)| *place < since);
                reports.extend(
                    failures.drain(first..).map(|(_, failure)| Report { failure, completion: index }),
                );
            }
        }
        if event.failed()
            && let Some(failures) = unreported.get_mut(agent)
        {
            failures.push((place, index));
        }
    }
    reports
}
