//! Any calls, by anyone, at any time. Then everyone walks away, and no money may stay held.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Agreements, Court, Deadlines, Disputes, Investigations, Runtime,
    court::{self, SeatState},
    disputes::{self, Response},
    escrow,
    traits::Stake,
};
use frame_support::storage::with_storage_layer;
use proptest::{
    prelude::*,
    strategy::ValueTree,
    test_runner::{Config, RngSeed, TestRunner},
};
use sp_runtime::DispatchResult;
use std::collections::BTreeSet;

const MOVES: u8 = 13;

/// Makes one move on agreement or case `id`, with `pick` choosing among its variations.
fn play(kind: u8, id: u64, pick: u8) -> DispatchResult {
    let party = by(["alice", "bob"][usize::from(pick % 2)]);
    let record = disputes::Cases::<Runtime>::get(id);
    let claimed = record.as_ref().map_or(0, Case::claimed);
    let opinion = |award: Balance| Ballot { award, ..ballot(if award == 0 { 0 } else { 50 }) };
    // A seat's ballot follows from its name, so that a reveal can find it again.
    let ballot_of = |name: &str| opinion(claimed * (name.len() as u128 % 2) / 2);
    let seats = court::Panels::<Runtime>::get(id).map(|panel| panel.seats).unwrap_or_default();
    let seat_that = |is_wanted: fn(&SeatState) -> bool| {
        seats
            .iter()
            .find(|seat| is_wanted(&seat.state))
            .and_then(|seat| dev::name(&seat.arbitrator))
            .ok_or("no such seat")
    };
    match kind {
        0 => Agreements::score(by("charlie"), id, vec![55 + pick % 46].try_into().unwrap()),
        1 => Disputes::challenge(party, id, INCIDENT),
        2 => submit_logs(id),
        3 if pick < 50 => Investigations::report_unreadable(by("ferdie"), id),
        3 => Investigations::anchor_finding(by("ferdie"), id, FINDING, FINDING, 70),
        4 => {
            let record = record.ok_or("no such case")?;
            let amount = record.contested / (1 + u128::from(pick % 3));
            Disputes::file(party, id, record.finding.and_then(|finding| finding.hash()), amount, None)
        }
        5 => Disputes::respond(party, id, if pick < 40 { Response::Accept } else { CONTEST }),
        6 | 7 => seat_that(|state| *state == SeatState::Drawn)
            .map_err(Into::into)
            .and_then(|name| Court::commit(by(name), id, opening(id, name, ballot_of(name)).commitment())),
        8 | 9 => seat_that(|state| matches!(state, SeatState::Committed(_)))
            .map_err(Into::into)
            .and_then(|name| Court::reveal(by(name), id, ballot_of(name), NONCE)),
        10 => Disputes::appeal(party, id),
        11 => Disputes::adjudicate(by("eve"), id, opinion(claimed * u128::from(pick % 3) / 2)),
        _ if pick < 30 => Court::leave(by(seat_that(|_| true)?)),
        _ => {
            if pick > 245 && Deadlines::next_due().is_some() {
                pass_to_deadline()
            } else {
                pass(1)
            }
            Ok(())
        }
    }
}

#[test]
fn every_state_has_an_exit_that_needs_nobody() {
    let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(2), ..Config::default() });
    let games = (
        prop::collection::vec(1..PAYMENT, 3),
        prop::collection::vec((0..MOVES, 1..=3u64, any::<u8>()), 0..500),
    );
    let mut accepted = BTreeSet::new();
    for _ in 0..16 {
        let (payments, moves) = games.new_tree(&mut runner).unwrap().current();
        story(|| {
            payments.into_iter().for_each(|payment| _ = delivered(payment));
            for (kind, id, pick) in moves {
                if with_storage_layer(|| play(kind, id, pick)).is_ok() {
                    accepted.insert(kind);
                }
            }
            while Deadlines::next_due().is_some() {
                pass_to_deadline();
            }
            let left: Vec<_> = escrow::Ledger::<Runtime>::iter_keys()
                .filter(|(_, stake)| !matches!(stake, Stake::Registration | Stake::ArbitratorBond))
                .collect();
            assert_eq!(left, []);
            assert!(court::Arbitrators::<Runtime>::iter_values().all(|arbitrator| arbitrator.locked == 0));
            assert_eq!(disputes::Cases::<Runtime>::iter().count(), 0);
        });
    }
    assert_eq!(accepted, (0..MOVES).collect(), "the games must reach every move");
}
