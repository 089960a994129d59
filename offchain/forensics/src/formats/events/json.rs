//! Events as JSON objects: one a line, in an array, or in a list under a usual name.

use super::{
    Reading,
    columns::make_a_log,
    read_all,
    row::{Column, Row},
};
use crate::{
    dates,
    error::{Fault, Refusal},
    formats::{Input, Need, Source, batch::Batch, is_chain_entry},
    json::{Object, digest::Digest},
};

const LISTS: [&str; 6] = ["events", "logs", "entries", "records", "items", "data"];

fn row<'a>(record: &Object<'a>) -> Row<'a> {
    let mut row = Row::default();
    for (key, value) in record.0.iter().filter(|(_, value)| value.raw() != "null") {
        Column::named(key).into_iter().for_each(|column| row.set(column, value.text()));
    }
    row
}

fn is_event(record: &Object) -> bool {
    make_a_log(record.0.iter().filter_map(|(key, _)| Some(Column::named(key)?.meaning)))
        && row(record).stated_time().is_some_and(|time| dates::readings(&time) != [None; 2])
}

fn list(record: &Object) -> Option<&'static str> {
    LISTS.into_iter().find(|key| record.lists(key, is_event))
}

pub fn recognises(record: &Object) -> bool {
    is_event(record) || list(record).is_some()
}

pub fn read<'a>(input: &Input<'a>, need: Need) -> Result<Source<'a>, Refusal> {
    let is_document = input.is_array() || input.records.len() == 1 && input.records[0].contains(&b'\n');
    read_all(input, need, if is_document { "events-json" } else { "events-jsonl" }, |batch, reading| {
        batch.documents(input, |batch, record| match list(&record) {
            Some(key) => record.items(key).map(|it| batch.objects(&it, |batch, it| add(batch, &it, reading))),
            None => add(batch, &record, reading),
        });
    })
}

fn add<'a>(batch: &mut Batch<'a>, record: &Object<'a>, reading: &Reading<'a>) -> Result<(), Fault> {
    let row = row(record);
    // An entry of a hash chain must not pass unchecked by standing among other records.
    if row.is_empty() || is_chain_entry(record) {
        return Err(Fault::Foreign);
    }
    let (event, flaw) = row.into_event(Digest::of("event", record)?, reading, batch.current());
    batch.push_flawed(event, flaw);
    Ok(())
}
