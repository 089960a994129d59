//! The time to read a case's audit chain, by how many blocks passed while the case was open.

use crate::{docket::Docket, median};
use anyhow::{Result, ensure};
use assize_live::Gateway;
use std::time::{Duration, Instant};

const ROUNDS: usize = 9;

/// The first request to a gateway that started after the case closed, so that nothing in it is remembered.
pub async fn seconds(empty_blocks: u32) -> Result<f64> {
    eprintln!("Keeping a case open for {empty_blocks} empty blocks");
    let folder = tempfile::tempdir()?;
    let docket = Docket::open(folder.path()).await?;
    docket.investigate(1).await?;
    for _ in 0..empty_blocks {
        docket.client.seal().await?;
    }
    docket.dispute(1..=1).await?;
    docket.rest().await;

    let (http, mut times) = (assize_http::http_agent(Duration::from_secs(60)), Vec::new());
    for _ in 0..ROUNDS {
        let gateway = Gateway::start(&docket.node, folder.path());
        let start = Instant::now();
        let body = http.get(format!("{}/cases/1/audit", gateway.url)).call()?.body_mut().read_to_string()?;
        times.push(start.elapsed().as_secs_f64());
        ensure!(body.contains("dispute_resolved"), "the audit chain has no ending: {body}");
    }
    Ok(median(times))
}
