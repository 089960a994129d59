//! OTLP traces and logs. Both encodings give the same events.

pub(super) mod json;
pub(super) mod message;
pub(super) mod protobuf;
mod record;
mod wire;

use super::{Need, batch::Batch};
use crate::error::Fault;
use message::Message;
use record::{Origin, Signal};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Turns records into events, on any thread.
struct Reading {
    need: Need,
    has_spans: AtomicBool,
    has_logs: AtomicBool,
}

impl Reading {
    fn new(need: Need) -> Self {
        Self { need, has_spans: false.into(), has_logs: false.into() }
    }

    fn record<'a>(
        &self,
        batch: &mut Batch<'a>,
        message: &impl Message<'a>,
        signal: Signal,
        origin: &Origin<'a>,
    ) -> Result<(), Fault> {
        super::batch::raise(if signal == Signal::Span { &self.has_spans } else { &self.has_logs });
        let (record, flaw) = record::read(message, batch.current(), signal, origin)?;
        batch.push_flawed(record.into_event(self.need), flaw);
        Ok(())
    }

    fn has_only_logs(&self) -> bool {
        self.has_logs.load(Relaxed) && !self.has_spans.load(Relaxed)
    }
}
