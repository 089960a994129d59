//! Waiting out a node that is down or at fault.

use assize_client::{Error, Result};
use std::time::Duration;

/// How soon work that could not be done is tried again.
pub const RETRY: Duration = Duration::from_secs(2);

/// As [`persist`], but gives up if the node turns out to run another chain.
pub async fn outlast<T>(mut work: impl AsyncFnMut() -> Result<T>, say: impl Fn(&str)) -> Result<T> {
    let attempt = async || match work().await {
        Err(error @ Error::WrongRuntime { .. }) => Ok(Err(error)),
        outcome => outcome.map(Ok),
    };
    persist(attempt, say).await
}

/// Repeats `work` until it succeeds. `say` hears each trouble once.
pub async fn persist<T>(mut work: impl AsyncFnMut() -> Result<T>, say: impl Fn(&str)) -> T {
    let mut told = None;
    loop {
        match work().await {
            Err(error) => {
                let trouble = format!("{error}; will try again");
                if told.as_ref() != Some(&trouble) {
                    say(told.insert(trouble));
                }
                tokio::time::sleep(RETRY).await;
            }
            Ok(result) => {
                told.inspect(|_| say("the node answers again"));
                return result;
            }
        }
    }
}
