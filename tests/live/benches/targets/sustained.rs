//! Disputes' transactions against transfers, each signed by the SDK, sent over RPC and finalized, for a minute.

use crate::docket::{Docket, weight_of};
use anyhow::Result;
use assize_client::{RuntimeCall, RuntimeEvent, SECOND, State, TOKEN, dev};
use assize_runtime::{
    Runtime,
    parameters::{BLOCK_WEIGHT, SLOT, TimerBudget},
};
use frame_support::{dispatch::DispatchClass, weights::Weight};
use frame_system::limits::BlockWeights;
use std::time::Instant;

const SECONDS: f64 = 60.0;
const CASES_PER_WAVE: u64 = 1_000;

/// Transactions a second.
pub struct Rates {
    /// On a node that seals each block as soon as it can.
    pub finalized: f64,
    /// As many as their blocks' weights would let through at one block a slot.
    pub in_slots: f64,
}

#[derive(Default)]
struct Tally {
    seconds: f64,
    transactions: usize,
    calls: Weight,
    timers: Weight,
}

/// Those of disputes from filing to payout, and those of transfers. Their waves take turns.
pub async fn rates() -> Result<(Rates, Rates)> {
    eprintln!("Sending disputes and transfers for {SECONDS} seconds each");
    let folder = tempfile::tempdir()?;
    let docket = Docket::open(folder.path()).await?;
    let who = dev::signer(dev::CLIENT)?.account().into();
    let fund = pallet_balances::Call::force_set_balance { who, new_free: 100 * dev::ENDOWMENT };
    docket.send(dev::CLIENT, [pallet_sudo::Call::sudo { call: Box::new(fund.into()) }]).await?;
    docket.investigate(0).await?;

    let (mut disputes, mut transfers, mut done) = (Tally::default(), Tally::default(), 0);
    while disputes.seconds < SECONDS || transfers.seconds < SECONDS {
        if disputes.seconds <= transfers.seconds {
            let cases = done + 1..=done + CASES_PER_WAVE;
            done += CASES_PER_WAVE;
            docket.investigate_more(cases.clone()).await?;
            disputes.time(docket.dispute(cases)).await?;
        } else {
            transfers.time(transfer_wave(&docket)).await?;
        }
    }
    Ok((disputes.rates(), transfers.rates()))
}

/// As many transactions as a wave of disputes has, in batches of the same sizes from as many senders.
async fn transfer_wave(docket: &Docket) -> Result<Vec<State>> {
    let start = docket.client.state().await?.number().await?;
    let dest = dev::signer(dev::PROVIDER)?.account().into();
    let pay: RuntimeCall = pallet_balances::Call::transfer_keep_alive { dest, value: TOKEN }.into();
    for _ in ["file", "respond", "hand over", "waive", "waive"] {
        docket.send(dev::CLIENT, vec![pay.clone(); CASES_PER_WAVE as usize]).await?;
    }
    let holders = dev::arbitrators().map(|signer| signer.account()).collect::<Vec<_>>().into_iter().cycle();
    let seats: Vec<_> = (0..3 * CASES_PER_WAVE).map(|seat| seat / 3).zip(holders).collect();
    for _ in ["commit", "reveal"] {
        docket.transfer(&seats).await?;
    }
    docket.blocks_after(start).await
}

impl Tally {
    async fn time(&mut self, wave: impl Future<Output = Result<Vec<State>>>) -> Result<()> {
        let start = Instant::now();
        let blocks = wave.await?;
        self.seconds += start.elapsed().as_secs_f64();
        for block in blocks {
            let (events, weight) = (block.events().await?, weight_of(&block).await?);
            self.transactions +=
                events.iter().filter(|it| matches!(it, RuntimeEvent::TransactionPayment(_))).count();
            self.calls += *weight.get(DispatchClass::Normal);
            self.timers += *weight.get(DispatchClass::Mandatory);
        }
        Ok(())
    }

    fn rates(&self) -> Rates {
        let limits: BlockWeights = <Runtime as frame_system::Config>::BlockWeights::get();
        let for_calls = limits.get(DispatchClass::Normal).max_total.unwrap_or(BLOCK_WEIGHT);
        let needs = [
            (self.calls, for_calls),
            (self.timers, TimerBudget::get()),
            (self.calls + self.timers, BLOCK_WEIGHT),
        ];
        let blocks = needs
            .map(|(used, limit)| used.ref_time() as f64 / limit.ref_time() as f64)
            .into_iter()
            .fold(0.0, f64::max);
        let transactions = self.transactions as f64;
        let [calls, timers] = [self.calls, self.timers].map(|it| it.ref_time() as f64 / 1e6 / transactions);
        eprintln!("Each of {transactions} transactions weighed {calls:.0} µs, and its timers {timers:.0} µs");
        Rates {
            finalized: transactions / self.seconds,
            in_slots: transactions / (blocks * (SLOT / SECOND) as f64),
        }
    }
}
