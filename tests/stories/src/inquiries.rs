//! Who may have logs read, how often, how much of them, and how fast.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Court, Disputes, Investigations, Runtime, court,
    disputes::{self, Approval, Ending, MotionState, Relief, Stage},
    duties, investigations,
    traits::{Access, Task, Timer},
};
use frame_support::{assert_noop, assert_ok};

type Error = disputes::Error<Runtime>;
type InvestigationError = investigations::Error<Runtime>;

const STATED: Circumstances =
    Circumstances { occurred_at: None, is_ongoing: false, statement: Some(FINDING), own_finding: None };

/// A report against bob, after the block that draws for it.
fn report(reporter: &str) -> CaseId {
    assert_ok!(Disputes::report(by(reporter), account("bob"), INCIDENT, STATED));
    pass(1);
    disputes::LastId::<Runtime>::get()
}

/// alice's challenge, likewise.
fn challenge(circumstances: Circumstances) -> CaseId {
    assert_ok!(Disputes::challenge(by("alice"), scored(PAYMENT, 87), INCIDENT, circumstances));
    pass(1);
    disputes::LastId::<Runtime>::get()
}

/// Has a whole panel vote one way, on summaries.
fn decide(panel: PanelId, vote: Vote) {
    let seats = court::Panels::<Runtime>::get(panel).unwrap().seats;
    let names: Vec<_> = seats.iter().map(|seat| dev::name(&seat.arbitrator).unwrap()).collect();
    assert!(duties::judges(panel.case).iter().all(|(_, access)| *access == Access::Summaries));
    for name in &names {
        assert_ok!(Court::commit(
            by(name),
            panel,
            sealed(Occasion::Vote(panel, 0), name, order(vote)).commitment().into()
        ));
    }
    names.iter().for_each(|name| Court::reveal(by(name), panel, order(vote), NONCE).unwrap());
    pass(1);
    pass(1);
}

#[test]
fn a_report_costs_its_reporter_the_investigation_and_leads_to_no_claim() {
    story(|| {
        assert_noop!(
            Disputes::report(by("dave"), account("bob"), INCIDENT, Default::default()),
            Error::InvalidReport
        );
        let (reporter, target) = (wealth("dave"), wealth("bob"));
        let id = report("dave");
        investigate(id);
        assert_noop!(Disputes::file(by("dave"), id, filing(id, TOKEN)), Error::NoInteraction);
        pass(RULES.claim.filing);
        assert_eq!((case(id).ending, case(id).precedent), (Some(Ending::Reported), None));
        assert_eq!((wealth("dave"), wealth("bob")), (reporter - RULES.prices.investigator_fee, target));
    });
}

#[test]
fn one_initiators_third_investigation_waits_for_a_panel() {
    story(|| {
        assert_eq!([report("dave"), report("dave")].map(|id| case(id).approval), [None, None]);
        let [refused, granted] = [report("dave"), report("dave")];
        assert_noop!(submit_logs(refused), InvestigationError::UnknownCase);
        assert_noop!(Disputes::approve(by("eve"), refused, true), Error::NotTheApprover);
        decide(Purpose::Approval.of(refused), Vote::ForRespondent);
        assert_eq!(
            (case(refused).ending, case(refused).costs),
            (Some(Ending::NotApproved), 3 * RULES.prices.arbitrator_fee)
        );
        decide(Purpose::Approval.of(granted), Vote::ForClaimant);
        assert_ok!(submit_logs(granted));
        pass(RULES.scrutiny.window);
        assert_eq!(case(report("dave")).approval, None);
    });
}

#[test]
fn the_sixth_on_one_target_waits_unless_it_is_a_counterpartys_first() {
    story(|| {
        for reporter in ["dave", "dave", "charlie", "charlie", "evaluator1"] {
            assert_eq!(case(report(reporter)).approval, None);
        }
        assert_eq!(case(report("evaluator2")).approval, Some(Approval::BeforePanel));
        let interaction = receipt("alice");
        assert_eq!(case(complained("alice", interaction)).approval, None);
        let second = Incident { kind: IncidentType::DataLoss, ..INCIDENT };
        assert_ok!(Disputes::complain(by("alice"), interaction, second, STATED));
        assert_eq!(case(disputes::LastId::<Runtime>::get()).stage, Stage::AwaitingApproval);
    });
}

#[test]
fn with_no_panel_the_adjudicator_approves_and_its_silence_refuses() {
    story(|| {
        (1..=20).for_each(|number| Court::leave(by(&arbitrator(number))).unwrap());
        let [_, _, granted, ignored] = [(); 4].map(|()| report("dave"));
        assert_eq!(duties::duties_in(&account("eve"), Timer::Case(granted))[0].task, Task::Approve);
        assert_ok!(Disputes::approve(by("eve"), granted, true));
        assert_eq!(case(granted).stage, Stage::Investigating);
        pass(RULES.claim.approval);
        pass(1);
        assert_eq!(case(ignored).ending, Some(Ending::NotApproved));
        assert_eq!(duties::duties(&account("eve"), None), []);
    });
}

#[test]
fn logs_must_be_cut_for_the_window_asked_which_widens_once_and_to_seven_days() {
    story(|| {
        let future = Circumstances { occurred_at: Some(Moment::MAX), ..STATED };
        assert_eq!(
            send(
                "dave",
                disputes::Call::report { target: account("bob"), incident: INCIDENT, circumstances: future }
            ),
            Err(Error::IncidentInFuture.into())
        );
        let id = challenge(Circumstances { occurred_at: Some(5), ..STATED });
        let submit = |at, reach| {
            Investigations::submit_evidence(by("bob"), id, vec![WORK].try_into().unwrap(), at, reach)
        };
        assert_noop!(submit(6, Reach::USUAL), InvestigationError::OtherWindow);
        assert_ok!(submit(5, Reach::USUAL));

        let widen = |who, reach| Investigations::widen(by(who), id, reach, FINDING);
        let too_far = codec::Decode::decode(&mut &[169u8][..]).unwrap();
        assert_noop!(widen("alice", Reach::MOST), InvestigationError::NotTheInvestigator);
        assert_noop!(widen("ferdie", too_far), InvestigationError::CannotWiden);
        assert_ok!(widen("ferdie", 48.try_into().unwrap()));
        assert_noop!(widen("ferdie", Reach::MOST), InvestigationError::CannotWiden);
        assert_noop!(submit(5, Reach::USUAL), InvestigationError::OtherWindow);
        assert_ok!(submit(5, 48.try_into().unwrap()));
        assert_noop!(Investigations::corroborate(by("bob"), id, WORK), InvestigationError::NotTheOtherParty);
    });
}

#[test]
fn challenged_redactions_count_against_the_provider_only_as_far_as_they_were_unjustified() {
    let windows = RULES.claim.investigation;
    for (shows_originals, ruling, expected) in [(true, Some(1), 1), (true, None, 0), (false, None, 3)] {
        story(|| {
            let id = challenge(STATED);
            assert_ok!(submit_logs(id));
            assert_ok!(Investigations::anchor_finding(by("ferdie"), id, FINDING, FINDING, 70, 3));
            assert_noop!(Disputes::challenge_redactions(by("bob"), id), Error::OwnRedactions);
            assert_ok!(Disputes::challenge_redactions(by("alice"), id));
            assert_eq!(
                send("alice", disputes::Call::request_review { case: id }),
                Err(InvestigationError::Busy.into())
            );
            if shows_originals {
                assert_ok!(Investigations::submit_originals(by("bob"), id, vec![WORK].try_into().unwrap()));
            }
            match ruling {
                Some(count) => Investigations::rule_on_redactions(by("ferdie"), id, count, FINDING).unwrap(),
                None => pass(windows.evidence.max(windows.review)),
            }
            assert_eq!(
                (case(id).parties[1].inference.redacted, case(id).parties[1].inference.no_logs),
                (expected, false)
            );
            assert_noop!(
                Disputes::challenge_redactions(by("alice"), id),
                InvestigationError::NothingRedacted
            );
        });
    }
}

#[test]
fn ongoing_harm_gets_relief_on_a_preliminary_finding_or_after_four_hours_at_the_claimants_risk() {
    for has_preliminary in [true, false] {
        story(|| {
            let id = challenge(Circumstances { is_ongoing: true, ..STATED });
            let seek = || Disputes::seek_relief(by("alice"), id, Relief { value: 100 * TOKEN }, FINDING);
            assert_noop!(seek(), Error::NoAnchoredFinding);
            if has_preliminary {
                assert_ok!(submit_logs(id));
                assert_ok!(Investigations::anchor_preliminary(by("ferdie"), id, FINDING));
            } else {
                pass(RULES.claim.preliminary);
                assert_ok!(submit_logs(id));
            }
            assert_ok!(seek());
            pass(1);
            decide(Purpose::Relief.of(id), Vote::ForClaimant);
            assert_eq!(
                (case(id).stage, case(id).relief.unwrap().state),
                (Stage::Investigating, MotionState::Granted)
            );

            assert_ok!(Investigations::anchor_finding(by("ferdie"), id, FINDING, FINDING, 0, 0));
            pass(RULES.claim.filing);
            assert_eq!(case(id).relief.unwrap().state, MotionState::Reversed);
        });
    }
}

#[test]
fn a_self_hosted_finding_compels_no_logs_and_wins_nothing_by_itself() {
    story(|| {
        let own = Circumstances { own_finding: Some((FINDING, WORK)), is_ongoing: true, ..STATED };
        assert_ok!(Disputes::complain(by("alice"), receipt("alice"), INCIDENT, own));
        assert!(!investigations::Investigations::<Runtime>::contains_key(1));
        assert_noop!(Disputes::request_review(by("alice"), 1), Error::NoAnchoredFinding);
        assert_ok!(file(1, TOKEN));
        pass(RESPONSE_WINDOW);
        assert_noop!(
            Disputes::seek_relief(by("alice"), 1, Relief { value: 1 }, FINDING),
            Error::NoAnchoredFinding
        );
        assert_eq!((case(1).stage, case(1).ruling), (Stage::Arbitrating, None));
    });
}

#[test]
fn each_review_counts_toward_the_gate() {
    story(|| {
        for agrees_with_machine in [true, false] {
            review(investigated(PAYMENT), Review { agrees_with_machine, ..REVIEW });
        }
        assert_eq!(investigations::Reviews::<Runtime>::get(), Concordance { reviewed: 2, agreed: 1 });
    });
}

#[test]
fn ignoring_a_wider_request_is_recorded_and_the_logs_that_came_in_time_are_read() {
    story(|| {
        let id = challenge(STATED);
        assert_ok!(submit_logs(id));
        assert_ok!(Investigations::widen(by("ferdie"), id, Reach::MOST, FINDING));
        pass(RULES.claim.investigation.evidence);
        let request = investigation(id).request;
        assert_eq!((request.reach, request.was_ignored), (Reach::USUAL, true));
        assert_ok!(Investigations::anchor_finding(by("ferdie"), id, FINDING, FINDING, 70, 0));
    });
}

#[test]
fn the_four_hours_start_once_an_investigation_is_approved() {
    story(|| {
        let _ = [report("dave"), report("dave")];
        assert_ok!(Disputes::report(
            by("dave"),
            account("bob"),
            INCIDENT,
            Circumstances { is_ongoing: true, ..STATED }
        ));
        pass(1);
        pass(DAY);
        decide(Purpose::Approval.of(3), Vote::ForClaimant);
        assert!(investigation(3).preliminary_by > Some(case(3).opened_at + DAY + RULES.claim.preliminary));
    });
}
