//! Instants as whole nanoseconds, which never pass through a float.

use crate::json::Decimal;
use jiff::{
    Timestamp, civil,
    fmt::temporal::{DateTimePrinter, Pieces},
    tz::Offset,
};

/// Nanoseconds since the Unix epoch: the years 1678 to 2261.
pub type Nanos = i64;

pub const SECOND: Nanos = 1_000_000_000;
pub const HOUR: Nanos = 3600 * SECOND;

/// Reads an ISO 8601 time that states its offset.
pub fn parse(text: &str) -> Option<Nanos> {
    text.parse::<Timestamp>().ok()?.as_nanosecond().try_into().ok()
}

/// Reads an ISO 8601 time with no offset. The reading machine's zone must not shape a finding.
pub fn parse_as_utc(text: &str) -> Option<Nanos> {
    Offset::UTC.to_timestamp(text.parse::<civil::DateTime>().ok()?).ok()?.as_nanosecond().try_into().ok()
}

/// A time as a record states it. One with no zone is held as if it were UTC.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    pub nanos: Nanos,
    pub has_zone: bool,
}

impl Stamp {
    /// ISO 8601, or a count since the epoch.
    pub fn read(text: &str) -> Option<Self> {
        if let Some(nanos) = since_epoch(text) {
            return Some(Self { nanos, has_zone: true });
        }
        let pieces = Pieces::parse(text).ok()?;
        let offset = pieces.to_numeric_offset();
        let local = pieces.date().to_datetime(pieces.time().unwrap_or_default());
        let nanos =
            offset.unwrap_or(Offset::UTC).to_timestamp(local).ok()?.as_nanosecond().try_into().ok()?;
        Some(Self { nanos, has_zone: offset.is_some() })
    }

    /// So many nanoseconds since the epoch.
    pub fn exactly(nanos: u64) -> Option<Self> {
        Some(Self { nanos: nanos.try_into().ok()?, has_zone: true })
    }

    pub fn after(self, nanos: u64) -> Option<Self> {
        Some(Self { nanos: self.nanos.checked_add_unsigned(nanos)?, ..self })
    }
}

/// Its size tells seconds from milli-, micro- and nanoseconds, for any time since 1973.
fn since_epoch(text: &str) -> Option<Nanos> {
    let number = Decimal::parse(text)?;
    let power = [9, 6, 3, 0].into_iter().find(|power| (18..=19).contains(&(number.magnitude() + power)))?;
    number.scaled(power)?.try_into().ok()
}

pub fn from_timestamp(timestamp: Timestamp) -> Nanos {
    timestamp.as_nanosecond().clamp(Nanos::MIN.into(), Nanos::MAX.into()) as Nanos
}

pub fn to_timestamp(nanos: Nanos) -> Timestamp {
    Timestamp::new(nanos / SECOND, (nanos % SECOND) as i32).expect("timestamps span ±9999 years")
}

/// Appends RFC 3339 in UTC with nine decimals, so that text order is time order.
pub fn print(timestamp: Timestamp, text: &mut String) {
    const PRINTER: DateTimePrinter = DateTimePrinter::new().precision(Some(9));
    PRINTER.print_timestamp(&timestamp, text).expect("a string takes any write");
}

pub fn to_text(timestamp: Timestamp) -> String {
    let mut text = String::new();
    print(timestamp, &mut text);
    text
}

/// The least start and the greatest end among `periods`.
pub fn extent(periods: impl Iterator<Item = (Nanos, Nanos)>) -> Option<(Nanos, Nanos)> {
    periods.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_offset_is_applied_and_a_missing_one_means_utc() {
        assert_eq!(parse("1970-01-01T01:00:01.000000001+01:00"), Some(SECOND + 1));
        assert_eq!(parse("1970-01-01T01:00:00"), None);
        assert_eq!(parse_as_utc("1970-01-01 01:00:00"), Some(HOUR));
    }

    #[test]
    fn the_whole_range_prints() {
        assert_eq!(to_text(to_timestamp(-1)), "1969-12-31T23:59:59.999999999Z");
        assert_eq!(to_text(to_timestamp(Nanos::MAX)), "2262-04-11T23:47:16.854775807Z");
        assert_eq!(parse("9000-01-01T00:00:00Z"), None);
    }
}
