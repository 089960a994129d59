//! How often the court's own draw gives a ring a panel, beside the exact odds.

use super::{
    game::rounded,
    odds::Pool,
    procedure::{award, dismissal},
};
use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{Court, Disputes, Runtime, beacon, court::Phase, disputes::Filing};
use fastrand::Rng;
use frame_support::{assert_ok, hypothetically};
use serde_json::{Value, json};

/// 10% to 40% of the pool.
const RINGS: [usize; 4] = [6, 12, 18, 24];
const VALIDATORS: u8 = 4;
/// How often an honest arbitrator misses its vote, where any do.
const ABSENT: f64 = 0.1;

const VETERANS: &str = "a few veterans";

#[derive(Debug)]
struct Capture {
    case: &'static str,
    pool: Pool,
    seats: u8,
    captured: usize,
    trials: usize,
    exact: f64,
}

impl Capture {
    /// Within four standard deviations, and one capture.
    fn agrees(&self) -> bool {
        let expected = self.trials as f64 * self.exact;
        let deviation = (expected * (1.0 - self.exact)).sqrt();
        (self.captured as f64 - expected).abs() <= 4.0 * deviation + 1.0
    }

    fn to_json(&self) -> Value {
        let Self { case, pool, seats, captured, trials, exact } = *self;
        let unbounded = Pool { ring: pool.ring << 20, others: pool.others << 20, ..pool };
        json!({
            "capture": case,
            "ring": pool.ring,
            "share": rounded(pool.share()),
            "seats": seats,
            "trials": trials,
            "measured": rounded(captured as f64 / trials as f64),
            "exact": rounded(exact),
            "one_draw_of_large_pool": rounded(unbounded.majority(seats.into())),
        })
    }
}

#[test]
fn the_draw_gives_a_ring_its_exact_odds() {
    for figure in figures(150) {
        assert!(figure.agrees(), "{figure:?}");
        if figure.case == VETERANS {
            let by_heads = Pool::with_ring(figure.pool.ring).majority(3);
            assert!(!Capture { exact: by_heads, ..figure }.agrees(), "odds that ignore weight must fail");
        }
    }
}

#[test]
#[ignore = "make incentives"]
fn print_odds() {
    for figure in figures(2_000) {
        println!("{}", figure.to_json());
        assert!(figure.agrees());
    }
}

fn figures(trials: usize) -> Vec<Capture> {
    let mut figures = Vec::new();
    story(|| {
        for name in (1..=dev::ARBITRATORS).map(arbitrator) {
            attest(&name, operator_of(&name), 400, 100);
        }
        let (id, chance) = (investigated(PAYMENT), &mut Rng::with_seed(1));
        let even = RINGS.map(Pool::with_ring);
        for seats in [3, 5, 7, 15] {
            figures.extend(hypothetically!(majorities("one draw", id, seats, &even, trials, chance)));
        }
        figures.extend(hypothetically!({
            const COMPLETED: u32 = 1_000;
            (1..=4).for_each(|number| set_experience(&arbitrator(number), COMPLETED));
            let weight = f64::from(1 + COMPLETED).log2() / 6f64.log2();
            majorities(VETERANS, id, 3, &[Pool { weight, ..Pool::with_ring(4) }], trials, chance)
        }));
        summon(id, 3);
        figures.extend(with_an_author(id, trials, chance));
        for pool in even.into_iter().take(2) {
            figures
                .extend([false, true].map(|is_defence| with_absences(id, pool, is_defence, trials, chance)));
        }
    });
    figures
}

fn summon(id: CaseId, seats: u8) {
    assert_ok!(Disputes::file(by("alice"), id, Filing { seats: Some(seats), ..filing(id, SHARE) }));
    assert_ok!(Disputes::respond(by("bob"), id, CONTEST));
}

/// Fires the panel's timer under a new seed. A whole block for each would take too long.
fn move_on(id: CaseId, chance: &mut Rng) {
    pallet_timestamp::Now::<Runtime>::put(panel(id).deadline.unwrap() + 1);
    beacon::Seed::<Runtime>::put(Hash::from_low_u64_be(chance.u64(..)));
    assert_ok!(Court::on_deadline(merits(id)));
}

/// The ring is the arbitrators with the lowest numbers.
fn is_in(pool: Pool, name: &str) -> bool {
    name.trim_start_matches(char::is_alphabetic).parse::<usize>().unwrap() <= pool.ring
}

fn draw(id: CaseId, chance: &mut Rng) -> Vec<&'static str> {
    hypothetically!({
        move_on(id, chance);
        drawn(id)
    })
}

fn has_majority(pool: Pool, panel: &[&str]) -> bool {
    2 * panel.iter().filter(|name| is_in(pool, name)).count() > panel.len()
}

fn majorities(
    case: &'static str,
    id: CaseId,
    seats: u8,
    pools: &[Pool],
    trials: usize,
    chance: &mut Rng,
) -> Vec<Capture> {
    summon(id, seats);
    let panels: Vec<_> = (0..trials).map(|_| draw(id, chance)).collect();
    let count = |&pool: &Pool| {
        let captured = panels.iter().filter(|panel| has_majority(pool, panel)).count();
        Capture { case, pool, seats, captured, trials, exact: pool.majority(seats.into()) }
    };
    pools.iter().map(count).collect()
}

/// A validator in the ring sees the panel that its own block would draw, and can leave the draw to the next author.
fn with_an_author(id: CaseId, trials: usize, chance: &mut Rng) -> Vec<Capture> {
    let draws: Vec<_> =
        (0..trials).map(|_| (chance.u8(..VALIDATORS), draw(id, chance), draw(id, chance))).collect();
    let count = |(case, own_turns): (&'static str, u8), pool: Pool| {
        let captures = draws.iter().filter(|(turn, first, second)| {
            has_majority(pool, first) || *turn < own_turns && has_majority(pool, second)
        });
        let (once, is_author) = (pool.majority(3), f64::from(own_turns) / f64::from(VALIDATORS));
        let exact = once + (1.0 - once) * is_author * once;
        Capture { case, pool, seats: 3, captured: captures.count(), trials, exact }
    };
    let cases = [("author discards a seed", 1), ("author also times the draw", VALIDATORS)];
    cases.into_iter().flat_map(|case| RINGS.map(|ring| count(case, Pool::with_ring(ring)))).collect()
}

/// A ring that defends votes for the least award, since the lower of two is the median.
fn with_absences(id: CaseId, pool: Pool, is_defence: bool, trials: usize, chance: &mut Rng) -> Capture {
    let (case_name, truth, lie) = match is_defence {
        true => ("absences and redraw, for a respondent", award(SHARE), award(1)),
        false => ("absences and redraw, for a claimant", dismissal(), award(SHARE)),
    };
    let mut is_captured = || {
        let mut votes = Vec::new();
        while panel(id).phase != Phase::Closed {
            move_on(id, chance);
            if panel(id).phase == Phase::Committing {
                let present =
                    drawn(id).into_iter().filter(|name| is_in(pool, name) || chance.f64() >= ABSENT);
                votes.extend(present.map(|name| (name, if is_in(pool, name) { lie } else { truth })));
                votes.iter().for_each(|&(name, ballot)| commit(id, name, ballot));
            }
            if panel(id).phase == Phase::Revealing {
                for (name, ballot) in votes.drain(..) {
                    assert_ok!(Court::reveal(by(name), merits(id), ballot, NONCE));
                }
            }
        }
        case(id).ruling.is_some_and(|ruling| ruling.decision == lie)
    };
    let captured = (0..trials).filter(|_| hypothetically!(is_captured())).count();
    Capture { case: case_name, pool, seats: 3, captured, trials, exact: pool.deciding(ABSENT, is_defence) }
}
