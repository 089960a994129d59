//! What a suspect had decided, known and forgotten before its step, by its own chain (AJP §5.4).

use crate::{
    Suspect,
    event::{Event, Meaning},
    evidence::Evidence,
};

/// In the order in which a reason tells them.
const TOLD: [(Meaning, &str); 3] = [
    (Meaning::Knowledge, "it recorded knowledge of that action"),
    (Meaning::Decision, "it decided on that action"),
    (Meaning::Compaction, "it lost context"),
];

/// Adds to each reason the last earlier entry of each kind.
pub fn explain(suspects: &mut [Suspect], Evidence { events, exhibits, .. }: &Evidence) {
    let entry_of = |suspect: &Suspect| {
        exhibits[suspect.source as usize].source.chain.as_ref()?;
        let at = events.binary_search_by_key(&(suspect.source, suspect.step), |it| (it.source, it.step));
        at.ok().map(|at| &events[at])
    };
    let mut asked: Vec<_> = suspects
        .iter_mut()
        .filter_map(|it| Some((entry_of(it)?, &mut it.reason, [None; TOLD.len()])))
        .collect();
    let Some(last) = asked.iter().map(|(entry, ..)| (entry.source, entry.step)).max() else { return };

    // One pass serves them all, since a chain can be long.
    for earlier in events.iter().take_while(|it| (it.source, it.step) < last) {
        let Some(kind) = TOLD.iter().position(|(meaning, _)| *meaning == earlier.meaning) else { continue };
        for (.., steps) in asked.iter_mut().filter(|(entry, ..)| bears_on(earlier, entry)) {
            steps[kind] = Some(earlier.step);
        }
    }
    for (_, reason, steps) in asked {
        let told = TOLD.iter().zip(steps);
        reason.extend(told.filter_map(|((_, words), step)| Some(format!("; {words} at step {}", step?))));
    }
}

fn bears_on(earlier: &Event, entry: &Event) -> bool {
    earlier.step < entry.step
        && earlier.source == entry.source
        && (earlier.meaning == Meaning::Compaction
            || !entry.object.is_empty() && earlier.object == entry.object)
        && earlier.agent == entry.agent
}
