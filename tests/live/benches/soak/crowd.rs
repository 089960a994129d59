//! Plays everyone in most cases: it follows finalized blocks, and answers their events in batches.

use crate::{
    POLL, Soak,
    genesis::ITEM,
    plan::{CROWD, HURRIED_CASE, Plan, account, key},
};
use anyhow::Result;
use assize_client::{
    AccountId, Ballot, CaseId, Client, Occasion, Reach, Remedy, RuntimeCall, RuntimeEvent, Signer, State,
    TOKEN, Tags,
};
use assize_runtime::{
    court,
    disputes::{self, Claim, Filing, Harm, Response, Stage},
    investigations,
};
use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    convert::Infallible,
    time::Instant,
};

pub struct Crowd {
    plan: Plan,
    start: Instant,
    /// Each account's calls, at the place of their nonce. Whatever a node loses is sent again, and lands once.
    outboxes: RefCell<BTreeMap<AccountId, (Signer, Vec<RuntimeCall>)>>,
    waiting: RefCell<Vec<(Cue, AccountId, RuntimeCall)>>,
    seats: RefCell<BTreeMap<CaseId, Vec<AccountId>>>,
    /// How far the hurried case may go.
    pub hurry: Cell<Hurry>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Hurry {
    UntilFiled,
    UntilDrawn,
    AllTheWay,
}

enum Cue {
    At(Instant),
    Hurry(Hurry),
}

impl Crowd {
    pub fn new(plan: Plan) -> Self {
        let (start, hurry) = (Instant::now(), Cell::new(Hurry::UntilFiled));
        let keys = CROWD.court().chain([CROWD.client, CROWD.provider]).map(key);
        let outboxes = RefCell::new(keys.map(|key| (key.account(), (key, Vec::new()))).collect());
        let crowd =
            Self { plan, start, outboxes, waiting: RefCell::default(), seats: RefCell::default(), hurry };
        for case in (1..=plan.disputes).filter(|&case| !plan.is_attended(case)) {
            let evidence = vec![ITEM].try_into().expect("one fits");
            let call =
                investigations::Call::submit_evidence { case, evidence, occurred_at: 0, reach: Reach::USUAL };
            crowd.send_on(Cue::At(start + plan.delay(case)), &account(CROWD.provider), call);
        }
        crowd
    }

    /// Also shows each block to the audit. It fails as soon as that finds a breach.
    pub async fn run(&self, soak: &Soak<'_>) -> Result<Infallible> {
        loop {
            // Nodes come and go, and the next round takes up what this one left.
            let _ = self.round(soak).await;
            soak.audit.borrow().ensure_sound()?;
            tokio::time::sleep(2 * POLL).await;
        }
    }

    async fn round(&self, soak: &Soak<'_>) -> Result<()> {
        let reader = soak.validators.any().await?;
        let (finalized, seen) = (reader.state().await?, soak.audit.borrow().head);
        for number in seen + 1..=finalized.number().await? {
            let state = reader.state_after(number).await?;
            let (block, events) = futures::try_join!(state.block(), state.events())?;
            soak.audit.borrow_mut().take_in(&block, &events);
            events.into_iter().for_each(|event| _ = self.answer(&reader, event));
        }
        let is_cued = |(cue, ..): &mut (Cue, _, _)| match *cue {
            Cue::At(time) => time <= Instant::now(),
            Cue::Hurry(hurry) => hurry <= self.hurry.get(),
        };
        for (_, who, call) in self.waiting.borrow_mut().extract_if(.., is_cued) {
            self.outboxes.borrow_mut().entry(who).and_modify(|(_, calls)| calls.push(call));
        }
        // Through every node, so that each pool and both sides of a cut have transactions to lose.
        let accounts = Vec::from_iter(self.outboxes.borrow().keys().cloned());
        let flushes = accounts.iter().enumerate().map(async |(place, who)| {
            self.flush(&soak.validators.any_from(place).await?, &finalized, who).await
        });
        futures::future::join_all(flushes).await.into_iter().collect()
    }

    async fn flush(&self, node: &Client, finalized: &State, who: &AccountId) -> Result<()> {
        let next = finalized.nonce(who).await?.max(node.next_nonce(who).await?);
        let (signer, unsent) = {
            let (signer, calls) = &self.outboxes.borrow()[who];
            (signer.clone(), calls[next as usize..].to_vec())
        };
        if !unsent.is_empty() {
            node.broadcast_from(&signer, next, unsent).await?;
        }
        Ok(())
    }

    /// Prepares the calls that follow from an event in one of its cases.
    fn answer(&self, client: &Client, event: RuntimeEvent) -> Option<()> {
        use RuntimeEvent::{Court, Disputes, Investigations};
        let ours = |case| (!self.plan.is_attended(case)).then_some(case);
        let [claimant, respondent, investigator] =
            [CROWD.client, CROWD.provider, CROWD.investigator].map(account);
        let (chain, ballot) = (client.genesis(), Ballot::granting(Remedy::Compensation, 25 * TOKEN));
        let signer = |who: &AccountId| Some(self.outboxes.borrow().get(who)?.0.clone());
        match event {
            Investigations(investigations::Event::EvidenceSubmitted { case, .. }) => {
                let (case, finding_hash, document) = (ours(case)?, ITEM, ITEM);
                let call = investigations::Call::anchor_finding {
                    case,
                    finding_hash,
                    document,
                    confidence: 70,
                    redactions: 0,
                };
                self.send(&investigator, call);
            }
            Disputes(disputes::Event::Entered { case, stage: Stage::AwaitingClaim }) => {
                let filing = Filing {
                    claim: Claim { harm: Harm::Financial, remedy: Remedy::Compensation, amount: 50 * TOKEN },
                    finding_hash: Some(ITEM),
                    statement: None,
                    tags: Tags::new(),
                    seats: None,
                    has_exhibits: false,
                };
                self.send(&claimant, disputes::Call::file { case: ours(case)?, filing });
            }
            Disputes(disputes::Event::Entered { case, stage: Stage::AwaitingResponse }) => {
                let response = Response::Contest { statement: None, has_exhibits: false };
                let call = disputes::Call::respond { case: ours(case)?, response };
                self.send_on(self.cue(case, Hurry::UntilDrawn), &respondent, call);
            }
            Court(court::Event::Seated { panel, arbitrator }) => {
                let pledge = signer(&arbitrator)?.pledge(chain, Occasion::Vote(panel, 0), &ballot);
                self.send_on(
                    self.cue(panel.case, Hurry::AllTheWay),
                    &arbitrator,
                    court::Call::commit { panel, pledge },
                );
                self.seats.borrow_mut().entry(panel.case).or_default().push(arbitrator);
            }
            Court(court::Event::RevealsOpened { panel }) => {
                for arbitrator in self.seats.borrow_mut().remove(&panel.case)? {
                    let (signer, occasion) = (signer(&arbitrator)?, Occasion::Vote(panel, 0));
                    let (ballot, nonce) =
                        signer.open(chain, occasion, &signer.pledge(chain, occasion, &ballot)).ok()?;
                    self.send(&arbitrator, court::Call::reveal { panel, ballot, nonce });
                }
            }
            Disputes(disputes::Event::Entered { case, stage: Stage::Ruled }) => {
                let case = ours(case)?;
                [claimant, respondent]
                    .iter()
                    .for_each(|party| self.send(party, disputes::Call::waive { case }));
            }
            _ => {}
        }
        Some(())
    }

    fn cue(&self, case: CaseId, if_hurried: Hurry) -> Cue {
        if case == HURRIED_CASE { Cue::Hurry(if_hurried) } else { Cue::At(self.start) }
    }

    fn send(&self, who: &AccountId, call: impl Into<RuntimeCall>) {
        self.send_on(Cue::At(self.start), who, call);
    }

    fn send_on(&self, cue: Cue, who: &AccountId, call: impl Into<RuntimeCall>) {
        self.waiting.borrow_mut().push((cue, who.clone(), call.into()));
    }
}
