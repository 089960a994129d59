//! Where agents departed from their own habits or their peers', and where a failure spread.

use crate::{
    Map,
    delegation::Report,
    event::{Event, Role},
    evidence::Evidence,
    patterns::group,
    time::{Nanos, SECOND},
    timeline::Timeline,
};

/// With fewer like it, a call has no habit to depart from.
pub const FEWEST_CALLS: usize = 8;
/// A call is slow at this multiple of their median.
const SLOW: Nanos = 10;
/// An operation is new if the agent first used it after this many calls, in the last tenth of them.
const HABIT: usize = 50;
/// A failure with no link to another agent's follows from it, perhaps, within this.
const SPREAD: Nanos = 60 * SECOND;

/// Like events of one agent, and what is odd about them.
pub struct Anomaly<'a> {
    pub events: Vec<&'a Event<'a>>,
    pub description: String,
    pub confidence: f64,
}

/// What one agent did with one operation.
struct Habit<'a> {
    agent: u32,
    first: &'a Event<'a>,
    /// The agent's calls before that.
    earlier: usize,
    timed: Vec<(Nanos, &'a Event<'a>)>,
}

/// `events` are in causal order, each with a number for its agent.
pub fn departures<'a>(events: impl Iterator<Item = (u32, &'a Event<'a>)>) -> Vec<Anomaly<'a>> {
    let (mut calls, mut positions, mut habits) = (Map::<_, usize>::default(), Map::default(), Vec::new());
    for (agent, event) in
        events.filter(|(_, event)| matches!(event.role, Role::Tool | Role::Model | Role::Entry))
    {
        let earlier = calls.entry(agent).or_default();
        let position = *positions.entry((agent, event.operation())).or_insert_with(|| {
            habits.push(Habit { agent, first: event, earlier: *earlier, timed: Vec::new() });
            habits.len() - 1
        });
        *earlier += 1;
        let lasted = event.period().map(|(start, end)| end.saturating_sub(start)).filter(|it| *it > 0);
        habits[position].timed.extend(lasted.map(|lasted| (lasted, event)));
    }
    let departures = habits.into_iter().flat_map(|Habit { agent, first, earlier, timed }| {
        let is_new = earlier >= HABIT && earlier * 10 >= calls[&agent] * 9 && !first.object.is_empty();
        let description =
            || format!("it used {} for the first time, after {earlier} other calls", first.action());
        let new =
            is_new.then(|| Anomaly { events: vec![first], description: description(), confidence: 0.4 });
        new.into_iter().chain(slow_calls(timed))
    });
    departures.collect()
}

fn slow_calls<'a>(timed: Vec<(Nanos, &'a Event<'a>)>) -> Option<Anomaly<'a>> {
    let mut lengths: Vec<_> =
        Some(&timed).filter(|it| it.len() >= FEWEST_CALLS)?.iter().map(|it| it.0).collect();
    let median = *lengths.select_nth_unstable(timed.len() / 2).1;
    let slow = timed.iter().filter(|(lasted, _)| *lasted > median.saturating_mul(SLOW).max(SECOND));
    let events: Vec<_> = slow.map(|(_, event)| *event).collect();
    let description = format!(
        "{} took over {SLOW} times its usual {} ms in {} of {} calls",
        events.first()?.action(),
        median / (SECOND / 1000),
        events.len(),
        timed.len()
    );
    Some(Anomaly { events, description, confidence: 0.4 })
}

/// Failures that another agent's followed: its caller's, or with no link the next within a minute.
pub fn spread<'a>(
    Evidence { events, lineage, .. }: &'a Evidence<'a>,
    timeline: &Timeline,
    reports: &[Report],
) -> Vec<Anomaly<'a>> {
    let reported_by: Map<_, _> = reports.iter().map(|it| (it.failure, it.completion)).collect();
    let mut last_loose: Option<&Event> = None;
    let failed = timeline.positions().filter(|index| events[*index].failed());
    let passes = failed.filter_map(|index| {
        let event = &events[index];
        let (from, to, is_linked) = match lineage.parent(index).or_else(|| reported_by.get(&index).copied()) {
            Some(parent) => (event, Some(&events[parent]).filter(|parent| parent.failed())?, true),
            None => {
                let is_recent = |earlier: &&Event| {
                    let lapse = event.start.zip(earlier.end()).map(|(start, end)| start.saturating_sub(end));
                    lapse.is_some_and(|lapse| (0..=SPREAD).contains(&lapse))
                };
                (last_loose.replace(event).filter(is_recent)?, event, false)
            }
        };
        (from.agent != to.agent).then_some(((&*from.agent, &*to.agent, is_linked), from))
    });
    let describe = |((_, to, is_linked), events): (_, Vec<&'a Event<'a>>)| {
        let (how, confidence) = match is_linked {
            true => ("its caller", 0.8),
            false => ("within a minute", 0.3),
        };
        Anomaly {
            description: format!("{} failed, and {how} {to} failed too", events[0].action()),
            events,
            confidence,
        }
    };
    group(passes).into_iter().map(describe).collect()
}
