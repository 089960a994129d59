//! What every format of spans has in common: attributes, and the conventions that give them meaning.

mod attributes;
mod conventions;
mod messages;
pub mod scalars;

pub use attributes::Attributes;

use super::{Need, fields, identity::exchange};
use crate::{
    event::{Event, Id, Span},
    names,
    time::Stamp,
};
use std::borrow::Cow;

/// What OpenTelemetry's SDKs call a service that has no name.
const UNNAMED_SERVICE: &str = "unknown_service";

/// A span or log record, whatever it was written in.
#[derive(Default)]
pub struct Record<'a> {
    pub id: Id,
    /// Its ids and service.
    pub span: Span<'a>,
    pub start: Option<Stamp>,
    pub end: Option<Stamp>,
    pub name: Cow<'a, str>,
    /// Its status or severity says error.
    pub admits_error: bool,
    /// Its status message, or a log record's body.
    pub remark: Option<Cow<'a, str>>,
    pub attributes: Attributes<'a>,
    pub events: Vec<(Cow<'a, str>, Attributes<'a>)>,
}

impl<'a> Record<'a> {
    pub fn into_event(mut self, need: Need) -> Event<'a> {
        if self.name.is_empty() {
            self.name = "span".into();
        }
        let role = self.role();
        let (verb, object) = self.action(role);
        let (input, output) = (self.input(), self.output());
        let (agent, tokens) = (self.agent(role), self.tokens());
        let failure = self.failure(role, output.as_deref());
        let event = fields::timed(self.start, self.end, Span { names_agent: agent.is_some(), ..self.span });
        Event {
            id: self.id,
            agent: agent.unwrap_or(event.agent),
            verb,
            object,
            role,
            exchange: exchange(input.as_deref(), output.as_deref()),
            failure: failure.map(Box::new),
            content: need.content(input, output.or(self.remark)),
            tokens,
            ..event
        }
    }
}

pub fn service(name: Option<Cow<'_, str>>) -> Cow<'_, str> {
    name.map_or(UNNAMED_SERVICE.into(), names::agent)
}
