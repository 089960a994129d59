//! Opening a conflict, and settling it between its parties.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Agents, Disputes, Runtime, beacon,
    disputes::{self, Complaint, Compliance, Ending, Escalation, Pattern, Stage, Terms},
    escrow,
    traits::{Lifecycle, Stake, Task},
};
use frame_support::{assert_noop, assert_ok, hypothetically};

type Error = disputes::Error<Runtime>;

fn open(complaint: Complaint<AccountId>) -> sp_runtime::DispatchResult {
    Disputes::open_conflict(by("alice"), complaint)
}

fn agree(id: CaseId, terms: Terms) {
    assert_ok!(Disputes::offer(by("alice"), id, terms));
    assert_ok!(Disputes::answer_offer(by("bob"), id, 1, true));
    assert_eq!(case(id).stage, Stage::Negotiating);
    assert_ok!(Disputes::answer_offer(by("dave"), id, 1, true));
}

fn compliance(id: CaseId) -> Vec<Option<Compliance>> {
    case(id).parties.iter().map(|party| party.compliance).collect()
}

fn complying() -> CaseId {
    let id = conflict(Severity::Low);
    agree(id, whole(order(Vote::ForClaimant)));
    pass(1);
    id
}

#[test]
fn each_type_starts_at_its_level_and_a_critical_one_can_start_with_the_principals() {
    story(|| {
        use ConflictType::*;
        for (kind, starts_with_principals, stage) in [
            (ResourceConflict, false, Stage::Negotiating),
            (CapabilityConflict, false, Stage::Negotiating),
            (PolicyConflict, false, Stage::Negotiating),
            (DirectiveConflict, false, Stage::Nominating),
            (PolicyConflict, true, Stage::Escalated(Escalation::Requested)),
        ] {
            assert_ok!(open(Complaint {
                kind,
                starts_with_principals,
                ..complaint(&["bob"], Severity::Critical)
            }));
            assert_eq!(case(disputes::LastId::<Runtime>::get()).stage, stage);
        }
    });
}

#[test]
fn a_complaint_that_cannot_stand_is_refused_with_its_cause() {
    story(|| {
        let plain = || complaint(&["bob"], Severity::High);
        let stranger = vec![AccountId::new([9; 32])].try_into().unwrap();
        let blank_tag = codec::Decode::decode(&mut &[0u8; 24][..]).unwrap();
        for (complaint, error) in [
            (complaint(&[], Severity::Low), Error::RepeatedParty),
            (complaint(&["bob", "bob"], Severity::Low), Error::RepeatedParty),
            (complaint(&["alice"], Severity::Low), Error::RepeatedParty),
            (Complaint { respondents: stranger, ..plain() }, Error::NotRegistered),
            (
                Complaint { severity: Severity::Critical, evidence: BoundedVec::new(), ..plain() },
                Error::NoEvidence,
            ),
            (Complaint { starts_with_principals: true, ..plain() }, Error::NotCritical),
            (Complaint { seats: Some(u8::MAX), ..plain() }, Error::InvalidPanelSize),
            (Complaint { tags: vec![blank_tag].try_into().unwrap(), ..plain() }, Error::InvalidTag),
        ] {
            assert_noop!(open(complaint), error);
        }
        assert_noop!(Disputes::open_conflict(by("arbitrator1"), plain()), Error::NoPrincipal);
    });
}

#[test]
fn a_declining_agent_only_sees_cases_through_and_a_decommissioned_one_leaves_them_to_its_principal() {
    story(|| {
        let id = conflict(Severity::Low);
        assert_ok!(Agents::report_vitality(by("bob"), 399));
        assert_noop!(
            Disputes::open_conflict(by("bob"), complaint(&["dave"], Severity::Low)),
            Error::NotActive
        );
        assert_ok!(Disputes::acknowledge(by("bob"), id, None));
        assert_ok!(Agents::set_lifecycle(by("principal2"), account("bob"), Lifecycle::Decommissioned));
        assert_noop!(Disputes::nominate(by("bob"), id, None), Error::Decommissioned);
        assert_ok!(Disputes::nominate(by("principal2"), id, None));
    });
}

#[test]
fn ten_filings_a_day_is_the_limit_but_never_stops_a_challenge() {
    story(|| {
        conflict(Severity::Low);
        pass(HOUR);
        (0..9).for_each(|_| _ = conflict(Severity::Low));
        let interaction = receipt("alice");
        assert_noop!(open(complaint(&["bob"], Severity::Low)), Error::TooManyFilings);
        assert_noop!(
            Disputes::complain(by("alice"), interaction, INCIDENT, Default::default()),
            Error::TooManyFilings
        );
        assert_ok!(Disputes::challenge(by("alice"), scored(PAYMENT, 87), INCIDENT, Default::default()));
        pass(23 * HOUR);
        conflict(Severity::Low);
        assert_noop!(open(complaint(&["bob"], Severity::Low)), Error::TooManyFilings);
    });
}

#[test]
fn each_lost_filing_adds_a_bond_to_the_next_and_each_win_takes_one_off() {
    story(|| {
        let bonds =
            [Vote::ForRespondent, Vote::ForRespondent, Vote::ForClaimant, Vote::ForClaimant].map(|outcome| {
                let id = before_panel(Severity::Low);
                let bond = escrow::Ledger::<Runtime>::get(account("alice"), Stake::FilingBond(id));
                vote(id, &[order(outcome); 3]);
                all_waive(id);
                bond / RULES.prices.filing_bond
            });
        assert_eq!(bonds, [1, 2, 3, 2]);
    });
}

#[test]
fn evidence_is_bounded_and_only_the_panel_can_ask_for_more() {
    story(|| {
        let id = before_panel(Severity::Low);
        assert_noop!(Disputes::request_evidence(by("arbitrator1"), id + 1, NONCE), Error::UnknownCase);
        assert_noop!(Disputes::request_evidence(by("alice"), id, NONCE), Error::NotSeated);
        let is_asked = |name| Disputes::tasks_of(&account(name), &case(id)).contains(&Task::SubmitEvidence);
        assert!(!is_asked("bob"));
        assert_ok!(Disputes::request_evidence(by(drawn(id)[0]), id, NONCE));
        assert!(is_asked("bob"));
        (0..8).for_each(|_| Disputes::submit_evidence(by("bob"), id, NONCE, None).unwrap());
        assert_noop!(Disputes::submit_evidence(by("bob"), id, NONCE, None), Error::TooMuchEvidence);
        assert_ok!(Disputes::submit_evidence(by("dave"), id, NONCE, None));
        assert_eq!(["alice", "dave"].map(is_asked), [true, false]);
    });
}

#[test]
fn terms_need_every_party_and_then_bind_at_once_for_nothing() {
    story(|| {
        let id = conflict(Severity::Low);
        agree(id, Terms { pattern: Pattern::TimeSharing, ..whole(order(Vote::Split)) });
        pass(1);
        assert_eq!(
            (case(id).ruling.unwrap().forum, case(id).stage),
            (Forum::DirectNegotiation, Stage::Complying)
        );
        assert_eq!((compliance(id), wealth("alice")), (vec![Some(Compliance::Owed); 3], dev::ENDOWMENT));
    });
}

#[test]
fn a_coin_toss_falls_after_the_last_acceptance_and_evenly() {
    story(|| {
        const TOSSES: u64 = 300;
        let id = conflict(Severity::Low);
        let toss = |vote| Terms { pattern: Pattern::CoinToss, ..whole(order(vote)) };
        assert_noop!(Disputes::offer(by("alice"), id, toss(Vote::ForClaimant)), Error::InvalidToss);
        agree(id, toss(Vote::Split));
        assert_noop!(Disputes::withdraw(by("alice"), id), Error::TooLateToWithdraw);
        let mut wins = [0u64; 3];
        for seed in 0..TOSSES {
            wins[usize::from(hypothetically!({
                pallet_timestamp::Now::<Runtime>::put(now() + 1);
                beacon::Seed::<Runtime>::put(Hash::from_low_u64_be(seed));
                assert_ok!(Disputes::on_deadline(id));
                case(id).toss_winner.unwrap()
            }))] += 1;
        }
        // Three standard deviations are 24.5.
        assert!(wins.iter().all(|wins| wins.abs_diff(TOSSES / 3) < 25), "{wins:?}");
        pass(1);
        pass(1);
        let excused: Vec<_> = compliance(id).iter().map(Option::is_none).collect();
        assert_eq!(excused, [0, 1, 2].map(|party| Some(party) == case(id).toss_winner));
    });
}

#[test]
fn compliance_is_confirmed_by_the_other_side_or_by_its_silence() {
    story(|| {
        let id = complying();
        assert_noop!(Disputes::report_compliance(by("alice"), id, NONCE), Error::NothingOwed);
        assert_noop!(Disputes::check_compliance(by("alice"), id, account("bob"), false), Error::NothingOwed);
        ["bob", "dave"]
            .into_iter()
            .for_each(|party| Disputes::report_compliance(by(party), id, NONCE).unwrap());
        assert_noop!(Disputes::check_compliance(by("dave"), id, account("bob"), true), Error::NothingOwed);
        assert_ok!(Disputes::check_compliance(by("alice"), id, account("bob"), true));
        pass(RULES.compliance);
        assert_eq!(compliance(id), [None, Some(Compliance::Verified), Some(Compliance::Verified)]);
        assert_eq!((case(id).stage, disputes::LastId::<Runtime>::get()), (Stage::Closed, id));
    });
}

#[test]
fn failing_to_comply_opens_a_policy_conflict_before_the_principals() {
    story(|| {
        let (id, before) = (complying(), ["bob", "dave"].map(|name| scores(name)[3]));
        assert_ok!(Disputes::report_compliance(by("bob"), id, NONCE));
        assert_ok!(Disputes::check_compliance(by("alice"), id, account("bob"), false));
        pass(RULES.compliance);
        let next = case(id + 1);
        assert_eq!((next.subject, next.follows), (Subject::Conflict(ConflictType::PolicyConflict), Some(id)));
        assert_eq!((next.stage, next.parties.len()), (Stage::Escalated(Escalation::Noncompliance), 3));
        // One party's word alone costs the other nothing.
        assert_eq!(["bob", "dave"].map(|name| scores(name)[3]), [before[0], before[1] - 10]);
        pass(DAY);
        assert_eq!(case(id + 1).ending, Some(Ending::Abandoned));
    });
}

#[test]
fn naming_a_stranger_and_withdrawing_leaves_no_mark_on_it() {
    story(|| {
        assert_ok!(open(Complaint {
            kind: ConflictType::DirectiveConflict,
            ..complaint(&["bob"], Severity::Low)
        }));
        assert_ok!(Disputes::withdraw(by("alice"), 1));
        let withdrawals = |name| assize_runtime::Reputation::report(&account(name)).unwrap().withdrawals;
        assert_eq!(["alice", "bob"].map(withdrawals), [1, 0]);
    });
}

#[test]
fn the_complainant_can_withdraw_until_a_resolution() {
    story(|| {
        let (revealing, ruled) = (before_panel(Severity::Low), before_panel(Severity::Low));
        drawn(revealing).into_iter().for_each(|name| commit(revealing, name, order(Vote::ForRespondent)));
        assert_ok!(Disputes::withdraw(by("alice"), revealing));
        vote(ruled, &[order(Vote::ForRespondent); 3]);
        assert_noop!(Disputes::withdraw(by("alice"), ruled), Error::TooLateToWithdraw);
        assert_eq!(
            (case(revealing).ending, case(revealing).costs),
            (Some(Ending::Withdrawn), 3 * RULES.prices.arbitrator_fee)
        );
    });
}
