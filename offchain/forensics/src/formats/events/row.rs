//! One event, from the fields whose meaning is known.

use super::{
    Reading,
    columns::{MEANINGS, Meaning, meaning},
};
use crate::{
    error::Fault,
    event::{Event, Failure, Id, Role, Span},
    formats::{
        fields::{self, Flaw},
        identity::exchange,
        spans::{self, scalars},
        usage,
    },
    json::{Decimal, Object, whole_number},
    names,
    outcome::{self, Level},
    time::Stamp,
};
use std::borrow::Cow;

#[derive(Default)]
pub struct Row<'a> {
    values: [Option<Cow<'a, str>>; MEANINGS],
    ranks: [u8; MEANINGS],
    /// The name of its time says that it is in UTC.
    is_utc: bool,
}

/// A field whose name is known.
#[derive(Clone, Copy)]
pub struct Column {
    pub meaning: Meaning,
    rank: u8,
    is_utc: bool,
}

impl Column {
    pub fn named(name: &str) -> Option<Self> {
        let (meaning, rank) = meaning(name)?;
        let is_time = matches!(meaning, Meaning::Time | Meaning::Date);
        Some(Self {
            meaning,
            rank,
            is_utc: is_time && name.as_bytes().windows(3).any(|it| it.eq_ignore_ascii_case(b"utc")),
        })
    }
}

impl<'a> Row<'a> {
    pub fn set(&mut self, column: Column, value: Cow<'a, str>) {
        let at = column.meaning as usize;
        if !value.is_empty() && (self.values[at].is_none() || column.rank < self.ranks[at]) {
            (self.values[at], self.ranks[at]) = (Some(value), column.rank);
            self.is_utc |= column.is_utc;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.values.iter().all(Option::is_none)
    }

    fn get(&self, meaning: Meaning) -> Option<&Cow<'a, str>> {
        self.values[meaning as usize].as_ref()
    }

    /// A structure is content, whatever it is called.
    fn name(&self, meaning: Meaning) -> Option<Cow<'a, str>> {
        self.get(meaning).filter(|name| !name.starts_with(['{', '[']) && !outcome::is_blank(name)).cloned()
    }

    pub fn stated_time(&self) -> Option<Cow<'a, str>> {
        match (self.get(Meaning::Date), self.get(Meaning::Time)) {
            (Some(date), Some(time)) if time.find(':').is_some_and(|hour| hour <= 2) => {
                Some(format!("{date} {time}").into())
            }
            (date, time) => time.or(date).cloned(),
        }
    }

    /// The event, and the first of its fields that could not be read.
    pub fn into_event<'l>(
        self,
        id: Id,
        reading: &Reading<'l>,
        record: &'l [u8],
    ) -> (Event<'a>, Option<Fault>) {
        let mut flaw = Flaw::default();
        let mut time = |key, text: &str| {
            let time = flaw.check(key, reading.time(text, record))?;
            Some(Stamp { has_zone: time.has_zone || self.is_utc, ..time })
        };
        let start = self.stated_time().and_then(|text| time("timestamp", &text));
        let end = self.name(Meaning::End).and_then(|text| time("end_time", &text));
        let end = end.or_else(|| start?.after(Decimal::parse(self.get(Meaning::Millis)?)?.scaled(6)?));

        let level = self.get(Meaning::Level).and_then(|level| Level::named(level));
        let tokens = self.tokens();
        let (role, verb, object) = self.action(level, tokens);
        let (input, output) = (self.get(Meaning::Input), self.get(Meaning::Output));
        let said = output.or_else(|| {
            [Meaning::Message, Meaning::Error, Meaning::Headline].iter().find_map(|it| self.get(*it))
        });
        let event = Event {
            id,
            exchange: exchange(input.map(|it| &**it), output.map(|it| &**it)),
            failure: self.failure(&verb, level, role).map(Box::new),
            content: reading.need.content(input.cloned(), said.cloned()),
            verb,
            object,
            role,
            tokens,
            ..fields::timed(start, end, self.span())
        };
        (event, flaw.0)
    }

    /// With no parent stated, a span id is that of the span that the event was logged in.
    fn span(&self) -> Span<'a> {
        let id = |meaning, width| self.name(meaning).map_or(0, |id| scalars::named_id(&id, width));
        let (own, above) = (id(Meaning::Span, 8) as u64, id(Meaning::Parent, 8) as u64);
        let is_span = above != 0 || self.get(Meaning::End).or(self.get(Meaning::Millis)).is_some();
        let (agent, service) = (self.name(Meaning::Agent), self.name(Meaning::Service).map(names::operation));
        Span {
            trace: id(Meaning::Trace, 16),
            id: if is_span { own } else { 0 },
            parent: if is_span { above } else { own },
            names_agent: agent.is_some(),
            service: spans::service(agent.or(service)),
            ..Span::default()
        }
    }

    fn action(&self, level: Option<Level>, tokens: u32) -> (Role, Cow<'a, str>, Cow<'a, str>) {
        let headline = self.name(Meaning::Headline).filter(|name| !name.contains(char::is_whitespace));
        let mut verbs =
            [headline, self.name(Meaning::Action), self.name(Meaning::Kind)].into_iter().flatten();
        let (role, usual, object) = match (self.name(Meaning::Tool), self.name(Meaning::Model)) {
            (Some(tool), _) => (Role::Tool, "execute_tool", Some(tool)),
            (None, model) if model.is_some() || tokens > 0 => (Role::Model, "call_model", model),
            _ => (Role::Entry, level.map_or("event", Level::verb), None),
        };
        let verb = verbs.next().map_or(usual.into(), names::operation);
        (role, verb, object.or(verbs.next()).map(names::operation).unwrap_or_default())
    }

    fn tokens(&self) -> u32 {
        let count = |meaning| usage::count(self.get(meaning)?);
        let parts = || {
            [Meaning::TokensIn, Meaning::TokensOut].into_iter().filter_map(count).reduce(u32::saturating_add)
        };
        let held = || Some(usage::tokens(&Object::parse(self.get(Meaning::Usage)?).ok()?));
        count(Meaning::Tokens).or_else(parts).or_else(held).unwrap_or(0)
    }

    fn failure(&self, verb: &str, level: Option<Level>, role: Role) -> Option<Failure> {
        let says = |meaning, test: fn(&str) -> bool| self.get(meaning).is_some_and(|text| test(text));
        let status = self.get(Meaning::Status).and_then(|status| whole_number(status));
        let http_error = status.filter(|status| (400..600).contains(status));
        let admitted = level >= Some(Level::Error)
            || http_error.is_some()
            || outcome::ends_in_failure_word(verb)
            || says(Meaning::Status, outcome::ends_in_failure_word)
            || says(Meaning::Success, |flag| {
                ["false", "no", "0"].iter().any(|no| flag.eq_ignore_ascii_case(no))
            })
            || says(Meaning::Error, |error| error == "1" || outcome::names_an_error(error))
            || says(Meaning::ErrorType, |kind| kind != "0" && !outcome::is_blank(kind));
        let hidden = says(Meaning::Output, |output| {
            outcome::is_failure_word(output) || outcome::text_reports_failure(output)
        });
        (admitted || hidden).then(|| {
            let kind = self.name(Meaning::ErrorType).and_then(|kind| names::error_kind(&kind));
            let kind = kind.or_else(|| names::error_class(self.get(Meaning::Error)?));
            outcome::failure(kind, http_error, role, admitted)
        })
    }
}
