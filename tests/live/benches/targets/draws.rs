//! The time that the node takes to draw a panel, from a pool of a given size.

use crate::{docket::Docket, median};
use anyhow::{Result, ensure};
use assize_client::{AccountId, Hash, RuntimeEvent, TOKEN, arbweight, dev};
use assize_pool::Pools;
use assize_runtime::{
    Court, Runtime,
    agents::Agents,
    court::{self, Arbitrator, Arbitrators, Rank},
};
use std::{ops::Range, time::Instant};

const ROUNDS: u64 = 9;
const DRAWS_PER_BLOCK: u64 = 50;

/// What one three-seat draw adds to the time to build and import a block: on the node that saw the
/// pool grow, and then just after restarting it.
pub async fn seconds(pool: u32) -> Result<[f64; 2]> {
    eprintln!("Filling a pool of {pool}");
    let folder = tempfile::tempdir()?;
    let docket = Docket::filled(folder.path(), || fill_pool(pool)).await?;
    docket.investigate(2 * ROUNDS * DRAWS_PER_BLOCK).await?;
    docket.file(1..=2 * ROUNDS * DRAWS_PER_BLOCK).await?;
    let running = time_draws(&docket, 0..ROUNDS).await?;
    Ok([running, time_draws(&docket.restart(folder.path()).await?, ROUNDS..2 * ROUNDS).await?])
}

async fn time_draws(docket: &Docket, rounds: Range<u64>) -> Result<f64> {
    let time_a_block = async || {
        docket.rest().await;
        let start = Instant::now();
        let block = docket.client.seal().await?;
        let seconds = start.elapsed().as_secs_f64();
        let is_seated = |event: &_| matches!(event, RuntimeEvent::Court(court::Event::Seated { .. }));
        anyhow::Ok((seconds, block.events().await?.into_iter().filter(is_seated).count() as u64))
    };
    let mut times = Vec::new();
    for round in rounds {
        docket.contest(round * DRAWS_PER_BLOCK + 1..=(round + 1) * DRAWS_PER_BLOCK).await?;
        let ((drawing, seated), (empty, _)) = (time_a_block().await?, time_a_block().await?);
        ensure!(seated == 3 * DRAWS_PER_BLOCK, "the block seated {seated} arbitrators");
        times.push((drawing - empty) / DRAWS_PER_BLOCK as f64);
    }
    Ok(median(times))
}

/// What the pallets' own code stores for a pool of this size. The newcomers have no keys and no
/// money, which a draw never reads: a million real registrations would take an hour.
pub fn fill_pool(size: u32) {
    let models: Vec<_> =
        dev::arbitrators().filter_map(|signer| Agents::<Runtime>::get(signer.account())).collect();
    for (number, mut agent) in (dev::ARBITRATORS as u32..size).zip(models.into_iter().cycle()) {
        let bytes = sp_io::hashing::blake2_256(&number.to_le_bytes());
        let (who, completed) = (AccountId::new(bytes), 5 + number % 50);
        agent.standing.operator = Some(Hash::from(bytes));
        Agents::<Runtime>::insert(&who, agent);
        Arbitrators::<Runtime>::insert(
            &who,
            Arbitrator { bond: 100_000 * TOKEN, completed, ..Default::default() },
        );
        Court::set(Rank::Qualified, &who, arbweight::upper_bound(completed)).expect("the pool has room");
    }
}
