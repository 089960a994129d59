use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Agents, Disputes, Investigations, Runtime, RuntimeOrigin, agents,
    disputes::{self, Escalation},
    investigations::{self, Role},
};
use frame_support::{assert_noop, assert_ok};

type Error = investigations::Error<Runtime>;

#[test]
fn the_investigator_is_drawn_in_a_later_block_and_paid_for_its_report() {
    story(|| {
        let before = free("ferdie");
        assert_ok!(Disputes::challenge(by("alice"), scored(PAYMENT, 87), INCIDENT, Default::default()));
        assert_eq!(investigation(1).investigator, None);
        assert_noop!(submit_logs(1), Error::NotAwaitingEvidence);
        pass(1);
        assert_noop!(Investigations::report_unreadable(by("ferdie"), 1), Error::NotAwaitingReport);
        assert_noop!(
            Investigations::submit_evidence(by("alice"), 1, Default::default(), 0, Reach::USUAL),
            Error::NotTheTarget
        );
        assert_noop!(
            Investigations::submit_evidence(by("bob"), 1, Default::default(), 0, Reach::USUAL),
            Error::NoEvidence
        );
        assert_ok!(submit_logs(1));
        assert_noop!(
            Investigations::anchor_finding(by("bob"), 1, FINDING, FINDING, 0, 0),
            Error::NotTheInvestigator
        );
        assert_noop!(
            Investigations::anchor_finding(by("ferdie"), 1, FINDING, FINDING, 101, 0),
            Error::ConfidenceOutOfRange
        );
        assert_ok!(Investigations::anchor_finding(by("ferdie"), 1, FINDING, FINDING, 70, 0));
        assert_noop!(Investigations::report_unreadable(by("ferdie"), 1), Error::NotAwaitingReport);
        assert_eq!(
            (case(1).stage, free("ferdie")),
            (disputes::Stage::AwaitingClaim, before + RULES.prices.investigator_fee)
        );
    });
}

#[test]
fn withheld_logs_end_the_investigation_and_the_claim_goes_on() {
    story(|| {
        let id = challenged("alice", scored(PAYMENT, 87));
        pass(RULES.claim.investigation.evidence);
        assert_eq!((case(id).finding, case(id).costs), (Some(Finding::LogsWithheld), 0));
        assert_ok!(file(id, SHARE));
    });
}

#[test]
fn silent_investigators_are_dismissed_and_replaced_three_times_at_most() {
    story(|| {
        for name in ["dave", "arbitrator1", "arbitrator2"] {
            assert_ok!(Investigations::admit(RuntimeOrigin::root(), Role::Investigator, account(name)));
        }
        let id = challenged("alice", scored(PAYMENT, 87));
        for _ in 0..3 {
            let silent = investigation(id).investigator.unwrap();
            assert_ok!(submit_logs(id));
            pass(RULES.claim.investigation.analysis);
            assert!(!investigations::PoolLeaves::<Runtime>::contains_key((Role::Investigator, silent)));
            pass(1);
        }
        assert_eq!(case(id).finding, Some(Finding::NoInvestigator));
        assert_eq!(investigations::PoolSizes::<Runtime>::get(Role::Investigator), 1);
    });
}

#[test]
fn with_no_independent_investigator_the_adjudicator_decides() {
    story(|| {
        let operator = agents::Agents::<Runtime>::get(account("bob")).unwrap().standing.operator.unwrap();
        assert_ok!(Agents::attest(RuntimeOrigin::root(), account("ferdie"), operator, None, 100, false));
        for name in ["alice", "charlie"] {
            assert_ok!(Investigations::admit(RuntimeOrigin::root(), Role::Investigator, account(name)));
        }
        let id = challenged("alice", scored(PAYMENT, 87));
        assert_eq!(case(id).finding, Some(Finding::NoInvestigator));
        assert_ok!(file(id, SHARE));
        assert_ok!(Disputes::respond(by("bob"), id, CONTEST));
        assert_eq!(case(id).stage, disputes::Stage::Escalated(Escalation::NoInvestigator));
    });
}

#[test]
fn only_governance_changes_the_pool() {
    story(|| {
        assert_noop!(
            Investigations::admit(by("dave"), Role::Investigator, account("dave")),
            sp_runtime::DispatchError::BadOrigin
        );
        assert_noop!(
            Investigations::dismiss(by("dave"), Role::Investigator, account("ferdie")),
            sp_runtime::DispatchError::BadOrigin
        );
        assert_noop!(
            Investigations::admit(RuntimeOrigin::root(), Role::Investigator, AccountId::new([9; 32])),
            Error::NotRegistered
        );
        assert_ok!(Investigations::dismiss(RuntimeOrigin::root(), Role::Investigator, account("ferdie")));
        assert_noop!(
            Investigations::dismiss(RuntimeOrigin::root(), Role::Investigator, account("ferdie")),
            Error::NotAdmitted
        );
    });
}

#[test]
fn a_reviewer_is_a_drawn_person_who_is_paid_once_and_replaced_if_silent() {
    story(|| {
        assert_noop!(
            Investigations::admit(RuntimeOrigin::root(), Role::Reviewer, account("dave")),
            Error::NotHuman
        );
        assert_ok!(Investigations::admit(RuntimeOrigin::root(), Role::Reviewer, account("principal4")));
        let id = investigated(PAYMENT);
        assert_noop!(Disputes::request_review(by("bob"), id), disputes::Error::<Runtime>::NotTheClaimant);
        assert_ok!(Disputes::request_review(by("alice"), id));
        pass(1);
        let silent = dev::name(&investigation(id).reviewer.unwrap()).unwrap();
        pass(RULES.claim.investigation.review);
        pass(1);
        let second = dev::name(&investigation(id).reviewer.unwrap()).unwrap();
        assert_noop!(Investigations::review(by(silent), id, REVIEW), Error::NotTheReviewer);
        assert_ok!(Investigations::review(by(second), id, REVIEW));
        assert_eq!(
            (case(id).review, wealth(second)),
            (Some(REVIEW), dev::ENDOWMENT + RULES.prices.reviewer_fee)
        );
        assert_noop!(Disputes::request_review(by("alice"), id), Error::AlreadyReviewed);
    });
}
