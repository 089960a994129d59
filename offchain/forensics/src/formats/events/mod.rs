//! Logs with no schema but their own: timed events as JSON or CSV, known by their fields' names.

mod columns;
pub(super) mod json;
mod row;
pub(super) mod table;

use super::{Input, Need, Source, batch::Batch};
use crate::{
    dates::{self, Order},
    error::Refusal,
    time::Stamp,
};
use std::sync::{
    Mutex,
    atomic::{AtomicBool, Ordering::Relaxed},
};

/// One pass over a log, and what it has shown of the order of day and month.
struct Reading<'a> {
    need: Need,
    assumed: Order,
    /// By [`Order`]: a date can be read in that order only.
    shown: [AtomicBool; 2],
    /// The first record whose date can be read in either.
    doubtful: Mutex<Option<&'a [u8]>>,
}

impl<'a> Reading<'a> {
    fn time(&self, text: &str, record: &'a [u8]) -> Option<Stamp> {
        let readings = dates::readings(text);
        match readings {
            [Some(one), Some(other)] if one != other => {
                let mut first = self.doubtful.lock().expect("nothing panics while it is held");
                *first = first.filter(|first| first.as_ptr() < record.as_ptr()).or(Some(record));
            }
            [Some(_), None] => super::batch::raise(&self.shown[Order::DayFirst as usize]),
            [None, Some(_)] => super::batch::raise(&self.shown[Order::MonthFirst as usize]),
            _ => {}
        }
        readings[self.assumed as usize].or(readings[0]).or(readings[1])
    }
}

/// Whether 01/02 is in January is settled by the log's other dates, or else not at all.
fn read_all<'a>(
    input: &Input<'a>,
    need: Need,
    format: &'static str,
    pass: impl Fn(&mut Batch<'a>, &Reading<'a>),
) -> Result<Source<'a>, Refusal> {
    let mut assumed = Order::DayFirst;
    loop {
        let reading = Reading { need, assumed, shown: Default::default(), doubtful: Mutex::default() };
        let mut batch = Batch::default();
        pass(&mut batch, &reading);
        let doubtful = reading.doubtful.into_inner().expect("nothing panics while it is held");
        match (doubtful, reading.shown.each_ref().map(|shown| shown.load(Relaxed))) {
            (Some(record), [day_first, month_first]) if day_first == month_first => {
                return Err(Refusal::AmbiguousDate { line: input.line_of(record) });
            }
            (Some(_), [false, true]) if assumed == Order::DayFirst => assumed = Order::MonthFirst,
            _ => return batch.finish(input, format),
        }
    }
}
