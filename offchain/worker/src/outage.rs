//! Waiting out a node that is down or at fault.

use assize_client::{Error, Result};
use std::time::Duration;

/// How soon work that could not be done is tried again.
pub const RETRY: Duration = Duration::from_secs(2);

/// Repeats `work` until it succeeds, or the node turns out to run another chain. `say` hears each trouble once.
pub async fn outlast<T>(mut work: impl AsyncFnMut() -> Result<T>, say: impl Fn(&str)) -> Result<T> {
    let mut told = None;
    loop {
        match work().await {
            Err(error @ Error::WrongRuntime { .. }) => return Err(error),
            Err(error) => {
                let trouble = format!("{error}; will try again");
                if told.as_ref() != Some(&trouble) {
                    say(told.insert(trouble));
                }
                tokio::time::sleep(RETRY).await;
            }
            Ok(result) => {
                told.inspect(|_| say("the node answers again"));
                return Ok(result);
            }
        }
    }
}
