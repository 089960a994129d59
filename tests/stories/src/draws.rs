use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Agents, Agreements, Court, Disputes, Runtime, RuntimeOrigin, agents, beacon,
    court::{self, Phase},
    disputes::{Escalation, Stage},
};
use frame_support::{assert_ok, hypothetically};
use std::collections::BTreeMap;

fn arbitrator(number: usize) -> String {
    format!("arbitrator{number}")
}

fn attest(name: &str, operator: Hash, age_days: u64, compliance: u8) {
    assert_ok!(Agents::attest(
        RuntimeOrigin::root(),
        account(name),
        operator,
        Some(now() - age_days * DAY),
        compliance
    ));
}

fn operator_of(name: &str) -> Hash {
    agents::Agents::<Runtime>::get(account(name)).unwrap().operator.unwrap()
}

/// The panels that `seeds` different seeds would draw for a contested case.
fn panels(id: CaseId, seeds: u64) -> impl Iterator<Item = Panel> {
    assert_ok!(Disputes::respond(by("bob"), id, CONTEST));
    assert_eq!((panel(id).phase, panel(id).seats.len()), (Phase::Drawing, 0));
    (0..seeds).map(move |seed| {
        hypothetically!({
            pallet_timestamp::Now::<Runtime>::put(now() + 1);
            beacon::Seed::<Runtime>::put(Hash::from_low_u64_be(seed));
            assert_ok!(Court::on_deadline(id));
            panel(id)
        })
    })
}

#[test]
fn seats_go_by_arbweight() {
    story(|| {
        const DRAWS: u64 = 1_200;
        let standing = |number: usize| if number.is_multiple_of(2) { (127, 70) } else { (16_383, 100) };
        for number in 1..=dev::ARBITRATORS {
            attest(
                &arbitrator(number),
                operator_of(&arbitrator(number)),
                standing(number).0,
                standing(number).1,
            );
        }
        let mut first_seats = BTreeMap::new();
        for panel in panels(filed(PAYMENT), DRAWS) {
            *first_seats.entry(panel.seats[0].arbweight).or_insert(0) += 1;
        }
        // log2(128) × 0.7 against log2(16384) × 1; three standard deviations are 0.038.
        let [(light, light_seats), (heavy, _)] = Vec::from_iter(first_seats)[..] else {
            panic!("two weights")
        };
        assert_eq!((light, heavy), (49 * arbweight::UNIT / 10, 14 * arbweight::UNIT));
        assert!((f64::from(light_seats) / DRAWS as f64 - 4.9 / 18.9).abs() < 0.038, "{light_seats}");
    });
}

#[test]
fn nobody_with_a_conflict_is_seated_and_everyone_else_can_be() {
    story(|| {
        attest("arbitrator1", operator_of("alice"), 400, 100);
        attest("arbitrator2", operator_of("arbitrator2"), 400, 69);
        assert_ok!(Agreements::propose(
            by("bob"),
            account("bob"),
            account("arbitrator3"),
            account("dave"),
            terms(TOKEN)
        ));
        assert_ok!(Agreements::sign(by("arbitrator3"), 1));
        for name in ["alice", "bob", "charlie", "ferdie"] {
            assert_ok!(Court::join(by(name), 1_000 * TOKEN));
        }
        let mut seated: Vec<_> =
            panels(filed(PAYMENT), 300).flat_map(|panel| panel.seats).map(|seat| seat.arbitrator).collect();
        let mut eligible: Vec<_> =
            (4..=dev::ARBITRATORS).map(|number| account(&arbitrator(number))).collect();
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
