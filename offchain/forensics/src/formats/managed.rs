//! The event stream of an Anthropic managed agent's session: each event as it is, or as a
//! recorder's `[method, payload]`.

use super::{
    Input, Need, Source,
    batch::Batch,
    chat::plain_text,
    fields::{self, Flaw},
    identity::{exchange, in_sequence},
    usage,
};
use crate::{
    Map,
    error::{Fault, Refusal},
    event::{Event, Failure, Id, Role},
    json::{Json, Object, digest::Digest, records},
    names, outcome,
};
use std::borrow::Cow;

struct Line<'a> {
    event: Event<'a>,
    /// The agent that it names, which holds for the lines after it too.
    agent: Option<Cow<'a, str>>,
    /// The id of the call that it makes or answers.
    call: Option<Cow<'a, str>>,
    /// A call's arguments, or a message's or result's text.
    text: Option<Cow<'a, str>>,
}

impl<'a> AsMut<Event<'a>> for Line<'a> {
    fn as_mut(&mut self) -> &mut Event<'a> {
        &mut self.event
    }
}

fn is_event(record: &Object) -> bool {
    let is_own =
        |kind: Cow<str>| ["agent.", "session.", "span.", "user."].iter().any(|own| kind.starts_with(own));
    record.has("processedAt") && record.text("type").is_some_and(is_own)
}

pub(super) fn recognises(record: &Object) -> bool {
    is_event(record) || record.lists("data", is_event)
}

pub(super) fn read<'a>(input: &Input<'a>, need: Need) -> Result<Source<'a>, Refusal> {
    let mut batch = Batch::default();
    let bare = |batch: &mut Batch<'a, _>, event: Object<'a>| {
        add(batch, Digest::of("agent-event", &event)?, None, &event)
    };
    let opens_with = |byte| input.records.iter().take(8).any(|record| record.first() == Some(&byte));
    if opens_with(b'"') || opens_with(b'[') {
        // Pairs that stand one a line were taken for lists of records.
        let lines = opens_with(b'"').then(|| records::lines(input.bytes));
        batch.each(lines.as_ref().unwrap_or(&input.records), &|batch, line| {
            let line: Json = serde_json::from_str(str::from_utf8(line)?)?;
            let [method, payload] = line.items()?[..] else { return Err(Fault::WrongShape) };
            let id = Digest::new("agent-event").json(Some(line))?.finish();
            add(batch, id, Some(method.text()), &payload.object().unwrap_or_default())
        });
    } else {
        batch.documents(input, |batch, document| {
            match document.get("data").filter(|_| !document.has("type")) {
                Some(page) => page.items().map(|events| batch.objects(&events, bare)),
                None => bare(batch, document),
            }
        });
    }

    let (mut last, mut current, mut calls) = (Id::default(), Cow::from("agent"), Map::default());
    batch.finish_with(input, "agent-event-jsonl", |step, Line { mut event, agent, call, text }| {
        if event.start.is_none() {
            event.id = in_sequence(&last, step, &event.id);
        }
        last = event.id;
        current = agent.unwrap_or_else(|| std::mem::take(&mut current));
        let is_users =
            event.role != Role::Tool && (event.verb.starts_with("user.") || event.verb.ends_with(".send"));
        event.agent = if is_users { "user".into() } else { current.clone() };
        let (input, output) = match call {
            Some(call) if event.role == Role::Tool => {
                let (tool, arguments): (_, Option<Cow<str>>) = calls.remove(&call).unwrap_or_default();
                (event.object, event.exchange) = (tool, exchange(arguments.as_deref(), text.as_deref()));
                (arguments, text)
            }
            Some(call) => {
                calls.insert(call, (event.object.clone(), text.clone()));
                (text, None)
            }
            None => (None, text),
        };
        Event { content: need.content(input, output), ..event }
    })
}

fn add<'a>(
    batch: &mut Batch<'a, Line<'a>>,
    id: Id,
    method: Option<Cow<'a, str>>,
    payload: &Object<'a>,
) -> Result<(), Fault> {
    let kind = payload.first_text(&["type"]).or(method).ok_or(Fault::Missing("type"))?;
    let (is_call, is_result) = (kind.ends_with("tool_use"), kind.ends_with("tool_result"));
    let role = match &*kind {
        _ if is_result => Role::Tool,
        "span.model_request_end" => Role::Model,
        "session.error" => Role::Agent,
        "agent.message" => Role::Entry,
        // The rest only announce work, so none of them shows that any succeeded.
        _ => Role::Marker,
    };
    let text =
        if is_call { payload.text("input") } else { payload.first(&["content", "error"]).map(plain_text) };
    let admits_error = outcome::admits_error(payload);
    let failed = admits_error || is_result && text.as_deref().is_some_and(outcome::text_reports_failure);
    let error_type = payload.object("error").ok().and_then(|error| names::error_kind(&error.text("type")?));
    let mut flaw = Flaw::default();
    let event = Event {
        id,
        verb: names::operation(kind),
        object: names::operation(payload.first_text(&["name"]).filter(|_| is_call).unwrap_or_default()),
        role,
        failure: failed
            .then(|| Box::new(Failure { kind: error_type, hidden: !admits_error, routine: false })),
        tokens: usage::tokens(payload),
        ..fields::in_order(flaw.time(payload, &["processedAt", "createdAt"]))
    };
    let agent =
        payload.first_text(&["agentName"]).or_else(|| payload.object("agent").ok()?.first_text(&["name"]));
    let call =
        payload.first_text(if is_call { &["id"] } else { &["toolUseId", "mcpToolUseId", "customToolUseId"] });
    let line =
        Line { event, agent: agent.map(names::agent), call: call.filter(|_| is_call || is_result), text };
    batch.push_flawed(line, flaw.0);
    Ok(())
}
