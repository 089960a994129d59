use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Balances, Deadlines, Disputes, Runtime, RuntimeOrigin, agreements, court,
    disputes::{self, Escalation, Prices, Response, Stage},
    escrow, investigations, jurisprudence,
    parameters::CaseRules,
    traits::Stake,
};
use frame_support::{assert_noop, assert_ok, hypothetically, storage::with_storage_layer};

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
        pass(RULES.claim.appeal - 1);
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
        pass(RULES.claim.appeal);
        pass(RULES.retention);
        assert_eq!((held(), Deadlines::next_due()), (before, None));
        assert!(
            !disputes::Cases::<Runtime>::contains_key(id)
                && !court::Panels::<Runtime>::contains_key(merits(id))
        );
        assert!(!investigations::Investigations::<Runtime>::contains_key(id));
        assert!(jurisprudence::Precedents::<Runtime>::contains_key(1));
    });
}

#[test]
fn costs_that_escrow_does_not_cover_are_a_debt_and_no_free_balance_is_touched() {
    story(|| {
        ruled(100);
        pass(RULES.claim.appeal);
        assert_eq!(
            (paid(1), alice_to_bob(), debts()),
            ((PAYMENT, 0), (PANEL_COSTS, 0), vec![("bob", "alice", PANEL_COSTS)])
        );
    });
}

#[test]
fn a_dismissed_claim_loses_its_bond_half_to_the_respondent() {
    story(|| {
        ruled(0);
        pass(RULES.claim.appeal);
        assert_eq!(alice_to_bob(), (SHARE + PANEL_COSTS + FILING_BOND, SHARE + FILING_BOND / 2));
    });
}

#[test]
fn filing_raises_the_bond_to_a_part_of_the_claim_up_to_a_panels_limit() {
    story(|| {
        let id = investigated(PAYMENT);
        let bond_for = |claimed: Balance| {
            hypothetically!({
                assert_ok!(file(id, claimed * TOKEN));
                pass(1);
                escrow::Ledger::<Runtime>::get(account("alice"), Stake::FilingBond(id)) / TOKEN
            })
        };
        assert_eq!([1, 100, 50_000, 900_000].map(bond_for), [10, 12, 6_000, 6_000]);
    });
}

#[test]
fn a_challenge_that_is_never_filed_loses_its_bond_and_sets_no_precedent() {
    story(|| {
        let id = challenged("alice", scored(PAYMENT, 87));
        investigate(id);
        pass(RULES.claim.filing);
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
        assert_ok!(file(id, 100 * TOKEN));
        assert_ok!(Disputes::respond(by("bob"), id, Response::Accept));
        pass(1);
        assert_eq!((case(id).stage, case(id).ruling.unwrap().forum), (Stage::Closed, Forum::Acceptance));
        assert_eq!(paid(1), (102 * TOKEN, 748 * TOKEN));
        pass(2 * HOUR);
        assert_eq!(paid(1), (252 * TOKEN, 748 * TOKEN));
    });
}

#[test]
fn a_silent_respondent_is_judged_by_a_panel_if_only_a_machine_found_against_it() {
    story(|| {
        let id = filed(PAYMENT);
        pass(RESPONSE_WINDOW);
        assert_noop!(Disputes::respond(by("bob"), id, CONTEST), Error::NotAwaitingResponse);
        pass(1);
        assert_eq!(
            (case(id).ruling, drawn(id).len(), case(id).parties[1].inference.no_response),
            (None, 3, true)
        );
    });
}

#[test]
fn each_party_can_contest_the_others_share_once() {
    story(|| {
        type Refusal = agreements::Error<Runtime>;
        let agreement = scored(PAYMENT, 87);
        assert_noop!(
            Disputes::challenge(by("charlie"), agreement, INCIDENT, Default::default()),
            Refusal::NotAParty
        );
        let ids = ["alice", "bob"].map(|party| challenged(party, agreement));
        assert_eq!(ids.map(|id| case(id).frozen()), [SHARE, PAYMENT - SHARE]);
        assert_noop!(
            Disputes::challenge(by("alice"), agreement, INCIDENT, Default::default()),
            Refusal::AlreadyChallenged
        );
        pass(2 * HOUR);
        assert_eq!(paid(agreement), (0, 0));

        let (perfect, late) = (scored(PAYMENT, 100), scored(PAYMENT, 87));
        assert_noop!(
            Disputes::challenge(by("bob"), perfect, INCIDENT, Default::default()),
            Refusal::NothingToContest
        );
        challenged("alice", late);
        pass(2 * HOUR);
        assert_noop!(
            Disputes::challenge(by("bob"), late, INCIDENT, Default::default()),
            Refusal::ChallengeWindowNotOpen
        );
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
        let challenge = || Disputes::challenge(by("alice"), agreement, INCIDENT, Default::default());
        assert_noop!(with_storage_layer(challenge), escrow::Error::<Runtime>::InsufficientFunds);
    });
}

#[test]
fn a_claim_needs_its_claimant_its_finding_and_an_amount_in_range() {
    story(|| {
        let id = challenged("alice", scored(PAYMENT, 87));
        let file = |who, finding_hash, amount| {
            Disputes::file(by(who), id, disputes::Filing { finding_hash, ..filing(id, amount) })
        };
        assert_noop!(file("alice", None, SHARE), Error::NotAwaitingClaim);
        investigate(id);
        assert_noop!(file("bob", Some(FINDING), SHARE), Error::NotTheClaimant);
        for finding in [None, Some(NONCE)] {
            assert_noop!(file("alice", finding, SHARE), Error::FindingMismatch);
        }
        for amount in [0, Balance::MAX] {
            assert_noop!(file("alice", Some(FINDING), amount), Error::InvalidClaim);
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
            pass(RULES.claim.appeal);
            assert_ok!(Disputes::adjudicate(by("eve"), id, ballot(percent)));
            pass(1);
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
        pass(RULES.claim.adjudication);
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
        pass(RULES.claim.adjudication);
        assert_eq!(alice_to_bob(), (85_000 * TOKEN + PRICES.investigator_fee, 85_000 * TOKEN));
    });
}

#[test]
fn only_an_independent_adjudicator_decides_or_sees_the_evidence() {
    story(|| {
        let id = ruled(60);
        assert_eq!(Disputes::deciders(&case(id)), []);
        assert_ok!(Disputes::appeal(by("bob"), id));
        assert_eq!(Disputes::deciders(&case(id)), [account("eve")]);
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
            assert_eq!(Disputes::deciders(&case(id)), []);
        }
    });
}

#[test]
fn when_both_waive_the_ruling_is_paid_in_the_next_block() {
    story(|| {
        let id = ruled(60);
        assert_ok!(Disputes::waive(by("alice"), id));
        assert_noop!(Disputes::appeal(by("alice"), id), Error::NotOpenToAppeal);
        pass(1);
        assert_eq!(case(id).stage, Stage::Ruled);
        assert_ok!(Disputes::waive(by("principal2"), id));
        pass(1);
        assert_eq!((case(id).stage, paid(1).1), (Stage::Closed, 3_352 * TOKEN / 10));
    });
}

#[test]
fn a_case_keeps_the_rules_under_which_it_opened() {
    let play = |change: fn()| {
        let mut seen = Vec::new();
        story(|| {
            let id = challenged("alice", scored(PAYMENT, 87));
            change();
            let mut note = || seen.push((case(id).deadline, free("alice"), free("bob")));
            investigate(id);
            note();
            assert_ok!(file(id, SHARE));
            note();
            contest(id);
            let deadline = panel(id).deadline;
            vote(id, &[ballot(0); 3]);
            note();
            assert_ok!(Disputes::appeal(by("alice"), id));
            note();
            assert_ok!(Disputes::adjudicate(by("eve"), id, ballot(0)));
            pass(1);
            note();
            seen.push((deadline, 0, 0));
        });
        seen
    };
    fn upend() {
        let mut rules = RULES;
        rules.prices = Prices {
            deposit: 3,
            filing_bond: 3,
            filing_percent: 3,
            appeal_bond: 3,
            investigator_fee: 3,
            reviewer_fee: 3,
            arbitrator_fee: 3,
            adjudicator_fee: 3,
        };
        (rules.claim.filing, rules.claim.agent.response, rules.claim.appeal, rules.claim.adjudication) =
            (3, 3, 3, 3);
        (rules.panel.seats, rules.panel.commit_window, rules.panel.min_pool) = (5, 3, 3_000);
        (rules.tiers.human_above, rules.retention) = (3, 3);
        CaseRules::set(&rules);
        assert_eq!(hypothetically!(case(challenged("alice", scored(PAYMENT, 87))).rules), rules);
    }
    assert_eq!(play(upend), play(|| ()));
}

#[test]
fn a_payout_is_exact_from_an_account_whose_balance_is_frozen_and_held_for_other_things() {
    story(|| {
        let id = ruled(60);
        scored(PAYMENT, 87);
        frame_system::Account::<Runtime>::mutate(account("alice"), |info| info.data.frozen = dev::ENDOWMENT);
        pass(RULES.claim.appeal);
        assert_eq!(
            (case(id).stage, wealth("bob") - dev::ENDOWMENT),
            (Stage::Closed, SHARE + 3_352 * TOKEN / 10)
        );
    });
}

#[test]
fn any_amount_is_shared_out_whole_with_the_dust_left_to_the_payer() {
    for payment in [7, 101, TOKEN + 1, 999 * TOKEN - 1] {
        story(|| {
            let id = filed(payment);
            contest(id);
            let award = case(id).claimed() / 3;
            vote(id, &[Ballot { award, ..ballot(33) }; 3]);
            pass(RULES.claim.appeal);
            let (to_client, to_provider) = paid(1);
            let owed: Balance = debts().iter().map(|debt| debt.2).sum();
            assert_eq!(to_client + to_provider, payment);
            assert_eq!(to_client + owed, payment - payment * 85 / 100 + award + PANEL_COSTS * 33 / 100);
        });
    }
}
