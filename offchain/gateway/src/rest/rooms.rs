//! How many requests run at once, and how large and slow their bodies can be.

use crate::{
    caller::Caller,
    problem::{Problem, Result},
};
use axum::{
    body::{Body, Bytes, HttpBody},
    http::StatusCode,
};
use std::{sync::Arc, time::Duration};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

const MIB: usize = 1 << 20;
/// The largest body from a caller with credentials.
pub const LARGEST_BODY: usize = 64 * MIB;
/// That from anyone, which is a signed transaction.
pub const LARGEST_PUBLIC_BODY: usize = MIB;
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
    pub fn of(&self, caller: &Caller) -> &Room {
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
