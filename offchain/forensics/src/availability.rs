//! Whether an agent's own chain shows that it could not answer (AJP §6.7).

use crate::{
    Error, Log,
    event::{Event, Role},
    formats::{self, Need},
    time,
};
use jiff::Timestamp;
use std::{ops::Range, time::Duration};

/// What a log shows of one stretch of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Availability {
    /// The silences after a `SESSION_END` or before a `RECOVERY` that reach into the stretch. Each
    /// counts from the stretch's start at the earliest, until the agent was back.
    pub downtime: Duration,
    /// Entries in the stretch that report a failed connection.
    pub connection_failures: usize,
}

/// Reads a Chain of Consciousness. One that is not intact, and any other log, shows nothing.
pub fn availability(log: Log, during: Range<Timestamp>) -> Result<Availability, Error> {
    let source = formats::read(log, Need::Events).map_err(|refusal| Error::in_log(log.name, refusal))?;
    if !source.is_intact_chain() {
        return Ok(Availability::default());
    }
    let during = time::from_timestamp(during.start)..time::from_timestamp(during.end);
    let mut downtime = Duration::ZERO;
    // Times in a chain may go backwards, and no moment is to count twice.
    let mut counted_until = during.start;
    for [before, after] in source.events.array_windows() {
        let is_outage = before.verb.eq_ignore_ascii_case("session_end") || after.role == Role::Recovery;
        if let Some((down, up)) = before.start.zip(after.start)
            && is_outage
            && down < during.end
            && up > down.max(counted_until)
        {
            downtime += Duration::from_nanos(up.abs_diff(down.max(counted_until)));
            counted_until = up;
        }
    }
    let in_stretch = source.events.iter().filter(|event| event.start.is_some_and(|at| during.contains(&at)));
    Ok(Availability {
        downtime,
        connection_failures: in_stretch.filter(|event| is_connection_failure(event)).count(),
    })
}

fn is_connection_failure(event: &Event) -> bool {
    let Some(failure) = &event.failure else { return false };
    let names =
        format!("{} {}", event.action(), failure.kind.as_deref().unwrap_or_default()).to_ascii_lowercase();
    ["connect", "network", "unreachable"].iter().any(|word| names.contains(word))
}
