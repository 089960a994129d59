use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Agents, Court, Disputes, Runtime, beacon,
    court::{self, Phase},
    disputes::{Escalation, Stage},
    parameters::SLOT,
    traits::Lifecycle,
};
use frame_support::{assert_ok, hypothetically};
use std::collections::BTreeMap;

/// The panels that `seeds` different seeds would draw for a contested case.
fn panels(id: CaseId, seeds: u64) -> impl Iterator<Item = Panel> {
    assert_ok!(Disputes::respond(by("bob"), id, CONTEST));
    assert_eq!((panel(id).phase, panel(id).seats.len()), (Phase::Drawing, 0));
    (0..seeds).map(move |seed| {
        hypothetically!({
            pallet_timestamp::Now::<Runtime>::put(now() + 1);
            beacon::Seed::<Runtime>::put(Hash::from_low_u64_be(seed));
            assert_ok!(Court::on_deadline(merits(id)));
            panel(id)
        })
    })
}

#[test]
fn seats_go_by_arbweight_for_every_arbitrator() {
    story(|| {
        const DRAWS: u64 = 1_800;
        let standing = |number: usize| {
            ([100, 700, 16_000][number % 3], [70, 100][number % 2], [5, 9, 40, 300][number % 4])
        };
        for (number, name) in (1..=dev::ARBITRATORS).map(|number| (number, arbitrator(number))) {
            let (age, compliance, completed) = standing(number);
            attest(&name, operator_of(&name), age, compliance);
            set_experience(&name, completed);
        }
        let mut first_seats = BTreeMap::new();
        for panel in panels(filed(PAYMENT), DRAWS) {
            *first_seats.entry(panel.seats[0].arbitrator.clone()).or_insert(0.0) += 1.0;
        }
        let real = |number| {
            let (age, compliance, completed) = standing(number);
            (1.0 + age as f64).log2() * (1.0 + f64::from(completed)).log2() * f64::from(compliance)
        };
        let total: f64 = (1..=dev::ARBITRATORS).map(real).sum();
        let chi_squared = |share: &dyn Fn(usize) -> f64| -> f64 {
            let term = |number| {
                let expected = DRAWS as f64 * share(number);
                (first_seats.get(&account(&arbitrator(number))).unwrap_or(&0.0) - expected).powi(2) / expected
            };
            (1..=dev::ARBITRATORS).map(term).sum()
        };
        // The 99.9th percentile for 59 degrees of freedom. An even draw must fail the same test.
        let (by_weight, evenly) = (chi_squared(&|number| real(number) / total), chi_squared(&|_| 1.0 / 60.0));
        assert!(by_weight < 98.3 && evenly > 98.3, "{by_weight} {evenly}");
    });
}

#[test]
fn an_age_that_is_attested_after_joining_counts_in_full_once_its_owner_is_picked() {
    story(|| {
        let eldest = court::EldestSince::<Runtime>::get;
        let since = |it: &Signer| {
            <Agents as assize_runtime::traits::Agents<_>>::standing(&it.account()).unwrap().since
        };
        assert_eq!(eldest(), dev::arbitrators().map(since).min());
        (1..=dev::ARBITRATORS)
            .map(arbitrator)
            .for_each(|name| attest(&name, operator_of(&name), 16_000, 100));
        let attested = now() - 16_000 * DAY;
        contested();
        assert_eq!(eldest(), Some(attested));
    });
}

#[test]
fn the_seed_is_unknown_at_filing_and_nothing_done_before_the_draw_fixes_the_panel() {
    story(|| {
        let id = filed(PAYMENT);
        assert_ok!(Disputes::respond(by("bob"), id, CONTEST));
        let panel_after = |wait| {
            hypothetically!({
                pass(wait);
                drawn(id)
            })
        };
        assert_eq!(panel_after(1), panel_after(1), "one seed gives one panel");
        assert_ne!(panel_after(1), panel_after(SLOT), "the panel must depend on a later block");
    });
}

#[test]
fn a_stake_that_moves_just_before_the_draw_leaves_the_books_whole() {
    story(|| {
        let id = filed(PAYMENT);
        assert_ok!(Disputes::respond(by("bob"), id, CONTEST));
        let foreseen = hypothetically!({
            pass(1);
            drawn(id)
        });
        assert_ok!(Court::join(by(foreseen[0]), 5_000 * TOKEN));
        assert_eq!(
            hypothetically!({
                pass(1);
                drawn(id)
            }),
            foreseen,
            "a larger bond buys no seat"
        );
        assert_ok!(Court::leave(by(foreseen[1])));
        pass(1);
        assert!(drawn(id).len() == 3 && !drawn(id).contains(&foreseen[1]));
    });
}

#[test]
fn a_draw_whose_block_comes_a_month_late_still_gives_a_full_window() {
    story(|| {
        let id = filed(PAYMENT);
        assert_ok!(Disputes::respond(by("bob"), id, CONTEST));
        pass(30 * DAY);
        assert_eq!((drawn(id).len(), panel(id).deadline), (3, Some(now() + COMMIT_WINDOW)));
    });
}

#[test]
fn nobody_with_a_conflict_is_seated_and_everyone_else_can_be() {
    story(|| {
        attest("arbitrator1", operator_of("alice"), 400, 100);
        attest("arbitrator2", operator_of("arbitrator2"), 400, 69);
        signed_between("bob", "arbitrator3", without_evaluator(TOKEN));
        assert_ok!(Agents::invite_principal(by("arbitrator4"), account("principal2")));
        assert_ok!(Agents::adopt(by("principal2"), account("arbitrator4")));
        assert_ok!(Agents::report_vitality(by("arbitrator5"), 600));
        assert_ok!(Agents::set_lifecycle(by("arbitrator6"), account("arbitrator6"), Lifecycle::Declining));
        assert_ok!(Agents::report_vitality(by("arbitrator7"), 601));
        for name in ["alice", "bob", "charlie", "ferdie", "principal1"] {
            assert_ok!(Court::join(by(name), 1_000 * TOKEN));
            set_experience(name, 5);
        }
        let id = filed(PAYMENT);
        assert_ok!(Agents::release(by("principal1"), account("alice")));
        let mut seated: Vec<_> =
            panels(id, 300).flat_map(|panel| panel.seats).map(|seat| seat.arbitrator).collect();
        let mut eligible: Vec<_> =
            (7..=dev::ARBITRATORS).map(|number| account(&arbitrator(number))).collect();
        seated.sort();
        seated.dedup();
        eligible.sort();
        assert_eq!(seated, eligible);
    });
}

#[test]
fn a_pool_of_two_operators_seats_nobody() {
    story(|| {
        (1..=dev::ARBITRATORS).for_each(|number| {
            attest(&arbitrator(number), Hash::repeat_byte(1 + number as u8 % 2), 400, 100)
        });
        let id = contested();
        assert_eq!((panel(id).seats.len(), case(id).stage), (0, Stage::Escalated(Escalation::NoVerdict)));
    });
}

#[test]
fn a_panel_needs_a_pool_of_fifty() {
    story(|| {
        (1..=10).for_each(|number| Court::leave(by(&arbitrator(number))).unwrap());
        assert_eq!(case(contested()).stage, Stage::Arbitrating);
        assert_ok!(Court::leave(by("arbitrator11")));
        assert_eq!(case(contested()).stage, Stage::Escalated(Escalation::NoVerdict));
    });
}

#[test]
fn a_bond_never_backs_more_seats_than_it_covers() {
    story(|| {
        let id = filed(PAYMENT);
        let set_locked = |locked: &dyn Fn(&court::Arbitrator) -> Balance| {
            for name in (4..=dev::ARBITRATORS).map(arbitrator) {
                court::Arbitrators::<Runtime>::mutate_extant(account(&name), |record| {
                    record.locked = locked(record)
                });
            }
        };
        set_locked(&|record| record.bond - RULES.panel.seat_stake + 1);
        let free = [1, 2, 3].map(|number| account(&arbitrator(number)));
        let seats: Vec<_> = panels(id, 20).flat_map(|panel| panel.seats).collect();
        assert!(!seats.is_empty() && seats.iter().all(|seat| free.contains(&seat.arbitrator)));
        set_locked(&|_| 0);
    });
}
