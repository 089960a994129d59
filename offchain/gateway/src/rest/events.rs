//! Server-sent events: each finalized block, and the cases and agreements that it changed.

use super::Shared;
use crate::{
    problem::{Problem, Result},
    values::Time,
    views::Touched,
};
use assize_client::{Client, Moment, RuntimeEvent};
use assize_worker::persist;
use axum::{
    extract::State,
    http::{HeaderMap, StatusCode},
    response::{
        IntoResponse, Sse,
        sse::{Event, KeepAlive},
    },
};
use futures::{StreamExt, stream};
use serde_json::json;
use std::{collections::VecDeque, convert::Infallible};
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
    /// Keeps up with finality. It starts again after a failure, and logs each new cause.
    pub async fn follow(&self, client: &Client) -> Infallible {
        persist(|| self.keep_up(client), |trouble| crate::log(format_args!("{trouble}"))).await
    }

    async fn keep_up(&self, client: &Client) -> assize_client::Result<Infallible> {
        client.wait_for(async |state| self.catch_up(client, state.number().await?).await.map(|()| None)).await
    }

    async fn catch_up(&self, client: &Client, head: u32) -> assize_client::Result<()> {
        let next = self.0.borrow().back().map_or(head, |(number, _)| number + 1);
        for number in next.max((head + 1).saturating_sub(KEPT as u32))..=head {
            let events = read(client, number).await?;
            self.0.send_modify(|latest| {
                if latest.len() == KEPT {
                    latest.pop_front();
                }
                latest.push_back((number, events));
            });
        }
        Ok(())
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
    let events = stream::unfold((client, feed, first), next_block).flat_map(stream::iter);
    Ok(Sse::new(events.map(Ok::<_, Infallible>)).keep_alive(KeepAlive::default()))
}

type Place = (Client, watch::Receiver<Latest>, u32);

async fn next_block((client, mut feed, wanted): Place) -> Option<(Vec<Event>, Place)> {
    let has_come = |latest: &Latest| latest.back().is_some_and(|&(number, _)| number >= wanted);
    let find = |latest: watch::Ref<Latest>| latest.iter().rfind(|(number, _)| *number == wanted).cloned();
    let kept = feed.wait_for(has_come).await.map(find).ok()?;
    let events = match kept {
        Some((_, events)) => events,
        None => {
            // A closure that only borrows the client cannot be shown to be `Send`.
            let client = client.clone();
            persist(async move || read(&client, wanted).await, |_| ()).await
        }
    };
    Some((events, (client, feed, wanted + 1)))
}

/// A block that was pruned, or whose events do not decode, stays so. It is told as a gap, and holds up no later one.
async fn read(client: &Client, block: u32) -> assize_client::Result<Vec<Event>> {
    let state = client.state_after(block).await?;
    match futures::try_join!(state.timestamp(), state.events()) {
        Ok((time, events)) => Ok(events_of(block, time, &events)),
        Err(cause) if cause.is_lasting() => {
            crate::log(format_args!("event streams have a gap at block {block}: {cause}"));
            let gap = json!({"block": block, "cause": cause.to_string()});
            Ok(vec![Event::default().event("gap").id(block.to_string()).data(gap.to_string())])
        }
        Err(cause) => Err(cause),
    }
}

/// Only a block's last event has an id, so a stream that breaks within a block repeats it and loses nothing.
fn events_of(block: u32, time: Moment, events: &[RuntimeEvent]) -> Vec<Event> {
    let (time, touched) = (Time::from(time), Touched::by(events));
    let event = |name, id| {
        Event::default().event(name).data(json!({"block": block, "time": time, "id": id}).to_string())
    };
    let mut events = Vec::from_iter(touched.agreements.into_iter().map(|id| event("agreement", id)));
    events.extend(touched.cases.into_iter().map(|id| event("case", id)));
    let end = Event::default().event("block").id(block.to_string());
    events.push(end.data(json!({"block": block, "time": time}).to_string()));
    events
}
