//! Server-sent events: each finalized block, and the cases and agreements that it changed.

use super::Shared;
use crate::{
    problem::{Problem, Result},
    values::Time,
    views::Touched,
};
use assize_client::Client;
use assize_documents::FinalBlock;
use axum::{
    extract::State,
    http::{HeaderMap, StatusCode},
    response::{
        IntoResponse, Sse,
        sse::{Event, KeepAlive},
    },
};
use futures::{TryStreamExt, stream};
use serde_json::json;
use std::collections::VecDeque;
use tokio::sync::watch;

/// How many streams can be open.
const LISTENERS: usize = 256;
/// How many blocks back one can resume.
const REACH: u32 = 100_000;
/// How many blocks are kept. A stream that is further behind reads from the node.
const KEPT: usize = 16;

/// The latest blocks, oldest first, as every stream sends them.
#[derive(Default)]
pub struct Feed(watch::Sender<Latest>);

type Latest = VecDeque<(u32, Vec<Event>)>;

impl Feed {
    pub fn announce(&self, block: &FinalBlock) {
        self.0.send_modify(|latest| {
            if latest.len() == KEPT {
                latest.pop_front();
            }
            latest.push_back((block.number, events_of(block)));
        });
    }
}

pub async fn stream(State(server): Shared, headers: HeaderMap) -> Result<impl IntoResponse> {
    if server.feed.0.receiver_count() >= LISTENERS {
        return Err(Problem::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "the gateway has as many event streams as it serves",
        ));
    }
    let (feed, client) = (server.feed.0.subscribe(), server.gateway.settings.client.clone());
    let head = client.state().await?.number().await?;
    let first = match headers.get("last-event-id") {
        None => head,
        Some(last) => {
            let last = last.to_str().ok().and_then(|it| it.parse().ok());
            let last = last.filter(|last| (head.saturating_sub(REACH)..=head).contains(last));
            last.ok_or_else(|| {
                Problem::conflict(format!("Last-Event-ID must be one of the last {REACH} blocks"))
            })? + 1
        }
    };
    let blocks = stream::try_unfold((client, feed, first), next_block);
    Ok(Sse::new(
        blocks.map_ok(|events| stream::iter(events.into_iter().map(assize_client::Result::Ok))).try_flatten(),
    )
    .keep_alive(KeepAlive::default()))
}

type Place = (Client, watch::Receiver<Latest>, u32);

async fn next_block((client, mut feed, wanted): Place) -> assize_client::Result<Option<(Vec<Event>, Place)>> {
    let has_come = |latest: &Latest| latest.back().is_some_and(|&(number, _)| number >= wanted);
    let find = |latest: watch::Ref<Latest>| latest.iter().rfind(|(number, _)| *number == wanted).cloned();
    let Ok(kept) = feed.wait_for(has_come).await.map(find) else { return Ok(None) };
    let events = match kept {
        Some((_, events)) => events,
        None => events_of(&FinalBlock::read(&client, wanted).await?),
    };
    Ok(Some((events, (client, feed, wanted + 1))))
}

/// Only a block's last event has an id, so a stream that breaks within a block repeats it and loses nothing.
fn events_of(FinalBlock { number: block, time, events }: &FinalBlock) -> Vec<Event> {
    let (time, touched) = (Time::from(*time), Touched::by(events));
    let event = |name, id| {
        Event::default().event(name).data(json!({"block": block, "time": time, "id": id}).to_string())
    };
    let mut events = Vec::from_iter(touched.agreements.into_iter().map(|id| event("agreement", id)));
    events.extend(touched.cases.into_iter().map(|id| event("case", id)));
    let end = Event::default().event("block").id(block.to_string());
    events.push(end.data(json!({"block": block, "time": time}).to_string()));
    events
}
