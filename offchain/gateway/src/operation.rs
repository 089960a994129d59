//! One thing that a caller can do.

use crate::{
    caller::Caller,
    input::{Fields, Shape},
    problem::{Problem, Result},
};
use axum::http::{Method, StatusCode};
use futures::future::LocalBoxFuture;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::value::{RawValue, to_raw_value};
use std::time::Duration;
use tokio::time::timeout;

/// Who may call an operation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Anyone,
    /// The operator, or a wallet whose account need not have registered.
    Newcomers,
    /// The operator, or a registered account with its papers key.
    Accounts,
    Operator,
}

pub type Answer = Box<RawValue>;

pub trait Input: DeserializeOwned + JsonSchema + 'static {}
impl<T: DeserializeOwned + JsonSchema + 'static> Input for T {}

type Handler = Box<
    dyn for<'a> Fn(&'a Operation, &'a Caller, Fields, Fields) -> LocalBoxFuture<'a, Result<Answer>>
        + Send
        + Sync,
>;

pub struct Operation {
    /// Its operation id in OpenAPI, and its tool's name in MCP.
    pub name: &'static str,
    pub summary: &'static str,
    pub method: Method,
    pub path: &'static str,
    pub audience: Audience,
    /// Whether it changes the chain.
    pub is_step: bool,
    /// The collection to which it adds.
    pub creates_in: Option<&'static str>,
    /// Whether it is an MCP tool too.
    pub is_tool: bool,
    /// The fields that its path holds.
    pub subject: Shape,
    /// The others: its query, or its body.
    pub input: Shape,
    pub output: fn(&mut SchemaGenerator) -> Schema,
    handler: Handler,
}

impl Operation {
    /// `route` is a method and a path. Unless it is a GET, it is a step, for accounts.
    pub fn new<Subject: Input, Rest: Input, Output: Serialize + JsonSchema>(
        name: &'static str,
        route: &'static str,
        summary: &'static str,
        handle: impl AsyncFn(&Caller, Subject, Rest) -> Result<Output> + Copy + Send + Sync + 'static,
    ) -> Self {
        let (method, path) = route.split_once(' ').expect("a route has a method and a path");
        let handler: Handler = Box::new(move |operation, caller, subject, input| {
            Box::pin(async move {
                let output =
                    handle(caller, operation.subject.read(subject)?, operation.input.read(input)?).await?;
                to_raw_value(&output).map_err(|cause| Problem::internal("cannot write the answer", cause))
            })
        });
        let is_step = method != "GET";
        Self {
            name,
            summary,
            method: method.parse().expect("a route begins with its method"),
            path,
            audience: if is_step { Audience::Accounts } else { Audience::Anyone },
            is_step,
            creates_in: None,
            is_tool: true,
            subject: Shape::of::<Subject>(),
            input: Shape::of::<Rest>(),
            output: SchemaGenerator::subschema_for::<Output>,
            handler,
        }
    }

    pub fn open_to(self, audience: Audience) -> Self {
        Self { audience, ..self }
    }

    pub fn creating_in(self, collection: &'static str) -> Self {
        Self { creates_in: Some(collection), ..self }
    }

    /// It takes a body, but changes nothing.
    pub fn pure(self) -> Self {
        Self { is_step: false, ..self }
    }

    pub fn rest_only(self) -> Self {
        Self { is_tool: false, ..self }
    }

    /// Does it on a thread of its own, then calls `finish` there.
    ///
    /// The vault and the log readers block, and a step must go on to its end if its caller hangs up.
    pub fn start(
        &'static self,
        caller: Caller,
        (subject, input): (Fields, Fields),
        finish: impl FnOnce(Result<Answer>) + Send + 'static,
    ) -> Result<()> {
        let runtime = tokio::runtime::Handle::current();
        let work = move || {
            let outcome = runtime
                .block_on(async { timeout(PATIENCE, (self.handler)(self, &caller, subject, input)).await });
            let late = |_| {
                Err(Problem::new(
                    StatusCode::GATEWAY_TIMEOUT,
                    "the chain has not finished with this; it may yet, so read the record",
                ))
            };
            finish(outcome.unwrap_or_else(late))
        };
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
        thread.map(drop).map_err(|cause| Problem::internal("cannot start a thread", cause))
    }
}

/// How long an operation may take, with a wallet's time to sign.
const PATIENCE: Duration = Duration::from_secs(15 * 60);
/// That of a main thread, on which the command line runs the same code.
const STACK_BYTES: usize = 8 << 20;
