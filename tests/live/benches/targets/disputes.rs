//! What one three-seat dispute costs the chain.

use crate::{
    docket::{Docket, INHERENTS},
    median, votes,
};
use anyhow::Result;
use assize_client::{RuntimeCall, dev};
use assize_runtime::{Extrinsic, court, disputes};
use codec::{Decode, Encode};

const CASES: u64 = 500;
const TRANSFERS: u64 = 4_500;
const RUNS: usize = 5;

/// The execution time of a dispute from filing to payout, in all its blocks, and that of a transfer.
pub async fn seconds() -> Result<(f64, f64)> {
    eprintln!("Deciding {CASES} disputes");
    let folder = tempfile::tempdir()?;
    let docket = Docket::open(folder.path()).await?;
    docket.investigate(CASES).await?;
    let blocks = docket.dispute(1..=CASES).await?;
    let senders: Vec<_> = dev::arbitrators().map(|signer| signer.account()).collect();
    let senders: Vec<_> =
        (0..TRANSFERS).zip(senders.into_iter().cycle()).map(|(number, it)| (number / 3, it)).collect();
    let transfers = votes::full(docket.transfer(&senders).await?)?;

    docket.rest().await;
    let (mut disputes, mut transfer_times) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        let mut seconds = 0.0;
        for block in &blocks {
            seconds += docket.replay(block).await?;
        }
        disputes.push(seconds / CASES as f64);
        transfer_times.push(1.0 / votes::rate(&docket, &transfers).await?);
    }
    Ok((median(disputes), median(transfer_times)))
}

/// Of the transactions in the blocks that got one dispute paid, those that were no role's own act; and all.
pub async fn keeper_calls() -> Result<(usize, usize)> {
    let folder = tempfile::tempdir()?;
    let docket = Docket::open(folder.path()).await?;
    docket.investigate(1).await?;
    let mut calls = Vec::new();
    for block in docket.dispute(1..=1).await? {
        for opaque in &block.block().await?.extrinsics[INHERENTS..] {
            calls.push(Extrinsic::decode(&mut &opaque.encode()[..])?.function);
        }
    }
    // The profiles that the off-chain worker publishes afterwards are no step of the case.
    calls.retain(|call| !matches!(call, RuntimeCall::Risk(_)));
    let is_own_act = |call: &&RuntimeCall| {
        use disputes::Call::*;
        matches!(
            call,
            RuntimeCall::Disputes(file { .. } | respond { .. } | confirm_hand_over { .. } | waive { .. })
                | RuntimeCall::Court(court::Call::commit { .. } | court::Call::reveal { .. })
        )
    };
    Ok((calls.len() - calls.iter().filter(is_own_act).count(), calls.len()))
}
