//! Claims that end before a ruling: settlement and withdrawal.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Balances, Disputes, Reputation, Runtime, agreements,
    disputes::{self, Ending, Stage, Terms},
};
use frame_support::{assert_noop, assert_ok};

type Error = disputes::Error<Runtime>;

fn refund(tokens: Balance) -> Terms {
    whole(Ballot { award: tokens * TOKEN, fault: FaultSplit::NOBODY, ..ballot(50) })
}

fn withdrawals() -> [u32; 2] {
    ["alice", "bob"].map(|name| Reputation::report(&account(name)).unwrap().withdrawals)
}

#[test]
fn only_the_offer_on_the_table_can_be_accepted_and_only_by_the_other_side() {
    story(|| {
        let (id, before) = (filed(PAYMENT), ["alice", "bob"].map(scores));
        assert_noop!(Disputes::offer(by("dave"), id, refund(1)), Error::NotAParty);
        assert_noop!(Disputes::offer(by("alice"), id, refund(851)), Error::InvalidDecision);
        assert_ok!(Disputes::offer(by("bob"), id, refund(100)));
        assert_noop!(Disputes::answer_offer(by("bob"), id, 1, true), Error::AlreadyAccepted);
        assert_ok!(Disputes::offer(by("alice"), id, refund(400)));
        assert_noop!(Disputes::answer_offer(by("bob"), id, 1, true), Error::NoSuchOffer);
        assert_ok!(Disputes::answer_offer(by("bob"), id, 2, false));
        assert_noop!(Disputes::answer_offer(by("bob"), id, 2, true), Error::NoSuchOffer);
        assert_ok!(Disputes::offer(by("alice"), id, refund(300)));
        assert_ok!(Disputes::answer_offer(by("bob"), id, 3, true));
        pass(2 * HOUR);
        assert_eq!(
            (case(id).ruling.unwrap().forum, paid(1)),
            (Forum::Settlement, (450 * TOKEN, 550 * TOKEN))
        );
        assert_eq!(["alice", "bob"].map(scores), before);
    });
}

#[test]
fn a_settlement_moves_reputation_by_the_fault_that_it_admits() {
    story(|| {
        let id = filed(PAYMENT);
        assert_ok!(Disputes::offer(by("bob"), id, whole(ballot(10))));
        assert_ok!(Disputes::answer_offer(by("alice"), id, 1, true));
        pass(1);
        assert_eq!(scores("bob")[0], 20);
    });
}

#[test]
fn a_partial_settlement_pays_now_and_leaves_the_rest_to_the_panel() {
    story(|| {
        let id = filed(PAYMENT);
        let part = |remaining| Terms { remaining: remaining * TOKEN, ..refund(100) };
        assert_noop!(Disputes::offer(by("bob"), id, part(751)), Error::InvalidPart);
        assert_ok!(Disputes::offer(by("bob"), id, part(425)));
        assert_ok!(Disputes::answer_offer(by("alice"), id, 1, true));
        assert_eq!(
            (paid(1).0, case(id).claimed(), case(id).stage),
            (100 * TOKEN, 425 * TOKEN, Stage::AwaitingResponse)
        );
        assert_noop!(Disputes::offer(by("bob"), id, part(300)), Error::InvalidPart);
        contest(id);
        vote(id, &[ballot(50); 3]);
        pass(RULES.claim.appeal);
        assert_eq!(paid(1).1, (850 - 100 - 425 - 4) * TOKEN);

        let late = filed(PAYMENT);
        assert_ok!(Disputes::offer(by("bob"), late, part(300)));
        contest(late);
        assert_noop!(Disputes::answer_offer(by("alice"), late, 1, true), Error::InvalidPart);
    });
}

#[test]
fn settling_dissolves_the_panel_and_pays_every_seat() {
    story(|| {
        let id = contested();
        let [voter, idle, _] = drawn(id)[..] else { panic!("three seats") };
        commit(id, voter, ballot(50));
        assert_ok!(Disputes::offer(by("bob"), id, refund(100)));
        assert_ok!(Disputes::answer_offer(by("alice"), id, 1, true));
        pass(COMMIT_WINDOW);
        assert_eq!(case(id).stage, Stage::Closed);
        assert_eq!([voter, idle].map(wealth), [dev::ENDOWMENT + RULES.prices.arbitrator_fee; 2]);
    });
}

#[test]
fn there_is_nothing_to_settle_before_filing_or_after_a_ruling() {
    story(|| {
        for id in [investigated(PAYMENT), ruled(50)] {
            assert_noop!(Disputes::offer(by("bob"), id, refund(1)), Error::NotPending);
        }
    });
}

#[test]
fn a_case_is_withdrawn_only_once_its_finding_has_come() {
    story(|| {
        let id = challenged("alice", scored(1_000 * TOKEN, 87));
        assert_noop!(Disputes::withdraw(by("alice"), id), Error::StillInvestigating);
        investigate(id);
        assert_ok!(Disputes::withdraw(by("alice"), id));
    });
}

#[test]
fn an_early_withdrawal_leaves_no_trace_and_buys_no_second_investigation() {
    story(|| {
        let (interaction, issued) = (receipt("alice"), Balances::total_issuance());
        let id = complained("alice", interaction);
        assert_ok!(file(id, TOKEN));
        assert_noop!(Disputes::withdraw(by("bob"), id), Error::NotTheClaimant);
        assert_ok!(Disputes::withdraw(by("alice"), id));
        pass(1);
        assert_eq!((case(id).ending, case(id).finding.is_some()), (Some(Ending::Withdrawn), true));
        assert_eq!((withdrawals(), Balances::total_issuance()), ([0; 2], issued));
        assert_noop!(
            Disputes::complain(by("alice"), interaction, INCIDENT, Default::default()),
            agreements::Error::<Runtime>::AlreadyClaimed
        );
    });
}

#[test]
fn withdrawing_after_the_draw_is_final_forfeits_the_bond_and_shows_in_both_histories() {
    story(|| {
        let id = contested();
        assert_ok!(Disputes::withdraw(by("alice"), id));
        pass(2 * HOUR);
        assert_eq!((withdrawals(), wealth("bob")), ([1; 2], dev::ENDOWMENT + SHARE + FILING_BOND / 2));
        assert_noop!(
            Disputes::complain(by("alice"), Interaction::Agreement(1), INCIDENT, Default::default()),
            agreements::Error::<Runtime>::AlreadyClaimed
        );
    });
}

#[test]
fn once_reveals_open_there_is_no_withdrawal() {
    story(|| {
        let id = contested();
        drawn(id).into_iter().for_each(|name| commit(id, name, ballot(0)));
        assert_noop!(Disputes::withdraw(by("alice"), id), Error::TooLateToWithdraw);
    });
}
