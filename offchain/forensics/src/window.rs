//! The stretch of time that evidence may be taken from (AJP §5.7).

use crate::{
    Error,
    event::Event,
    evidence::Exhibit,
    time::{self, HOUR, Nanos},
};
use assize_primitives::Reach;
use jiff::Timestamp;

/// So many hours either side of an incident.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// When the incident happened.
    pub incident: Timestamp,
    /// How far the window reaches.
    pub reach: Reach,
}

impl Window {
    /// Its first and last moment.
    pub fn ends(self) -> [Timestamp; 2] {
        [self.start(), self.end()].map(time::to_timestamp)
    }

    pub(crate) fn reaches(self, exhibit: &Exhibit) -> bool {
        let mut timed = exhibit.source.events.iter().filter(|event| event.start.is_some()).peekable();
        timed.peek().is_none() || timed.any(|event| self.admits(event))
    }

    pub(crate) fn start(self) -> Nanos {
        time::from_timestamp(self.incident).saturating_sub(Nanos::from(self.reach.hours()) * HOUR)
    }

    pub(crate) fn end(self) -> Nanos {
        time::from_timestamp(self.incident).saturating_add(Nanos::from(self.reach.hours()) * HOUR)
    }

    pub(crate) fn misses(self, (earliest, latest): (Nanos, Nanos)) -> Error {
        let [earliest, latest] = [earliest, latest].map(time::to_timestamp);
        Error::NothingInWindow { incident: self.incident, hours: self.reach.hours(), earliest, latest }
    }

    /// A record with no time is admitted, since nothing puts it outside.
    pub(crate) fn admits(self, event: &Event) -> bool {
        event.period().is_none_or(|(start, end)| start <= self.end() && end.max(start) >= self.start())
    }
}
