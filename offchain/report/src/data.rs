//! What the page is given: the members that it shows, and a timeline a third of the size.
//! `page/types.d.ts` describes the same from the other side.

use crate::Quote;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
    io,
};

/// The most events on one page, since a browser holds them all.
pub const MAX_EVENTS: usize = 1_000_000;
/// The most log content on one page. Its data is one string, which Chromium limits to 512 Mi characters.
pub const MAX_CONTENT_BYTES: usize = 200 << 20;

#[derive(Serialize)]
pub struct Data<'a> {
    finding: Finding<'a>,
    /// Agents, actions and notes, each once.
    texts: Vec<Cow<'a, str>>,
    rows: Vec<Row<'a>>,
    quotes: Vec<&'a Quote>,
}

#[derive(Serialize, Deserialize)]
struct Finding<'a> {
    finding_hash: String,
    finding_id: String,
    timestamp: String,
    #[serde(borrow)]
    incident: &'a RawValue,
    assessment: &'a RawValue,
    suspects: &'a RawValue,
    causal_indicators: &'a RawValue,
    causal_analysis: &'a RawValue,
    attribution: &'a RawValue,
    recommendations: &'a RawValue,
    evidence_summary: &'a RawValue,
    #[serde(skip_serializing)]
    timeline: Vec<Entry<'a>>,
}

#[derive(Deserialize)]
struct Entry<'a> {
    #[serde(borrow)]
    agent_id: Cow<'a, str>,
    #[serde(borrow)]
    action: Cow<'a, str>,
    #[serde(borrow)]
    notes: Cow<'a, str>,
    source: u32,
    step: u32,
    confidence: f64,
    evidence_ids: Vec<&'a str>,
    timestamp: Option<&'a str>,
    corrected_timestamp: Option<&'a str>,
}

/// An [`Entry`] in the same order, with its first three members as positions in `texts`.
#[derive(Serialize)]
struct Row<'a>(usize, usize, usize, u32, u32, f64, Vec<&'a str>, Option<&'a str>, Option<&'a str>);

impl<'a> Data<'a> {
    pub fn new(finding_json: &'a [u8], contents: &'a [Quote]) -> io::Result<Self> {
        let invalid = |message| io::Error::new(io::ErrorKind::InvalidData, message);
        let json = finding_json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(finding_json);
        let mut finding: Finding = serde_json::from_slice(json)
            .map_err(|cause| invalid(format!("this is not a finding: {cause}")))?;
        let timeline = std::mem::take(&mut finding.timeline);
        if timeline.len() > MAX_EVENTS {
            return Err(invalid(format!(
                "a report holds at most {MAX_EVENTS} events, and this finding has {}: investigate a shorter time",
                timeline.len()
            )));
        }
        let quotes = on_timeline(contents, &timeline);
        let content_bytes: usize =
            quotes.iter().flat_map(|quote| [&quote.input, &quote.output]).flatten().map(String::len).sum();
        if content_bytes > MAX_CONTENT_BYTES {
            return Err(invalid(format!(
                "a report holds at most {} MiB of log content: leave it out, or investigate a shorter time",
                MAX_CONTENT_BYTES >> 20
            )));
        }
        let (mut texts, mut positions) = (Vec::new(), HashMap::new());
        let mut place = |text: Cow<'a, str>| {
            *positions.entry(text).or_insert_with_key(|text| {
                texts.push(text.clone());
                texts.len() - 1
            })
        };
        let row = |entry: Entry<'a>| {
            let Entry { source, step, confidence, evidence_ids, timestamp, corrected_timestamp, .. } = entry;
            let [agent, action, notes] = [entry.agent_id, entry.action, entry.notes].map(&mut place);
            Row(agent, action, notes, source, step, confidence, evidence_ids, timestamp, corrected_timestamp)
        };
        let rows = timeline.into_iter().map(row).collect();
        Ok(Self { finding, texts, rows, quotes })
    }
}

/// The text of a record that the finding left out must not travel unseen in the file.
fn on_timeline<'a>(contents: &'a [Quote], timeline: &[Entry]) -> Vec<&'a Quote> {
    if contents.is_empty() {
        return Vec::new();
    }
    let shown: HashSet<_> = timeline.iter().flat_map(|entry| &entry.evidence_ids).copied().collect();
    let has_text = |quote: &&Quote| quote.input.is_some() || quote.output.is_some();
    contents.iter().filter(has_text).filter(|quote| shown.contains(&*quote.evidence_id)).collect()
}
