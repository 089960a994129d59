//! How arbitrators come to qualify, and what a reversal costs them.

use crate::{chain::*, steps::*};
use assize_client::{conduct::Flag, *};
use assize_runtime::{
    Court, Disputes, Runtime,
    court::{self, Arbitrators, BootstrapEnds, SeatKind},
    disputes::{Escalation, Stage},
    duties,
    traits::Access,
};
use frame_support::assert_ok;
use sp_runtime::BuildStorage;

/// A chain on which arbitrator `n` starts with `completed(n)` arbitrations.
fn story_with(completed: impl Fn(usize) -> u32, test: impl FnOnce()) {
    let mut genesis = dev::genesis();
    (1..)
        .zip(&mut genesis.court.arbitrators)
        .for_each(|(number, arbitrator)| arbitrator.2 = completed(number));
    story_from(genesis.build_storage().unwrap(), test);
}

fn record(name: &str) -> court::Arbitrator {
    Arbitrators::<Runtime>::get(account(name)).unwrap()
}

/// The seats of a case on which the adjudicator overturns two votes of three.
fn reversed() -> Vec<&'static str> {
    let id = contested();
    let seats = drawn(id);
    vote(id, &[ballot(50), ballot(50), ballot(0)]);
    assert_ok!(Disputes::appeal(by("bob"), id));
    assert_ok!(Disputes::adjudicate(by("eve"), id, ballot(0)));
    seats
}

#[test]
fn newcomers_judge_for_180_days_from_the_first_panel_and_then_the_adjudicator_does() {
    story_with(
        |_| 0,
        || {
            pass(400 * DAY);
            assert_eq!(BootstrapEnds::<Runtime>::get(), None);
            let first = contested();
            let start = now();
            assert!(
                panel(first).seats.iter().all(|seat| seat.is_provisional && seat.kind == SeatKind::Drawn)
            );
            vote(first, &[ballot(50); 3]);
            pass(start + 180 * DAY - 10 - now());
            assert_eq!(case(contested()).stage, Stage::Arbitrating);
            pass(10);
            assert_eq!(case(contested()).stage, Stage::Escalated(Escalation::NoVerdict));
        },
    );
}

#[test]
fn the_bootstrap_ends_as_soon_as_fifty_are_qualified() {
    story_with(
        |number| if number <= 49 { 5 } else { 4 },
        || {
            contested();
            assert_eq!(BootstrapEnds::<Runtime>::get(), Some(now() + 180 * DAY));
            let idle = (50..=60).map(arbitrator).find(|name| record(name).locked == 0).unwrap();
            set_experience(&idle, 5);
            assert_eq!(BootstrapEnds::<Runtime>::get(), Some(now()));
        },
    );
}

#[test]
fn those_with_three_arbitrations_get_ninety_days_of_grace() {
    story_with(
        |number| if number <= 55 { 3 } else { 2 },
        || {
            BootstrapEnds::<Runtime>::put(now());
            pass(90 * DAY - 10);
            let seats = panel(contested()).seats;
            let completed = Vec::from_iter(
                seats.iter().map(|seat| Arbitrators::<Runtime>::get(&seat.arbitrator).unwrap().completed),
            );
            assert_eq!((completed, seats[3].kind), (vec![3, 3, 3, 2], SeatKind::Apprentice));
            pass(10);
            assert_eq!(case(contested()).stage, Stage::Escalated(Escalation::NoVerdict));
        },
    );
}

#[test]
fn an_apprentice_is_paid_and_recorded_but_sees_summaries_and_decides_nothing() {
    story_with(
        |number| if number == 60 { 4 } else { 5 },
        || {
            let id = contested();
            assert_eq!(duties::judges(id)[3], (account("arbitrator60"), Access::Summaries));
            vote(id, &[ballot(0), ballot(50), order(Vote::Abstain), ballot(50)]);
            assert_eq!(case(id).stage, Stage::Escalated(Escalation::NoVerdict));
            assert_eq!(
                (record("arbitrator60").completed, wealth("arbitrator60")),
                (5, dev::ENDOWMENT + RULES.prices.arbitrator_fee)
            );
            assert_eq!(drawn(contested()).len(), 3, "with five it is an apprentice no more");
        },
    );
}

#[test]
fn a_reversal_halves_a_provisional_majoritys_weight_for_a_year_and_spares_the_dissenter() {
    story_with(
        |_| 0,
        || {
            (1..=dev::ARBITRATORS)
                .map(arbitrator)
                .for_each(|name| attest(&name, operator_of(&name), 127, 90));
            let seats = reversed();
            let standing =
                Vec::from_iter(seats.iter().map(|name| (scores(name)[3], record(name).halved_until)));
            assert_eq!(standing, [(82, now() + 365 * DAY), (82, now() + 365 * DAY), (92, 0)]);

            let id = conflict(Severity::Low);
            for (party, nominee) in [("alice", seats[0]), ("bob", seats[2]), ("dave", seats[2])] {
                assert_ok!(Disputes::nominate(by(party), id, Some(account(nominee))));
            }
            pass(1);
            let weights = [0, 1].map(|seat| panel(id).seats[seat].arbweight);
            assert_eq!(weights, [arbweight::exact(127, 1, 82) / 2, arbweight::exact(127, 1, 92)]);
        },
    );
}

#[test]
fn a_qualified_arbitrator_loses_weight_only_when_it_is_reversed_unusually_often() {
    story(|| {
        let seats = reversed();
        let votes = Vec::from_iter(
            seats.iter().map(|name| (record(name).votes.reversed, record(name).votes.dissenting)),
        );
        assert_eq!((votes, record(seats[0]).halved_until), (vec![(1, 0), (1, 0), (0, 1)], 0));

        let past = conduct::Votes { cast: 9, upholding: 5, dissenting: 0, reversed: 2 };
        for name in (1..=dev::ARBITRATORS).map(arbitrator) {
            Arbitrators::<Runtime>::mutate_extant(account(&name), |record| record.votes = past);
        }
        court::AllVotes::<Runtime>::put(conduct::Votes {
            cast: 1_000,
            upholding: 500,
            dissenting: 100,
            reversed: 80,
        });
        let seats = reversed();
        assert_eq!(
            (Court::flags(&account(seats[0])), record(seats[0]).halved_until),
            (vec![Flag::OftenReversed], now() + 365 * DAY)
        );
        assert_eq!((Court::flags(&account(seats[2])), record(seats[2]).halved_until), (vec![], 0));
    });
}

#[test]
fn dissent_halves_a_weight_only_once_it_is_flagged() {
    for (dissenting, halving) in [(0, None), (5, Some(365 * DAY))] {
        story(|| {
            let id = contested();
            let dissenter = drawn(id)[2];
            let past = conduct::Votes { cast: 9, upholding: 5, dissenting, reversed: 0 };
            Arbitrators::<Runtime>::mutate_extant(account(dissenter), |record| record.votes = past);
            court::AllVotes::<Runtime>::put(conduct::Votes { cast: 1_000, dissenting: 100, ..past });
            vote(id, &[ballot(50), ballot(50), ballot(0)]);
            assert_eq!(record(dissenter).halved_until.checked_sub(now()), halving);
        });
    }
}

#[test]
fn a_panel_drawn_from_those_on_call_is_paid_and_adds_to_no_record() {
    for (severity, added) in [(Severity::Critical, 0), (Severity::Low, 1)] {
        story(|| {
            let id = before_panel(severity);
            let judge = drawn(id)[0];
            vote(id, &[order(Vote::ForRespondent); 3]);
            assert_eq!(
                (record(judge).completed, record(judge).votes.cast, wealth(judge)),
                (5 + added, added, dev::ENDOWMENT + RULES.prices.arbitrator_fee)
            );
        });
    }
}
