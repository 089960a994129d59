//! The steps of a case as signed transactions, and judges who rule on the truth.

use super::{game::Answer, ledger::*};
use crate::{chain::now, steps::*};
use assize_client::*;
use assize_runtime::{
    Runtime, agents, agreements,
    court::{self, Phase, SeatState},
    disputes::{self, Filing, Stage},
    evaluators, investigations,
};

/// The time that the adjudicator takes.
const ADJUDICATION: Moment = 7 * DAY;
/// More than the fees of a case with a panel and an appeal.
pub const COSTS_COVERED: Balance = 20 * TOKEN;

/// The collateral on which a client insists, beyond what it may claim.
pub fn margin(answer: Answer) -> Balance {
    if answer == Answer::Nothing { 0 } else { COSTS_COVERED }
}

pub fn dismissal() -> Ballot {
    ballot(0)
}

pub fn award(amount: Balance) -> Ballot {
    Ballot::granting(Remedy::Compensation, amount)
}

/// Registers a new agent with its owner's money.
pub fn sybil(owner: &str, name: &str, funds: Balance) {
    let signer = Signer::from(key(name));
    act(owner, pallet_balances::Call::transfer_keep_alive { dest: signer.account().into(), value: funds });
    act(
        name,
        agents::Call::register { encryption_key: signer.encryption_key(), signing_key: signer.signing_key() },
    );
}

pub fn deal(issuer: &str, with: &str) -> Interaction {
    act(issuer, agreements::Call::issue_receipt { counterparty: address(with), document: FINDING });
    let receipt = agreements::LastReceiptId::<Runtime>::get();
    act(with, agreements::Call::sign_receipt { receipt });
    Interaction::Receipt(receipt)
}

/// alice hires bob.
pub fn hire(terms: Terms) -> AgreementId {
    let (client, provider, document) = (address("alice"), address("bob"), terms.document);
    act("alice", agreements::Call::propose { client, provider, terms, signature: SIGNATURE });
    let agreement = agreements::LastId::<Runtime>::get();
    act("bob", agreements::Call::sign { agreement, document, signature: SIGNATURE });
    act("alice", agreements::Call::fund { agreement });
    agreement
}

/// And charlie gives the work this score.
pub fn hire_and_score(terms: Terms, score: u8) -> AgreementId {
    let agreement = hire(terms);
    act("bob", agreements::Call::deliver { agreement, deliverable: WORK });
    wait(1);
    let assessment = assessment(score);
    act("charlie", evaluators::Call::score { agreement, deliverable: WORK, assessment, nonce: None });
    wait(1);
    agreement
}

/// A finding from the claimant's own engine, which costs nothing.
pub fn own_finding() -> Circumstances {
    Circumstances { own_finding: Some((FINDING, FINDING)), ..Default::default() }
}

pub fn last_case() -> CaseId {
    disputes::LastId::<Runtime>::get()
}

pub fn challenge(claimant: &str, agreement: AgreementId, circumstances: Circumstances) -> CaseId {
    act(claimant, disputes::Call::challenge { agreement, incident: INCIDENT, circumstances });
    last_case()
}

pub fn complain(claimant: &str, interaction: Interaction, circumstances: Circumstances) -> CaseId {
    act(claimant, disputes::Call::complain { interaction, incident: INCIDENT, circumstances });
    last_case()
}

/// bob hands over his logs, and the investigator reports on them.
pub fn show_logs(case: CaseId) {
    wait(1);
    let evidence = vec![WORK].try_into().unwrap();
    act("bob", investigations::Call::submit_evidence { case, evidence, occurred_at: 0, reach: Reach::USUAL });
    act(
        dev::INVESTIGATOR,
        investigations::Call::anchor_finding {
            case,
            finding_hash: FINDING,
            document: FINDING,
            confidence: 70,
            redactions: 0,
        },
    );
}

/// bob does not.
pub fn withhold_logs() {
    wait(1);
    wait(RULES.claim.investigation.evidence);
}

pub fn claim(claimant: &str, case: CaseId, amount: Balance) {
    claim_with(claimant, case, filing(case, amount));
}

pub fn claim_with(claimant: &str, case: CaseId, filing: Filing) {
    act(claimant, disputes::Call::file { case, filing });
}

pub fn defend(respondent: &str, case: CaseId) {
    act(respondent, disputes::Call::respond { case, response: CONTEST });
}

pub fn concede(respondent: &str, case: CaseId) {
    act(respondent, disputes::Call::respond { case, response: disputes::Response::Accept });
}

/// `claimant` deals with `respondent`, and claims `amount` on its own finding.
pub fn sue(claimant: &str, respondent: &str, amount: Balance) -> CaseId {
    let id = complain(claimant, deal(claimant, respondent), own_finding());
    claim(claimant, id, amount);
    id
}

/// Those who have yet to commit, in the order of their seats.
pub fn bench(panel: PanelId) -> Vec<&'static str> {
    let seats = court::Panels::<Runtime>::get(panel).unwrap().seats.into_iter();
    seats.filter(|it| it.state == SeatState::Drawn).map(|it| dev::name(&it.arbitrator).unwrap()).collect()
}

pub fn pledge(panel: PanelId, arbitrator: &str, ballot: Ballot) {
    let round = court::Panels::<Runtime>::get(panel).unwrap().round;
    let pledge = sealed(Occasion::Vote(panel, round), arbitrator, ballot).commitment().into();
    act(arbitrator, court::Call::commit { panel, pledge });
}

pub fn reveal(panel: PanelId, arbitrator: &str, ballot: Ballot) {
    act(arbitrator, court::Call::reveal { panel, ballot, nonce: NONCE });
}

/// Every open seat commits and reveals.
pub fn cast(panel: PanelId, ballot_of: impl Fn(&str) -> Ballot) {
    let bench = bench(panel);
    bench.iter().for_each(|name| pledge(panel, name, ballot_of(name)));
    bench.iter().for_each(|name| reveal(panel, name, ballot_of(name)));
}

/// Lets each case run until it `has_arrived`. Its judges decide as given, and its parties do nothing.
pub fn run_until(cases: &[(CaseId, Ballot)], has_arrived: impl Fn(&Case) -> bool) {
    let open = || cases.iter().filter(|(id, _)| !has_arrived(&case(*id)));
    while let Some(next) = open().map(|&(id, decision)| judge(id, decision)).min() {
        wait(next.saturating_sub(now()).max(1));
    }
}

pub fn run_to_panel(id: CaseId) {
    run_until(&[(id, dismissal())], |it| it.stage == Stage::Arbitrating && !bench(merits(id)).is_empty());
}

pub fn run_to_ruling(cases: &[(CaseId, Ballot)]) {
    run_until(cases, |it| it.stage == Stage::Ruled || it.is_final());
}

pub fn run_to_end(cases: &[(CaseId, Ballot)]) {
    run_until(cases, Case::is_final);
}

/// Does what the case's judges owe it now, and says when to look again.
fn judge(id: CaseId, decision: Ballot) -> Moment {
    let Case { stage, deadline, rules, .. } = case(id);
    let Some(deadline) = deadline else {
        if panel(id).phase == Phase::Committing {
            cast(merits(id), |_| decision);
        }
        return now();
    };
    if !matches!(stage, Stage::Escalated(_)) {
        return deadline;
    }
    let ready = deadline - rules.claim.adjudication + ADJUDICATION;
    if ready <= now() {
        act(dev::ADJUDICATOR, disputes::Call::adjudicate { case: id, decision });
    }
    ready.min(deadline)
}
