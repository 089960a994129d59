//! Claims that the chain files for a client.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Disputes, Runtime,
    agreements::Stage,
    disputes::{self, Response},
};
use frame_support::{assert_noop, assert_ok};

const FEES: Balance = 3 * RULES.prices.arbitrator_fee;

fn filing_below(score: u8, payment: Balance) -> Terms {
    Terms {
        file_below: Some(Score::points(score)),
        release: Release::Continuous,
        collateral: 50 * TOKEN,
        ..terms(payment)
    }
}

/// Agreement 1, scored 40, and case 1 on it.
fn failed(payment: Balance) {
    scored_under(filing_below(60, payment), 40);
    pass(2 * HOUR);
}

/// Agreement 1, on which an evaluator and two backups were silent, and case 1 on it.
fn never_scored() {
    delivered(terms(PAYMENT));
    (0..3).for_each(|_| pass(HOUR));
    pass(1);
}

fn appeal_to_panel(award: Balance, fault: u8) {
    contest(1);
    assert_ok!(Disputes::appeal(by("bob"), 1));
    pass(1);
    vote(1, &[Ballot { award, ..ballot(fault) }; 3]);
    all_waive(1);
}

#[test]
fn a_score_under_the_threshold_keeps_escrow_and_collateral_held_and_costs_the_client_nothing() {
    story(|| {
        scored_under(filing_below(60, PAYMENT), 59);
        let before = ["alice", "bob"].map(free);
        pass(2 * HOUR);
        assert_eq!((agreement(1).stage, ["alice", "bob"].map(free)), (Stage::Disputed, before));
        assert_eq!(case(1).finding, Some(Finding::Observed(Breach::LowScore)));
        assert_eq!((case(1).claimed(), case(1).frozen()), (410 * TOKEN, 1_050 * TOKEN));
        assert_noop!(Disputes::withdraw(by("alice"), 1), disputes::Error::<Runtime>::FiledByChain);
        assert_ok!(Disputes::respond(by("bob"), 1, Response::Accept));
        pass(1);
        assert_eq!(["alice", "bob"].map(free), [before[0] + 410 * TOKEN, before[1] + 640 * TOKEN]);
    });
}

#[test]
fn nothing_is_filed_at_the_threshold_or_once_a_party_has_challenged() {
    story(|| {
        let (fair, contested) =
            (scored_under(filing_below(60, PAYMENT), 60), scored_under(filing_below(60, PAYMENT), 40));
        challenged("bob", contested);
        pass(2 * HOUR);
        assert_eq!((paid(fair), paid(contested)), ((400 * TOKEN, 600 * TOKEN), (0, 400 * TOKEN)));
        assert_eq!(disputes::LastId::<Runtime>::get(), 1);
    });
}

#[test]
fn a_challenge_that_the_provider_gives_up_only_delays_the_filing() {
    story(|| {
        let challenge = challenged("bob", scored_under(filing_below(60, PAYMENT), 40));
        pass(48 * HOUR);
        assert_ok!(Disputes::withdraw(by("bob"), challenge));
        pass(1);
        let again = Incident { kind: IncidentType::Timeout, ..INCIDENT };
        assert_noop!(
            Disputes::challenge(by("bob"), 1, again, Default::default()),
            assize_runtime::agreements::Error::<Runtime>::AlreadyChallenged
        );
        assert_noop!(
            send(
                "alice",
                disputes::Call::challenge {
                    agreement: 1,
                    incident: again,
                    circumstances: Default::default()
                }
            ),
            assize_runtime::agreements::Error::<Runtime>::ChallengeWindowNotOpen
        );
        pass(1);
        assert_eq!(
            (case(2).finding, case(2).claimed()),
            (Some(Finding::Observed(Breach::LowScore)), 600 * TOKEN)
        );
        assert_ok!(Disputes::respond(by("bob"), 2, Response::Accept));
        pass(1);
        assert_eq!(paid(1), (600 * TOKEN, 400 * TOKEN));
    });
}

#[test]
fn a_failed_gate_is_filed_whatever_the_score() {
    story(|| {
        assess(delivered(filing_below(60, PAYMENT)), Assessment { passes_gates: false, ..assessment(99) });
        pass(2 * HOUR);
        assert_eq!(
            (case(1).finding, case(1).claimed()),
            (Some(Finding::Observed(Breach::FailedGate)), PAYMENT)
        );
    });
}

#[test]
fn tier_1_pays_by_the_release_terms_and_leaves_the_collateral() {
    story(|| {
        failed(PAYMENT);
        contest(1);
        assert_eq!(case(1).ruling.unwrap().forum, Forum::Automated);
        pass(48 * HOUR);
        assert_eq!((paid(1), agreement(1).collateral_awarded), ((600 * TOKEN, 400 * TOKEN), 0));
    });
}

#[test]
fn the_escrow_pays_the_panel_and_the_parties_bear_that_by_fault() {
    for (award, fault, expected) in [
        (650 * TOKEN, 100, (650 * TOKEN, 350 * TOKEN - FEES)),
        (600 * TOKEN, 100, (600 * TOKEN, 400 * TOKEN - FEES)),
        (300 * TOKEN, 50, (300 * TOKEN - FEES / 2, 700 * TOKEN - FEES / 2)),
        (0, 0, (0, PAYMENT - FEES)),
    ] {
        story(|| {
            failed(PAYMENT);
            let standing = scores("alice");
            appeal_to_panel(award, fault);
            assert_eq!((paid(1), agreement(1).paid_in_fees, debts()), (expected, FEES, vec![]));
            assert_eq!(
                (scores("alice"), disputes::Filers::<Runtime>::get(account("alice")).losses),
                (standing, 0)
            );
        });
    }
}

#[test]
fn fees_never_eat_a_small_escrow() {
    story(|| {
        failed(5 * TOKEN);
        appeal_to_panel(3 * TOKEN, 100);
        assert_eq!((paid(1).0, agreement(1).paid_in_fees), (3 * TOKEN, TOKEN / 4 * 3));
    });
}

#[test]
fn the_escrow_pays_for_reading_a_plea_and_a_small_one_pays_less() {
    for (payment, fee) in [(PAYMENT, RULES.prices.investigator_fee), (5 * TOKEN, TOKEN / 4)] {
        story(|| {
            failed(payment);
            let before = free("eve");
            assert_ok!(Disputes::plead(by("bob"), 1, FINDING));
            assert_ok!(Disputes::examine_plea(by("eve"), 1, None));
            assert_ok!(Disputes::respond(by("bob"), 1, Response::Accept));
            pass(1);
            assert_eq!((free("eve") - before, paid(1)), (fee, (payment / 5 * 3, payment / 5 * 2 - fee)));
        });
    }
}

#[test]
fn after_two_silent_backups_a_panel_shares_out_the_payment_even_with_no_answer() {
    story(|| {
        never_scored();
        assert_eq!((case(1).finding, case(1).claimed()), (Some(Finding::NeverScored), PAYMENT));
        pass(RESPONSE_WINDOW);
        pass(1);
        vote(1, &[Ballot { award: 200 * TOKEN, ..ballot(100) }; 3]);
        all_waive(1);
        assert_eq!(paid(1), (200 * TOKEN, 800 * TOKEN - FEES));
    });
}

#[test]
fn if_nobody_ever_rules_the_score_stands_and_unscored_work_is_split_evenly() {
    let low_score = || {
        failed(2 * PAYMENT);
        contest(1);
    };
    for (begin, expected) in
        [(low_score as fn(), (1_200 * TOKEN, 800 * TOKEN)), (never_scored, (PAYMENT / 2, PAYMENT / 2))]
    {
        story(|| {
            begin();
            while agreement(1).stage == Stage::Disputed {
                pass_to_deadline();
            }
            assert_eq!((case(1).ruling, paid(1)), (None, expected));
        });
    }
}

#[test]
fn an_appeal_from_tier_1_is_sent_on_by_the_claim_with_its_collateral() {
    use disputes::{Escalation::AboveLimit, Stage::*};
    for (collateral, stage) in [(49_400, Arbitrating), (49_401, Escalated(AboveLimit))] {
        story(|| {
            scored_under(Terms { collateral: collateral * TOKEN, ..filing_below(60, PAYMENT) }, 40);
            pass(2 * HOUR);
            contest(1);
            assert_eq!((case(1).ruling.unwrap().forum, case(1).claimed()), (Forum::Automated, 600 * TOKEN));
            assert_ok!(Disputes::appeal(by("alice"), 1));
            assert_eq!((case(1).stage, case(1).claimed()), (stage, (600 + collateral) * TOKEN));
        });
    }
}

#[test]
fn a_claim_that_its_collateral_takes_over_the_limit_goes_to_a_person() {
    use disputes::{Escalation::AboveLimit, Stage::*};
    for (collateral, stage) in [(20_000, Arbitrating), (20_001, Escalated(AboveLimit))] {
        story(|| {
            scored_under(Terms { collateral: collateral * TOKEN, ..filing_below(60, 50_000 * TOKEN) }, 40);
            pass(2 * HOUR);
            assert_eq!(case(1).claimed(), 30_000 * TOKEN);
            contest(1);
            assert_eq!((case(1).stage, case(1).claimed()), (stage, (30_000 + collateral) * TOKEN));
        });
    }
}
