//! Steps by a caller with its own wallet: the step waits while the caller is asked to sign its call.

use super::{Shared, reply, request::body_fields, rooms::LARGEST_PUBLIC_BODY, token::unguessable};
use crate::{
    input::Shape,
    operation::{Answer, Operation},
    problem::{Problem, Result},
    values::Transaction,
};
use assize_client::{Error, RuntimeCall, Wallet, runtime::Extrinsic};
use axum::{
    extract::{Request, State},
    http::StatusCode,
    response::Response,
};
use codec::Encode;
use futures::future::BoxFuture;
use schnellru::{ByLength, LruMap};
use serde::Serialize;
use std::{
    path::{Path, PathBuf},
    sync::{LazyLock, Mutex, MutexGuard, PoisonError},
    time::Duration,
};
use tokio::sync::{mpsc, oneshot};

/// How long a person has to sign.
const PATIENCE: Duration = Duration::from_secs(300);
/// How many steps wait at once. Beyond that the oldest is given up.
const WAITING: u32 = 128;

pub static TRANSACTION: LazyLock<Shape> = LazyLock::new(Shape::of::<Transaction>);

/// What a running step tells the request that attends it.
pub enum Progress {
    NeedsSignature(Vec<u8>, oneshot::Sender<Extrinsic>),
    Done(Result<Answer>),
}

pub struct Running {
    pub operation: &'static Operation,
    pub progress: mpsc::UnboundedReceiver<Progress>,
    /// If its request had an idempotency key.
    pub record_name: Option<PathBuf>,
}

/// The wallet at the other end of a request.
pub struct Browser(pub mpsc::UnboundedSender<Progress>);

impl Wallet for Browser {
    fn sign<'a>(&'a self, call: &'a RuntimeCall) -> BoxFuture<'a, assize_client::Result<Extrinsic>> {
        let (sender, signed) = oneshot::channel();
        _ = self.0.send(Progress::NeedsSignature(call.encode(), sender));
        Box::pin(async {
            let signed = tokio::time::timeout(PATIENCE, signed).await.ok().and_then(std::result::Result::ok);
            signed.ok_or_else(|| Error::Invalid("the wallet did not sign in time".into()))
        })
    }
}

/// Sign the call, and send the transaction to `POST /signatures/{id}` within five minutes.
#[derive(Serialize, schemars::JsonSchema)]
pub struct SignatureRequest {
    /// The `id` of that path.
    signature_request: String,
    /// The call in SCALE, in hex.
    call: String,
}

struct Waiting {
    step: Running,
    /// What the caller was asked, in JSON.
    request: String,
    answer: oneshot::Sender<Extrinsic>,
}

/// The steps that wait for a signature, each under a secret id.
pub struct Requests(Mutex<LruMap<String, Waiting>>);

impl Default for Requests {
    fn default() -> Self {
        Self(Mutex::new(LruMap::new(ByLength::new(WAITING))))
    }
}

impl Requests {
    /// Answers with the step's outcome, or with the next call to sign.
    pub async fn attend(&self, mut step: Running) -> Result<Response> {
        match step.progress.recv().await {
            Some(Progress::Done(outcome)) => reply::outcome(step.operation, outcome),
            Some(Progress::NeedsSignature(call, answer)) => {
                let (id, call) = (unguessable(), const_hex::encode_prefixed(call));
                let request =
                    serde_json::json!(SignatureRequest { signature_request: id.clone(), call }).to_string();
                self.waiting().insert(id, Waiting { step, request: request.clone(), answer });
                Ok(reply::json(StatusCode::ACCEPTED, request))
            }
            None => Err(Problem::internal("the operation crashed", step.operation.name)),
        }
    }

    /// The same request, for a caller who lost it and has retried.
    pub fn ask_again(&self, record_name: &Path) -> Option<Response> {
        let waiting = self.waiting();
        let is_open =
            |it: &&Waiting| it.step.record_name.as_deref() == Some(record_name) && !it.answer.is_closed();
        waiting
            .iter()
            .map(|(_, it)| it)
            .find(is_open)
            .map(|it| reply::json(StatusCode::ACCEPTED, it.request.clone()))
    }

    fn waiting(&self) -> MutexGuard<'_, LruMap<String, Waiting>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub async fn answer(State(server): Shared, request: Request) -> Result<Response> {
    let (head, body) = request.into_parts();
    let id = head.uri.path().rsplit('/').next().unwrap_or_default();
    let unknown =
        || Problem::not_found("such signature request; it lasts five minutes, and takes one answer");
    server.signing.waiting().peek(id).ok_or_else(unknown)?;
    let (body, _place) = server.rooms.wallets.receive(body, LARGEST_PUBLIC_BODY).await?;
    // A transaction that cannot be read leaves the request open.
    let transaction = TRANSACTION.read::<Transaction>(body_fields(&body)?)?.decode()?;
    let Waiting { step, answer, .. } = server.signing.waiting().remove(id).ok_or_else(unknown)?;
    answer.send(transaction).map_err(|_| unknown())?;
    server.signing.attend(step).await
}
