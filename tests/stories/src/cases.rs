use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Balances, Deadlines, Disputes, Runtime, RuntimeOrigin, agreements, court,
    disputes::{self, Escalation, Prices, Response, Stage},
    escrow, investigations, jurisprudence,
};
use frame_support::{assert_noop, assert_ok, storage::with_storage_layer};

type Error = disputes::Error<Runtime>;

const PRICES: Prices = RULES.prices;
const PANEL_COSTS: Balance = PRICES.investigator_fee + 3 * PRICES.arbitrator_fee;

/// What alice has lost and bob has gained, beyond the evaluator's fee.
fn alice_to_bob() -> (Balance, Balance) {
    (dev::ENDOWMENT - TOKEN - wealth("alice"), wealth("bob") - dev::ENDOWMENT)
}

#[test]
fn escrow_is_split_by_the_ruling_once_the_appeal_window_has_passed() {
    story(|| {
        let id = ruled(60);
        pass(RULES.appeal_window - 1);
        assert_eq!((case(id).stage, paid(1)), (Stage::Ruled, (150 * TOKEN, 0)));
        pass(1);
        // 60% of the 850 claimed, and 60% of the 8 in costs.
        let won = 5_148 * TOKEN / 10;
        assert_eq!((case(id).stage, paid(1)), (Stage::Closed, (150 * TOKEN + won, SHARE - won)));
        assert_eq!(alice_to_bob(), (SHARE - won + PANEL_COSTS, SHARE - won));
        let precedent = jurisprudence::Precedents::<Runtime>::get(case(id).precedent.unwrap()).unwrap();
        assert_eq!(
            (precedent.case, precedent.finding, precedent.ruling),
            (id, Some(FINDING), case(id).ruling.unwrap())
        );
    });
}

#[test]
fn a_closed_case_is_deleted_and_leaves_only_its_precedent() {
    story(|| {
        let held = || ["alice", "bob"].map(|name| Balances::reserved_balance(account(name)));
        let before = held();
        let id = ruled(60);
        pass(RULES.appeal_window);
        pass(RULES.retention);
        assert_eq!((held(), Deadlines::next_due()), (before, None));
        assert!(!disputes::Cases::<Runtime>::contains_key(id) && !court::Panels::<Runtime>::contains_key(id));
        assert!(!investigations::Investigations::<Runtime>::contains_key(id));
        assert!(jurisprudence::Precedents::<Runtime>::contains_key(1));
    });
}

#[test]
fn costs_never_come_out_of_a_free_balance() {
    story(|| {
        ruled(100);
        pass(RULES.appeal_window);
        assert_eq!((paid(1), alice_to_bob()), ((PAYMENT, 0), (PANEL_COSTS, 0)));
    });
}

#[test]
fn a_dismissed_claim_loses_its_bond_half_to_the_respondent() {
    story(|| {
        ruled(0);
        pass(RULES.appeal_window);
        assert_eq!(
            alice_to_bob(),
            (SHARE + PANEL_COSTS + PRICES.filing_bond, SHARE + PRICES.filing_bond / 2)
        );
    });
}

#[test]
fn a_challenge_that_is_never_filed_loses_its_bond_and_sets_no_precedent() {
    story(|| {
        let id = challenged("alice", scored(PAYMENT, 87));
        investigate(id);
        pass(RULES.claim_window);
        assert_eq!((case(id).stage, case(id).precedent), (Stage::Closed, None));
        assert_eq!(
            alice_to_bob(),
            (SHARE + PRICES.investigator_fee + PRICES.filing_bond, SHARE + PRICES.filing_bond / 2)
        );
    });
}

#[test]
fn an_accepted_claim_is_paid_at_once() {
    story(|| {
        let id = challenged("alice", scored(PAYMENT, 87));
        investigate(id);
        assert_ok!(Disputes::file(by("alice"), id, Some(FINDING), 100 * TOKEN, None));
        assert_ok!(Disputes::respond(by("bob"), id, Response::Accept));
        assert_eq!((case(id).stage, case(id).ruling.unwrap().forum), (Stage::Closed, Forum::Acceptance));
        assert_eq!(paid(1), (102 * TOKEN, 748 * TOKEN));
        pass(2 * HOUR);
        assert_eq!(paid(1), (252 * TOKEN, 748 * TOKEN));
    });
}

#[test]
fn a_silent_respondent_is_judged_by_a_panel_not_by_default() {
    story(|| {
        let id = filed(PAYMENT);
        pass(RULES.response_window);
        assert_noop!(Disputes::respond(by("bob"), id, CONTEST), Error::NotAwaitingResponse);
        pass(1);
        assert_eq!((case(id).ruling, drawn(id).len()), (None, 3));
    });
}

#[test]
fn each_party_can_contest_the_others_share_once() {
    story(|| {
        type Refusal = agreements::Error<Runtime>;
        let agreement = scored(PAYMENT, 87);
        assert_noop!(Disputes::challenge(by("charlie"), agreement, INCIDENT), Refusal::NotAParty);
        let ids = ["alice", "bob"].map(|party| challenged(party, agreement));
        assert_eq!(ids.map(|id| case(id).contested), [SHARE, PAYMENT - SHARE]);
        assert_noop!(Disputes::challenge(by("alice"), agreement, INCIDENT), Refusal::AlreadyChallenged);
        pass(2 * HOUR);
        assert_eq!(paid(agreement), (0, 0));

        let (perfect, late) = (scored(PAYMENT, 100), scored(PAYMENT, 87));
        assert_noop!(Disputes::challenge(by("bob"), perfect, INCIDENT), Refusal::NothingToContest);
        challenged("alice", late);
        pass(2 * HOUR);
        assert_noop!(Disputes::challenge(by("bob"), late, INCIDENT), Refusal::ChallengeWindowNotOpen);
    });
}

#[test]
fn a_challenger_who_cannot_post_the_bond_freezes_nothing() {
    story(|| {
        let agreement = scored(PAYMENT, 87);
        assert_ok!(Balances::transfer_keep_alive(
            by("alice"),
            account("dave").into(),
            free("alice") - 20 * TOKEN
        ));
        let challenge = || Disputes::challenge(by("alice"), agreement, INCIDENT);
        assert_noop!(with_storage_layer(challenge), escrow::Error::<Runtime>::InsufficientFunds);
    });
}

#[test]
fn a_claim_needs_its_claimant_its_finding_and_an_amount_in_range() {
    story(|| {
        let id = challenged("alice", scored(PAYMENT, 87));
        let file = |who, finding, amount| Disputes::file(by(who), id, finding, amount, None);
        assert_noop!(file("alice", None, SHARE), Error::NotAwaitingClaim);
        investigate(id);
        assert_noop!(file("bob", Some(FINDING), SHARE), Error::NotTheClaimant);
        for finding in [None, Some(NONCE)] {
            assert_noop!(file("alice", finding, SHARE), Error::FindingMismatch);
        }
        for amount in [0, SHARE + 1, Balance::MAX] {
            assert_noop!(file("alice", Some(FINDING), amount), Error::ClaimOutOfRange);
        }
        assert_noop!(Disputes::respond(by("bob"), id, CONTEST), Error::NotAwaitingResponse);
        assert_ok!(file("alice", Some(FINDING), SHARE));
        assert_noop!(Disputes::respond(by("alice"), id, Response::Accept), Error::NotTheRespondent);
        assert_noop!(Disputes::appeal(by("alice"), id), Error::NotOpenToAppeal);
        assert_noop!(Disputes::adjudicate(by("eve"), id, ballot(50)), Error::NotEscalated);
    });
}

#[test]
fn an_appeal_keeps_its_bond_only_if_it_improves_the_appellants_position() {
    for (appellant, percent, keeps_bond) in
        [("bob", 20, true), ("bob", 60, false), ("alice", 80, true), ("alice", 20, false)]
    {
        story(|| {
            let id = ruled(60);
            let issued = Balances::total_issuance();
            assert_noop!(Disputes::appeal(by("charlie"), id), Error::NotAParty);
            assert_ok!(Disputes::appeal(by(appellant), id));
            assert_noop!(Disputes::appeal(by("alice"), id), Error::NotOpenToAppeal);
            pass(RULES.appeal_window);
            assert_ok!(Disputes::adjudicate(by("eve"), id, ballot(percent)));
            assert_eq!(
                issued - Balances::total_issuance(),
                if keeps_bond { 0 } else { PRICES.appeal_bond / 2 }
            );
            assert_eq!(
                paid(1).1,
                percent_of(SHARE, 100 - percent) - percent_of(PANEL_COSTS + PRICES.adjudicator_fee, percent)
            );
            assert_eq!(wealth("eve"), dev::ENDOWMENT + PRICES.adjudicator_fee);
            assert_noop!(Disputes::adjudicate(by("eve"), id, ballot(percent)), Error::NotEscalated);
        });
    }
}

#[test]
fn a_silent_adjudicator_leaves_the_panels_ruling_standing() {
    story(|| {
        let id = ruled(100);
        assert_ok!(Disputes::appeal(by("bob"), id));
        pass(RULES.adjudication_window);
        assert_eq!(
            (case(id).ruling.unwrap().forum, alice_to_bob()),
            (Forum::PeerArbitration, (PANEL_COSTS, 0))
        );
    });
}

#[test]
fn a_large_claim_skips_the_panel_and_with_no_decision_the_score_stands() {
    story(|| {
        let id = filed(100_000 * TOKEN);
        assert_ok!(Disputes::respond(by("bob"), id, CONTEST));
        assert_eq!(case(id).stage, Stage::Escalated(Escalation::AboveLimit));
        pass(RULES.adjudication_window);
        assert_eq!(alice_to_bob(), (85_000 * TOKEN + PRICES.investigator_fee, 85_000 * TOKEN));
    });
}

#[test]
fn only_an_independent_adjudicator_decides_or_sees_the_evidence() {
    story(|| {
        let id = ruled(60);
        assert_eq!(Disputes::adjudicator_of(id), None);
        assert_ok!(Disputes::appeal(by("bob"), id));
        assert_eq!(Disputes::adjudicator_of(id), Some(account("eve")));
        assert_noop!(Disputes::adjudicate(by("dave"), id, ballot(0)), Error::NotTheAdjudicator);
        for invalid in
            [Ballot { vote: Vote::Abstain, ..ballot(0) }, Ballot { award: SHARE + 1, ..ballot(50) }]
        {
            assert_noop!(Disputes::adjudicate(by("eve"), id, invalid), Error::InvalidDecision);
        }
        assert_noop!(
            Disputes::appoint_adjudicator(by("bob"), account("bob")),
            sp_runtime::DispatchError::BadOrigin
        );
        for name in ["alice", "bob", "charlie", "ferdie"] {
            assert_ok!(Disputes::appoint_adjudicator(RuntimeOrigin::root(), account(name)));
            assert_noop!(Disputes::adjudicate(by(name), id, ballot(0)), Error::AdjudicatorNotIndependent);
            assert_eq!(Disputes::adjudicator_of(id), None);
        }
    });
}
