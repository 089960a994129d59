//! An agent's risk (AJP §7): what goes on its record, and the profile that follows from that.
//!
//! The protocol's reference scores severity and fault as means, which a mild case would lower. Here
//! every dimension is a sum or a maximum of weights, so that nothing added to a record lowers a score.

mod entry;
mod history;
mod losses;
mod profile;
mod report;
mod tally;
#[cfg(test)]
mod tests;

pub use entry::{Entry, Lapses, Mark, Outcome};
pub use history::{History, KEPT_ENTRIES};
pub use losses::Losses;
pub use profile::{Ceiling, Factor, Level, Profile, Trend};
pub use report::{Class, Move, Moves, Peers, Report, percentile};
pub use tally::Counts;

use crate::{DAY, Moment};

/// Days since the Unix epoch, in UTC. Risk changes with time only at midnight.
pub type Day = u32;

/// The top of every scale.
pub const WORST: u16 = 1000;
/// For how many days anything counts (AJP §7.6).
pub const WINDOW: Day = 365;
/// The trend compares a score with that of so many days before.
pub const TREND_SPAN: Day = 30;

/// The day on which a moment falls.
pub fn day_of(moment: Moment) -> Day {
    Day::try_from(moment / DAY).unwrap_or(Day::MAX)
}

/// The first moment of a day.
pub fn start_of(day: Day) -> Moment {
    Moment::from(day) * DAY
}

/// How many days before `today` it was, if it is within the window.
pub fn age(day: Day, today: Day) -> Option<Day> {
    today.checked_sub(day).filter(|&age| age < WINDOW)
}
