//! Model Context Protocol sessions: a recorder's cassette, or JSON-RPC messages as they were sent.
//! A record is a request with its response.

use super::{
    Input, Need, Source,
    batch::Batch,
    chat::plain_text,
    fields::{self, Flaw},
    identity::{exchange, in_sequence},
    pieces::{Link, assemble},
};
use crate::{
    error::{Fault, Refusal},
    event::{Event, Failure, Id, Note, Role},
    json::{Json, Object, digest::Digest, whole_number},
    names, outcome,
};
use rayon::prelude::*;
use std::borrow::Cow;

const METHODS: [&str; 7] =
    ["tools/", "resources/", "prompts/", "notifications/", "sampling/", "elicitation/", "roots/"];
/// JSON-RPC's "method not found", which is how a client learns what a server lacks.
const NOT_FOUND: &str = "-32601";
/// So many messages are paired at a time, which lets each lot use the memory of the last.
const LINKS_AT_ONCE: usize = 1 << 15;

struct Interaction<'a> {
    event: Event<'a>,
    /// The name that the client gives itself in it.
    client: Option<Cow<'a, str>>,
    is_unanswered: bool,
}

impl<'a> AsMut<Event<'a>> for Interaction<'a> {
    fn as_mut(&mut self) -> &mut Event<'a> {
        &mut self.event
    }
}

pub(super) fn recognises_cassette(record: &Object) -> bool {
    record.lists("interactions", |it| it.object("request").is_ok_and(|request| request.has("jsonrpc")))
}

/// Other protocols use JSON-RPC too.
pub(super) fn recognises_message(record: &Object) -> bool {
    let holds =
        |holder, keys: &[&str]| record.object(holder).is_ok_and(|it| keys.iter().any(|key| it.has(key)));
    record.has("jsonrpc")
        && (record.text("method").is_some_and(|method| METHODS.iter().any(|own| method.starts_with(own)))
            || holds("params", &["protocolVersion"])
            || holds("result", &["protocolVersion", "content", "tools"]))
}

pub(super) fn read_cassette<'a>(input: &Input<'a>, need: Need) -> Result<Source<'a>, Refusal> {
    let mut batch = Batch::default();
    batch.documents(input, |batch, cassette| {
        let recording = Digest::new("mcp-cassette").json(cassette.get("metadata"))?.finish();
        let interactions = cassette.get("interactions").ok_or(Fault::Missing("interactions"))?.items()?;
        batch.objects(&interactions, |batch, record| {
            let id = Digest::new("mcp-interaction").object(&record, |_| true)?.fixed(recording).finish();
            let (mut interaction, flaw) =
                describe(id, &record.object("request")?, &record.object("response")?, need);
            let event = &mut interaction.event;
            if event.verb.is_empty() {
                event.verb = names::operation(record.first_text(&["type"]).ok_or(Fault::Missing("request"))?);
                event.object = names::operation(record.text("httpMethod").unwrap_or_default());
            }
            let status = record.text("responseStatus").and_then(|status| whole_number(&status));
            if let Some(status @ 400..) = status.filter(|_| event.failure.is_none()) {
                // A server need not offer a stream, nor let a client end its session.
                let routine = status == 405;
                event.failure =
                    Some(Box::new(Failure { kind: Some(format!("HTTP {status}")), hidden: false, routine }));
            }
            batch.push_flawed(interaction, flaw);
            Ok(())
        });
        Ok(())
    });
    finish(batch, input, "mcp-cassette")
}

pub(super) fn read_messages<'a>(input: &Input<'a>, need: Need) -> Result<Source<'a>, Refusal> {
    let link = |text| {
        let message = Object::from_bytes(text)?;
        message.require(&["jsonrpc"])?;
        let link = if message.has("method") { Link::Opens } else { Link::Closes };
        Ok(message.get("id").map_or(Link::Alone, |id| link(id.text())))
    };
    let interactions = assemble(input.records.chunks(LINKS_AT_ONCE).flat_map(|messages| {
        messages.par_iter().map(|text| (*text, link(text).unwrap_or_else(Link::Broken))).collect::<Vec<_>>()
    }));
    let mut batch = Batch::default();
    batch.each(&interactions.iter().collect::<Vec<_>>(), &|batch, pieces| {
        pieces.fault.map_or(Ok(()), Err)?;
        let first = Object::from_bytes(pieces.first)?;
        let second = pieces.later.first().map_or(Ok(Object::default()), |text| Object::from_bytes(text))?;
        let (request, response) = if first.has("method") { (first, second) } else { (second, first) };
        let id =
            Digest::new("mcp-messages").object(&request, |_| true)?.object(&response, |_| true)?.finish();
        let (mut interaction, flaw) = describe(id, &request, &response, need);
        if interaction.event.verb.is_empty() {
            interaction.event.verb = "response".into();
        }
        batch.push_flawed(interaction, flaw);
        Ok(())
    });
    drop(interactions);
    finish(batch, input, "mcp-jsonrpc")
}

fn describe<'a>(
    id: Id,
    request: &Object<'a>,
    response: &Object<'a>,
    need: Need,
) -> (Interaction<'a>, Option<Fault>) {
    let method = request.text("method").unwrap_or_default();
    let (params, result) =
        (request.object("params").unwrap_or_default(), response.object("result").unwrap_or_default());
    let role = match &*method {
        "tools/call" | "resources/read" => Role::Tool,
        "sampling/createMessage" => Role::Model,
        _ => Role::Other,
    };
    let input = match &*method {
        "tools/call" => Some(params.text("arguments").unwrap_or("{}".into())),
        _ => request.text("params"),
    };
    let said = result.get("content").map(plain_text).filter(|text| !text.is_empty());
    let output = said.or_else(|| response.first(&["result", "error"]).map(Json::text));
    let is_hidden_failure = outcome::admits_error(&result)
        || role == Role::Tool && output.as_deref().is_some_and(outcome::text_reports_failure);
    let failure = rpc_failure(response)
        .map(|failure| Failure { routine: failure.routine && role == Role::Other, ..failure })
        .or(is_hidden_failure.then(|| Failure { hidden: true, ..Failure::default() }));
    let mut flaw = Flaw::default();
    let time = flaw.time(request, &["timestamp"]);
    let event = Event {
        id,
        verb: names::operation(method),
        object: names::operation(params.first_text(&["name"]).unwrap_or_default()),
        role,
        exchange: exchange(input.as_deref(), output.as_deref()),
        failure: failure.map(Box::new),
        content: need.content(input, output),
        ..fields::in_order(time)
    };
    let client = params.object("clientInfo").ok().and_then(|client| client.first_text(&["name"]));
    let is_unanswered = request.get("id").is_some() && response.0.is_empty();
    (Interaction { event, client: client.map(names::agent), is_unanswered }, flaw.0)
}

/// The error that a JSON-RPC response holds.
pub(super) fn rpc_failure(response: &Object) -> Option<Failure> {
    let code = response.get("error")?.object().ok().and_then(|error| error.text("code"));
    Some(Failure {
        kind: code.as_ref().and_then(|code| Some(format!("JSON-RPC {}", code.parse::<i32>().ok()?))),
        hidden: false,
        routine: code.is_some_and(|code| code == NOT_FOUND),
    })
}

fn finish<'a>(
    batch: Batch<'a, Interaction<'a>>,
    input: &Input<'a>,
    format: &'static str,
) -> Result<Source<'a>, Refusal> {
    let (mut last, mut agent, mut unanswered) = (Id::default(), Cow::from("client"), 0);
    let mut source =
        batch.finish_with(input, format, |step, Interaction { event, client, is_unanswered }| {
            last = in_sequence(&last, step, &event.id);
            agent = client.unwrap_or_else(|| std::mem::take(&mut agent));
            unanswered += usize::from(is_unanswered);
            let mut notes = event.notes;
            notes.set(Note::Open, is_unanswered);
            Event { id: last, agent: agent.clone(), notes, ..event }
        })?;
    source.warn_of("requests with no response", unanswered);
    Ok(source)
}
