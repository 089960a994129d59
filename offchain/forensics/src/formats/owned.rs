//! Events that outlive the text that they were read from, such as a log's decompressed content.

use super::Source;
use crate::event::{Content, Event, Span};
use rayon::prelude::*;
use std::borrow::Cow;

fn owned<'b>(text: Cow<str>) -> Cow<'b, str> {
    text.into_owned().into()
}

impl Event<'_> {
    pub(super) fn into_owned<'b>(self) -> Event<'b> {
        Event {
            agent: owned(self.agent),
            verb: owned(self.verb),
            object: owned(self.object),
            task: self.task,
            span: self.span.map(|span| {
                let Span { trace, id, parent, end, service, names_agent, shares_id } = *span;
                Box::new(Span { trace, id, parent, end, service: owned(service), names_agent, shares_id })
            }),
            content: self.content.map(|content| {
                let Content { input, output, opens_transcript } = *content;
                Box::new(Content { input: input.map(owned), output: output.map(owned), opens_transcript })
            }),
            id: self.id,
            start: self.start,
            role: self.role,
            meaning: self.meaning,
            exchange: self.exchange,
            failure: self.failure,
            tokens: self.tokens,
            step: self.step,
            source: self.source,
            repeats: self.repeats,
            notes: self.notes,
            tier: self.tier,
        }
    }
}

impl Source<'_> {
    pub(super) fn into_owned<'b>(self) -> Source<'b> {
        let Self { format, records, unreadable, period, damage, chain, disclosure, warnings, events } = self;
        let events = events.into_par_iter().map(Event::into_owned).collect();
        Source { format, records, unreadable, period, damage, chain, disclosure, warnings, events }
    }
}
