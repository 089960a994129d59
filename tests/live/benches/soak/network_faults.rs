//! Faults of validators and of the links between them, one after another.

use crate::{Soak, audit::signed_calls, crowd::Hurry, plan::HURRIED_CASE, until};
use anyhow::{Result, ensure};
use assize_client::{Client, Hash, Purpose};
use assize_runtime::court::{Phase, SeatState};
use std::time::Duration;

/// One block may be on its way when a fault strikes. With this many, and no more finalized, finality has stopped.
const STALL: u32 = 3;

pub async fn inflict(soak: &Soak<'_>) -> Result<()> {
    soak.validators.await_finality(&[0, 1, 2, 3], soak.plan.calm_blocks).await?;
    kill_one_then_two(soak).await?;
    cut_in_two(soak).await?;
    halt_past_a_deadline(soak).await
}

async fn best(node: &Client) -> Result<u32> {
    Ok(node.best_state().await?.number().await?)
}

async fn finalized(node: &Client) -> Result<u32> {
    Ok(node.state().await?.number().await?)
}

async fn kill_one_then_two(soak: &Soak<'_>) -> Result<()> {
    let (validators, survivor) = (&soak.validators, soak.validators.client(0));
    validators.kill(&[3]).await?;
    let lost_at = best(survivor).await?;
    ensure!(validators.client(3).state().await.is_err(), "the killed validator still answers");
    validators.await_finality(&[0, 1, 2], lost_at + 1).await?;
    soak.bit(
        "Killed a validator",
        format!("it no longer answers, and three finalized block {}", lost_at + 1),
    );

    validators.kill(&[1]).await?;
    let lost_at = best(survivor).await?;
    until("two go on making blocks", async || Ok((best(survivor).await? >= lost_at + STALL).then_some(())))
        .await?;
    let stuck_at = finalized(survivor).await?;
    ensure!(stuck_at <= lost_at + 1, "two validators of four finalized block {stuck_at}");
    validators.restart(&[1, 3]).await?;
    validators.await_finality(&[0, 1, 2, 3], lost_at + STALL).await?;
    soak.bit(
        "Killed a second",
        format!("finality stood at block {stuck_at} up to block {}, and then resumed", lost_at + STALL),
    );
    Ok(())
}

async fn cut_in_two(soak: &Soak<'_>) -> Result<()> {
    let validators = &soak.validators;
    let sides = [0, 1].map(|place| validators.client(place));
    validators.cut([0, 2], [1, 3]).await?;
    let cut_at = best(sides[0]).await?.max(best(sides[1]).await?);
    let height = cut_at + STALL;
    let mut tips = Vec::new();
    for side in sides {
        until("each side makes blocks", async || Ok((best(side).await? >= height).then_some(()))).await?;
        tips.push(side.state_after(height).await?.hash());
    }
    ensure!(tips[0] != tips[1], "the two sides made one chain");
    let mut forks = Vec::new();
    for side in sides {
        ensure!(finalized(side).await? <= cut_at + 1, "half of the validators finalized a block");
        forks.push(blocks_since(side, finalized(side).await?, height).await?);
    }
    validators.mend().await?;
    validators.await_finality(&[0, 1, 2, 3], height).await?;
    let winner = blocks_since(sides[0], 0, height).await?;
    let lost = Vec::from_iter(forks.concat().into_iter().filter(|block| !winner.contains(block)));
    let transactions: usize = lost.iter().map(|(_, transactions)| transactions).sum();
    soak.bit(
        "Cut the network in two",
        format!("it forked, and {} blocks with {transactions} transactions were retracted", lost.len()),
    );
    Ok(())
}

/// The blocks of a node's best chain after one height and up to another, each with its count of transactions.
async fn blocks_since(node: &Client, after: u32, last: u32) -> Result<Vec<(Hash, usize)>> {
    let mut blocks = Vec::new();
    for number in after + 1..=last {
        let state = node.state_after(number).await?;
        blocks.push((state.hash(), signed_calls(&state.block().await?).count()));
    }
    Ok(blocks)
}

/// Three arbitrators mean to commit, and the chain is down until their time is up by the wall clock.
async fn halt_past_a_deadline(soak: &Soak<'_>) -> Result<()> {
    let (validators, id) = (&soak.validators, Purpose::Merits.of(HURRIED_CASE));
    let node = validators.client(0);
    soak.crowd.hurry.set(Hurry::UntilDrawn);
    let drawn = async || {
        let state = node.state().await?;
        let panel = state.panel(id).await?.filter(|panel| panel.phase == Phase::Committing);
        let lag = state.timestamp().await? - state.time().await?;
        Ok(panel
            .filter(|it| it.seats.iter().all(|seat| seat.state == SeatState::Drawn))
            .and_then(|it| Some(it.deadline? + lag)))
    };
    let deadline = until("the hurried panel is drawn", drawn).await?;
    let last = best(node).await?;
    validators.kill(&[0, 1, 2, 3]).await?;
    let now = jiff::Timestamp::now().as_millisecond().unsigned_abs();
    tokio::time::sleep(Duration::from_millis(deadline.saturating_sub(now))).await;
    soak.crowd.hurry.set(Hurry::AllTheWay);
    validators.restart(&[0, 1, 2, 3]).await?;
    validators.await_finality(&[0, 1, 2, 3], last + 2).await?;

    let mut times = Vec::new();
    for number in last - 1..=last + 2 {
        times.push(node.state_after(number).await?.timestamp().await?);
    }
    let gap = times.windows(2).find(|pair| pair[0] < deadline && deadline < pair[1]);
    let gap = gap.ok_or_else(|| anyhow::anyhow!("the deadline did not fall in the halt"))?;
    soak.bit(
        "Halted the chain",
        format!(
            "no block for {} s, up to {} s past a deadline to commit",
            (gap[1] - gap[0]) / 1000,
            (gap[1] - deadline) / 1000
        ),
    );
    Ok(())
}
