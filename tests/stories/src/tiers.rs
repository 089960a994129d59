//! What a claim can stand on, and which tier hears it.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Agents, Agreements, Balances, Disputes, Runtime, RuntimeOrigin,
    agreements::{self, Ending},
    disputes::{self, Claim, Escalation, Filing, Stage},
    parameters::CLAIM_PERIOD,
};
use frame_support::{assert_noop, assert_ok, hypothetically};

type Error = disputes::Error<Runtime>;
type Refusal = agreements::Error<Runtime>;

const COLLATERAL: Balance = 200 * TOKEN;

fn forum(id: CaseId) -> Option<Forum> {
    case(id).ruling.map(|ruling| ruling.forum)
}

fn completed(score: u8) -> Interaction {
    let id = scored(PAYMENT, score);
    pass(2 * HOUR);
    Interaction::Agreement(id)
}

#[test]
fn tier_1_takes_the_collateral_for_non_delivery_and_no_more() {
    story(|| {
        let id = complained("alice", undelivered(COLLATERAL));
        assert_eq!(
            (case(id).finding, case(id).frozen()),
            (Some(Finding::Observed(Breach::MissedDeadline)), COLLATERAL)
        );
        assert_ok!(file(id, 999 * TOKEN));
        contest(id);
        pass(48 * HOUR - 2);
        assert_eq!((forum(id), wealth("bob")), (Some(Forum::Automated), dev::ENDOWMENT));
        pass(1);
        assert_eq!(["alice", "bob"].map(wealth), [dev::ENDOWMENT + COLLATERAL, dev::ENDOWMENT - COLLATERAL]);
        assert_eq!((agreement(1).stage, debts()), (agreements::Stage::Closed(Ending::NotDelivered), vec![]));
    });
}

#[test]
fn collateral_that_nobody_claims_comes_back_after_the_claim_period() {
    story(|| {
        let before = free("bob");
        let interaction = undelivered(COLLATERAL);
        pass(CLAIM_PERIOD - 1);
        assert_eq!((paid(1), free("bob")), ((PAYMENT, 0), before - COLLATERAL));
        pass(1);
        assert_eq!(free("bob"), before);
        assert_noop!(
            Disputes::complain(by("alice"), interaction, INCIDENT, Default::default()),
            Refusal::NotOpenToClaims
        );
    });
}

#[test]
fn a_challenge_freezes_the_collateral_too_and_an_award_reaches_it_last() {
    story(|| {
        scored_under(Terms { collateral: COLLATERAL, ..terms(PAYMENT) }, 87);
        let id = challenged("alice", 1);
        investigate(id);
        assert_ok!(file(id, SHARE + 48 * TOKEN));
        assert_ok!(Disputes::respond(by("bob"), id, disputes::Response::Accept));
        pass(2 * HOUR);
        assert_eq!((paid(1), wealth("bob")), ((PAYMENT, 0), dev::ENDOWMENT - 50 * TOKEN));
        assert_eq!(Balances::reserved_balance(account("bob")), TOKEN);
    });
}

#[test]
fn an_unchallenged_low_score_is_a_tier_1_finding_that_moves_no_more_money() {
    story(|| {
        let incident = Incident { kind: IncidentType::QualityDeficiency, severity: Severity::Low };
        assert_ok!(Disputes::complain(by("alice"), completed(95), incident, Default::default()));
        assert_eq!(case(1).finding, None);
        assert_ok!(Disputes::complain(by("alice"), completed(70), incident, Default::default()));
        assert_ok!(file(2, 100 * TOKEN));
        contest(2);
        let decision = case(2).ruling.unwrap().decision;
        assert_eq!(
            (forum(2), decision.award, decision.remedy),
            (Some(Forum::Automated), 0, Remedy::ReputationAdjustment)
        );
    });
}

#[test]
fn a_finding_from_logs_reaches_tier_1_only_reviewed_confident_and_on_an_uncontested_agreement() {
    story(|| {
        let is_automated = |id: CaseId, reviewed: Option<Review>| {
            reviewed.into_iter().for_each(|it| review(id, it));
            assert_ok!(file(id, 100 * TOKEN));
            contest(id);
            forum(id) == Some(Forum::Automated)
        };
        let on_agreement = || complained("alice", completed(95));
        assert!(is_automated(on_agreement(), Some(REVIEW)));
        assert!(!is_automated(on_agreement(), None));
        assert!(!is_automated(on_agreement(), Some(Review { confidence: 90, ..REVIEW })));
        assert!(!is_automated(on_agreement(), Some(Review { is_clear_breach: false, ..REVIEW })));
        assert!(!is_automated(on_agreement(), Some(Review { fault: FaultSplit::NOBODY, ..REVIEW })));
        assert!(!is_automated(complained("alice", receipt("alice")), Some(REVIEW)));
        assert!(!is_automated(investigated(PAYMENT), Some(REVIEW)));
    });
}

#[test]
fn a_tier_1_ruling_is_appealed_to_a_panel_and_that_to_a_person_who_has_the_last_word() {
    story(|| {
        let id = complained("alice", undelivered(COLLATERAL));
        assert_ok!(file(id, SHARE));
        contest(id);
        assert_ok!(Disputes::appeal(by("bob"), id));
        pass(1);
        vote(id, &[ballot(0); 3]);
        assert_eq!(
            (forum(id), case(id).appeal, wealth("bob")),
            (Some(Forum::PeerArbitration), None, dev::ENDOWMENT)
        );
        assert_ok!(Disputes::appeal(by("alice"), id));
        assert_ok!(Disputes::adjudicate(by("eve"), id, ballot(10)));
        assert_noop!(Disputes::appeal(by("bob"), id), Error::NotOpenToAppeal);
        pass(1);
        assert_eq!((forum(id), case(id).stage), (Some(Forum::HumanEscalation), Stage::Closed));
    });
}

#[test]
fn a_person_gets_the_operators_windows_and_a_human_judge() {
    story(|| {
        assert_ok!(Agents::attest(RuntimeOrigin::root(), account("bob"), operator_of("bob"), None, 90, true));
        let id = investigated(PAYMENT);
        assert_ok!(Disputes::file(by("alice"), id, Filing { has_exhibits: true, ..filing(id, SHARE) }));
        assert_eq!(case(id).deadline, Some(now() + 14 * DAY));
        assert_ok!(Disputes::respond(by("bob"), id, CONTEST));
        assert_eq!(case(id).deadline, Some(now() + 7 * DAY));
        pass(7 * DAY);
        assert_eq!(case(id).stage, Stage::Escalated(Escalation::HumanParty));
    });
}

#[test]
fn asking_for_a_human_posts_a_bond_that_only_some_success_brings_back() {
    for (percent, burned) in [(10, 0), (0, RULES.prices.appeal_bond / 2 + FILING_BOND / 2)] {
        story(|| {
            let (id, issued) = (investigated(PAYMENT), Balances::total_issuance());
            let plain = filing(id, SHARE);
            let claim = Claim { remedy: Remedy::HumanEscalation, ..plain.claim };
            assert_ok!(Disputes::file(by("alice"), id, Filing { claim, ..plain }));
            assert_noop!(Disputes::escalate(by("bob"), id), Error::TooLateToEscalate);
            contest(id);
            assert_eq!(case(id).stage, Stage::Escalated(Escalation::Requested));
            assert_ok!(Disputes::adjudicate(by("eve"), id, ballot(percent)));
            pass(1);
            assert_eq!(issued - Balances::total_issuance(), burned);
        });
    }
}

#[test]
fn a_party_cannot_ask_for_a_human_once_it_has_seen_its_panel() {
    story(|| {
        let id = contested();
        assert_noop!(Disputes::escalate(by("bob"), id), Error::TooLateToEscalate);
    });
}

#[test]
fn the_agreement_sets_the_forum_and_the_panels_size() {
    story(|| {
        let propose = |forum, seats| {
            propose(Terms { seats: Some(seats), forum: Some(account(forum)), ..terms(PAYMENT) })
        };
        for forum in ["charlie", "bob", "principal1"] {
            assert_noop!(propose(forum, 5), Refusal::ForumNotIndependent);
        }
        assert_noop!(propose("principal4", 2), Refusal::InvalidPanelSize);
        assert_ok!(propose("principal4", 5));
        assert_ok!(sign("bob", 1));
        assert_ok!(Agreements::fund(by("alice"), 1));
        pass(DAY);
        let id = complained("alice", Interaction::Agreement(1));
        assert_noop!(
            Disputes::file(by("alice"), id, Filing { seats: Some(3), ..filing(id, PAYMENT) }),
            Error::InvalidPanelSize
        );
        assert_ok!(file(id, PAYMENT));
        contest(id);
        assert_eq!(drawn(id).len(), 5);
        vote(id, &[ballot(50); 5]);
        assert_ok!(Disputes::appeal(by("bob"), id));
        assert_noop!(Disputes::adjudicate(by("eve"), id, ballot(0)), Error::NotTheAdjudicator);
        assert_ok!(Disputes::adjudicate(by("principal4"), id, ballot(0)));
    });
}

#[test]
fn a_claim_needs_an_ended_interaction_of_its_own_and_is_brought_once() {
    story(|| {
        let complain = |who, interaction, kind| {
            Disputes::complain(by(who), interaction, Incident { kind, ..INCIDENT }, Default::default())
        };
        assert_noop!(complain("alice", Interaction::Receipt(1), INCIDENT.kind), Refusal::UnknownReceipt);
        assert_ok!(Agreements::issue_receipt(by("alice"), account("bob"), FINDING));
        assert_noop!(Agreements::sign_receipt(by("alice"), 1), Refusal::OwnProposal);
        for unfinished in [Interaction::Receipt(1), Interaction::Agreement(delivered(terms(PAYMENT)))] {
            assert_noop!(complain("alice", unfinished, INCIDENT.kind), Refusal::NotOpenToClaims);
        }
        let missed = undelivered(0);
        assert_noop!(complain("dave", missed, INCIDENT.kind), Refusal::NotAParty);
        assert_ok!(complain("alice", missed, INCIDENT.kind));
        assert_noop!(complain("alice", missed, INCIDENT.kind), Refusal::AlreadyClaimed);
        assert_ok!(complain("alice", missed, IncidentType::Timeout));
        assert_eq!(
            [1, 2].map(|id| case(id).finding),
            [Some(Finding::Observed(Breach::MissedDeadline)), None]
        );
        hypothetically!({
            assert_ok!(complain("bob", missed, INCIDENT.kind));
            assert_eq!(case(3).finding, None, "a provider has no finding from its own default");
        });
    });
}
