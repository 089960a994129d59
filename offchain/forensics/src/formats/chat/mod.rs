//! Chat transcripts: one event a message, in the order of speaking.

mod message;
mod parts;

pub(super) use parts::plain_text;

use super::{
    Input, Need, Source,
    batch::Batch,
    identity::{exchange, in_sequence},
};
use crate::{
    Map,
    error::{Fault, Refusal},
    event::{Event, Id, Role},
    json::{Json, Object, digest::Digest},
};
use message::Message;
use parts::Call;
use std::borrow::Cow;

/// Where a conversation keeps its messages.
const LISTS: [&str; 9] = [
    "messages",
    "traj",
    "history",
    "chatHistory",
    "conversation",
    "conversations",
    "trajectory",
    "transcript",
    "contents",
];
/// Where it states its task. Whatever else stands beside the messages may be a grader's.
const TASKS: [&str; 3] = ["question", "task", "problemStatement"];

/// A message, and the transcript that it opens.
struct Turn<'a> {
    message: Message<'a>,
    opening: Option<Box<Opening<'a>>>,
}

impl<'a> AsMut<Event<'a>> for Turn<'a> {
    fn as_mut(&mut self) -> &mut Event<'a> {
        &mut self.message.event
    }
}

#[derive(Default)]
struct Opening<'a> {
    task: Option<Cow<'a, str>>,
    /// Covers the task and any instructions that stand apart.
    digest: Id,
}

fn messages<'a>(conversation: &Object<'a>) -> impl Iterator<Item = Json<'a>> {
    LISTS
        .iter()
        .filter(|key| conversation.lists(key, message::is_message))
        .filter_map(|key| conversation.get(key))
}

pub(super) fn recognises(record: &Object) -> bool {
    messages(record).next().is_some() || message::is_message(record)
}

pub(super) fn read<'a>(input: &Input<'a>, _: Need) -> Result<Source<'a>, Refusal> {
    let mut batch = Batch::default();
    batch.documents(input, |batch, record| match messages(&record).next() {
        Some(list) => read_conversation(batch, &record, list),
        None => {
            let opening = input.opens_array(batch.current()).then(Box::default);
            let (message, fault) = message::read(&record)?;
            batch.push_flawed(Turn { message, opening }, fault);
            Ok(())
        }
    });
    let is_anthropic = batch.records().any(|turn| turn.message.has_tool_blocks);
    let mut transcript = None;
    batch.finish_with(input, if is_anthropic { "anthropic-chat" } else { "openai-chat" }, |step, turn| {
        let Turn { mut message, opening } = turn;
        if let Some(opening) = opening.or_else(|| transcript.is_none().then(Box::default)) {
            transcript = Some(Transcript { last: opening.digest, ..Transcript::default() });
            message.open_transcript(opening.task);
        }
        transcript.get_or_insert_default().follow(step, message)
    })
}

fn read_conversation<'a>(
    batch: &mut Batch<'a, Turn<'a>>,
    conversation: &Object<'a>,
    list: Json<'a>,
) -> Result<(), Fault> {
    let task = TASKS.iter().find_map(|key| conversation.get(key).filter(|task| task.is_string()));
    let digest = match (task, conversation.get("system")) {
        (None, None) => Id::default(),
        (task, system) => Digest::new("transcript").json(task)?.json(system)?.finish(),
    };
    let mut items = list.items()?;
    // A logged completion holds the reply apart from what led to it.
    items.extend(conversation.get("choices").into_iter().flat_map(Json::elements));
    let is_readable = |item: &&Json| item.object().is_ok_and(|item| message::is_message(&item));
    let first = items.iter().find(is_readable).map(|item| item.raw().as_ptr().addr());
    batch.objects(&items, |batch, record| {
        let opens = Some(batch.current().as_ptr().addr()) == first;
        let opening = opens.then(|| Box::new(Opening { task: task.map(Json::text), digest }));
        let (message, fault) = message::read(&record)?;
        batch.push_flawed(Turn { message, opening }, fault);
        Ok(())
    });
    Ok(())
}

/// What a message needs of those before it.
#[derive(Default)]
struct Transcript<'a> {
    last: Id,
    /// Calls that await a result, with who made them, by their ids.
    named_calls: Map<Cow<'a, str>, (Cow<'a, str>, Call<'a>)>,
    /// Those of the last caller that have no id, last first.
    unnamed_calls: Vec<Call<'a>>,
    last_agent: Option<Cow<'a, str>>,
}

impl<'a> Transcript<'a> {
    fn follow(&mut self, step: u32, Message { mut event, calls, answers, .. }: Message<'a>) -> Event<'a> {
        event.id = in_sequence(&self.last, step, &event.id);
        self.last = event.id;
        if event.role == Role::Tool {
            self.answer(&mut event, answers.as_deref());
        } else if event.role == Role::Message {
            self.last_agent = Some(event.agent.clone());
        }
        if !calls.is_empty() {
            self.unnamed_calls.clear();
        }
        for mut call in calls.into_iter().rev() {
            match call.id.take() {
                Some(id) => _ = self.named_calls.insert(id, (event.agent.clone(), call)),
                None => self.unnamed_calls.push(call),
            }
        }
        event
    }

    fn answer(&mut self, result: &mut Event<'a>, id: Option<&str>) {
        let (caller, call) = match id.and_then(|id| self.named_calls.remove(id)) {
            Some((caller, call)) => (Some(caller), Some(call)),
            None => (self.last_agent.clone(), self.unnamed_calls.pop()),
        };
        result.agent = caller.unwrap_or("assistant".into());
        let Some(call) = call else { return };
        let content = result.content.get_or_insert_default();
        result.exchange = exchange(call.arguments.as_deref(), content.output.as_deref());
        result.object = call.tool;
        content.input = call.arguments;
    }
}
