//! The evidence record by record, with its content, for whoever may read the logs (AJP §4.2.2).

use crate::{
    Basis, CustodyEntry, Error, Log, RecordHashes, Seal, Summary,
    event::{Event, Role, Tier, uuid_text},
    evidence::Evidence,
    formats::Need,
    time,
};
use serde::Serialize;

/// One evidence record. Its id is the one that a finding cites.
#[derive(Serialize)]
pub struct Item<'a> {
    /// Derived from `content_hash`.
    pub evidence_id: String,
    evidence_type: &'static str,
    provenance_tier: u8,
    source: Origin<'a>,
    content_hash: String,
    /// What the record says.
    pub content: Words<'a>,
    chain_of_custody: &'a [CustodyEntry],
}

#[derive(Serialize)]
struct Origin<'a> {
    agent_id: &'a str,
    system: &'static str,
    timestamp: Option<String>,
    anchor_proof: Option<&'a Seal>,
    /// Which of the finding's sources, and where in it.
    log: u32,
    step: u32,
}

/// The content of a record. `None` was not recorded.
#[derive(Serialize)]
pub struct Words<'a> {
    /// What was done.
    pub action: String,
    /// What it was given.
    pub input: Option<&'a str>,
    /// What it said or returned.
    pub output: Option<&'a str>,
}

impl Basis {
    /// Shows `visit` every record in the window. `summary` is that of the finding from the same logs.
    pub fn each_item<E: From<Error>>(
        &self,
        logs: &[Log],
        theirs: &RecordHashes,
        summary: &Summary,
        mut visit: impl FnMut(Item) -> Result<(), E>,
    ) -> Result<(), E> {
        let Evidence { events, exhibits, .. } = Evidence::gather(self, logs, theirs, Need::Content)?;
        events.iter().try_for_each(|event| {
            let (exhibit, report) =
                (&exhibits[event.source as usize], &summary.sources[event.source as usize]);
            let (evidence_type, system) = kind(event, &report.format);
            let content = event.content.as_deref();
            let anchor = exhibit.longest_anchor.as_ref().filter(|_| event.tier == Tier::Anchored);
            visit(Item {
                evidence_id: uuid_text(event.id),
                evidence_type,
                provenance_tier: event.tier as u8,
                source: Origin {
                    agent_id: &event.agent,
                    system,
                    timestamp: event.start.map(|start| time::to_text(time::to_timestamp(start))),
                    anchor_proof: anchor,
                    log: event.source,
                    step: event.step,
                },
                content_hash: const_hex::encode(event.id),
                content: Words {
                    action: event.action(),
                    input: content.and_then(|it| it.input.as_deref()),
                    output: content.and_then(|it| it.output.as_deref()),
                },
                chain_of_custody: &report.chain_of_custody,
            })
        })
    }
}

/// The evidence type and system of AJP §4.2.2 for a log's format, if the protocol names that system.
pub fn protocol_kind(format: &str) -> Option<(&'static str, &'static str)> {
    match format.split('-').next() {
        Some("coc") => Some(("chain_entry", "coc")),
        Some("mcp") => Some(("interaction_log", "mcp")),
        Some("a2a") => Some(("interaction_log", "a2a")),
        _ => None,
    }
}

fn kind(event: &Event, format: &str) -> (&'static str, &'static str) {
    let is_said = matches!(event.role, Role::Prompt | Role::Message);
    protocol_kind(format).unwrap_or((if is_said { "communication" } else { "telemetry" }, "custom"))
}
