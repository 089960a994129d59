//! What one log is, and whether it is whole.

use crate::{
    Error, Log, Set,
    error::Refusal,
    event::{Event, tally_notes},
    evidence::collapse_copies,
    formats::{self, Need},
    lineage::Lineage,
    time,
};
use serde::Serialize;

/// The verdict on one log.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Inspection {
    /// Such as `coc-jsonl` or `otlp-json`; `empty` for a log with no records. Gzip adds `-gzip`.
    pub format: String,
    /// Records that could be read, duplicates included.
    pub records: usize,
    /// Records that could not.
    pub unreadable: usize,
    /// The first start, in RFC 3339 UTC with nine decimals.
    pub earliest: Option<String>,
    /// The last end, likewise.
    pub latest: Option<String>,
    /// There are records, all can be read, and a hash chain holds throughout.
    pub intact: bool,
    /// The position, from 0, of the first record that fails.
    pub first_bad_sequence: Option<usize>,
    /// In a hash chain, the entries before the first that fails.
    pub verified_entries: Option<usize>,
    /// The `entry_hash` of the last of those.
    pub last_good_hash: Option<String>,
    /// Present if the log holds spans.
    pub spans: Option<TraceCounts>,
    /// Oddities that are not damage.
    pub warnings: Vec<String>,
    problem: Option<String>,
}

/// The shape of a log's spans.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TraceCounts {
    /// Distinct trace ids.
    pub traces: usize,
    /// Spans beyond the first with the same trace id and span id.
    pub repeated_ids: usize,
    /// Spans whose parent is not in the log.
    pub missing_parents: usize,
    /// Spans whose own status says error.
    pub error_status: usize,
}

/// Reads and verifies one log. A damaged or empty one still gets a verdict; see
/// [`Inspection::problem`]. An unknown format or a log over a limit is an error.
pub fn inspect(log: Log) -> Result<Inspection, Error> {
    let mut source = match formats::read(log, Need::Verdict) {
        Ok(source) => source,
        Err(Refusal::Empty) => return Ok(Inspection::empty()),
        Err(refusal) => return Err(Error::in_log(log.name, refusal)),
    };
    let spans = TraceCounts::of(&source.events);
    let copies = collapse_copies(&mut source.events);
    source.warnings.extend((copies > 0).then(|| format!("records that are copies of another: {copies}")));
    Lineage::of(&source.events).annotate(&mut source.events);
    source.warnings.extend(tally_notes(source.events.iter().map(|event| (event.step, event.notes))));

    let text = |nanos| time::to_text(time::to_timestamp(nanos));
    Ok(Inspection {
        format: format!("{}{}", source.format, if formats::is_gzip(log.bytes) { "-gzip" } else { "" }),
        records: source.records,
        unreadable: source.unreadable,
        earliest: source.period.map(|(earliest, _)| text(earliest)),
        latest: source.period.map(|(_, latest)| text(latest)),
        intact: source.damage.is_none(),
        first_bad_sequence: source.damage.as_ref().map(|damage| damage.step),
        verified_entries: source.chain.as_ref().map(|chain| chain.verified),
        last_good_hash: source.chain.and_then(|chain| chain.head),
        spans,
        warnings: source.warnings,
        problem: source.damage.map(|damage| damage.to_string()),
    })
}

impl Inspection {
    fn empty() -> Self {
        let problem = Some(Refusal::Empty.to_string());
        Self {
            format: "empty".into(),
            verified_entries: Some(0),
            first_bad_sequence: Some(0),
            problem,
            ..Self::default()
        }
    }

    /// Why the log is not intact.
    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }
}

impl TraceCounts {
    fn of(events: &[Event]) -> Option<Self> {
        let spans = || {
            events
                .iter()
                .filter_map(|event| Some((event, event.span.as_deref()?)))
                .filter(|(_, span)| span.id != 0)
        };
        let ids: Set<_> = spans().map(|(_, span)| (span.trace, span.id)).collect();
        let admits_error = |event: &Event| event.failure.as_ref().is_some_and(|failure| !failure.hidden);
        (!ids.is_empty()).then(|| Self {
            traces: ids.iter().map(|(trace, _)| trace).collect::<Set<_>>().len(),
            repeated_ids: spans().count() - ids.len(),
            missing_parents: spans()
                .filter(|(_, span)| span.parent != 0 && !ids.contains(&(span.trace, span.parent)))
                .count(),
            error_status: spans().filter(|(event, _)| admits_error(event)).count(),
        })
    }
}
