//! A respondent that does not answer, and what excuses it.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Agents, Disputes, Runtime, agents,
    disputes::{self, Excuse, Response, Stage},
};
use frame_support::{assert_noop, assert_ok};

type Error = disputes::Error<Runtime>;

/// A claim for non-delivery that bob has let pass.
fn unanswered(amount: Balance) -> CaseId {
    let id = complained("alice", undelivered(PAYMENT));
    assert_ok!(file(id, amount));
    pass(RESPONSE_WINDOW);
    id
}

fn excuse(id: CaseId, examiner: &str, excuse: Option<Excuse>) {
    assert_ok!(Disputes::plead(by("bob"), id, FINDING));
    assert_noop!(Disputes::examine_plea(by("bob"), id, excuse), Error::NotTheExaminer);
    assert_ok!(Disputes::examine_plea(by(examiner), id, excuse));
}

#[test]
fn what_the_chain_saw_is_granted_as_filed_and_paid_after_fourteen_days() {
    story(|| {
        let id = unanswered(1_500 * TOKEN);
        assert_eq!(case(id).ruling.unwrap().forum, Forum::Default);
        assert_noop!(Disputes::appeal(by("bob"), id), Error::NotOpenToAppeal);
        pass(14 * DAY - 1);
        assert_eq!(wealth("bob"), dev::ENDOWMENT);
        pass(1);
        assert_eq!((wealth("bob"), debts()), (dev::ENDOWMENT - PAYMENT, vec![("bob", "alice", 500 * TOKEN)]));
        assert_noop!(Disputes::respond(by("bob"), id, CONTEST), Error::NotAwaitingResponse);
    });
}

#[test]
fn a_missed_deadline_does_not_back_a_claim_for_more_than_the_agreement_was_worth() {
    story(|| assert_eq!(case(unanswered(2 * PAYMENT + 1)).stage, Stage::Arbitrating));
}

#[test]
fn a_reviewed_finding_backs_a_default_only_if_it_blames_the_respondent() {
    for (fault, is_default) in [(51, true), (50, false)] {
        story(|| {
            let id = investigated(PAYMENT);
            review(id, Review { fault: FaultSplit::between(0, fault).unwrap(), ..REVIEW });
            assert_ok!(file(id, SHARE));
            pass(RESPONSE_WINDOW);
            assert_eq!(case(id).ruling.is_some(), is_default);
        });
    }
}

#[test]
fn an_answer_reopens_a_default_once_for_a_bond_that_failure_forfeits() {
    story(|| {
        let (id, before) = (unanswered(PAYMENT), free("bob"));
        contest(id);
        assert_eq!((case(id).ruling, before - free("bob")), (None, RULES.prices.appeal_bond));
        vote(id, &[Ballot::granting(Remedy::Compensation, PAYMENT); 3]);
        assert_eq!((case(id).appeal, before - free("bob")), (None, RULES.prices.appeal_bond));
        assert_noop!(Disputes::respond(by("bob"), id, Response::Accept), Error::NotAwaitingResponse);
    });
}

#[test]
fn a_reopening_that_tier_1_decides_the_same_way_forfeits_its_bond_however_the_case_ends() {
    let endings: [fn(CaseId); 3] =
        [all_waive, |_| pass(RULES.claim.automated_appeal), |id| Disputes::appeal(by("bob"), id).unwrap()];
    for end in endings {
        story(|| {
            let (id, issued) = (unanswered(100 * TOKEN), assize_runtime::Balances::total_issuance());
            contest(id);
            end(id);
            assert_eq!(issued - assize_runtime::Balances::total_issuance(), RULES.prices.appeal_bond / 2);
        });
    }
}

#[test]
fn proven_downtime_reopens_it_for_nothing_and_lifts_the_inference() {
    for (shown, bond) in [(Some(Excuse::Downtime(DAY)), 0), (None, RULES.prices.appeal_bond)] {
        story(|| {
            let (id, before) = (unanswered(PAYMENT), free("bob"));
            excuse(id, "eve", shown);
            assert_noop!(Disputes::plead(by("bob"), id, FINDING), Error::AlreadyDone);
            contest(id);
            assert_eq!((before - free("bob"), case(id).parties[1].inference.no_response), (bond, bond > 0));
        });
    }
}

#[test]
fn whoever_reads_a_plea_has_had_the_investigators_fee_once_whatever_it_finds() {
    let fee = RULES.prices.investigator_fee;
    for (claim, examiner) in [(filed as fn(Balance) -> CaseId, "ferdie"), (unanswered, "eve")] {
        for shown in [None, Some(Excuse::PoorConnectivity)] {
            story(|| {
                let before = free(examiner);
                let id = claim(PAYMENT);
                excuse(id, examiner, shown);
                assert_eq!((free(examiner) - before, case(id).costs), (fee, fee));
            });
        }
    }
}

#[test]
fn an_excuse_extends_the_time_to_respond() {
    for (shown, extension) in [
        (Excuse::Downtime(5 * HOUR), 29 * HOUR),
        (Excuse::Downtime(Moment::MAX), 15 * DAY),
        (Excuse::PoorConnectivity, RESPONSE_WINDOW),
    ] {
        story(|| {
            let id = filed(PAYMENT);
            excuse(id, "ferdie", Some(shown));
            assert_eq!(case(id).deadline, Some(now() + RESPONSE_WINDOW + extension));
        });
    }
}

#[test]
fn an_excused_respondent_can_still_answer_while_the_panel_sits() {
    story(|| {
        let id = filed(PAYMENT);
        pass(RESPONSE_WINDOW);
        pass(HOUR);
        let seated = drawn(id);
        excuse(id, "ferdie", Some(Excuse::Downtime(DAY)));
        assert_ok!(Disputes::respond(
            by("bob"),
            id,
            Response::Contest { statement: Some(FINDING), has_exhibits: false }
        ));
        assert_eq!((case(id).parties[1].statement, drawn(id)), (Some(FINDING), seated));
    });
}

#[test]
fn maintenance_counts_only_if_it_was_announced_before_the_case_opened() {
    story(|| {
        let until = now() + 7 * DAY;
        for (from, until) in [(now() - 1, now() + 1), (now(), until + 1), (until, now())] {
            assert_noop!(
                Agents::announce_maintenance(by("bob"), from, until),
                agents::Error::<Runtime>::InvalidMaintenance
            );
        }
        let early = investigated(PAYMENT);
        assert_ok!(Agents::announce_maintenance(by("bob"), now() + DAY, until));
        pass(1);
        let late = filed(PAYMENT);
        assert_ok!(file(early, SHARE));
        assert_eq!(
            [early, late].map(|id| case(id).deadline),
            [Some(now() + RESPONSE_WINDOW), Some(until + DAY)]
        );
    });
}
