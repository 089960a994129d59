//! Records that are written in pieces: a run and its updates, or a request and its response.

use crate::{Map, error::Fault};
use smallvec::SmallVec;
use std::borrow::Cow;

/// How a piece belongs with others, by the id that they share.
pub enum Link<'a> {
    Alone,
    Opens(Cow<'a, str>),
    Updates(Cow<'a, str>),
    /// The id is free again afterwards.
    Closes(Cow<'a, str>),
    Broken(Fault),
}

/// One record.
pub struct Pieces<'a> {
    pub first: &'a [u8],
    /// Nearly always one at most.
    pub later: SmallVec<[&'a [u8]; 1]>,
    pub fault: Option<Fault>,
    /// The record that had its id before, and is still open.
    shadowed: Option<usize>,
}

impl<'a> From<&Pieces<'a>> for &'a [u8] {
    fn from(pieces: &Pieces<'a>) -> Self {
        pieces.first
    }
}

/// In the order of their first pieces. A later piece that has no first is a record of its own.
pub fn assemble<'a>(pieces: impl IntoIterator<Item = (&'a [u8], Link<'a>)>) -> Vec<Pieces<'a>> {
    let mut records: Vec<Pieces> = Vec::new();
    let mut open = Map::<_, usize>::default();
    for (text, link) in pieces {
        let (mut fault, mut shadowed) = (None, None);
        match link {
            Link::Updates(id) if let Some(record) = open.get(&id) => {
                records[*record].later.push(text);
                continue;
            }
            Link::Closes(id) if let Some(record) = open.remove(&id) => {
                records[record].later.push(text);
                open.extend(records[record].shadowed.map(|earlier| (id, earlier)));
                continue;
            }
            Link::Opens(id) | Link::Updates(id) => shadowed = open.insert(id, records.len()),
            Link::Broken(cause) => fault = Some(cause),
            Link::Alone | Link::Closes(_) => {}
        }
        records.push(Pieces { first: text, later: SmallVec::new(), fault, shadowed });
    }
    records
}
