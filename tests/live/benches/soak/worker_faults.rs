//! Faults of workers and of their files, which go on beside those of the network.

use crate::{
    Soak, parties,
    plan::{DAMAGED_CASE, account},
    until,
    workers::{INDEXER, VICTIM},
};
use anyhow::{Result, ensure};
use assize_client::{PanelId, Purpose, State};
use assize_runtime::court::SeatState;
use sha2::{Digest, Sha256};
use std::{fs, path::Path, time::Duration};

/// How long the disk stays full after a worker has first met it.
const FULL_FOR: Duration = Duration::from_secs(8);

pub async fn inflict(soak: &Soak<'_>) -> Result<()> {
    let of_files = async {
        corrupt_an_object(soak).await?;
        delete_the_index(soak).await?;
        fill_the_disk(soak).await
    };
    futures::try_join!(of_files, kill_between_commit_and_reveal(soak)).map(drop)
}

/// The log is in the vault before the chain names it, so the damage comes before its first reader.
async fn corrupt_an_object(soak: &Soak<'_>) -> Result<()> {
    let address = const_hex::encode(Sha256::digest(parties::log(DAMAGED_CASE)));
    let file = soak.workers.vault().join("v1").join(&address).join("content.age");
    let backup = until("the log is stored", async || Ok(fs::read(&file).ok())).await?;
    let mut damaged = backup.clone();
    damaged[backup.len() / 2] ^= 1;
    fs::write(&file, damaged)?;
    let complaint = soak.workers.await_line(&format!("{address} in the vault is damaged")).await?;
    soak.bit("Corrupted a log", complaint);
    if !soak.plan.leaves_damage {
        fs::write(&file, backup)?;
    }
    Ok(())
}

async fn delete_the_index(soak: &Soak<'_>) -> Result<()> {
    let file = soak.workers.home(INDEXER).join("risk.index");
    until("there is an index", async || Ok(fs::remove_file(&file).ok())).await?;
    let written = until("the index is written again", async || Ok(fs::metadata(&file).ok())).await?;
    soak.bit("Deleted the index", format!("its worker wrote it again, in {} bytes", written.len()));
    Ok(())
}

/// The index that went through every fault must give what one read afresh from the chain does.
pub async fn ensure_index_is_true(soak: &Soak<'_>) -> Result<()> {
    let population = async |home: &Path| {
        let mut command = tokio::process::Command::from(assize_live::program("assize"));
        command.args(["risk", "population", "--json", "--node", soak.validators.url(0), "--home"]).arg(home);
        let output = command.output().await?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(output.stdout)
    };
    // A profile can be published between the two readings.
    let compare = async || {
        let kept = population(&soak.workers.home(INDEXER)).await?;
        Ok((kept == population(&soak.folder.join("fresh-index")).await?).then_some(()))
    };
    until("the index agrees with the chain", compare).await
}

async fn fill_the_disk(soak: &Soak<'_>) -> Result<()> {
    soak.workers.limit_files("0").await?;
    let complaint = soak.workers.await_line("File too large").await?;
    tokio::time::sleep(FULL_FOR).await;
    soak.workers.limit_files("unlimited").await?;
    soak.bit("Filled the disk", complaint);
    Ok(())
}

async fn kill_between_commit_and_reveal(soak: &Soak<'_>) -> Result<()> {
    let victim = account(soak.workers.name(VICTIM));
    let is_committed = async |state: &State, id: PanelId| {
        let seats = state.panel(id).await?.map(|panel| panel.seats).unwrap_or_default();
        anyhow::Ok(
            seats.iter().any(|it| it.arbitrator == victim && matches!(it.state, SeatState::Committed(_))),
        )
    };
    loop {
        let committed = async || {
            let best = soak.validators.any().await?.best_state().await?;
            for id in soak.plan.attended_cases().map(|case| Purpose::Merits.of(case)) {
                if is_committed(&best, id).await? {
                    return Ok(Some((id, best.number().await?)));
                }
            }
            Ok(None)
        };
        let (id, killed_at) = until("the worker commits", committed).await?;
        soak.workers.kill(VICTIM).await?;
        // By then a reveal that was on its way has landed, and a commitment on a fork that lost has gone.
        let settled = async || {
            let state = soak.validators.any().await?.state().await?;
            let is_settled = state.number().await? >= killed_at + 2;
            Ok(is_settled.then_some(is_committed(&state, id).await?))
        };
        let was_between = until("the commitment is final", settled).await?;
        soak.workers.restart(VICTIM).await?;
        if was_between {
            let proof =
                format!("its ballot in case {} was sealed, and it starts again with only its key", id.case);
            soak.bit("Killed a worker", proof);
            return Ok(());
        }
    }
}
