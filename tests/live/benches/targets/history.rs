//! The time to file, rule and look up precedent, on a chain with a given number of closed cases.

use crate::{docket::Docket, median, steps::INCIDENT};
use anyhow::{Context, Result, ensure};
use assize_client::{Case, Precedent, Query, Subject, Tags};
use assize_runtime::{
    Jurisprudence, Runtime, disputes::Cases, jurisprudence::SHELF_DEPTH, traits::Jurisprudence as _,
};
use std::time::Instant;

const ROUNDS: u64 = 7;
const CASES_PER_ROUND: u64 = 20;
/// Past cases are numbered from here, which leaves the low numbers to those that are timed.
const FIRST_PAST_CASE: u64 = 1 << 32;

/// For one case: the execution of its blocks from filing to payout, and one search.
pub async fn seconds(closed: u64) -> Result<f64> {
    eprintln!("Closing {closed} cases");
    let (case, precedent) = model().await?;
    let folder = tempfile::tempdir()?;
    // All on the subject that is searched for, and none yet deleted.
    let fill = || {
        for id in FIRST_PAST_CASE..FIRST_PAST_CASE + closed {
            let precedent = Some(Jurisprudence::register(Precedent { case: id, ..precedent.clone() }, true));
            Cases::<Runtime>::insert(id, Case { precedent, ..case.clone() });
        }
    };
    let docket = Docket::filled(folder.path(), fill).await?.restart(folder.path()).await?;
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

/// What a real dispute leaves behind.
async fn model() -> Result<(Case, Precedent)> {
    let folder = tempfile::tempdir()?;
    let docket = Docket::open(folder.path()).await?;
    docket.investigate(1).await?;
    let state = docket.dispute(1..=1).await?.pop().context("no block was sealed")?;
    Ok((state.case(1).await?, state.precedent(1).await?))
}
