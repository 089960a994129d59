//! Awards beyond escrow.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Disputes, Liabilities, Runtime,
    disputes::Response,
    liabilities,
    parameters::{DEBT_LIMITATION, DEBT_NOTICE},
};
use frame_support::{assert_noop, assert_ok};

type Error = liabilities::Error<Runtime>;

fn claimed(claimant: &str, tokens: Balance) -> CaseId {
    let id = complained(claimant, receipt(claimant));
    assert_ok!(file(id, tokens * TOKEN));
    id
}

/// A panel awards it all. With nobody at fault, no costs are added.
fn judged(claimant: &str, tokens: Balance) {
    let id = claimed(claimant, tokens);
    contest(id);
    vote(id, &[Ballot { award: tokens * TOKEN, fault: FaultSplit::NOBODY, ..ballot(50) }; 3]);
    all_waive(id);
}

fn bond() -> Balance {
    assize_runtime::escrow::Ledger::<Runtime>::get(
        account("bob"),
        assize_runtime::traits::Stake::LiabilityBond,
    )
}

fn left_in_tokens() -> Vec<(&'static str, Balance)> {
    let mut left: Vec<_> =
        debts().into_iter().map(|(_, creditor, amount)| (creditor, amount / TOKEN)).collect();
    left.sort_unstable();
    left
}

#[test]
fn a_debt_can_be_paid_and_one_that_is_not_costs_compliance_but_never_a_free_balance() {
    story(|| {
        ["alice", "dave"].into_iter().for_each(|claimant| judged(claimant, 100));
        attest("bob", operator_of("bob"), 400, 80);
        let compliance = scores("bob")[3];
        assert_noop!(Liabilities::pay(by("dave"), 1), Error::NotTheDebtor);
        assert_ok!(Liabilities::pay(by("bob"), 1));
        assert_noop!(Liabilities::pay(by("bob"), 1), Error::UnknownDebt);
        pass(DEBT_NOTICE);
        assert_eq!((left_in_tokens(), wealth("bob")), (vec![("dave", 100)], dev::ENDOWMENT - 100 * TOKEN));
        pass(DEBT_NOTICE);
        assert_eq!(
            Liabilities::task_of(&account("bob"), 2).unwrap().0,
            assize_runtime::traits::Task::PayDebt
        );
        assert_eq!(scores("bob")[3], compliance - 10);
        pass(DEBT_LIMITATION);
        assert_eq!(debts(), []);
    });
}

#[test]
fn concurrent_awards_share_a_short_bond_pro_rata_in_any_order_and_any_batching() {
    for (awards, gap) in [
        ([("alice", 100), ("dave", 300)], 0),
        ([("dave", 300), ("alice", 100)], 0),
        ([("alice", 100), ("dave", 300)], 5 * DAY),
    ] {
        story(|| {
            assert_ok!(Liabilities::bond(by("bob"), 200 * TOKEN));
            for (claimant, tokens) in awards {
                judged(claimant, tokens);
                pass(gap + 1);
            }
            pass(DEBT_NOTICE - 2 * gap);
            pass(gap + 1);
            assert_eq!((left_in_tokens(), bond()), (vec![("alice", 50), ("dave", 150)], 0));
        });
    }
}

#[test]
fn a_friends_accepted_claim_cannot_drain_the_bond_ahead_of_a_judged_one() {
    story(|| {
        assert_ok!(Liabilities::bond(by("bob"), 200 * TOKEN));
        let friendly = claimed("dave", 198);
        assert_ok!(Disputes::respond(by("bob"), friendly, Response::Accept));
        pass(1);
        pass(DAY);
        judged("alice", 150);
        pass(DEBT_NOTICE - DAY);
        assert_eq!(bond(), 150 * TOKEN);
        pass(DAY);
        assert_eq!((left_in_tokens(), bond()), (vec![("dave", 150)], 0));
    });
}

#[test]
fn a_bond_comes_back_after_thirty_days_unless_a_claim_stands_against_it() {
    story(|| {
        assert_noop!(Liabilities::unbond(by("bob")), Error::NoBond);
        assert_noop!(Liabilities::bond(by("bob"), 0), Error::BondTooSmall);
        assert_ok!(Liabilities::bond(by("bob"), 200 * TOKEN));
        assert_ok!(Liabilities::unbond(by("bob")));
        assert_noop!(Liabilities::unbond(by("bob")), Error::AlreadyUnbonding);
        pass(DEBT_NOTICE - DAY);
        let id = complained("alice", receipt("alice"));
        pass(DAY);
        assert_eq!(bond(), 200 * TOKEN);
        assert_ok!(Disputes::withdraw(by("alice"), id));
        pass(DAY);
        assert_eq!(bond(), 0);
    });
}

#[test]
fn nor_can_an_award_by_a_forum_of_the_debtors_own_choosing() {
    story(|| {
        assert_ok!(Liabilities::bond(by("bob"), 200 * TOKEN));
        let id = before_own_forum(Balance::from(u64::MAX));
        assert_ok!(Disputes::adjudicate(
            by("principal3"),
            id,
            Ballot::granting(Remedy::Compensation, case(id).claimed())
        ));
        pass(1);
        pass(DAY);
        judged("alice", 150);
        pass(DEBT_NOTICE);
        assert!(debts().iter().all(|(_, creditor, _)| *creditor == "dave") && bond() == 0);
    });
}

#[test]
fn a_claim_that_is_kept_open_cannot_starve_a_debt_until_it_lapses() {
    story(|| {
        assert_ok!(Liabilities::bond(by("bob"), 200 * TOKEN));
        assert_ok!(Disputes::respond(by("bob"), claimed("alice", 98), Response::Accept));
        pass(1);
        while !debts().is_empty() {
            let decoy = claimed("dave", 60_000);
            contest(decoy);
            pass(DEBT_NOTICE);
            assert_ok!(Disputes::withdraw(by("dave"), decoy));
        }
        assert_eq!(bond(), 100 * TOKEN);
    });
}

#[test]
fn a_bond_that_is_posted_later_still_pays_an_overdue_debt() {
    story(|| {
        judged("alice", 100);
        pass(DEBT_NOTICE);
        assert_ok!(Liabilities::bond(by("bob"), 150 * TOKEN));
        pass(DEBT_NOTICE);
        assert_eq!((debts(), bond()), (vec![], 50 * TOKEN));
    });
}
