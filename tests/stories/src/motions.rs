//! Interim relief, and incidents that share a cause.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Agents, Court, Disputes, Runtime, RuntimeOrigin, court,
    disputes::{self, Grouping, MotionState, Relief, Response},
    duties,
    parameters::CaseRules,
    traits::Access,
};
use frame_support::{assert_noop, assert_ok};

type Error = disputes::Error<Runtime>;

const VALUE: Balance = 100 * TOKEN;

fn seek_relief(id: CaseId, value: Balance) -> sp_runtime::DispatchResult {
    Disputes::seek_relief(by("alice"), id, Relief { value }, FINDING)
}

/// Has the motion's one arbitrator vote, and returns its name.
fn hear(panel: PanelId, vote: Vote) -> &'static str {
    pass(1);
    let [seat] = &court::Panels::<Runtime>::get(panel).unwrap().seats[..] else { panic!("one seat") };
    let name = dev::name(&seat.arbitrator).unwrap();
    assert_eq!(duties::judges(panel.case), [(account(name), Access::Summaries)]);
    assert_ok!(Court::commit(
        by(name),
        panel,
        sealed(Occasion::Vote(panel, 0), name, order(vote)).commitment().into()
    ));
    assert_ok!(Court::reveal(by(name), panel, order(vote), NONCE));
    pass(1);
    name
}

fn relief(id: CaseId) -> MotionState {
    case(id).relief.unwrap().state
}

/// A claim that would cost bob the full 50 points of reliability.
fn claim_by(claimant: &str) -> CaseId {
    let id = complained(claimant, receipt(claimant));
    assert_ok!(file(id, TOKEN));
    id
}

fn points_lost_by_accepting(cases: &[CaseId]) -> i16 {
    cases.iter().for_each(|&id| Disputes::respond(by("bob"), id, Response::Accept).unwrap());
    pass(1);
    let points = assize_runtime::System::events().into_iter().filter_map(|record| match record.event {
        RuntimeEvent::Reputation(assize_runtime::reputation::Event::Adjusted { points, .. }) => Some(points),
        _ => None,
    });
    -points.sum::<i16>()
}

#[test]
fn relief_needs_a_finding_a_filed_claim_and_proportion() {
    story(|| {
        let id = challenged("alice", scored(PAYMENT, 87));
        assert_noop!(seek_relief(id, VALUE), Error::NoAnchoredFinding);
        investigate(id);
        assert_noop!(seek_relief(id, VALUE), Error::NotPending);
        assert_ok!(file(id, SHARE));
        assert_noop!(
            Disputes::seek_relief(by("bob"), id, Relief { value: VALUE }, FINDING),
            Error::NotTheClaimant
        );
        [0, SHARE + 1]
            .into_iter()
            .for_each(|value| assert_eq!(seek_relief(id, value), Err(Error::DisproportionateRelief.into())));
        assert_ok!(seek_relief(id, SHARE));
        assert_noop!(seek_relief(id, VALUE), Error::AlreadyDone);
    });
}

#[test]
fn relief_leaves_the_schedule_alone_and_is_undone_at_the_claimants_cost_if_the_claim_fails() {
    for (percent, state, compensation) in
        [(0, MotionState::Reversed, VALUE + FILING_BOND / 2), (50, MotionState::Upheld, 0)]
    {
        story(|| {
            let id = filed(PAYMENT);
            let deadline = case(id).deadline;
            assert_ok!(seek_relief(id, VALUE));
            let judge = hear(Purpose::Relief.of(id), Vote::ForClaimant);
            assert_eq!((relief(id), case(id).deadline), (MotionState::Granted, deadline));
            assert_eq!(wealth(judge), dev::ENDOWMENT + RULES.prices.arbitrator_fee);
            contest(id);
            vote(id, &[ballot(percent); 3]);
            all_waive(id);
            assert_eq!((relief(id), wealth("bob") - dev::ENDOWMENT - paid(1).1), (state, compensation));
        });
    }
}

#[test]
fn relief_that_nobody_grants_within_four_hours_is_refused_and_costs_nothing() {
    story(|| {
        let (id, before) = (filed(PAYMENT), free("alice"));
        assert_ok!(seek_relief(id, VALUE));
        pass(1);
        pass(4 * HOUR);
        assert_eq!((relief(id), free("alice") - paid(1).0), (MotionState::Refused, before));
    });
}

#[test]
fn reports_within_an_hour_cost_reputation_once_and_each_claimant_keeps_its_remedy() {
    story(|| {
        let together = ["alice", "dave"].map(claim_by);
        pass(HOUR);
        let later = claim_by("charlie");
        assert_eq!([together[1], later].map(|id| case(id).group), [Some(together[0]), Some(later)]);
        assert_eq!((points_lost_by_accepting(&together), points_lost_by_accepting(&[later])), (50, 50));
        assert_eq!(debts().len(), 3);
    });
}

#[test]
fn one_arbitrator_can_group_incidents_that_were_reported_apart() {
    for (vote, points) in [(Vote::ForClaimant, 50), (Vote::ForRespondent, 100)] {
        story(|| {
            let first = claim_by("alice");
            pass(2 * HOUR);
            let second = claim_by("dave");
            let seek = |with| Disputes::seek_grouping(by("bob"), second, Grouping { with }, FINDING);
            [second, 99].into_iter().for_each(|with| assert_eq!(seek(with), Err(Error::CannotGroup.into())));
            assert_ok!(seek(first));
            hear(Purpose::Grouping.of(second), vote);
            assert_eq!(points_lost_by_accepting(&[first, second]), points);
        });
    }
}

#[test]
fn a_burst_from_new_agents_and_a_high_rate_of_claims_are_flagged_for_the_judges() {
    story(|| {
        let newcomers = ["alice", "charlie", "dave"];
        for name in newcomers {
            assert_ok!(Agents::attest(
                RuntimeOrigin::root(),
                account(name),
                operator_of(name),
                Some(now()),
                90,
                false
            ));
        }
        assert_eq!(newcomers.map(|name| case(claim_by(name)).warnings.newcomer_burst), [false, false, true]);
        assert_eq!(
            [(); 4].map(|()| case(claim_by("alice")).warnings.files_often),
            [false, false, false, true]
        );
    });
}

#[test]
fn the_rules_say_who_is_new_and_how_many_claims_make_a_burst() {
    story(|| {
        let is_flagged = |age, claims| {
            CaseRules::set(&disputes::Rules { burst: disputes::Burst { age, claims }, ..RULES });
            case(claim_by("alice")).warnings.newcomer_burst
        };
        assert!(!is_flagged(0, 1));
        assert_eq!([(); 2].map(|()| is_flagged(Moment::MAX, 2)), [false, true]);
    });
}

#[test]
fn the_rules_say_how_many_losses_raise_the_filing_bond() {
    story(|| {
        disputes::Filers::<Runtime>::mutate(account("alice"), |filer| filer.losses = 5);
        let bonds = [0, 2, 9].map(|counted_losses| {
            CaseRules::set(&disputes::Rules { counted_losses, ..RULES });
            case(claim_by("alice")).rules.prices.filing_bond / RULES.prices.filing_bond
        });
        assert_eq!(bonds, [1, 3, 6]);
    });
}
