//! Fields that many formats have. One that cannot be read is reported, and does not cost its record.

use super::Need;
use crate::{
    error::Fault,
    event::{Content, Event, Note, Span},
    json::{Json, Object},
    time::Stamp,
};
use std::borrow::Cow;

/// The first field of a record that could not be read.
#[derive(Default)]
pub struct Flaw(pub Option<Fault>);

impl Flaw {
    pub fn check<T>(&mut self, key: &'static str, value: Option<T>) -> Option<T> {
        self.0 = self.0.or(value.is_none().then_some(Fault::Unreadable(key)));
        value
    }

    /// The first of `keys` that has a value.
    pub fn read<'a, T>(
        &mut self,
        record: &Object<'a>,
        keys: &[&'static str],
        parse: impl FnOnce(Json<'a>) -> Option<T>,
    ) -> Option<T> {
        let stated =
            |key: &&'static str| Some((*key, record.get(key).filter(|value| value.raw() != r#""""#)?));
        let (key, value) = keys.iter().find_map(stated)?;
        self.check(key, parse(value))
    }

    pub fn time(&mut self, record: &Object, keys: &[&'static str]) -> Option<Stamp> {
        self.read(record, keys, |time| Stamp::read(&time.text()))
    }
}

/// An event that its own time puts in order, wherever it stands in its log.
pub fn timed<'a>(start: Option<Stamp>, end: Option<Stamp>, span: Span<'a>) -> Event<'a> {
    let span = Span { end: end.map(|end| end.nanos), ..span };
    let mut event = Event { start: start.map(|start| start.nanos), ..Event::default() };
    event.notes.set(Note::NoTime, start.is_none());
    event.notes.set(Note::NoZone, start.is_some() && !start.iter().chain(&end).any(|time| time.has_zone));
    event.notes.set(Note::EndsBeforeStart, span.end.is_some() && span.end < event.start);
    Event { agent: span.service.clone(), span: Some(Box::new(span)), ..event }
}

/// An event that its position puts in order, and so needs no time.
pub fn in_order<'a>(time: Option<Stamp>) -> Event<'a> {
    let mut event = Event { start: time.map(|time| time.nanos), ..Event::default() };
    event.notes.set(Note::NoZone, time.is_some_and(|time| !time.has_zone));
    event
}

impl Need {
    /// What a record was given and gave back, if that is wanted.
    pub fn content<'a>(
        self,
        input: Option<Cow<'a, str>>,
        output: Option<Cow<'a, str>>,
    ) -> Option<Box<Content<'a>>> {
        (self == Self::Content).then(|| Box::new(Content { input, output, ..Content::default() }))
    }
}
