//! The time to file, rule and look up precedent, on a chain with a given number of closed cases.

use crate::{median, past::with_past, steps::INCIDENT};
use anyhow::{Result, ensure};
use assize_client::{Query, Subject, Tags};
use assize_runtime::jurisprudence::SHELF_DEPTH;
use std::time::Instant;

const ROUNDS: u64 = 7;
const CASES_PER_ROUND: u64 = 20;

/// For one case: the execution of its blocks from filing to payout, and one search.
pub async fn seconds(closed: u64) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let docket = with_past(folder.path(), closed).await?;
    docket.investigate(ROUNDS * CASES_PER_ROUND).await?;

    let query = Query {
        subject: Subject::Incident(INCIDENT.kind),
        severity: Some(INCIDENT.severity),
        tags: Tags::new(),
    };
    let mut times = Vec::new();
    for round in 0..ROUNDS {
        let blocks = docket.dispute(round * CASES_PER_ROUND + 1..=(round + 1) * CASES_PER_ROUND).await?;
        docket.rest().await;
        let (state, start) = (docket.client.state().await?, Instant::now());
        for _ in 0..CASES_PER_ROUND {
            ensure!(state.search(&query).await?.len() == SHELF_DEPTH, "the search fell short");
        }
        let mut seconds = start.elapsed().as_secs_f64();
        for block in &blocks {
            seconds += docket.replay(block).await?;
        }
        times.push(seconds / CASES_PER_ROUND as f64);
    }
    Ok(median(times))
}
