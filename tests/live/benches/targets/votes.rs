//! Commits and reveals against transfers, by having the node execute full blocks of each again.

use crate::{docket::Docket, median};
use anyhow::{Result, ensure};
use assize_client::State;

/// Enough for two full blocks of commits.
const CASES: u64 = 1_500;
const RUNS: usize = 5;

/// Votes, and transfers, executed per second.
pub async fn per_second() -> Result<(f64, f64)> {
    eprintln!("Seating {CASES} panels");
    let folder = tempfile::tempdir()?;
    let docket = Docket::open(folder.path()).await?;
    docket.investigate(CASES).await?;
    docket.file(1..=CASES).await?;
    docket.contest(1..=CASES).await?;
    docket.drain_timers().await?;
    let seats = docket.seats(1..=CASES).await?;
    let transfers = full(docket.transfer(&seats).await?)?;
    let [commits, reveals] = docket.vote(&seats).await?;
    let votes = [full(commits)?, full(reveals)?].concat();

    docket.rest().await;
    let (mut vote_rates, mut transfer_rates) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        vote_rates.push(rate(&docket, &votes).await?);
        transfer_rates.push(rate(&docket, &transfers).await?);
    }
    Ok((median(vote_rates), median(transfer_rates)))
}

/// The last block took what was left, so it was not full.
pub fn full(mut blocks: Vec<(State, usize)>) -> Result<Vec<(State, usize)>> {
    blocks.pop();
    ensure!(!blocks.is_empty(), "no block was full");
    Ok(blocks)
}

pub async fn rate(docket: &Docket, blocks: &[(State, usize)]) -> Result<f64> {
    let (mut transactions, mut seconds) = (0, 0.0);
    for (state, count) in blocks {
        seconds += docket.replay(state).await?;
        transactions += count;
    }
    Ok(transactions as f64 / seconds)
}
