//! Many deadlines that fall due at one instant, while users go on sending transactions.

use crate::{
    docket::{Docket, weight_of},
    steps::proposal,
};
use anyhow::{Result, ensure};
use assize_client::{DAY, TOKEN, dev};
use assize_runtime::{
    Runtime, RuntimeCall, RuntimeOrigin, agreements, deadlines::Queue, parameters::BLOCK_WEIGHT,
};
use serde_json::{Value, json};
use sp_runtime::traits::Dispatchable;

const TRANSFERS_PER_BLOCK: usize = 20;

/// Lets `count` proposals lapse at once. Fails unless every block is within its weight and takes all its transfers.
pub async fn drain(count: u64) -> Result<(u32, Value)> {
    eprintln!("Letting {count} proposals lapse");
    let (folder, now) = (tempfile::tempdir()?, jiff::Timestamp::now().as_millisecond().unsigned_abs());
    let (propose, client) = (proposal(Default::default())?, dev::signer(dev::CLIENT)?.account());
    let mut due = 0;
    let fill = || {
        pallet_timestamp::Now::<Runtime>::put(now);
        for id in 1..=count {
            RuntimeCall::from(propose(id))
                .dispatch(RuntimeOrigin::signed(client.clone()))
                .expect("it is valid");
        }
        pallet_timestamp::Now::<Runtime>::kill();
        due = assize_runtime::Deadlines::next_due().expect("they have deadlines");
        assert!(Queue::<Runtime>::iter_keys().all(|(it, _)| it == due.to_be_bytes()));
    };
    let docket = Docket::filled(folder.path(), fill).await?;
    let (payer, payee) = (dev::signer("dave")?, dev::signer(dev::PROVIDER)?.account());
    let transfer: RuntimeCall =
        pallet_balances::Call::transfer_keep_alive { dest: payee.into(), value: TOKEN }.into();

    docket.client.advance_time(due - now + DAY).await?;
    let (mut blocks, mut heaviest, mut slowest) = (1, 0, 0f64);
    let is_waiting = async || {
        let next = docket
            .client
            .state()
            .await?
            .call::<assize_runtime::Authoring>("AuthoringApi_authoring", ())
            .await?;
        anyhow::Ok(next.next_due == Some(due))
    };
    while is_waiting().await? {
        let sealed =
            docket.include(vec![(payer.clone(), vec![transfer.clone(); TRANSFERS_PER_BLOCK])]).await?;
        let [(block, _)] = &sealed[..] else { anyhow::bail!("transfers waited behind the timers") };
        let weight = weight_of(block).await?;
        ensure!(weight.total().all_lte(BLOCK_WEIGHT), "a block weighed {}", weight.total());
        (blocks, heaviest) = (blocks + 1, heaviest.max(weight.total().ref_time()));
        slowest = slowest.max(docket.replay(block).await?);
    }
    let state = docket.client.state().await?;
    for id in [1, count / 2, count] {
        ensure!(
            state.agreement(id).await?.stage == agreements::Stage::Closed(agreements::Ending::Expired),
            "proposal {id} did not lapse"
        );
    }
    Ok((
        blocks,
        json!({
            "deadlines": count,
            "heaviest_block": (heaviest as f64 / BLOCK_WEIGHT.ref_time() as f64 * 1e3).round() / 1e3,
            "slowest_block_milliseconds": (slowest * 1e3).round(),
        }),
    ))
}
