//! How long REST takes over each list and page, on a chain with a long past.

use crate::{
    median,
    past::{FIRST_PAST_CASE, with_past},
};
use anyhow::{Result, ensure};
use assize_live::Gateway;
use std::time::{Duration, Instant};

/// How many live cases there are, and how often each path is asked for.
const ROUNDS: u64 = 21;

/// Each path, and what its answer must hold. `PAST` and `LIVE` are another record in each round.
const PATHS: [(&str, &str); 15] = [
    ("/cases?before=PAST", "resolved"),
    ("/cases?before=PAST&limit=100", "resolved"),
    ("/cases?before=PAST&limit=100&party=bob", "resolved"),
    ("/cases/PAST", "resolved"),
    ("/cases/LIVE", "revealed"),
    ("/cases/LIVE/timeline", "dispute_resolved"),
    ("/cases/LIVE/documents/decision", "decision_hash"),
    ("/agreements?before=PAST&limit=100&party=alice", "to_provider"),
    ("/agreements/PAST/status", "to_provider"),
    ("/accounts/alice", "held"),
    ("/accounts/alice/due", "total"),
    ("/precedents?type=service_failure&severity=high", "peer_arbitration"),
    ("/risk/bob", "agent"),
    ("/risk", "trend"),
    ("/reputation/bob", "{"),
];

/// The median of the slowest path.
pub async fn slowest_seconds(closed: u64) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let docket = with_past(folder.path(), closed).await?;
    let gateway = Gateway::start(&docket.node, folder.path());
    docket.investigate(ROUNDS).await?;
    docket.dispute(1..=ROUNDS).await?;
    docket.client.set_auto_seal(true).await?;
    docket.client.advance_time(1).await?;
    docket.rest().await;

    let (http, mut slowest) = (assize_http::http_agent(Duration::from_secs(60)), 0.0_f64);
    let mut dice = fastrand::Rng::with_seed(7);
    for (path, expected) in PATHS {
        let mut times = Vec::new();
        for round in 1..=ROUNDS {
            let past = FIRST_PAST_CASE + dice.u64(100..closed);
            let url = gateway.url.clone()
                + &path.replace("PAST", &past.to_string()).replace("LIVE", &round.to_string());
            let start = Instant::now();
            let mut response = http.get(&url).call()?;
            let body = response.body_mut().read_to_string()?;
            times.push(start.elapsed().as_secs_f64());
            ensure!(response.status() == 200 && body.contains(expected), "{url}: {body}");
        }
        let (worst, usual) = (times.iter().copied().fold(0.0, f64::max), median(times));
        eprintln!("{:>7.1} ms, at worst {:>7.1}  {path}", usual * 1e3, worst * 1e3);
        slowest = slowest.max(usual);
    }
    Ok(slowest)
}
