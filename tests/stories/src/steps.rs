//! The way to each stage. alice is the client, bob the provider and charlie the evaluator.

use crate::chain::*;
use assize_client::*;
use assize_runtime::{
    Agreements, Court, Disputes, Investigations, Runtime,
    agreements::{self, Terms},
    court::{self, SeatState},
    disputes::{self, Response, Rules},
    investigations,
    parameters::CaseRules,
};
use frame_support::assert_ok;

pub const PAYMENT: Balance = 1_000 * TOKEN;
/// What a score of 87 earns, and so what the client's challenge freezes.
pub const SHARE: Balance = 850 * TOKEN;
pub const RULES: Rules = CaseRules::get();
pub const FINDING: Hash = Hash::repeat_byte(0xf1);
pub const NONCE: Hash = Hash::repeat_byte(0x42);
pub const INCIDENT: Incident = Incident { kind: IncidentType::ServiceFailure, severity: Severity::High };
pub const CONTEST: Response = Response::Contest { statement: None };

pub fn terms(payment: Balance) -> Terms {
    Terms {
        document: Hash::repeat_byte(1),
        payment,
        evaluator_fee: TOKEN,
        weights: Weights(vec![100].try_into().unwrap()),
        tiers: Default::default(),
        windows: Default::default(),
    }
}

pub fn agreement(id: AgreementId) -> Agreement {
    agreements::Agreements::<Runtime>::get(id).unwrap()
}

pub fn case(id: CaseId) -> Case {
    disputes::Cases::<Runtime>::get(id).unwrap()
}

pub fn investigation(id: CaseId) -> Investigation {
    investigations::Investigations::<Runtime>::get(id).unwrap()
}

pub fn panel(id: CaseId) -> Panel {
    court::Panels::<Runtime>::get(id).unwrap()
}

/// What client and provider have received out of the payment.
pub fn paid(id: AgreementId) -> (Balance, Balance) {
    (agreement(id).paid_to_client, agreement(id).paid_to_provider)
}

pub fn propose(terms: Terms) -> sp_runtime::DispatchResult {
    Agreements::propose(by("alice"), account("alice"), account("bob"), account("charlie"), terms)
}

pub fn signed(payment: Balance) -> AgreementId {
    assert_ok!(propose(terms(payment)));
    let id = agreements::LastId::<Runtime>::get();
    assert_ok!(Agreements::sign(by("bob"), id));
    id
}

pub fn delivered(payment: Balance) -> AgreementId {
    let id = signed(payment);
    assert_ok!(Agreements::fund(by("alice"), id));
    assert_ok!(Agreements::deliver(by("bob"), id, Hash::repeat_byte(2)));
    id
}

pub fn scored(payment: Balance, score: u8) -> AgreementId {
    let id = delivered(payment);
    assert_ok!(Agreements::score(by("charlie"), id, vec![score].try_into().unwrap()));
    id
}

/// A case whose investigator has been drawn.
pub fn challenged(challenger: &str, agreement: AgreementId) -> CaseId {
    assert_ok!(Disputes::challenge(by(challenger), agreement, INCIDENT));
    pass(1);
    disputes::LastId::<Runtime>::get()
}

pub fn submit_logs(id: CaseId) -> sp_runtime::DispatchResult {
    Investigations::submit_evidence(by("bob"), id, vec![Hash::repeat_byte(3)].try_into().unwrap())
}

pub fn investigate(id: CaseId) {
    assert_ok!(submit_logs(id));
    assert_ok!(Investigations::anchor_finding(by("ferdie"), id, FINDING, Hash::repeat_byte(4), 70));
}

/// A claim by alice for all of bob's share.
pub fn filed(payment: Balance) -> CaseId {
    let id = challenged("alice", scored(payment, 87));
    investigate(id);
    assert_ok!(Disputes::file(by("alice"), id, Some(FINDING), case(id).contested, None));
    id
}

/// A contested claim, after the block that draws its panel.
pub fn contested() -> CaseId {
    let id = filed(PAYMENT);
    assert_ok!(Disputes::respond(by("bob"), id, CONTEST));
    pass(1);
    id
}

/// The names of those who are yet to commit.
pub fn drawn(id: CaseId) -> Vec<&'static str> {
    let seats = panel(id).seats.into_iter().filter(|seat| seat.state == SeatState::Drawn);
    seats.map(|seat| dev::name(&seat.arbitrator).unwrap()).collect()
}

/// A split that awards `percent` of [`SHARE`] for as much fault, or a dismissal for 0.
pub fn ballot(percent: u8) -> Ballot {
    Ballot {
        vote: if percent == 0 { Vote::ForRespondent } else { Vote::Split },
        fault: FaultSplit { claimant: 0, respondent: percent, no_fault: 100 - percent },
        award: percent_of(SHARE, percent),
        reasoning: Hash::repeat_byte(percent),
    }
}

pub fn opening(id: CaseId, arbitrator: &str, ballot: Ballot) -> Opening<AccountId> {
    Opening {
        chain: GENESIS_HASH,
        case: id,
        round: panel(id).round,
        arbitrator: account(arbitrator),
        ballot,
        nonce: NONCE,
    }
}

pub fn commit(id: CaseId, arbitrator: &str, ballot: Ballot) {
    assert_ok!(Court::commit(by(arbitrator), id, opening(id, arbitrator, ballot).commitment()));
}

/// Has every open seat commit and reveal, and the next block count.
pub fn vote(id: CaseId, ballots: &[Ballot]) {
    let votes: Vec<_> = drawn(id).into_iter().zip(ballots.iter().copied()).collect();
    votes.iter().for_each(|&(arbitrator, ballot)| commit(id, arbitrator, ballot));
    for (arbitrator, ballot) in votes {
        assert_ok!(Court::reveal(by(arbitrator), id, ballot, NONCE));
    }
    pass(1);
}

/// A case on which the panel has awarded `percent`.
pub fn ruled(percent: u8) -> CaseId {
    let id = contested();
    vote(id, &[ballot(percent); 3]);
    id
}
