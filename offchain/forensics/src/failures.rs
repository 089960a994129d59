//! What became of each failure: made good, left standing, or the end of the run.

use crate::{
    Map, Set,
    delegation::{self, Report},
    event::{Event, Meaning, Role},
    evidence::Evidence,
    summary::Outcome,
    time::Nanos,
    timeline::Timeline,
};
use std::cell::LazyCell;

/// From the mildest to the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fate {
    /// The operation, or one around it, later succeeded, or the agent declared a recovery.
    Retried,
    /// An inner step failed and its caller carried on.
    Handled,
    /// Never made good, though other work succeeded afterwards.
    Bypassed,
    /// Never made good, and nothing says how the run ended.
    Standing,
    /// Never made good, in a run that then failed.
    Preceded,
    /// Passed up unbroken to the end of the run.
    Fatal,
}

/// A failure that began at its event, as opposed to one passed up from below.
pub struct Origin {
    pub event: usize,
    pub fate: Fate,
}

impl From<Fate> for Outcome {
    fn from(fate: Fate) -> Self {
        match fate {
            Fate::Retried | Fate::Handled => Self::Recovered,
            Fate::Bypassed | Fate::Standing => Self::Unresolved,
            Fate::Preceded | Fate::Fatal => Self::Failed,
        }
    }
}

/// Every failure's origin, in causal order, and the failures that came back from delegates.
pub fn origins(evidence: &Evidence, timeline: &Timeline) -> (Vec<Origin>, Vec<Report>) {
    let Evidence { events, lineage, .. } = evidence;
    if !events.iter().any(Event::failed) {
        return (Vec::new(), Vec::new());
    }
    let in_run = in_run(evidence);
    let mut fates = fates(evidence, &in_run, &sequels(evidence, &in_run, timeline));

    // A failure with an open one below it only passes that on.
    let mut open_below = vec![false; events.len()];
    for index in lineage.top_down().rev() {
        let is_open = fates[index] > Some(Fate::Handled);
        if let Some(parent) = lineage.parent(index) {
            open_below[parent] |= is_open || open_below[index];
        }
        if is_open && open_below[index] {
            fates[index] = None;
        }
    }
    let reports = delegation::reports(evidence, timeline, |index| fates[index] > Some(Fate::Handled));
    hand_down(&mut fates, &reports);
    let origins = timeline.positions().filter_map(|event| Some(Origin { event, fate: fates[event]? }));
    (origins.collect(), reports)
}

/// A completion only passes on its delegate's open failure, which then has the fate of the work as a whole.
fn hand_down(fates: &mut [Option<Fate>], reports: &[Report]) {
    let open: Vec<_> = reports.iter().filter(|it| fates[it.failure] > Some(Fate::Handled)).collect();
    // The outermost first, for work that was given out again.
    for report in open.iter().rev() {
        fates[report.failure] = fates[report.completion];
    }
    for report in open {
        fates[report.completion] = None;
    }
}

/// What succeeded after a failure.
#[derive(Clone, Copy, Default, PartialEq)]
enum Sequel {
    #[default]
    Nothing,
    OtherWork,
    SameOperation,
}

/// Whether each event is part of a traced run. A call that nothing wraps gets a trace to itself,
/// and its retry another, so it counts among its agent's loose records, as chain entries do.
fn in_run(Evidence { events, lineage, .. }: &Evidence) -> Vec<bool> {
    let mut is_caller = vec![false; events.len()];
    (0..events.len()).filter_map(|index| lineage.parent(index)).for_each(|parent| is_caller[parent] = true);
    let is_in_run = |(index, event): (usize, &Event)| match event.role {
        Role::Tool | Role::Model if event.is_root_span() => false,
        Role::Other if event.is_root_span() => is_caller[index],
        _ => event.trace() != 0,
    };
    events.iter().enumerate().map(is_in_run).collect()
}

/// Where a success can answer a failure.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Setting {
    Run(u128),
    /// The loose records of an agent.
    Loose(u32),
}

fn sequels(Evidence { events, agents, .. }: &Evidence, in_run: &[bool], timeline: &Timeline) -> Vec<Sequel> {
    let setting =
        |at: usize| if in_run[at] { Setting::Run(events[at].trace()) } else { Setting::Loose(agents[at]) };
    let operation =
        |at: usize| (if in_run[at] { events[at].trace() } else { 0 }, agents[at], events[at].operation());
    // When the last success of each kind began, among the events already passed on the way back.
    // Only the kinds that a failure asks for are kept, which is few.
    let (mut operations, mut work) = (Map::default(), Map::default());
    let (mut fails, mut recovers) = (vec![false; events.len()], vec![false; events.len()]);
    for index in (0..events.len()).filter(|index| events[*index].failed()) {
        operations.insert(operation(index), None);
        work.insert(setting(index), None);
        fails[agents[index] as usize] = true;
    }

    let mut sequels = vec![Sequel::Nothing; events.len()];
    for index in timeline.positions().rev() {
        let (event, agent) = (&events[index], agents[index]);
        if event.failed() {
            // A call that overlapped the failure, or lay inside it, is no answer to it.
            let end = event.span.as_ref().and_then(|span| span.end);
            let follows = |start: Option<Nanos>| start.is_none() || start >= end;
            if operations[&operation(index)].is_some_and(follows) || recovers[agent as usize] {
                sequels[index] = Sequel::SameOperation;
            } else if work[&setting(index)].is_some_and(follows) {
                sequels[index] = Sequel::OtherWork;
            }
        } else if event.role == Role::Recovery {
            recovers[agent as usize] = true;
        } else if event.failure.is_none() && event.role != Role::Marker && event.meaning != Meaning::Dispatch
        {
            let record = |last: Option<&mut Option<_>>| {
                if let Some(last) = last {
                    last.get_or_insert(event.start);
                }
            };
            if fails[agent as usize] {
                record(operations.get_mut(&operation(index)));
                record(work.get_mut(&Setting::Loose(agent)));
            }
            if in_run[index] && matches!(event.role, Role::Tool | Role::Agent) {
                record(work.get_mut(&setting(index)));
            }
        }
    }
    sequels
}

/// What an event's ancestors mean for a failure at it.
#[derive(Clone, Copy, Default)]
struct Context {
    /// The fate of the nearest failure at or above it.
    fate: Option<Fate>,
    /// The tool or model call that it is, or is an inner step of.
    call: Option<u32>,
}

fn fates(evidence: &Evidence, in_run: &[bool], sequels: &[Sequel]) -> Vec<Option<Fate>> {
    let Evidence { events, lineage, .. } = evidence;
    let rooted =
        LazyCell::new(|| Set::from_iter(events.iter().filter(|it| it.is_root_span()).map(Event::trace)));
    let mut contexts = vec![Context::default(); events.len()];
    let mut fates = vec![None; events.len()];
    for index in lineage.top_down() {
        let (event, parent) = (&events[index], lineage.parent(index));
        let mut context = parent.map(|parent| contexts[parent]).unwrap_or_default();
        match event.role {
            Role::Tool | Role::Model => context.call = Some(index as u32),
            Role::Other => {}
            _ => context.call = None,
        }
        if event.failed() {
            let call = context.call.filter(|_| event.role == Role::Other).map(|call| &events[call as usize]);
            // An orphan speaks for its run only if the true root is missing.
            let is_top = parent.is_none() && (event.is_root_span() || !rooted.contains(&event.trace()));
            let fate = match (sequels[index], context.fate) {
                (Sequel::SameOperation, _) => Fate::Retried,
                _ if call.is_some_and(|call| !call.failed()) => Fate::Handled,
                (_, Some(Fate::Fatal)) if parent.is_some_and(|parent| !events[parent].failed()) => {
                    Fate::Preceded
                }
                _ if event.is_root_span() && in_run[index] => Fate::Fatal,
                (_, Some(Fate::Handled) | None) => outermost_fate(event.role, sequels[index], is_top),
                (_, Some(above)) => above,
            };
            context.fate = Some(fate);
            // A failed call stands for its own inner steps.
            let is_inner = call.is_some_and(|call| call.failed() && call.agent == event.agent);
            fates[index] = Some(fate).filter(|_| !is_inner);
        }
        contexts[index] = context;
    }
    fates
}

/// The fate of a failure that was not retried and has no open one above it.
fn outermost_fate(role: Role, sequel: Sequel, is_top: bool) -> Fate {
    match (role, sequel) {
        (Role::Other, _) if !is_top => Fate::Handled,
        (_, Sequel::OtherWork) => Fate::Bypassed,
        _ if is_top || role == Role::Agent => Fate::Fatal,
        _ => Fate::Standing,
    }
}
