//! From a request to its operation's input.

use super::{
    Server, credentials,
    replies::Attempt,
    reply,
    rooms::{LARGEST_BODY, LARGEST_PUBLIC_BODY},
    signing::{Browser, Progress, Running},
};
use crate::{
    input::{Fields, Shape},
    operation::{Audience, Operation},
    problem::{Problem, Result},
};
use axum::{
    extract::{RawPathParams, Request, rejection::RawPathParamsRejection},
    http::{Method, StatusCode},
    response::Response,
};
use std::sync::Arc;
use tokio::sync::mpsc;

/// A parsed value takes far more memory than its text.
const MOST_VALUES: usize = 100_000;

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
    if assize_documents::count_values(json) > MOST_VALUES {
        return Err(Problem::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("a body can hold at most {MOST_VALUES} values; send a log as a string"),
        ));
    }
    serde_json::from_slice(if json.is_empty() { b"{}" } else { json }).map_err(|cause| {
        Problem::new(StatusCode::BAD_REQUEST, format!("the body is not a JSON object: {cause:.200}"))
    })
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
