//! The one shape that every format is read into. Only its `content` is hidden from a claimant.

use crate::time::Nanos;
use serde::{Deserialize, Serialize};
use std::{borrow::Cow, num::NonZeroU64};

/// A SHA-256 digest.
pub type Id = [u8; 32];

pub fn fingerprint_from(digest: &[u8]) -> Option<NonZeroU64> {
    NonZeroU64::new(u64::from_le_bytes(*digest.first_chunk()?))
}

/// AJP §4.2.2 asks for version 4 UUIDs; these have that shape but can be recomputed.
pub fn uuid(id: Id) -> uuid::Uuid {
    uuid::Builder::from_random_bytes(std::array::from_fn(|at| id[at])).into_uuid()
}

pub fn uuid_text(id: Id) -> String {
    uuid(id).to_string()
}

/// One record of one log. Its JSON is a line of an excerpt, and so a stored format.
#[derive(Default, Serialize, Deserialize)]
pub struct Event<'a> {
    /// Covers all that the record says, so two copies have the same one. Anchors depend on it.
    #[serde(skip)]
    pub id: Id,
    pub start: Option<Nanos>,
    pub agent: Cow<'a, str>,
    /// The operation or entry type.
    pub verb: Cow<'a, str>,
    /// The tool, model or action that it names; may be empty.
    pub object: Cow<'a, str>,
    /// The action of a dispatch or completion, whose `object` is the delegate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub task: Option<Box<str>>,
    pub role: Role,
    #[serde(skip)]
    pub meaning: Meaning,
    /// Equal for two calls that were given the same and returned the same. `None` if not recorded.
    pub exchange: Option<NonZeroU64>,
    pub failure: Option<Box<Failure>>,
    pub span: Option<Box<Span<'a>>>,
    /// Kept for every message of a transcript, and for other records only on request.
    pub content: Option<Box<Content<'a>>>,
    /// The tokens that a model call took in and gave out; 0 if not recorded.
    pub tokens: u32,
    /// Position in its log.
    pub step: u32,
    /// Which log, among the finding's sources.
    #[serde(skip)]
    pub source: u32,
    /// How many further times the record was delivered.
    pub repeats: u32,
    #[serde(skip)]
    pub notes: Notes,
    #[serde(skip)]
    pub tier: Tier,
}

/// How well a record is backed, from the best (AJP §4.2.3).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Anchored = 1,
    Attested,
    Bilateral,
    #[default]
    SelfReported,
}

/// How much a record counts, with its canonical text so that a timeline need not print a float.
pub struct Weight {
    pub value: f64,
    pub json: &'static str,
}

impl Event<'_> {
    pub fn end(&self) -> Option<Nanos> {
        self.span.as_ref().and_then(|span| span.end).or(self.start)
    }

    pub fn period(&self) -> Option<(Nanos, Nanos)> {
        self.start.zip(self.end())
    }

    /// Its tier's weight, or what is left of it past a break in its chain (AJP §5.4).
    pub fn weight(&self) -> Weight {
        let (value, json) = match self.tier {
            Tier::Anchored => (1.0, "1"),
            Tier::Attested => (0.75, "0.75"),
            Tier::Bilateral => (0.5, "0.5"),
            Tier::SelfReported if self.notes.has(Note::Unverified) => (0.1, "0.1"),
            Tier::SelfReported => (0.25, "0.25"),
        };
        Weight { value, json }
    }

    /// Zero outside any trace.
    pub fn trace(&self) -> u128 {
        self.span.as_ref().map_or(0, |span| span.trace)
    }

    pub fn is_root_span(&self) -> bool {
        self.span.as_ref().is_some_and(|span| span.id != 0 && span.parent == 0)
    }

    /// Routine failures do not count.
    pub fn failed(&self) -> bool {
        self.failure.as_ref().is_some_and(|failure| !failure.routine)
    }

    /// What a retry has in common with the attempt before it. Any model may stand in for another.
    pub fn operation(&self) -> &str {
        if self.object.is_empty() || self.role == Role::Model { &self.verb } else { &self.object }
    }

    pub fn write_action(&self, text: &mut String) {
        text.extend([&*self.verb, if self.object.is_empty() { "" } else { " " }, &self.object]);
    }

    pub fn action(&self) -> String {
        let mut text = String::new();
        self.write_action(&mut text);
        text
    }

    /// Appends the failure, the copies and the notes to an empty `text`.
    pub fn write_notes(&self, text: &mut String) {
        if let Some(Failure { kind, hidden, routine }) = self.failure.as_deref() {
            text.push_str(if *routine { "routine error" } else { "failed" });
            text.extend(kind.iter().flat_map(|kind| [" (", kind, ")"]));
            text.push_str(if *hidden && !routine { ", though its status does not say so" } else { "" });
        }
        if let Some(remark) = self.meaning.remark() {
            text.extend([if text.is_empty() { "" } else { "; " }, remark]);
        }
        if self.repeats == 0 && self.notes == Notes::default() {
            return;
        }
        let copies = (self.repeats > 0).then(|| format!("delivered {} times", self.repeats + 1));
        for note in copies.as_deref().into_iter().chain(self.notes.wording()) {
            text.extend([if text.is_empty() { "" } else { "; " }, note]);
        }
    }
}

/// What a record is to the agent's work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// A call of a tool or retriever.
    Tool,
    /// A call of a model.
    Model,
    /// A whole run of an agent.
    Agent,
    /// What a person or the system told the agents in a transcript.
    Prompt,
    /// What an agent said in one.
    Message,
    /// An entry that the agent wrote about its work.
    Entry,
    /// An entry that is no act: it marks a session or an anchor (AJP §5.7), or states what the agent knows.
    Marker,
    /// An entry that declares a recovery.
    Recovery,
    /// Any other span or log record.
    #[default]
    Other,
}

/// What a chain entry's type says beyond its role (AJP §5.4).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Meaning {
    #[default]
    Plain,
    /// The agent intended the action that the entry names.
    Decision,
    /// It knew something of that action.
    Knowledge,
    Compaction,
    Fork,
    /// It gave work to the agent that is the entry's object.
    Dispatch,
    /// That agent's work came back.
    Completion,
}

impl Meaning {
    fn remark(self) -> Option<&'static str> {
        match self {
            Self::Compaction => Some("lost context: the agent may no longer know what came before this"),
            Self::Fork => Some("lineage: declares a fork, whose other branch is another chain"),
            Self::Plain | Self::Decision | Self::Knowledge | Self::Dispatch | Self::Completion => None,
        }
    }
}

/// What was said, asked or returned. It never reaches a finding. `None` is not recorded.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Content<'a> {
    /// A call's arguments. On a transcript's first message, the task if that is stated apart.
    pub input: Option<Cow<'a, str>>,
    /// A message's text, a call's result or an entry's payload.
    pub output: Option<Cow<'a, str>>,
    /// The record is the first message of a transcript.
    pub opens_transcript: bool,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// The error's type, never its message.
    pub kind: Option<String>,
    /// The record's own status does not admit it.
    pub hidden: bool,
    /// Of a kind that healthy runs have too, such as a cancelled wait.
    pub routine: bool,
}

/// A record's place in a trace. A zero id is an absent one.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Span<'a> {
    pub trace: u128,
    pub id: u64,
    pub parent: u64,
    pub end: Option<Nanos>,
    pub service: Cow<'a, str>,
    /// Otherwise the agent is inherited from the parent.
    pub names_agent: bool,
    /// The server's half of a call, which in Zipkin may have the same id as the client's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shares_id: bool,
}

/// Something about a record that its reader should know (AJP §5.2).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Note {
    Withheld,
    /// A later piece of the log can still change it.
    Open,
    AfterSeal,
    Unverified,
    Fork,
    BridgeMismatch,
    ClockBackwards,
    NoTime,
    NoZone,
    Gap,
    EndsBeforeStart,
    BeforeParent,
    MissingParent,
    ParentCycle,
    SharedId,
    TwoIds,
    ShortTraceId,
}

const WORDING: &[(Note, &str)] = &[
    (Note::Withheld, "redacted"),
    (Note::AfterSeal, "contradiction: stamped later than it was anchored or attested"),
    (Note::Unverified, "unverified: at or after the break in its hash chain"),
    (Note::Fork, "contradiction: another log continues the same chain differently"),
    (Note::BridgeMismatch, "contradiction: the session does not start in the state committed to"),
    (Note::ClockBackwards, "contradiction: stamped earlier than the entry before it"),
    (Note::NoTime, "no readable time"),
    (Note::NoZone, "time has no zone and is read as UTC"),
    (Note::Gap, "gap: nothing was recorded for over an hour before this"),
    (Note::EndsBeforeStart, "contradiction: ends before it starts"),
    (Note::BeforeParent, "contradiction: starts before its parent, and is analysed as following it"),
    (Note::MissingParent, "gap: its parent span is not in the evidence"),
    (Note::ParentCycle, "contradiction: its own ancestor"),
    (Note::SharedId, "contradiction: a different record has the same span id"),
    (Note::TwoIds, "may be one operation recorded under two span ids"),
    (Note::ShortTraceId, "probably part of the trace whose id ends in the same 64 bits"),
];

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Notes(u32);

impl Notes {
    pub fn set(&mut self, note: Note, applies: bool) {
        self.0 = self.0 & !(1 << note as u16) | u32::from(applies) << note as u16;
    }

    pub fn add(&mut self, note: Note) {
        self.set(note, true);
    }

    /// Takes in what another log says of the same record. One chain that verifies it is enough.
    pub fn merge(&mut self, copy: Self) {
        let is_unverified = self.has(Note::Unverified) && copy.has(Note::Unverified);
        self.set(Note::Fork, self.has(Note::Fork) || copy.has(Note::Fork));
        self.set(Note::BridgeMismatch, self.has(Note::BridgeMismatch) || copy.has(Note::BridgeMismatch));
        self.set(Note::Unverified, is_unverified);
    }

    pub fn has(self, note: Note) -> bool {
        self.0 & 1 << note as u16 != 0
    }

    pub fn wording<'a>(self) -> impl Iterator<Item = &'a str> {
        WORDING.iter().filter(move |(note, _)| self.has(*note)).map(|(_, wording)| *wording)
    }
}

/// One line for each note among `records`, with how many have it and the first that does.
pub fn tally_notes(records: impl Iterator<Item = (u32, Notes)>) -> Vec<String> {
    let noted: Vec<_> = records.filter(|(_, notes)| *notes != Notes::default()).collect();
    let line = |(note, wording): &(Note, &str)| {
        let mut steps = noted.iter().filter(|(_, notes)| notes.has(*note)).map(|(step, _)| step);
        let first = steps.next()?;
        Some(match steps.count() {
            0 => format!("record {first}: {wording}"),
            more => format!("record {first} and {more} more: {wording}"),
        })
    };
    WORDING.iter().filter_map(line).collect()
}
