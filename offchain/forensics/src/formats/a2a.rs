//! The Agent2Agent protocol: tasks, messages and updates, bare or inside JSON-RPC.

use super::{
    Input, Need, Source,
    batch::Batch,
    chat::plain_text,
    fields::{self, Flaw},
    identity::in_sequence,
    mcp::rpc_failure,
    spans::scalars,
};
use crate::{
    error::{Fault, Refusal},
    event::{Event, Failure, Id, Note, Role, Span},
    json::{Json, Object, digest::Digest},
    names,
};
use std::borrow::Cow;

/// What a response or request holds its subject under, in JSON-RPC and then in version 1.0.
const WRAPPERS: [&[&str]; 2] =
    [&["result", "params"], &["task", "message", "statusUpdate", "artifactUpdate"]];

fn kind(subject: &Object) -> Option<&'static str> {
    let has_state = subject.object("status").is_ok_and(|status| status.has("state"));
    let is_in_context = subject.has("contextId") || subject.has("sessionId") || subject.has("kind");
    if subject.has("messageId") && subject.has("parts") {
        Some("message")
    } else if subject.has("taskId") && subject.has("artifact") {
        Some("artifact-update")
    } else if has_state && subject.has("taskId") {
        Some("status-update")
    } else {
        (has_state && subject.has("id") && is_in_context && !subject.has("apiVersion")).then_some("task")
    }
}

/// `None` if the record is its own subject.
fn unwrapped<'a>(record: &Object<'a>) -> Option<Object<'a>> {
    WRAPPERS.iter().fold(None, |inner, keys| {
        let outer = inner.as_ref().unwrap_or(record);
        let deeper = outer.first(keys).filter(|_| kind(outer).is_none()).and_then(|it| it.object().ok());
        deeper.or(inner)
    })
}

pub(super) fn recognises(record: &Object) -> bool {
    let inner = unwrapped(record);
    let subject = inner.as_ref().unwrap_or(record);
    kind(subject).is_some() || subject.lists("tasks", |task| kind(task).is_some())
}

pub(super) fn read<'a>(input: &Input<'a>, need: Need) -> Result<Source<'a>, Refusal> {
    let mut batch = Batch::default();
    batch.documents(input, |batch, record| {
        let inner = unwrapped(&record);
        let subject = inner.as_ref().unwrap_or(&record);
        match subject.get("tasks").filter(|_| kind(subject).is_none()) {
            Some(tasks) => {
                tasks.items().map(|it| batch.objects(&it, |batch, task| add(batch, &task, &task, need)))
            }
            None => add(batch, &record, subject, need),
        }
    });
    let mut last = Id::default();
    batch.finish_with(input, "a2a-task", |step, mut event| {
        // With no time, only its place tells a record from an equal one.
        if event.start.is_none() {
            event.id = in_sequence(&last, step, &event.id);
        }
        last = event.id;
        event
    })
}

fn add<'a>(
    batch: &mut Batch<'a>,
    record: &Object<'a>,
    subject: &Object<'a>,
    need: Need,
) -> Result<(), Fault> {
    let kind = kind(subject);
    let call =
        || record.has("jsonrpc").then(|| record.text("method").map_or("response".into(), names::operation));
    let verb = kind.map(Cow::from).or_else(call).ok_or(Fault::Foreign)?;
    let status = subject.object("status").unwrap_or_default();
    let mut flaw = Flaw::default();
    let time = flaw.time(&status, &["timestamp"]);
    let is_from_client = is_from_user(subject) || kind.is_none() && record.has("method");
    let name =
        subject.object("metadata").ok().and_then(|it| it.first_text(&["agentName", "agentId", "agent"]));
    let span = Span {
        trace: subject.first(&["contextId", "sessionId"]).map_or(0, |id| scalars::any_id(id, 16)),
        service: name.map_or(if is_from_client { "client" } else { "agent" }.into(), names::agent),
        ..Span::default()
    };
    let state = status.text("state").unwrap_or_default().to_ascii_lowercase();
    let state = state.trim_start_matches("task_state_");
    let failure = matches!(state, "failed" | "rejected" | "canceled" | "cancelled").then(|| Failure {
        kind: Some(state.into()),
        hidden: false,
        routine: state.starts_with("cancel"),
    });
    let mut event = Event {
        id: Digest::of("a2a", record)?,
        verb,
        role: if status.0.is_empty() { Role::Other } else { Role::Agent },
        failure: failure.or_else(|| rpc_failure(record)).map(Box::new),
        ..fields::timed(time, None, span)
    };
    event.notes.set(Note::NoTime, flaw.0.is_some());
    if need == Need::Content {
        let history = subject.get("history").into_iter().flat_map(Json::elements);
        let (asked, told): (Vec<_>, _) =
            history.partition(|it| it.object().is_ok_and(|it| is_from_user(&it)));
        let artifacts =
            subject.get("artifacts").into_iter().flat_map(Json::elements).chain(subject.get("artifact"));
        let output = said(told.into_iter().chain(status.get("message")).chain(artifacts));
        event.content =
            need.content(said(asked.into_iter()), subject.get("parts").map(plain_text).or(output));
    }
    batch.push_flawed(event, flaw.0);
    Ok(())
}

fn is_from_user(message: &Object) -> bool {
    message.text("role").is_some_and(|role| matches!(&*role, "user" | "ROLE_USER"))
}

/// The text in some messages or artifacts, a line each.
fn said<'a>(holders: impl Iterator<Item = Json<'a>>) -> Option<Cow<'a, str>> {
    let texts: Vec<_> =
        holders.filter_map(|holder| holder.object().ok()?.get("parts")).map(plain_text).collect();
    (!texts.is_empty()).then(|| texts.join("\n").into())
}
