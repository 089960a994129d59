//! Takes many cases through each step at once. Agreements and cases share their numbers.

use crate::docket::Docket;
use anyhow::{Context, Result};
use assize_client::{
    AccountId, Assessment, Ballot, CaseId, Hash, Incident, IncidentType, Occasion, Purpose, Remedy,
    RuntimeCall, Score, Severity, Signer, State, TOKEN, Tags,
    asa::Document,
    dev::{self, CLIENT, EVALUATOR, INVESTIGATOR, PROVIDER},
    terms_of,
};
use assize_runtime::{
    agreements::{self, Terms},
    court,
    disputes::{self, Claim, Filing, Harm, Response},
    evaluators, investigations,
};
use serde_json::json;
use std::ops::RangeInclusive;

pub const INCIDENT: Incident = Incident { kind: IncidentType::ServiceFailure, severity: Severity::High };
const ITEM: Hash = Hash::repeat_byte(1);

pub type Cases = RangeInclusive<CaseId>;
/// A seat, by its case and its holder.
pub type Seat = (CaseId, AccountId);

/// The call that proposes each numbered agreement.
pub fn proposal(chain: Hash) -> Result<impl Fn(u64) -> agreements::Call<assize_runtime::Runtime>> {
    let account = |name| dev::signer(name).map(|signer| signer.account());
    let document = Document::read(include_bytes!("../../../../examples/agreement.json"))?.with([
        ("parties.client.account", json!(account(CLIENT)?)),
        ("parties.provider.account", json!(account(PROVIDER)?)),
        ("parties.evaluator.account", json!(account(EVALUATOR)?)),
        ("escrow.payment.amount", json!("100")),
    ])?;
    let ([client, provider], terms) = terms_of(&document, chain)?;
    Ok(move |id| agreements::Call::propose {
        client: client.clone(),
        provider: provider.clone(),
        terms: Terms { document: Hash::from_low_u64_be(id), ..terms.clone() },
        signature: [0; 64],
    })
}

impl Docket {
    /// Takes the first `count` cases to their finding, with bonds that can back all their seats.
    pub async fn investigate(&self, count: u64) -> Result<()> {
        let more_bond = || vec![court::Call::join { bond: 20_000 * TOKEN }.into()];
        self.include(dev::arbitrators().map(|signer| (signer.clone(), more_bond())).collect()).await?;
        self.investigate_more(1..=count).await
    }

    /// Likewise for the cases that follow.
    pub async fn investigate_more(&self, cases: Cases) -> Result<()> {
        let (ids, evidence, signature) =
            (|| cases.clone(), || vec![ITEM].try_into().expect("one fits"), [0; 64]);
        let propose = proposal(self.client.genesis())?;
        let sign = |agreement| agreements::Call::sign {
            agreement,
            document: Hash::from_low_u64_be(agreement),
            signature,
        };
        self.send(CLIENT, ids().map(propose)).await?;
        self.send(PROVIDER, ids().map(sign)).await?;
        self.send(CLIENT, ids().map(|agreement| agreements::Call::fund { agreement })).await?;
        self.send(
            PROVIDER,
            ids().map(|agreement| agreements::Call::deliver { agreement, deliverable: ITEM }),
        )
        .await?;
        self.drain_timers().await?;
        let scores = vec![Score::points(95); 3].try_into().expect("three fit");
        let assessment = Assessment { scores, passes_gates: true, meets_objectives: true, result: ITEM };
        let score = |agreement| evaluators::Call::score {
            agreement,
            deliverable: ITEM,
            assessment: assessment.clone(),
            nonce: None,
        };
        self.send(EVALUATOR, ids().map(score)).await?;
        self.drain_timers().await?;
        self.send(
            CLIENT,
            ids().map(|agreement| disputes::Call::challenge {
                agreement,
                incident: INCIDENT,
                circumstances: Default::default(),
            }),
        )
        .await?;
        self.drain_timers().await?;
        self.send(
            PROVIDER,
            ids().map(|case| investigations::Call::submit_evidence {
                case,
                evidence: evidence(),
                occurred_at: 0,
                reach: assize_client::Reach::USUAL,
            }),
        )
        .await?;
        let report = |case| investigations::Call::anchor_finding {
            case,
            finding_hash: ITEM,
            document: ITEM,
            confidence: 70,
            redactions: 0,
        };
        self.send(INVESTIGATOR, ids().map(report)).await
    }

    pub async fn file(&self, cases: Cases) -> Result<()> {
        let claim = Claim { harm: Harm::Financial, remedy: Remedy::Compensation, amount: 50 * TOKEN };
        let filing = Filing {
            claim,
            finding_hash: Some(ITEM),
            statement: Some(ITEM),
            tags: Tags::new(),
            seats: None,
            has_exhibits: false,
        };
        self.send(CLIENT, cases.map(|case| disputes::Call::file { case, filing: filing.clone() })).await
    }

    /// Their panels are drawn from the next block on.
    pub async fn contest(&self, cases: Cases) -> Result<()> {
        let response = Response::Contest { statement: Some(ITEM), has_exhibits: false };
        self.send(PROVIDER, cases.map(|case| disputes::Call::respond { case, response })).await
    }

    pub async fn seats(&self, cases: Cases) -> Result<Vec<Seat>> {
        let (state, mut seats) = (self.client.state().await?, Vec::new());
        for case in cases {
            let panel = state.panel(Purpose::Merits.of(case)).await?.context("a case has no panel")?;
            seats.extend(panel.seats.into_iter().map(|seat| (case, seat.arbitrator)));
        }
        Ok(seats)
    }

    /// Has each seat's holder send one call.
    pub async fn send_for_each(
        &self,
        seats: &[Seat],
        call: impl Fn(CaseId, &Signer) -> RuntimeCall,
    ) -> Result<Vec<(State, usize)>> {
        let batches = dev::arbitrators().map(|signer| {
            let own = seats.iter().filter(|(_, holder)| *holder == signer.account());
            (signer.clone(), own.map(|&(case, _)| call(case, signer)).collect())
        });
        self.include(batches.collect()).await
    }

    /// Commits and reveals as the SDK does, backup included. Returns the blocks of each.
    pub async fn vote(&self, seats: &[Seat]) -> Result<[Vec<(State, usize)>; 2]> {
        let (chain, ballot) = (self.client.genesis(), Ballot::granting(Remedy::Compensation, 25 * TOKEN));
        let occasion = |case| Occasion::Vote(Purpose::Merits.of(case), 0);
        let pledge = |case, signer: &Signer| signer.pledge(chain, occasion(case), &ballot);
        let commit = |case, signer: &Signer| {
            court::Call::commit { panel: Purpose::Merits.of(case), pledge: pledge(case, signer) }.into()
        };
        let reveal = |case, signer: &Signer| {
            let (ballot, nonce) =
                signer.open(chain, occasion(case), &pledge(case, signer)).expect("it is its own");
            court::Call::reveal { panel: Purpose::Merits.of(case), ballot, nonce }.into()
        };
        Ok([self.send_for_each(seats, commit).await?, self.send_for_each(seats, reveal).await?])
    }

    /// The same senders pay accounts that exist, which is a transfer at its cheapest.
    pub async fn transfer(&self, seats: &[Seat]) -> Result<Vec<(State, usize)>> {
        let payees: Vec<_> = dev::arbitrators().map(Signer::account).collect();
        let pay = |case: CaseId, _: &Signer| {
            pallet_balances::Call::transfer_keep_alive {
                dest: payees[case as usize % payees.len()].clone().into(),
                value: TOKEN,
            }
            .into()
        };
        self.send_for_each(seats, pay).await
    }

    /// From filing to payout, with both parties waiving their appeal. Returns every block of that.
    pub async fn dispute(&self, cases: Cases) -> Result<Vec<State>> {
        let start = self.client.state().await?.number().await?;
        self.file(cases.clone()).await?;
        self.contest(cases.clone()).await?;
        self.drain_timers().await?;
        self.send(INVESTIGATOR, cases.clone().map(|case| disputes::Call::confirm_hand_over { case })).await?;
        self.vote(&self.seats(cases.clone()).await?).await?;
        self.drain_timers().await?;
        for party in [CLIENT, PROVIDER] {
            self.send(party, cases.clone().map(|case| disputes::Call::waive { case })).await?;
        }
        self.drain_timers().await?;
        let state = self.client.state().await?;
        for case in cases {
            anyhow::ensure!(state.case(case).await?.paid > 0, "case {case} was not paid");
        }
        self.blocks_after(start).await
    }
}
