use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Agents, Balances, Court, Disputes, Runtime,
    court::{self, Arbitrators, Phase},
    disputes,
    disputes::{Escalation, Stage},
};
use frame_support::{assert_noop, assert_ok, hypothetically};

type Error = court::Error<Runtime>;

const FEE: Balance = RULES.prices.arbitrator_fee;
const STAKE: Balance = RULES.panel.seat_stake;

fn seats(id: CaseId) -> [&'static str; 3] {
    drawn(id).try_into().unwrap()
}

#[test]
fn the_ruling_is_the_majoritys_median_ballot_and_dissent_is_paid_too() {
    story(|| {
        let id = contested();
        let before = seats(id).map(|name| (name, wealth(name)));
        vote(id, &[ballot(80), ballot(0), ballot(40)]);
        assert_eq!(case(id).ruling.unwrap().decision, ballot(40));
        for (name, before) in before {
            let record = Arbitrators::<Runtime>::get(account(name)).unwrap();
            assert_eq!((wealth(name), record.locked, record.completed), (before + FEE, 0, 6));
        }
    });
}

#[test]
fn nothing_is_revealed_until_all_have_committed() {
    story(|| {
        let id = contested();
        let [first, second, third] = seats(id);
        assert_noop!(Court::commit(by("dave"), merits(id), NONCE.into()), Error::NotSeated);
        commit(id, first, ballot(50));
        commit(id, second, ballot(50));
        assert_noop!(Court::reveal(by(first), merits(id), ballot(50), NONCE), Error::NotRevealing);
        commit(id, third, ballot(50));
        assert_noop!(Court::reveal(by(first), merits(id), ballot(51), NONCE), Error::CommitmentMismatch);
        assert_noop!(Court::reveal(by(first), merits(id), ballot(50), FINDING), Error::CommitmentMismatch);
        assert_ok!(Court::reveal(by(first), merits(id), ballot(50), NONCE));
        assert_noop!(Court::reveal(by(first), merits(id), ballot(50), NONCE), Error::AlreadyRevealed);
        assert_noop!(Court::commit(by(first), merits(id), NONCE.into()), Error::NotCommitting);
    });
}

#[test]
fn a_commitment_opens_for_no_other_voter_case_round_or_chain() {
    story(|| {
        let id = contested();
        let [first, second, copier] = seats(id);
        commit(id, first, ballot(50));
        commit(id, second, ballot(50));
        let own = || opening(id, copier, ballot(50));
        let reveal_after = |opening: Opening<AccountId, Ballot>| {
            hypothetically!({
                assert_ok!(Court::commit(by(copier), merits(id), opening.commitment().into()));
                Court::reveal(by(copier), merits(id), ballot(50), NONCE)
            })
        };
        assert_ok!(reveal_after(own()));
        for foreign in [
            opening(id, first, ballot(50)),
            Opening { occasion: Occasion::Vote(merits(id + 1), 0), ..own() },
            Opening { occasion: Occasion::Vote(merits(id), 1), ..own() },
            Opening { occasion: Occasion::Vote(Purpose::Relief.of(id), 0), ..own() },
            Opening { occasion: Occasion::Exhibits(id), ..own() },
            Opening { chain: Hash::zero(), ..own() },
        ] {
            assert_eq!(reveal_after(foreign), Err(Error::CommitmentMismatch.into()));
        }
    });
}

#[test]
fn a_ballot_that_cannot_be_counted_cannot_be_revealed() {
    story(|| {
        let id = contested();
        let fault = FaultSplit { claimant: 200, respondent: 156, no_fault: 0 };
        let invalid = [
            (Ballot { fault, ..ballot(50) }, Error::FaultNotWhole),
            (Ballot { award: SHARE + 1, ..ballot(50) }, Error::AwardAboveClaim),
            (Ballot { vote: Vote::ForRespondent, ..ballot(50) }, Error::AwardContradictsVote),
        ];
        let seats = seats(id);
        seats.iter().zip(&invalid).for_each(|(name, (ballot, _))| commit(id, name, *ballot));
        for (name, (ballot, error)) in seats.into_iter().zip(invalid) {
            assert_noop!(Court::reveal(by(name), merits(id), ballot, NONCE), error);
        }
    });
}

#[test]
fn two_of_three_can_rule_and_the_no_show_pays() {
    story(|| {
        let id = contested();
        let [first, second, absent] = seats(id);
        let (before, issued) = (wealth(absent), Balances::total_issuance());
        commit(id, first, ballot(50));
        commit(id, second, ballot(60));
        pass(COMMIT_WINDOW);
        assert_noop!(Court::commit(by(absent), merits(id), NONCE.into()), Error::NotSeated);
        assert_ok!(Court::reveal(by(first), merits(id), ballot(50), NONCE));
        assert_ok!(Court::reveal(by(second), merits(id), ballot(60), NONCE));
        pass(1);
        assert_eq!(case(id).ruling.unwrap().decision, ballot(50));
        assert_eq!((wealth(absent), Balances::total_issuance()), (before - STAKE / 5, issued - STAKE / 5));
    });
}

#[test]
fn hiding_a_vote_costs_more_and_silent_seats_are_drawn_again() {
    story(|| {
        let id = contested();
        let [honest, hider, absent] = seats(id);
        let before = [hider, absent].map(wealth);
        commit(id, honest, ballot(50));
        commit(id, hider, ballot(0));
        pass(COMMIT_WINDOW);
        assert_ok!(Court::reveal(by(honest), merits(id), ballot(50), NONCE));
        pass(RULES.panel.reveal_window);
        assert_eq!([hider, absent].map(wealth), [before[0] - STAKE / 2, before[1] - STAKE / 5]);
        pass(1);
        let substitutes = drawn(id);
        assert!(
            substitutes.len() == 2 && ![honest, hider, absent].iter().any(|name| substitutes.contains(name))
        );
        vote(id, &[ballot(0), ballot(70)]);
        assert_eq!(
            (case(id).ruling.unwrap().decision, case(id).costs),
            (ballot(50), RULES.prices.investigator_fee + 3 * FEE)
        );
    });
}

#[test]
fn a_panel_that_stays_silent_twice_hands_over_to_the_adjudicator() {
    story(|| {
        let id = contested();
        pass(COMMIT_WINDOW);
        pass(1);
        pass(COMMIT_WINDOW);
        assert_eq!((panel(id).phase, panel(id).seats.len()), (Phase::Closed, 6));
        assert_eq!(
            (case(id).stage, case(id).costs),
            (Stage::Escalated(Escalation::NoVerdict), RULES.prices.investigator_fee)
        );
    });
}

#[test]
fn a_panel_with_no_majority_hands_over_to_the_adjudicator() {
    story(|| {
        let id = contested();
        vote(id, &[ballot(0), ballot(50), Ballot { vote: Vote::Abstain, ..ballot(0) }]);
        assert_eq!(case(id).stage, Stage::Escalated(Escalation::NoVerdict));
    });
}

#[test]
fn leaving_does_not_free_a_seats_stake() {
    story(|| {
        let id = contested();
        let [leaver, ..] = seats(id);
        let before = wealth(leaver);
        assert_ok!(Court::leave(by(leaver)));
        assert_noop!(Court::leave(by(leaver)), Error::NotAnArbitrator);
        assert_eq!(Arbitrators::<Runtime>::get(account(leaver)).unwrap().bond, STAKE);
        pass(COMMIT_WINDOW);
        assert_eq!(
            (Arbitrators::<Runtime>::get(account(leaver)).unwrap().bond, wealth(leaver)),
            (0, before - STAKE / 5)
        );
    });
}

#[test]
fn a_bond_that_falls_below_the_minimum_leaves_the_pool_until_topped_up() {
    story(|| {
        for name in (1..=dev::ARBITRATORS).map(|number| format!("arbitrator{number}")) {
            assert_ok!(Court::leave(by(&name)));
            assert_ok!(Court::join(by(&name), 500 * TOKEN));
        }
        let [absent, ..] = seats(contested());
        pass(COMMIT_WINDOW);
        assert_eq!(pool_size(), 57);
        assert_ok!(Court::join(by(absent), STAKE / 5));
        assert_eq!(pool_size(), 58);
    });
}

#[test]
fn a_second_commitment_replaces_the_first_and_its_backup_opens_nothing() {
    story(|| {
        let id = contested();
        let [first, second, third] = seats(id);
        commit(id, first, ballot(20));
        let backup = opening(id, first, ballot(20)).commitment().0.to_vec().try_into().unwrap();
        let pledge = Pledge { commitment: opening(id, first, ballot(80)).commitment(), backup };
        assert_ok!(Court::commit(by(first), merits(id), pledge));
        [second, third].into_iter().for_each(|name| commit(id, name, ballot(50)));
        assert_noop!(Court::reveal(by(first), merits(id), ballot(20), NONCE), Error::CommitmentMismatch);
        assert_ok!(Court::reveal(by(first), merits(id), ballot(80), NONCE));
    });
}

#[test]
fn the_time_to_commit_starts_when_the_evidence_arrives_or_after_a_day() {
    story(|| {
        let id = contested();
        assert_noop!(
            Disputes::confirm_hand_over(by("alice"), id),
            disputes::Error::<Runtime>::NotTheCustodian
        );
        hypothetically!({
            pass(RULES.panel.briefing_window);
            assert_noop!(Disputes::confirm_hand_over(by("ferdie"), id), Error::NotAwaitingEvidence);
            assert_eq!((panel(id).briefing_ends, panel(id).deadline), (Some(now()), Some(now() + 48 * HOUR)));
        });
        pass(HOUR);
        assert_ok!(Disputes::confirm_hand_over(by("ferdie"), id));
        assert_eq!((panel(id).briefing_ends, panel(id).deadline), (None, Some(now() + 48 * HOUR)));
        assert_noop!(Disputes::confirm_hand_over(by("bob"), id), Error::NotAwaitingEvidence);
    });
}

#[test]
fn a_recusal_costs_nothing_and_is_refilled_a_limited_number_of_times() {
    story(|| {
        let id = contested();
        let [first, ..] = seats(id);
        commit(id, first, ballot(50));
        for _ in 0..court::MAX_RECUSALS {
            let name = drawn(id)[0];
            assert_ok!(Court::recuse(by(name), merits(id)));
            pass(1);
            assert_eq!(
                (wealth(name), drawn(id).len(), drawn(id).contains(&name)),
                (dev::ENDOWMENT, 2, false)
            );
        }
        assert_noop!(Court::recuse(by(drawn(id)[0]), merits(id)), Error::TooManyRecusals);
        drawn(id).into_iter().for_each(|name| commit(id, name, ballot(50)));
        assert_ok!(Court::reveal(by(first), merits(id), ballot(50), NONCE));
    });
}

#[test]
fn a_party_can_unseat_an_arbitrator_only_for_a_conflict_that_it_did_not_make() {
    story(|| {
        let id = contested();
        let [suspect, ..] = seats(id);
        let challenge = |who| Court::challenge_seat(by(who), merits(id), account(suspect));
        assert_ok!(Disputes::open_conflict(by("alice"), complaint(&[suspect], Severity::Low)));
        assert_noop!(challenge("alice"), Error::NoConflict);
        assert_ok!(Agents::invite_principal(by(suspect), account("principal2")));
        assert_ok!(Agents::adopt(by("principal2"), account(suspect)));
        assert_noop!(challenge("dave"), Error::NotAParty);
        assert_ok!(challenge("alice"));
        pass(1);
        assert!(drawn(id).len() == 3 && !drawn(id).contains(&suspect));
    });
}

#[test]
fn a_panel_of_fifteen_needs_eight_and_each_seat_is_paid() {
    story(|| {
        let id = investigated(PAYMENT);
        let file_for = |seats| {
            Disputes::file(by("alice"), id, disputes::Filing { seats: Some(seats), ..filing(id, SHARE) })
        };
        for seats in [0, 1, 4, 17, 255] {
            assert_noop!(file_for(seats), disputes::Error::<Runtime>::InvalidPanelSize);
        }
        assert_ok!(file_for(15));
        contest(id);
        vote(id, &[[ballot(0); 7].as_slice(), &[ballot(40); 8]].concat());
        assert_eq!(
            (case(id).ruling.unwrap().decision, case(id).costs),
            (ballot(40), RULES.prices.investigator_fee + 15 * FEE)
        );
    });
}
