//! One message: who speaks, and what they say or call.

use super::parts::{Call, Parts};
use crate::{
    error::Fault,
    event::{Content, Event, Failure, Role},
    formats::{
        fields::{self, Flaw},
        usage,
    },
    json::{Json, Object, digest::Digest},
    names,
};
use std::borrow::Cow;

const ROLES: [&str; 5] = ["role", "from", "speaker", "sender", "source"];
const BODIES: [&str; 4] = ["content", "parts", "value", "text"];
const PROMPTERS: [&str; 4] = ["user", "human", "system", "developer"];
const TOOLS: [&str; 5] = ["tool", "function", "ipython", "observation", "function_call_output"];
/// LangChain and OpenAI's Responses API give these as the `type`, with no role.
const TYPES: [&str; 4] = ["human", "ai", "system", "tool"];
const LONGEST_SUFFIX: usize = 40;

pub struct Message<'a> {
    /// Its id does not cover its position yet, and a result does not know its call.
    pub event: Event<'a>,
    pub calls: Vec<Call<'a>>,
    /// The id of the call whose result it is.
    pub answers: Option<Cow<'a, str>>,
    pub has_tool_blocks: bool,
}

impl<'a> Message<'a> {
    pub fn open_transcript(&mut self, task: Option<Cow<'a, str>>) {
        let content = self.event.content.get_or_insert_default();
        content.opens_transcript = true;
        content.input = task;
    }
}

/// Session logs and completions put the message under a key of its own.
fn inner<'a>(record: &Object<'a>) -> Option<Object<'a>> {
    record.get("message")?.object().ok().filter(|message| message.has("role"))
}

fn role<'a>(message: &Object<'a>) -> Option<Cow<'a, str>> {
    let has_content = message.has("content");
    let stated = ROLES.iter().find_map(|key| {
        let role = message.get(key).filter(|role| role.is_string())?;
        // Any record may have a `from` or a `role`, so a body must go with it.
        let has_body = match *key {
            "role" => ["parts", "text", "toolCalls", "functionCall"].iter().any(|key| message.has(key)),
            "from" => message.get("value").is_some_and(Json::is_string),
            "speaker" | "sender" => message.has("text"),
            _ => false,
        };
        (has_content || has_body).then(|| role.text())
    });
    stated.or_else(|| match message.text("type")? {
        kind if has_content && TYPES.contains(&&*kind) => Some(kind),
        kind if kind == "function_call_output" && message.has("callId") => Some(kind),
        kind if kind == "function_call" && message.has("callId") => Some("assistant".into()),
        kind if kind == "reasoning" && message.has("summary") => Some("assistant".into()),
        _ => None,
    })
}

pub fn is_message(record: &Object) -> bool {
    role(inner(record).as_ref().unwrap_or(record)).is_some()
}

/// What a grader adds is no part of the evidence.
fn is_evidence(key: &str) -> bool {
    !matches!(key, "reward" | "info" | "ground_truth") && !key.starts_with("mistake_")
}

/// The message, and the first of its fields that could not be read.
pub fn read<'a>(record: &Object<'a>) -> Result<(Message<'a>, Option<Fault>), Fault> {
    let id = Digest::new("message").object(record, is_evidence)?.finish();
    let inner = inner(record);
    let message = inner.as_ref().unwrap_or(record);
    let (role, suffix) = split_suffix(role(message).ok_or(Fault::Missing("role"))?);
    let is_among = |words: &[&str]| words.iter().any(|word| role.eq_ignore_ascii_case(word));
    let Parts { text, calls, answer, has_tool_blocks } = parts(message, is_among(&TOOLS))?;
    let name = message.first_text(&["name"]).filter(|_| !message.has("callId"));

    let mut flaw = Flaw::default();
    let mut event = Event {
        id,
        tokens: usage::tokens(message),
        content: Some(Box::new(Content { output: Some(text), ..Content::default() })),
        ..fields::in_order(flaw.time(record, &["timestamp", "createdAt"]))
    };
    let mut answers = None;
    if let Some(answer) = answer {
        (event.role, event.verb) = (Role::Tool, "execute_tool".into());
        event.object = answer.tool.unwrap_or_default();
        let failure = Failure { hidden: !answer.admits_error, ..Failure::default() };
        event.failure = answer.failed.then(|| Box::new(failure));
        answers = answer.id;
    } else {
        let is_prompt = name.is_none() && is_among(&PROMPTERS);
        (event.role, event.verb) =
            if is_prompt { (Role::Prompt, "prompt".into()) } else { (Role::Message, "message".into()) };
        event.object = calls.first().map_or(suffix, |call| call.tool.clone());
        event.agent = names::agent(name.unwrap_or(role));
    }
    Ok((Message { event, calls, answers, has_tool_blocks }, flaw.0))
}

fn parts<'a>(message: &Object<'a>, is_result: bool) -> Result<Parts<'a>, Fault> {
    let mut parts = Parts::default();
    let body = message.first(&BODIES).or_else(|| message.first(&["refusal", "summary"]));
    if let Some(body) = body {
        parts.add_content(body)?;
    }
    if is_result && parts.answer.is_none() {
        let text = std::mem::take(&mut parts.text);
        parts.add_result(message);
        if parts.text.is_empty() {
            parts.add_text(text);
        }
    }
    if parts.calls.is_empty() {
        for call in message.items("toolCalls")?.into_iter().chain(message.get("functionCall")) {
            parts.calls.push(Call::read(&call.object()?));
        }
    }
    if message.text("type").is_some_and(|kind| kind == "function_call") {
        parts.calls.push(Call::read(message));
    }
    for index in 0..parts.calls.len() {
        let Call { tool, arguments, .. } = &parts.calls[index];
        parts.add_text(format!("{tool}({})", arguments.as_deref().unwrap_or_default()).into());
    }
    Ok(parts)
}

/// `Planner (thought)` is the planner speaking. A long suffix is prose, and is left out.
fn split_suffix(role: Cow<'_, str>) -> (Cow<'_, str>, Cow<'_, str>) {
    let parts = role.strip_suffix([')', ']']).and_then(|rest| rest.split_once(['(', '[']));
    let Some((speaker, suffix)) = parts.filter(|(speaker, _)| !speaker.trim().is_empty()) else {
        return (role, Cow::default());
    };
    let suffix = if suffix.len() <= LONGEST_SUFFIX { suffix.trim() } else { "" };
    (speaker.trim().to_owned().into(), names::operation(suffix.to_owned().into()))
}
