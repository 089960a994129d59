//! Commits and reveals against transfers, by having the node execute full blocks of each again.

use crate::{docket::Docket, median};
use anyhow::{Context, Result, ensure};
use assize_client::{AccountId, Ballot, FaultSplit, Hash, Opening, RuntimeCall, State, TOKEN, Vote, dev};
use assize_runtime::court;
use std::time::Instant;

/// Enough for two full blocks of commits.
const CASES: u64 = 1_500;
const RUNS: usize = 5;

/// Votes, and transfers, executed per second.
pub async fn per_second() -> Result<(f64, f64)> {
    eprintln!("Seating {CASES} panels");
    let folder = tempfile::tempdir()?;
    let docket = Docket::open(folder.path()).await?;
    let more_bond = || vec![court::Call::join { bond: 20_000 * TOKEN }.into()];
    docket.include(dev::arbitrators().map(|signer| (signer.clone(), more_bond())).collect()).await?;
    docket.file(CASES).await?;
    docket.contest(1..=CASES).await?;
    docket.drain_timers().await?;

    let seats = openings(&docket).await?;
    let send = async |call: &dyn Fn(&Opening<AccountId>) -> RuntimeCall| {
        let batches = dev::arbitrators().map(|signer| {
            let account = signer.account();
            (signer.clone(), seats.iter().filter(|seat| seat.arbitrator == account).map(call).collect())
        });
        let mut blocks = docket.include(batches.collect()).await?;
        // The last block took what was left, so it was not full.
        blocks.pop();
        ensure!(!blocks.is_empty(), "no block was full");
        Ok(blocks)
    };
    // The same senders pay accounts that exist, which is a transfer at its cheapest.
    let payees: Vec<_> = dev::arbitrators().map(|signer| signer.account()).collect();
    let payee = |seat: &Opening<_>| payees[seat.case as usize % payees.len()].clone().into();
    let transfers =
        send(&|seat| pallet_balances::Call::transfer_keep_alive { dest: payee(seat), value: TOKEN }.into())
            .await?;
    let mut votes =
        send(&|seat| court::Call::commit { case: seat.case, commitment: seat.commitment() }.into()).await?;
    votes.extend(
        send(&|seat| court::Call::reveal { case: seat.case, ballot: seat.ballot, nonce: seat.nonce }.into())
            .await?,
    );

    docket.rest().await;
    let (mut vote_rates, mut transfer_rates) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        vote_rates.push(rate(&docket, &votes).await?);
        transfer_rates.push(rate(&docket, &transfers).await?);
    }
    Ok((median(vote_rates), median(transfer_rates)))
}

async fn openings(docket: &Docket) -> Result<Vec<Opening<AccountId>>> {
    let fault = FaultSplit { claimant: 0, respondent: 50, no_fault: 50 };
    let ballot = Ballot { vote: Vote::Split, fault, award: TOKEN / 2, reasoning: Hash::repeat_byte(2) };
    let (state, chain) = (docket.client.state().await?, docket.client.genesis());
    let mut openings = Vec::new();
    for case in 1..=CASES {
        for seat in state.panel(case).await?.context("a case has no panel")?.seats {
            openings.push(Opening {
                chain,
                case,
                round: 0,
                arbitrator: seat.arbitrator,
                ballot,
                nonce: Hash::repeat_byte(3),
            });
        }
    }
    Ok(openings)
}

/// Executing a block checks every signature, runs every hook, and computes the state root.
async fn rate(docket: &Docket, blocks: &[(State, usize)]) -> Result<f64> {
    let (mut transactions, mut seconds) = (0, 0.0);
    for (state, count) in blocks {
        let block = state.block().await?;
        let start = Instant::now();
        docket.client.state_at(block.header.parent_hash).call::<()>("Core_execute_block", block).await?;
        seconds += start.elapsed().as_secs_f64();
        transactions += count;
    }
    Ok(transactions as f64 / seconds)
}
