//! From a request to its operation's input, within the limits of size and time.

use super::{
    Server, credentials,
    replies::Attempt,
    reply,
    signing::{Browser, Progress, Running},
};
use crate::{
    caller::Caller,
    input::{Fields, Shape},
    operation::{Audience, Operation},
    problem::{Problem, Result},
};
use axum::{
    body::{Body, Bytes, HttpBody},
    extract::{RawPathParams, Request, rejection::RawPathParamsRejection},
    http::{Method, StatusCode},
    response::Response,
};
use std::{sync::Arc, time::Duration};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

const MIB: usize = 1 << 20;
/// The largest body from a caller with credentials.
const LARGEST_BODY: usize = 64 * MIB;
/// That from anyone, which is a signed transaction.
pub const LARGEST_PUBLIC_BODY: usize = MIB;
/// A parsed value takes far more memory than its text.
const MOST_VALUES: usize = 100_000;
/// How long a body may take to arrive.
const PATIENCE: Duration = Duration::from_secs(60);

/// Bounds threads and memory together: a request takes one place, and one more for each MiB of its body.
pub struct Room(Arc<Semaphore>);

/// One for each kind of caller, so that none can crowd out another.
#[derive(Default)]
pub struct Rooms {
    operator: Room,
    pub wallets: Room,
    public: Room,
}

impl Rooms {
    fn of(&self, caller: &Caller) -> &Room {
        match caller.optional_actor() {
            _ if caller.is_operator => &self.operator,
            Some(_) => &self.wallets,
            None => &self.public,
        }
    }
}

impl Default for Room {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(256)))
    }
}

impl Room {
    pub async fn receive(&self, body: Body, largest: usize) -> Result<(Bytes, OwnedSemaphorePermit)> {
        let too_large = || {
            Problem::new(
                StatusCode::PAYLOAD_TOO_LARGE,
                format!("a body can be at most {} MiB, and must arrive whole", largest / MIB),
            )
        };
        let size = body.size_hint().exact().map_or(largest, |size| size.try_into().unwrap_or(usize::MAX));
        if size > largest {
            return Err(too_large());
        }
        let places = self.0.clone().try_acquire_many_owned(1 + (size / MIB) as u32);
        let places =
            places.map_err(|_| Problem::new(StatusCode::SERVICE_UNAVAILABLE, "the gateway is busy"))?;
        let bytes = tokio::time::timeout(PATIENCE, axum::body::to_bytes(body, largest)).await;
        let bytes =
            bytes.map_err(|_| Problem::new(StatusCode::REQUEST_TIMEOUT, "the body took over a minute"))?;
        Ok((bytes.map_err(|_| too_large())?, places))
    }
}

pub async fn handle(
    server: Arc<Server>,
    operation: &'static Operation,
    path: std::result::Result<RawPathParams, RawPathParamsRejection>,
    request: Request,
) -> Result<Response> {
    let (head, body) = request.into_parts();
    let (sender, progress) = mpsc::unbounded_channel();
    let wallet = Arc::new(Browser(sender.clone()));
    let caller = credentials::identify(&server, &head.headers, operation.audience, wallet).await?;
    let path = path.map_err(|_| Problem::not_found("such path: it is not UTF-8"))?;
    let subject =
        path.iter().map(|(name, text)| (name.into(), operation.subject.typed(name, text))).collect();

    let is_known = matches!(operation.audience, Audience::Accounts | Audience::Operator);
    let (body, places) = server
        .rooms
        .of(&caller)
        .receive(body, if is_known { LARGEST_BODY } else { LARGEST_PUBLIC_BODY })
        .await?;
    let input = match (&operation.method, head.uri.query()) {
        (&Method::GET, query) => query_fields(&operation.input, query.unwrap_or_default())?,
        (_, None) => body_fields(&body)?,
        (_, Some(_)) => {
            return Err(Problem::off_schema("this takes its input as a JSON body, not as a query"));
        }
    };
    let record = match server.replies.begin(operation, &caller, &head, &body)? {
        Attempt::Repeat(outcome) => return reply::outcome(operation, outcome),
        Attempt::Unfinished(name) => {
            let cause = "the request with this Idempotency-Key is still running, or the gateway stopped during it; read the record before you use a new key";
            return server.signing.ask_again(&name).ok_or_else(|| Problem::conflict(cause));
        }
        Attempt::First(record) => record,
    };
    let (client, record_name) = (caller.client().clone(), record.as_ref().map(|it| it.name().into()));
    operation.start(caller, (subject, input), move |outcome| {
        record.into_iter().for_each(|record| record.finish(&outcome, client.has_sent()));
        drop(places);
        _ = sender.send(Progress::Done(outcome));
    })?;
    server.signing.attend(Running { operation, progress, record_name }).await
}

pub fn body_fields(body: &[u8]) -> Result<Fields> {
    let json = body.strip_prefix(b"\xef\xbb\xbf").unwrap_or(body);
    if structure_in(json) > MOST_VALUES {
        return Err(Problem::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("a body can hold at most {MOST_VALUES} values; send a log as a string"),
        ));
    }
    serde_json::from_slice(if json.is_empty() { b"{}" } else { json }).map_err(|cause| {
        Problem::new(StatusCode::BAD_REQUEST, format!("the body is not a JSON object: {cause:.200}"))
    })
}

/// How many commas and brackets stand outside strings, which is about how many values there are.
fn structure_in(json: &[u8]) -> usize {
    let (mut bytes, mut is_in_string, mut count) = (json.iter(), false, 0);
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => is_in_string = !is_in_string,
            b',' | b'[' | b'{' if !is_in_string => count += 1,
            _ => {}
        }
    }
    count
}

fn query_fields(shape: &Shape, query: &str) -> Result<Fields> {
    let mut fields = Fields::new();
    for (name, text) in url::form_urlencoded::parse(query.as_bytes()) {
        if fields.insert(name.to_string(), shape.typed(&name, &text)).is_some() {
            return Err(Problem::off_schema(format!("{name:.100} is given twice")));
        }
    }
    Ok(fields)
}
