//! The zone that an operator states for the times in a log that have none.

use crate::{
    Error,
    event::{Event, Note, Notes},
    formats::Source,
    time::{self, Nanos},
};
use jiff::{
    fmt::temporal::DateTimeParser,
    tz::{Offset, TimeZone, TimeZoneDatabase},
};
use std::{fmt, str::FromStr};

/// An offset such as `+02:00`, or an IANA name such as `Europe/Paris`.
///
/// The rules are built in, so that a finding does not depend on the machine that made it.
#[derive(Clone, Debug, PartialEq)]
pub struct Zone(TimeZone);

impl FromStr for Zone {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let zone = DateTimeParser::new().parse_time_zone_with(&TimeZoneDatabase::bundled(), text.trim());
        zone.ok().filter(|zone| !zone.is_unknown()).map(Self).ok_or_else(|| Error::UnknownZone(text.into()))
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.0.iana_name() {
            Some(name) => formatter.write_str(name),
            None => write!(formatter, "UTC{}", self.0.to_offset(jiff::Timestamp::UNIX_EPOCH)),
        }
    }
}

impl Zone {
    /// Moves the times that were read as UTC for want of a zone, and says so.
    pub(crate) fn apply(&self, source: &mut Source) {
        let (mut moved, mut doubtful) = (0, 0);
        for event in source.events.iter_mut().filter(|event| event.notes.has(Note::NoZone)) {
            let mut is_doubtful = false;
            for time in event.start.iter_mut().chain(event.span.as_mut().and_then(|span| span.end.as_mut())) {
                is_doubtful |= self.place(time);
            }
            event.notes.set(Note::NoZone, false);
            moved += 1;
            doubtful += usize::from(is_doubtful);
        }
        if moved == 0 {
            return;
        }
        let mut assumption = Notes::default();
        assumption.add(Note::NoZone);
        source.warnings.retain(|warning| !assumption.wording().any(|wording| warning.ends_with(wording)));
        source.warn_of(&format!("records whose time has no zone and is read in {self}"), moved);
        source.warn_of("of those, in an hour that the clocks skipped or repeated", doubtful);
        source.period = time::extent(source.events.iter().filter_map(Event::period));
    }

    /// Returns whether the clocks changed then. A time that occurred twice is taken as the first.
    fn place(&self, time: &mut Nanos) -> bool {
        let local = self.0.to_ambiguous_timestamp(Offset::UTC.to_datetime(time::to_timestamp(*time)));
        *time = local.compatible().map_or(*time, time::from_timestamp);
        local.is_ambiguous()
    }
}
