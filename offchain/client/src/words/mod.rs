//! Records in words, for every interface to say the same.

mod agreement;
mod case;
mod duty;
mod name;
mod ruling;

pub use agreement::agreement_status;
pub use case::{case_status, investigation_status, lapses, missing_principals};
pub use duty::{Matter, task_in_words};
pub use name::Name;
pub use ruling::{Decision, finding_in_words, order};

use crate::{Error, Moment};
use jiff::{Span, SpanRelativeTo, Timestamp};
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

/// An instant, to the second.
pub struct Time(pub Moment);

impl Display for Time {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{:.0}", timestamp(self.0))
    }
}

impl Serialize for Time {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A time on the chain as a date. One beyond the year 9999 becomes that year's end.
pub fn timestamp(moment: Moment) -> Timestamp {
    moment.try_into().ok().and_then(|it| Timestamp::from_millisecond(it).ok()).unwrap_or(Timestamp::MAX)
}

/// A date as the chain counts it. One before 1970 becomes that year's start.
pub fn moment(instant: Timestamp) -> Moment {
    instant.as_millisecond().try_into().unwrap_or(0)
}

/// A length of time, such as `14d`, `72h` or `1h 30m`.
pub fn duration(text: &str) -> crate::Result<Moment> {
    let invalid = |cause: &str| Error::Invalid(cause.into());
    let read = || text.parse::<Span>()?.to_duration(SpanRelativeTo::days_are_24_hours());
    let length =
        read().map_err(|_| invalid("write a length of time in weeks or less, such as 14d, 72h or 90s"))?;
    length.as_millis().try_into().map_err(|_| invalid("it cannot be negative"))
}

/// An enum's JSON name, as words.
pub fn words(variant: impl Serialize) -> String {
    serde_json::json!(variant).as_str().unwrap_or_default().replace('_', " ")
}

/// Items with commas between them.
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// ", by TIME", if there is a deadline.
pub fn by(deadline: Option<Moment>) -> String {
    deadline.map_or(String::new(), |deadline| format!(", by {}", Time(deadline)))
}
