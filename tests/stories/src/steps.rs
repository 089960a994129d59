//! The way to each stage. alice is the client, bob the provider and charlie the evaluator.

use crate::chain::*;
use assize_client::*;
use assize_runtime::{
    Agents, Agreements, Court, Disputes, Evaluators, Investigations, Reputation, Runtime, RuntimeOrigin,
    agents, agreements,
    court::{self, Rank, SeatState},
    disputes::{self, Claim, Complaint, Filing, Harm, Pattern, Response, Rules},
    evaluators, investigations, liabilities,
    parameters::CASE_RULES,
    traits::Evaluation,
};
use frame_support::assert_ok;
use sp_runtime::traits::Dispatchable;

pub const PAYMENT: Balance = 1_000 * TOKEN;
/// What a score of 87 earns, and so what the client's challenge freezes.
pub const SHARE: Balance = 850 * TOKEN;
/// What filing a claim for that holds.
pub const FILING_BOND: Balance = SHARE / 100 * RULES.prices.filing_percent as Balance;
pub const RULES: Rules = CASE_RULES;
pub const RESPONSE_WINDOW: Moment = RULES.claim.agent.response;
/// From the draw, if nobody confirms that the panel has the evidence.
pub const COMMIT_WINDOW: Moment = RULES.panel.briefing_window + RULES.panel.commit_window;
pub const REVIEW: Review = Review {
    fault: FaultSplit::RESPONDENT,
    confidence: 91,
    is_clear_breach: true,
    agrees_with_machine: true,
    document: FINDING,
};
pub const FINDING: Hash = Hash::repeat_byte(0xf1);
pub const WORK: Hash = Hash::repeat_byte(2);
/// The chain keeps signatures on documents, and cannot check them.
pub const SIGNATURE: [u8; 64] = [0; 64];
pub const NONCE: Hash = Hash::repeat_byte(0x42);
pub const INCIDENT: Incident = Incident { kind: IncidentType::ServiceFailure, severity: Severity::High };
pub const CONTEST: Response = Response::Contest { statement: None, has_exhibits: false };

pub type Terms = agreements::Terms<AccountId>;

/// One dimension, scored by charlie. [`propose`] gives each agreement its own document.
pub fn terms(payment: Balance) -> Terms {
    Terms {
        document: Hash::zero(),
        service: Service::Research,
        payment,
        collateral: 0,
        rubric: Rubric {
            weights: vec![Rubric::WHOLE].try_into().unwrap(),
            method: Method::default(),
            pass_mark: Score::points(75),
        },
        release: Release::default(),
        has_noise: false,
        is_dynamic: false,
        evaluation: Evaluation {
            named: Some(account("charlie")),
            backup: None,
            selection: Selection::default(),
            count: 1,
            fee: TOKEN,
            min_evaluations: 0,
            max_consecutive: None,
            canary_interval: None,
        },
        timeout_action: TimeoutAction::default(),
        file_below: None,
        is_recorded: true,
        seats: None,
        forum: None,
        windows: Default::default(),
        expires_at: None,
        min_age: 0,
        risk_ceilings: [None; 2],
        budget: Budget::default(),
        parent: None,
        bargaining: Bargaining::default(),
    }
}

pub fn without_evaluator(payment: Balance) -> Terms {
    Terms { evaluation: Evaluation { named: None, ..terms(0).evaluation }, ..terms(payment) }
}

pub fn terms_with(change: impl FnOnce(&mut Terms)) -> Terms {
    let mut terms = terms(PAYMENT);
    change(&mut terms);
    terms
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
    court::Panels::<Runtime>::get(merits(id)).unwrap()
}

pub fn merits(id: CaseId) -> PanelId {
    Purpose::Merits.of(id)
}

pub fn arbitrator(number: usize) -> String {
    format!("arbitrator{number}")
}

pub fn pool_size() -> u32 {
    Rank::ALL.map(court::PoolSizes::<Runtime>::get).iter().sum()
}

pub fn attest(name: &str, operator: Hash, age_days: u64, compliance: u8) {
    assert_ok!(Agents::attest(
        RuntimeOrigin::root(),
        account(name),
        operator,
        Some(now() - age_days * DAY),
        compliance,
        false
    ));
}

pub fn operator_of(name: &str) -> Hash {
    agents::Agents::<Runtime>::get(account(name)).unwrap().standing.operator.unwrap()
}

/// Gives an arbitrator a past, while it is out of the pool.
pub fn set_experience(name: &str, completed: u32) {
    assert_ok!(Court::leave(by(name)));
    court::Arbitrators::<Runtime>::mutate_extant(account(name), |record| record.completed = completed);
    assert_ok!(Court::join(by(name), 1_000 * TOKEN));
}

/// Reliability, accuracy, latency, compliance and cost efficiency.
pub fn scores(name: &str) -> [u8; 5] {
    Reputation::report(&account(name)).unwrap().scores
}

/// Each unpaid debt's debtor, creditor and amount, oldest first.
pub fn debts() -> Vec<(&'static str, &'static str, Balance)> {
    let debts = (1..=liabilities::LastId::<Runtime>::get()).filter_map(liabilities::Debts::<Runtime>::get);
    debts
        .map(|debt| (dev::name(&debt.debtor).unwrap(), dev::name(&debt.creditor).unwrap(), debt.amount))
        .collect()
}

/// What client and provider have received out of the payment.
pub fn paid(id: AgreementId) -> (Balance, Balance) {
    (agreement(id).paid_to_client, agreement(id).paid_to_provider)
}

pub fn propose(terms: Terms) -> sp_runtime::DispatchResult {
    propose_between("alice", "bob", terms)
}

pub fn propose_between(client: &str, provider: &str, terms: Terms) -> sp_runtime::DispatchResult {
    let document = Hash::from_low_u64_be(agreements::LastId::<Runtime>::get() + 1);
    let call = agreements::Call::propose {
        client: account(client),
        provider: account(provider),
        terms: Terms { document, ..terms },
        signature: SIGNATURE,
    };
    send(client, call)
}

/// Dispatches a call as a block would, so that a refusal undoes it.
pub fn send(name: &str, call: impl Into<RuntimeCall>) -> sp_runtime::DispatchResult {
    call.into().dispatch(by(name)).map(drop).map_err(|failure| failure.error)
}

pub fn sign(name: &str, id: AgreementId) -> sp_runtime::DispatchResult {
    let document = agreements::Agreements::<Runtime>::get(id).map_or(FINDING, |it| it.terms.document);
    send(name, agreements::Call::sign { agreement: id, document, signature: SIGNATURE })
}

pub fn signed_between(client: &str, provider: &str, terms: Terms) -> AgreementId {
    assert_ok!(propose_between(client, provider, terms));
    let id = agreements::LastId::<Runtime>::get();
    assert_ok!(sign(provider, id));
    id
}

pub fn signed(payment: Balance) -> AgreementId {
    signed_between("alice", "bob", terms(payment))
}

/// Funds and delivers a signed agreement, and lets the next block find its evaluators.
pub fn deliver(id: AgreementId) -> AgreementId {
    assert_ok!(Agreements::fund(RuntimeOrigin::signed(agreement(id).client), id));
    assert_ok!(Agreements::deliver(RuntimeOrigin::signed(agreement(id).provider), id, WORK));
    pass(1);
    id
}

pub fn delivered(terms: Terms) -> AgreementId {
    deliver(signed_between("alice", "bob", terms))
}

pub fn assignment(id: AgreementId) -> Assignment {
    evaluators::Assignments::<Runtime>::get(id).unwrap()
}

/// The names of those who are to score.
pub fn seated(id: AgreementId) -> Vec<&'static str> {
    let seats = assignment(id).seats.into_iter().filter(|seat| seat.state == evaluators::SeatState::Seated);
    seats.map(|seat| dev::name(&seat.evaluator).unwrap()).collect()
}

pub fn assessment(score: u8) -> Assessment {
    let scores = vec![Score::points(score)].try_into().unwrap();
    Assessment { scores, passes_gates: true, meets_objectives: true, result: FINDING }
}

/// Has the one evaluator score, and the next block conclude.
pub fn assess(id: AgreementId, assessment: Assessment) -> AgreementId {
    assert_ok!(Evaluators::score(by(seated(id)[0]), id, WORK, assessment, None));
    pass(1);
    id
}

pub fn scored_under(terms: Terms, score: u8) -> AgreementId {
    assess(delivered(terms), assessment(score))
}

pub fn scored(payment: Balance, score: u8) -> AgreementId {
    scored_under(terms(payment), score)
}

/// A case whose investigator has been drawn.
pub fn challenged(challenger: &str, agreement: AgreementId) -> CaseId {
    assert_ok!(Disputes::challenge(by(challenger), agreement, INCIDENT, Default::default()));
    pass(1);
    disputes::LastId::<Runtime>::get()
}

pub fn submit_logs(id: CaseId) -> sp_runtime::DispatchResult {
    Investigations::submit_evidence(
        by("bob"),
        id,
        vec![Hash::repeat_byte(3)].try_into().unwrap(),
        0,
        Reach::USUAL,
    )
}

pub fn investigate(id: CaseId) {
    assert_ok!(submit_logs(id));
    assert_ok!(Investigations::anchor_finding(by("ferdie"), id, FINDING, Hash::repeat_byte(4), 70, 0));
}

/// alice's challenge, with its finding.
pub fn investigated(payment: Balance) -> CaseId {
    let id = challenged("alice", scored(payment, 87));
    investigate(id);
    id
}

pub fn filing(id: CaseId, amount: Balance) -> Filing {
    Filing {
        claim: Claim { harm: Harm::Financial, remedy: Remedy::Compensation, amount },
        finding_hash: disputes::Cases::<Runtime>::get(id).and_then(|case| case.finding?.hash()),
        statement: None,
        tags: Tags::new(),
        seats: None,
        has_exhibits: false,
    }
}

pub fn file(id: CaseId, amount: Balance) -> sp_runtime::DispatchResult {
    Disputes::file(RuntimeOrigin::signed(case(id).claimant().clone()), id, filing(id, amount))
}

/// A claim by alice for all of bob's share.
pub fn filed(payment: Balance) -> CaseId {
    let id = investigated(payment);
    assert_ok!(file(id, case(id).frozen()));
    id
}

pub fn contest(id: CaseId) {
    assert_ok!(Disputes::respond(by("bob"), id, CONTEST));
    pass(1);
}

/// A contested claim, after the block that draws its panel.
pub fn contested() -> CaseId {
    let id = filed(PAYMENT);
    contest(id);
    id
}

/// An agreement on which bob staked `collateral`, and then delivered nothing.
pub fn undelivered(collateral: Balance) -> Interaction {
    let id = signed_between("alice", "bob", Terms { collateral, ..terms(PAYMENT) });
    assert_ok!(Agreements::fund(by("alice"), id));
    pass(DAY);
    Interaction::Agreement(id)
}

/// A receipt between bob and another agent.
pub fn receipt(with: &str) -> Interaction {
    assert_ok!(Agreements::issue_receipt(by(with), account("bob"), FINDING));
    let id = agreements::LastReceiptId::<Runtime>::get();
    assert_ok!(Agreements::sign_receipt(by("bob"), id));
    Interaction::Receipt(id)
}

/// A claim against bob on an interaction that has ended, ready to be filed.
pub fn complained(claimant: &str, interaction: Interaction) -> CaseId {
    assert_ok!(Disputes::complain(by(claimant), interaction, INCIDENT, Default::default()));
    let id = disputes::LastId::<Runtime>::get();
    if case(id).finding.is_none() {
        pass(1);
        investigate(id);
    }
    id
}

/// dave's claim against bob, escalated to principal3, the forum that the two of them chose.
pub fn before_own_forum(amount: Balance) -> CaseId {
    let agreement = signed_between(
        "dave",
        "bob",
        Terms { forum: Some(account("principal3")), ..without_evaluator(TOKEN) },
    );
    assert_ok!(Agreements::fund(by("dave"), agreement));
    pass(DAY);
    let id = complained("dave", Interaction::Agreement(agreement));
    assert_ok!(file(id, amount));
    assert_ok!(Disputes::escalate(by("dave"), id));
    contest(id);
    id
}

pub fn review(id: CaseId, review: Review) {
    assert_ok!(Disputes::request_review(by("alice"), id));
    pass(1);
    assert_ok!(Investigations::review(by("reviewer"), id, review));
}

/// Every party accepts the ruling, and the next block pays.
pub fn all_waive(id: CaseId) {
    for party in case(id).parties {
        assert_ok!(Disputes::waive(RuntimeOrigin::signed(party.account), id));
    }
    pass(1);
}

pub fn whole(decision: Ballot) -> disputes::Terms {
    disputes::Terms { decision, remaining: 0, pattern: Pattern::Other, is_confidential: false }
}

pub fn complaint(respondents: &[&str], severity: Severity) -> Complaint<AccountId> {
    Complaint {
        kind: ConflictType::ResourceConflict,
        severity,
        respondents: respondents.iter().map(|name| account(name)).collect::<Vec<_>>().try_into().unwrap(),
        statement: FINDING,
        evidence: vec![FINDING].try_into().unwrap(),
        labels: BoundedVec::new(),
        tags: Tags::new(),
        seats: None,
        starts_with_principals: false,
    }
}

/// alice's conflict with bob and dave.
pub fn conflict(severity: Severity) -> CaseId {
    assert_ok!(Disputes::open_conflict(by("alice"), complaint(&["bob", "dave"], severity)));
    disputes::LastId::<Runtime>::get()
}

/// A conflict whose parties have all passed on nominating, after the block that draws its panel.
pub fn before_panel(severity: Severity) -> CaseId {
    let id = conflict(severity);
    ["alice", "bob", "dave"].into_iter().for_each(|party| Disputes::nominate(by(party), id, None).unwrap());
    pass(1);
    id
}

/// An opinion on a conflict.
pub fn order(vote: Vote) -> Ballot {
    match vote {
        Vote::ForClaimant | Vote::Split => {
            Ballot { vote, ..Ballot::granting(Remedy::BehavioralRestriction, 0) }
        }
        Vote::ForRespondent | Vote::Abstain => Ballot { vote, ..ballot(0) },
    }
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
        remedy: if percent == 0 { Remedy::NoAction } else { Remedy::Compensation },
        award: percent_of(SHARE, percent),
        citations: Citations::default(),
        orders: Orders::NONE,
        reasoning: Hash::repeat_byte(percent),
    }
}

pub fn opening(id: CaseId, arbitrator: &str, ballot: Ballot) -> Opening<AccountId, Ballot> {
    sealed(Occasion::Vote(merits(id), panel(id).round), arbitrator, ballot)
}

pub fn sealed<T>(occasion: Occasion, committer: &str, content: T) -> Opening<AccountId, T> {
    Opening { chain: GENESIS_HASH, occasion, committer: account(committer), content, nonce: NONCE }
}

pub fn commit(id: CaseId, arbitrator: &str, ballot: Ballot) {
    assert_ok!(Court::commit(
        by(arbitrator),
        merits(id),
        opening(id, arbitrator, ballot).commitment().into()
    ));
}

/// Has every open seat commit and reveal, and the next block count.
pub fn vote(id: CaseId, ballots: &[Ballot]) {
    let votes: Vec<_> = drawn(id).into_iter().zip(ballots.iter().copied()).collect();
    votes.iter().for_each(|&(arbitrator, ballot)| commit(id, arbitrator, ballot));
    for (arbitrator, ballot) in votes {
        assert_ok!(Court::reveal(by(arbitrator), merits(id), ballot, NONCE));
    }
    pass(1);
}

/// A case on which the panel has awarded `percent`.
pub fn ruled(percent: u8) -> CaseId {
    let id = contested();
    vote(id, &[ballot(percent); 3]);
    id
}
