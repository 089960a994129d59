//! The books, kept from finalized blocks alone, and held against the chain's state at the end.

use crate::plan::{ATTENDED, CROWD, Plan, account};
use anyhow::{Result, bail};
use assize_client::{
    AccountId, Balance, CaseId, Client, Funds, RuntimeCall, RuntimeEvent, State, Tokens, dev,
};
use assize_runtime::{
    Extrinsic, OpaqueBlock, Runtime, court, deadlines,
    disputes::{self, Ending, Stage},
    escrow, investigations,
    traits::Stake,
};
use codec::{Decode, Encode};
use sp_runtime::{MultiAddress, generic::Preamble};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Default)]
pub struct Audit {
    /// The last block that is in it.
    pub head: u32,
    closed: BTreeSet<CaseId>,
    paid_out: BTreeSet<CaseId>,
    /// Each transaction of a worker, by its kind and case, whether or not it succeeded.
    jobs: BTreeSet<(AccountId, &'static str, CaseId)>,
    /// What the events say that each account has gained.
    gains: BTreeMap<AccountId, i128>,
    burned: Balance,
    slashed: BTreeSet<AccountId>,
    breaches: Vec<String>,
}

pub struct Verdict {
    pub tokens_lost: Balance,
    pub honest_slashed: usize,
    pub breaches: Vec<String>,
}

impl Audit {
    pub fn closed(&self) -> u64 {
        self.closed.len() as u64
    }

    pub fn ensure_sound(&self) -> Result<()> {
        match self.breaches.first() {
            Some(breach) => bail!("by block {}, {breach}", self.head),
            None => Ok(()),
        }
    }

    pub fn take_in(&mut self, block: &OpaqueBlock, events: &[RuntimeEvent]) {
        self.head = block.header.number;
        let workers = Vec::from_iter(ATTENDED.court().map(account));
        for (who, call) in signed_calls(block).filter(|(who, _)| workers.contains(who)) {
            let (job, case) = match call {
                RuntimeCall::Investigations(
                    investigations::Call::anchor_finding { case, .. }
                    | investigations::Call::report_unreadable { case },
                ) => ("reported", case),
                RuntimeCall::Disputes(disputes::Call::confirm_hand_over { case }) => ("handed over", case),
                RuntimeCall::Court(court::Call::commit { panel, .. }) => ("committed", panel.case),
                RuntimeCall::Court(court::Call::reveal { panel, .. }) => ("revealed", panel.case),
                other => {
                    self.breaches.push(format!("the worker of {} sent {other:?}", name(&who)));
                    continue;
                }
            };
            if !self.jobs.insert((who.clone(), job, case)) {
                self.breaches.push(format!("{} {job} twice in case {case}", name(&who)));
            }
        }
        events.iter().for_each(|event| self.note(event));
    }

    fn note(&mut self, event: &RuntimeEvent) {
        use RuntimeEvent::*;
        let mut is_breach = false;
        match event {
            Disputes(disputes::Event::Entered { case, stage: Stage::Closed }) => {
                is_breach = !self.closed.insert(*case)
            }
            Disputes(disputes::Event::Ended { case, ending, .. }) => {
                is_breach = !self.paid_out.insert(*case) || *ending != Ending::Resolved;
            }
            Escrow(escrow::Event::Paid { owner, payee, amount, .. }) => {
                self.book(owner, Some(payee), *amount)
            }
            Escrow(escrow::Event::Burned { owner, amount, .. }) => self.book(owner, None, *amount),
            TransactionPayment(event) => {
                // The runtime does not export this pallet, whose one event is a payer, a fee and a tip.
                let (_, payer, fee) =
                    <(u8, AccountId, Balance)>::decode(&mut &event.encode()[..]).expect("it is so");
                self.book(&payer, None, fee);
            }
            Court(court::Event::Penalised { arbitrator: who, .. })
            | Investigations(investigations::Event::Dismissed { agent: who, .. }) => {
                self.slashed.insert(who.clone());
                is_breach = true;
            }
            Deadlines(deadlines::Event::TimerFailed { .. }) => is_breach = true,
            _ => {}
        }
        self.breaches.extend(is_breach.then(|| format!("the chain should never have said {event:?}")));
    }

    /// With no payee, the money is burned.
    fn book(&mut self, payer: &AccountId, payee: Option<&AccountId>, amount: Balance) {
        *self.gains.entry(payer.clone()).or_default() -= amount as i128;
        match payee {
            Some(payee) => *self.gains.entry(payee.clone()).or_default() += amount as i128,
            None => self.burned += amount,
        }
    }

    /// Holds the books against the state after their last block.
    pub async fn conclude(mut self, client: &Client, plan: Plan) -> Result<Verdict> {
        let (first, last) = (client.state_at(client.genesis()), client.state_after(self.head).await?);
        let [issued, left] = [issuance(&first).await?, issuance(&last).await?];
        let (mut gaps, mut owned) = (Vec::new(), 0);
        gaps.push(("the issuance, by what was burned".into(), issued.abs_diff(left + self.burned)));
        for (name, key) in dev::cast() {
            let who = key.account();
            let (before, after) = futures::try_join!(first.funds(&who), last.funds(&who))?;
            let total = |funds: Funds| (funds.free + funds.held) as i128;
            let gain = self.gains.get(&who).copied().unwrap_or(0);
            gaps.push((
                format!("the money of {name}, by its payments"),
                total(after).abs_diff(total(before) + gain),
            ));
            let kept = deposits(&last, &who, plan).await?;
            gaps.push((format!("the holds of {name}, by its bonds and deposits"), after.held.abs_diff(kept)));
            owned += after.free + after.held;
        }
        gaps.push(("the issuance, by what accounts own".into(), left.abs_diff(owned)));
        gaps.retain(|(_, gap)| *gap > 0);
        self.breaches
            .extend(gaps.iter().map(|(what, gap)| format!("{} is unexplained in {what}", Tokens(*gap))));
        for case in
            (1..=plan.disputes).filter(|case| !self.closed.contains(case) || !self.paid_out.contains(case))
        {
            self.breaches.push(format!("case {case} is still {:?}", last.case(case).await?.stage));
        }
        crate::tell(format!(
            "In {} blocks, workers did {} jobs, and {} was burned",
            self.head,
            self.jobs.len(),
            Tokens(self.burned)
        ));
        let tokens_lost = gaps.iter().map(|(_, gap)| gap).sum();
        Ok(Verdict { tokens_lost, honest_slashed: self.slashed.len(), breaches: self.breaches })
    }
}

/// Each call of the block that an account signed.
pub fn signed_calls(block: &OpaqueBlock) -> impl Iterator<Item = (AccountId, RuntimeCall)> {
    block.extrinsics.iter().filter_map(|opaque| {
        let transaction = Extrinsic::decode(&mut &opaque.encode()[..]).expect("a block holds transactions");
        let Preamble::Signed(MultiAddress::Id(who), ..) = transaction.preamble else { return None };
        Some((who, transaction.function))
    })
}

async fn issuance(state: &State) -> Result<Balance> {
    Ok(state.read(&pallet_balances::TotalIssuance::<Runtime>::hashed_key()).await?.unwrap_or(0))
}

/// What may stay on hold once every case has closed. The chain keeps a closed record, and its deposit, for 30 days.
async fn deposits(state: &State, who: &AccountId, plan: Plan) -> Result<Balance> {
    let is_claimant = [CROWD.client, ATTENDED.client].map(account).contains(who);
    let records = (1..=plan.disputes).filter(|_| is_claimant);
    let stakes = records.flat_map(|id| [Stake::AgreementDeposit(id), Stake::CaseDeposit(id)]);
    let mut sum = 0;
    for stake in stakes.chain([Stake::Registration, Stake::ArbitratorBond, Stake::EvaluatorDeposit]) {
        sum += state.staked(who, stake).await?;
    }
    // A part of a bond that a seat still locks is left over too.
    Ok(sum - state.arbitrator(who).await?.map_or(0, |it| it.locked))
}

fn name(who: &AccountId) -> &'static str {
    dev::name(who).unwrap_or("a stranger")
}
