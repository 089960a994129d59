//! Whose logs are asked for when it is the provider who opens the case.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Disputes, Investigations, Risk, Runtime,
    disputes::{self, Relief, Stage},
    duties, investigations,
    traits::{Task, Timer},
};
use frame_support::{assert_noop, assert_ok};

type Error = disputes::Error<Runtime>;
type InvestigationError = investigations::Error<Runtime>;

/// A complaint, after the block that draws for it.
fn complaint_by(name: &str, interaction: Interaction, kind: IncidentType) -> CaseId {
    assert_ok!(Disputes::complain(by(name), interaction, Incident { kind, ..INCIDENT }, Default::default()));
    pass(1);
    disputes::LastId::<Runtime>::get()
}

fn providers_complaint() -> CaseId {
    complaint_by("bob", undelivered(0), INCIDENT.kind)
}

/// Which of the client and the provider have logs due.
fn asked(id: CaseId) -> [bool; 2] {
    ["alice", "bob"].map(|name| {
        let duties = duties::duties_in(&account(name), Timer::Investigation(id));
        duties.iter().any(|duty| duty.task == Task::SubmitLogs)
    })
}

/// Whether missing logs count against the claimant, and against the respondent.
fn blamed(id: CaseId) -> [bool; 2] {
    [0, 1].map(|party| case(id).parties[party].inference.no_logs)
}

#[test]
fn a_providers_complaint_asks_for_the_clients_logs_and_the_provider_can_only_confirm_them() {
    story(|| {
        let id = providers_complaint();
        assert_eq!(asked(id), [true, false]);
        assert_noop!(submit_logs(id), InvestigationError::NotTheTarget);
        assert_noop!(
            Investigations::corroborate(by("alice"), id, WORK),
            InvestigationError::NotTheOtherParty
        );
        assert_ok!(Investigations::corroborate(by("bob"), id, WORK));
        pass(RULES.claim.investigation.evidence);
        assert_eq!((case(id).finding, blamed(id)), (Some(Finding::LogsWithheld), [false, true]));
    });
}

#[test]
fn a_client_with_no_logs_is_marked_only_if_it_does_not_win() {
    for (percent, inferences) in [(0, 0), (50, 1)] {
        story(|| {
            let id = providers_complaint();
            pass(RULES.claim.investigation.evidence);
            assert_ok!(file(id, SHARE));
            assert_ok!(Disputes::respond(by("alice"), id, CONTEST));
            pass(1);
            assert_eq!(blamed(id), [false, true]);
            vote(id, &[ballot(percent); 3]);
            pass(RULES.claim.appeal);
            let counts = Risk::report(&account("alice")).unwrap().profile.counts;
            assert_eq!((counts.cases, counts.inferences), (1, inferences));
        });
    }
}

#[test]
fn a_provider_that_hides_its_logs_is_marked_even_if_it_wins() {
    story(|| {
        let id = complaint_by("alice", undelivered(0), IncidentType::DataLoss);
        pass(RULES.claim.investigation.evidence);
        assert_ok!(file(id, SHARE));
        assert_ok!(Disputes::respond(by("bob"), id, CONTEST));
        pass(1);
        vote(id, &[ballot(0); 3]);
        pass(RULES.claim.appeal);
        let counts = Risk::report(&account("bob")).unwrap().profile.counts;
        assert_eq!((counts.cases, counts.inferences), (1, 1));
    });
}

#[test]
fn a_client_redacts_and_answers_for_it_as_a_provider_does() {
    story(|| {
        let (id, logs) = (providers_complaint(), vec![WORK].try_into().unwrap());
        assert_ok!(Investigations::submit_evidence(by("alice"), id, logs, 0, Reach::USUAL));
        assert_ok!(Investigations::anchor_finding(by("ferdie"), id, FINDING, FINDING, 70, 2));
        assert_noop!(Disputes::challenge_redactions(by("alice"), id), Error::OwnRedactions);
        assert_ok!(Disputes::challenge_redactions(by("bob"), id));
        pass(RULES.claim.investigation.evidence);
        assert_eq!([0, 1].map(|party| case(id).parties[party].inference.redacted), [0, 2]);
    });
}

#[test]
fn a_providers_third_look_at_its_clients_logs_needs_approval() {
    use IncidentType::*;
    story(|| {
        let interaction = undelivered(0);
        let stages = [ServiceFailure, DataLoss, Timeout]
            .map(|kind| case(complaint_by("bob", interaction, kind)).stage);
        assert_eq!(stages, [Stage::Investigating, Stage::Investigating, Stage::AwaitingApproval]);
    });
}

#[test]
fn complaining_first_does_not_keep_a_providers_own_logs_unread() {
    story(|| {
        let interaction = undelivered(0);
        let ids = ["bob", "alice"].map(|name| complaint_by(name, interaction, IncidentType::DataLoss));
        assert_eq!(ids.map(asked), [[true, false], [false, true]]);
    });
}

#[test]
fn a_provider_that_contests_its_score_shows_its_own_logs_and_gains_nothing_by_sitting_on_them() {
    story(|| {
        let ongoing = Circumstances { is_ongoing: true, ..Default::default() };
        assert_ok!(Disputes::challenge(by("bob"), scored(PAYMENT, 87), INCIDENT, ongoing));
        pass(1);
        assert_eq!(asked(1), [false, true]);
        for wait in [RULES.claim.preliminary, RULES.claim.investigation.evidence] {
            pass(wait);
            assert_noop!(
                Disputes::seek_relief(by("bob"), 1, Relief { value: TOKEN }, FINDING),
                Error::NoAnchoredFinding
            );
        }
        assert_eq!(blamed(1), [true, false]);
    });
}
