//! A conflict before its panel, and before the principals.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Balances, Court, Disputes, Runtime,
    court::SeatKind,
    disputes::{self, Ending, Escalation, Stage},
    duties, jurisprudence,
    traits::Task,
};
use frame_support::{assert_noop, assert_ok};

type Error = disputes::Error<Runtime>;

const PRINCIPALS: [&str; 3] = ["principal1", "principal2", "principal4"];

fn decided() -> CaseId {
    let id = before_panel(Severity::Low);
    vote(id, &[order(Vote::ForClaimant), order(Vote::ForRespondent), order(Vote::ForClaimant)]);
    id
}

/// A conflict in which the respondents have done nothing at all, before its panel.
fn ignored(severity: Severity) -> CaseId {
    let id = conflict(severity);
    (0..3).for_each(|_| pass_to_deadline());
    id
}

fn ruling(id: CaseId) -> (Forum, bool) {
    case(id).ruling.map(|ruling| (ruling.forum, ruling.is_binding)).unwrap()
}

#[test]
fn left_alone_a_conflict_climbs_by_its_severitys_clock_and_is_abandoned() {
    for (severity, level) in [
        (Severity::Low, DAY),
        (Severity::Medium, 4 * HOUR),
        (Severity::High, HOUR),
        (Severity::Critical, 15 * MINUTE),
    ] {
        story(|| {
            let id = conflict(severity);
            let mut stages = Vec::new();
            while case(id).stage != Stage::Closed {
                let (stage, start) = (case(id).stage, now());
                while case(id).stage == stage {
                    pass_to_deadline();
                }
                stages.push((stage, (now() - start) / SECOND * SECOND));
            }
            let (panel, principals) =
                ((Stage::Arbitrating, level / 4 * 3), (Stage::Escalated(Escalation::NoVerdict), level));
            assert_eq!(
                stages,
                [
                    (Stage::Negotiating, level),
                    (Stage::Nominating, level / 4),
                    panel,
                    principals,
                    panel,
                    (Stage::Closing, 0)
                ]
            );
            assert_eq!((case(id).ending, wealth("alice")), (Some(Ending::Abandoned), dev::ENDOWMENT));
        });
    }
}

#[test]
fn each_side_seats_one_eligible_nominee_and_the_rest_are_drawn() {
    story(|| {
        assert_ok!(Disputes::open_conflict(
            by("bob"),
            complaint(&["arbitrator8", "arbitrator9"], Severity::Low)
        ));
        assert_ok!(Disputes::acknowledge(by("arbitrator9"), 1, None));
        for (nominees, expected) in [
            (["arbitrator1", "arbitrator2", "arbitrator2"], vec!["arbitrator1", "arbitrator2"]),
            (["arbitrator1", "arbitrator2", "arbitrator3"], vec!["arbitrator1"]),
            (["arbitrator1", "arbitrator1", "arbitrator1"], vec!["arbitrator1"]),
            (["charlie", "arbitrator9", "arbitrator9"], vec![]),
            (["arbitrator8", "charlie", "charlie"], vec!["arbitrator8"]),
        ] {
            let id = conflict(Severity::Low);
            for (party, nominee) in ["alice", "bob", "dave"].into_iter().zip(nominees) {
                assert_ok!(Disputes::nominate(by(party), id, Some(account(nominee))));
            }
            pass(1);
            assert_noop!(Disputes::nominate(by("alice"), id, None), Error::NotNominating);
            let nominated = panel(id).seats.into_iter().filter(|seat| seat.kind == SeatKind::Nominated);
            assert_eq!(Vec::from_iter(nominated.map(|seat| dev::name(&seat.arbitrator).unwrap())), expected);
            assert_eq!(drawn(id).len(), 3);
        }
    });
}

#[test]
fn parties_and_their_principals_can_neither_raise_nor_mark_a_nominees_record() {
    story(|| {
        let (id, before) = (conflict(Severity::Low), scores("arbitrator1"));
        for party in ["alice", "bob", "dave"] {
            assert_ok!(Disputes::nominate(by(party), id, Some(account("arbitrator1"))));
        }
        pass(1);
        vote(id, &[order(Vote::ForClaimant); 3]);
        assert_ok!(Disputes::appeal(by("bob"), id));
        assert_ok!(Disputes::offer(by(PRINCIPALS[0]), id, whole(order(Vote::ForRespondent))));
        PRINCIPALS[1..].iter().for_each(|name| Disputes::answer_offer(by(name), id, 1, true).unwrap());
        let record = assize_runtime::court::Arbitrators::<Runtime>::get(account("arbitrator1")).unwrap();
        assert_eq!((record.completed, record.votes.reversed, scores("arbitrator1")), (5, 0, before));
    });
}

#[test]
fn a_window_under_a_day_draws_only_those_on_call() {
    story(|| {
        (21..=dev::ARBITRATORS)
            .for_each(|number| Court::set_on_call(by(&arbitrator(number)), false).unwrap());
        let is_on_call = |name: &str| name["arbitrator".len()..].parse::<usize>().unwrap() <= 20;
        let all_on_call = |severity| {
            (0..5).flat_map(|_| drawn(before_panel(severity))).filter(|name| is_on_call(name)).count() == 15
        };
        assert_eq!([Severity::Medium, Severity::Low].map(all_on_call), [true, false]);
    });
}

#[test]
fn within_hours_a_panel_only_recommends_to_a_respondent_that_never_acknowledged() {
    for (severity, is_binding) in [(Severity::Low, true), (Severity::Medium, false)] {
        story(|| {
            let id = ignored(severity);
            assert_ok!(Disputes::acknowledge(by("bob"), id, None));
            vote(id, &[order(Vote::ForClaimant); 3]);
            assert_eq!(ruling(id), (Forum::ContextualArbitration, is_binding));
        });
    }
}

#[test]
fn a_recommendation_binds_if_all_accept_it_and_else_goes_to_the_principals() {
    for is_accepted in [true, false] {
        story(|| {
            let id = ignored(Severity::High);
            vote(id, &[order(Vote::ForClaimant); 3]);
            if is_accepted {
                all_waive(id);
            } else {
                pass(RULES.conflict.objection);
                assert_eq!(case(id).stage, Stage::Escalated(Escalation::NotAccepted));
                pass(HOUR);
            }
            let (stage, owed) = if is_accepted { (Stage::Complying, 2) } else { (Stage::Closed, 0) };
            assert_eq!((ruling(id).1, case(id).stage, debts().len()), (is_accepted, stage, owed));
        });
    }
}

#[test]
fn a_split_panel_goes_to_the_principals_who_must_all_agree() {
    story(|| {
        let id = before_panel(Severity::Low);
        assert_ok!(Disputes::offer(by("alice"), id, whole(order(Vote::ForClaimant))));
        vote(id, &[Vote::ForClaimant, Vote::ForRespondent, Vote::Split].map(order));
        assert_eq!(case(id).stage, Stage::Escalated(Escalation::NoVerdict));
        assert_noop!(Disputes::answer_offer(by("principal2"), id, 1, true), Error::NoSuchOffer);
        assert_noop!(Disputes::offer(by("alice"), id, whole(order(Vote::Split))), Error::NotAPrincipal);
        assert_noop!(Disputes::adjudicate(by("eve"), id, order(Vote::Split)), Error::NotAClaim);
        assert_ok!(Disputes::offer(by(PRINCIPALS[0]), id, whole(order(Vote::Split))));
        for principal in &PRINCIPALS[1..] {
            assert_eq!(case(id).ruling, None);
            assert_ok!(Disputes::answer_offer(by(principal), id, 2, true));
        }
        assert_eq!((ruling(id), case(id).stage), ((Forum::HumanAppeal, true), Stage::Closing));
    });
}

#[test]
fn any_party_can_go_to_the_principals_once_and_pays_if_its_own_stays_silent() {
    for (speaker, burned) in [("principal2", 0), ("principal1", RULES.prices.appeal_bond / 2)] {
        story(|| {
            let (id, issued) = (before_panel(Severity::Low), Balances::total_issuance());
            let early = drawn(id)[0];
            let stale = opening(id, early, order(Vote::Split)).occasion;
            assert_ok!(Disputes::escalate(by("bob"), id));
            assert_ok!(Disputes::offer(by(speaker), id, whole(order(Vote::Split))));
            pass(DAY);
            pass(1);
            assert_eq!((issued - Balances::total_issuance(), drawn(id).len()), (burned, 3));
            assert_ne!(opening(id, early, order(Vote::Split)).occasion, stale);
            assert_noop!(Disputes::escalate(by("alice"), id), Error::TooLateToEscalate);
            vote(id, &[order(Vote::ForRespondent); 3]);
            assert_eq!(ruling(id), (Forum::ContextualArbitration, true));
        });
    }
}

#[test]
fn an_objection_reverses_nothing_and_is_kept_with_the_precedent_and_the_dissent() {
    story(|| {
        let id = decided();
        assert_ok!(Disputes::object(by("bob"), id, ObjectionType::Procedural, NONCE));
        assert_noop!(Disputes::object(by("bob"), id, ObjectionType::Rights, NONCE), Error::AlreadyDone);
        pass(RULES.conflict.objection);
        assert_noop!(
            Disputes::object(by("dave"), id, ObjectionType::Substantive, NONCE),
            Error::NotOpenToAppeal
        );
        let precedent = jurisprudence::Precedents::<Runtime>::get(1).unwrap();
        assert_eq!((precedent.objections.len(), precedent.objections[0].party), (1, 1));
        assert_eq!(
            Vec::from_iter(precedent.votes.iter().map(|it| it.vote)),
            [Vote::ForClaimant, Vote::ForRespondent, Vote::ForClaimant]
        );
        assert_eq!(debts(), [("bob", "alice", 3 * TOKEN), ("dave", "alice", 3 * TOKEN)]);
    });
}

#[test]
fn a_rights_objection_or_a_principals_stay_goes_to_the_principals_whose_silence_leaves_the_ruling() {
    story(|| {
        let (objected, stayed) = (decided(), decided());
        assert_ok!(Disputes::object(by("dave"), objected, ObjectionType::Rights, NONCE));
        assert_noop!(Disputes::stay(by("bob"), stayed), Error::NotAPrincipal);
        assert_ok!(Disputes::stay(by("principal2"), stayed));
        assert_eq!(
            [objected, stayed].map(|id| case(id).stage),
            [Escalation::RightsObjection, Escalation::Stayed].map(Stage::Escalated)
        );
        pass(DAY);
        for id in [objected, stayed] {
            assert_eq!(
                (ruling(id), case(id).stage),
                ((Forum::ContextualArbitration, true), Stage::Complying)
            );
        }
    });
}

#[test]
fn the_adjudicator_speaks_at_level_3_for_a_party_with_no_principal_and_for_no_other() {
    story(|| {
        assert_ok!(Disputes::open_conflict(by("alice"), complaint(&["ferdie"], Severity::Low)));
        let terms = whole(order(Vote::Split));
        assert_noop!(Disputes::offer(by("eve"), 1, terms), Error::NotAParty);
        assert_ok!(Disputes::escalate(by("ferdie"), 1));
        assert_eq!(Disputes::deciders(&case(1)), ["principal1", "eve"].map(account));
        assert_noop!(Disputes::offer(by("ferdie"), 1, terms), Error::NotAPrincipal);
        assert_noop!(Disputes::withdraw(by("eve"), 1), Error::NotAParty);

        assert_ok!(Disputes::offer(by("principal1"), 1, terms));
        let due = Vec::from_iter(duties::duties(&account("eve"), None).into_iter().map(|duty| duty.task));
        assert_eq!(due, [Task::AnswerOffer, Task::DecideTogether]);
        assert_ok!(Disputes::offer(by("eve"), 1, whole(order(Vote::ForRespondent))));
        assert_eq!(case(1).ruling, None);
        assert_ok!(Disputes::answer_offer(by("principal1"), 1, 2, true));
        assert_eq!((ruling(1), case(1).author), ((Forum::HumanAppeal, true), Some(account("eve"))));
    });
}

#[test]
fn a_party_does_not_pay_for_the_silence_of_its_stand_in() {
    story(|| {
        assert_ok!(Disputes::open_conflict(by("alice"), complaint(&["ferdie"], Severity::Low)));
        let before = wealth("ferdie");
        assert_ok!(Disputes::escalate(by("ferdie"), 1));
        pass(DAY);
        assert_eq!((case(1).stage, case(1).appeal, wealth("ferdie")), (Stage::Arbitrating, None, before));
    });
}

#[test]
fn with_no_independent_stand_in_the_chain_refuses_every_way_up() {
    story(|| {
        let against_eve = |severity| complaint(&["ferdie", "eve"], severity);
        let urgent = disputes::Complaint { starts_with_principals: true, ..against_eve(Severity::Critical) };
        assert_noop!(Disputes::open_conflict(by("alice"), urgent), Error::NobodyToDecide);
        assert_ok!(Disputes::open_conflict(by("alice"), against_eve(Severity::Low)));
        assert_noop!(Disputes::escalate(by("alice"), 1), Error::NobodyToDecide);
        ["alice", "ferdie", "eve"]
            .into_iter()
            .for_each(|name| Disputes::nominate(by(name), 1, None).unwrap());
        pass(1);
        vote(1, &[order(Vote::ForRespondent); 3]);
        assert_noop!(Disputes::appeal(by("alice"), 1), Error::NobodyToDecide);
        assert_noop!(Disputes::stay(by("principal1"), 1), Error::NobodyToDecide);
        assert_noop!(Disputes::object(by("alice"), 1, ObjectionType::Rights, NONCE), Error::NobodyToDecide);
        assert_ok!(Disputes::object(by("alice"), 1, ObjectionType::Substantive, NONCE));
    });
}
