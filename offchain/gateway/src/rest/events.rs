//! Server-sent events: each finalized block, and the cases and agreements that it changed.

use super::Shared;
use crate::{
    problem::{Problem, Result},
    values::Time,
    views::Touched,
};
use assize_client::Client;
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
use std::convert::Infallible;
use tokio::sync::watch;

/// How many streams can be open.
const LISTENERS: usize = 256;
/// How many blocks back one can resume.
const REACH: u32 = 100_000;

/// The number of the latest finalized block.
#[derive(Default)]
pub struct Feed(watch::Sender<u32>);

impl Feed {
    pub async fn follow(&self, client: &Client) -> assize_client::Result<Infallible> {
        let announce = async |state: assize_client::State| {
            self.0.send_replace(state.number().await?);
            Ok(None)
        };
        client.wait_for(announce).await
    }
}

pub async fn stream(State(server): Shared, headers: HeaderMap) -> Result<impl IntoResponse> {
    if server.feed.0.receiver_count() >= LISTENERS {
        return Err(Problem::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "the gateway has as many event streams as it serves",
        ));
    }
    let (heads, client) = (server.feed.0.subscribe(), server.gateway.settings.client.clone());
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
    let blocks = stream::try_unfold((client, heads, first), next_block);
    Ok(Sse::new(
        blocks.map_ok(|events| stream::iter(events.into_iter().map(assize_client::Result::Ok))).try_flatten(),
    )
    .keep_alive(KeepAlive::default()))
}

type Place = (Client, watch::Receiver<u32>, u32);

/// Only a block's last event has an id, so a stream that breaks within a block repeats it and loses nothing.
async fn next_block((client, mut heads, block): Place) -> assize_client::Result<Option<(Vec<Event>, Place)>> {
    if heads.wait_for(|&head| head >= block).await.is_err() {
        return Ok(None);
    }
    let state = client.state_after(block).await?;
    let (time, touched) = (Time::from(state.timestamp().await?), Touched::by(&state.events().await?));
    let event = |name, id| {
        Event::default().event(name).data(json!({"block": block, "time": time, "id": id}).to_string())
    };
    let mut events = Vec::from_iter(touched.agreements.into_iter().map(|id| event("agreement", id)));
    events.extend(touched.cases.into_iter().map(|id| event("case", id)));
    events.push(
        Event::default()
            .event("block")
            .id(block.to_string())
            .data(json!({"block": block, "time": time}).to_string()),
    );
    Ok(Some((events, (client, heads, block + 1))))
}
