//! What a conflict's resolution orders of each party, and by when.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Disputes, Runtime,
    disputes::{self, Compliance, Pattern, Stage, Terms},
    duties,
    parameters::CaseRules,
    traits::{Task, Timer},
};
use frame_support::{assert_noop, assert_ok};

type Error = disputes::Error<Runtime>;

/// A decision that gives alice, bob and dave these hours.
fn ordering(vote: Vote, [alice, bob, dave]: [u16; 3]) -> Ballot {
    Ballot { orders: Orders { hours: [alice, bob, dave, 0, 0, 0, 0, 0], ..Orders::NONE }, ..order(vote) }
}

fn settled(decision: Ballot) -> CaseId {
    let id = conflict(Severity::Low);
    assert_ok!(Disputes::offer(by("alice"), id, whole(decision)));
    ["bob", "dave"].into_iter().for_each(|name| Disputes::answer_offer(by(name), id, 1, true).unwrap());
    pass(1);
    id
}

fn compliance(id: CaseId) -> Vec<Option<Compliance>> {
    case(id).parties.iter().map(|party| party.compliance).collect()
}

#[test]
fn each_party_is_held_to_its_own_deadline_and_one_that_is_not_named_to_none() {
    story(|| {
        let id = settled(ordering(Vote::Split, [0, 8, 30 * 24]));
        let start = now();
        let due = |name| {
            let duties = duties::duties_in(&account(name), Timer::Case(id));
            duties.into_iter().find(|it| it.task == Task::Comply).and_then(|it| it.deadline)
        };
        assert_eq!(["alice", "bob", "dave"].map(due), [None, Some(start + 8 * HOUR), Some(start + 30 * DAY)]);

        pass(8 * HOUR - 1);
        assert_eq!(compliance(id), [None, Some(Compliance::Owed), Some(Compliance::Owed)]);
        pass(1);
        assert_eq!(compliance(id), [None, Some(Compliance::Failed), Some(Compliance::Owed)]);
        assert_noop!(Disputes::report_compliance(by("bob"), id, NONCE), Error::NothingOwed);

        pass(RULES.compliance);
        assert_ok!(Disputes::report_compliance(by("dave"), id, NONCE));
        pass(start + 30 * DAY - now());
        assert_eq!(compliance(id), [None, Some(Compliance::Failed), Some(Compliance::Verified)]);
        let next = Vec::from_iter(case(id + 1).parties.into_iter().map(|party| party.account));
        assert_eq!((case(id).stage, next), (Stage::Closed, ["alice", "bob"].map(account).to_vec()));
    });
}

#[test]
fn a_dismissal_can_order_the_complainant_whose_report_stays_open_to_checks() {
    story(|| {
        let id = before_panel(Severity::Low);
        vote(id, &[1, 2, 3].map(|hours| ordering(Vote::ForRespondent, [hours, 0, 0])));
        all_waive(id);
        assert_eq!(compliance(id), [Some(Compliance::Owed), None, None]);
        assert_eq!(case(id).comply_by(0), case(id).ordered_at.map(|start| start + 2 * HOUR));
        assert_ok!(Disputes::report_compliance(by("alice"), id, NONCE));
        pass(DAY);
        assert_ok!(Disputes::check_compliance(by("bob"), id, account("alice"), false));
        pass(1);
        assert_eq!((case(id + 1).follows, case(id + 1).respondent()), (Some(id), &account("alice")));
    });
}

#[test]
fn a_complainant_is_let_off_only_by_all_of_the_respondents() {
    story(|| {
        let id = settled(ordering(Vote::Split, [8, 0, 0]));
        let confirm = |name| Disputes::check_compliance(by(name), id, account("alice"), true).unwrap();
        ["bob", "bob"].into_iter().for_each(confirm);
        assert_eq!(compliance(id)[0], Some(Compliance::Owed));
        confirm("dave");
        assert_eq!(compliance(id)[0], Some(Compliance::Verified));
    });
}

#[test]
fn a_coin_toss_must_bind_whoever_loses() {
    story(|| {
        let id = conflict(Severity::Low);
        let toss = |hours| Terms { pattern: Pattern::CoinToss, ..whole(ordering(Vote::Split, hours)) };
        assert_noop!(Disputes::offer(by("alice"), id, toss([0, 8, 8])), Error::InvalidToss);
        assert_ok!(Disputes::offer(by("alice"), id, toss([8, 8, 8])));
    });
}

#[test]
fn nothing_is_due_after_the_resolution_expires() {
    story(|| {
        let orders = Orders { expires_after_days: 2, ..Orders::NONE };
        let id = settled(Ballot { orders, ..order(Vote::ForClaimant) });
        assert_eq!([0, 1].map(|at| case(id).comply_by(at)), [None, Some(now() + 2 * DAY)]);
    });
}

#[test]
fn orders_that_do_not_fit_are_refused() {
    story(|| {
        let (claim, id) = (contested(), conflict(Severity::Low));
        for (id, decision) in [
            (claim, ordering(Vote::Split, [0, 1, 0])),
            (id, ordering(Vote::ForRespondent, [0, 1, 0])),
            (id, ordering(Vote::Split, [0, Orders::MAX_HOURS + 1, 0])),
        ] {
            assert_noop!(Disputes::offer(by("alice"), id, whole(decision)), Error::InvalidOrders);
        }
    });
}

#[test]
fn a_panel_gives_no_more_time_than_an_order_may_state() {
    story(|| {
        CaseRules::set(&disputes::Rules { compliance: 365 * DAY, ..RULES });
        let id = before_panel(Severity::Low);
        let named = ordering(Vote::ForClaimant, [0, 8, 0]);
        vote(id, &[named, order(Vote::ForClaimant), order(Vote::ForRespondent)]);
        assert_eq!(case(id).ruling.unwrap().decision.orders.hours[..3], [0, Orders::MAX_HOURS, 0]);
    });
}
