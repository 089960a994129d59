//! Arbitrators, and the way to each phase of a panel.

use super::pools::*;
use crate::setup::*;
use assize_runtime::{
    Court, Escrow,
    court::{self, Arbitrator, Arbitrators, MAX_RECUSALS, Panels, Phase, Rank, Seat, SeatKind, SeatState},
    reputation,
    traits::{Escrow as _, Stake},
};

pub use assize_runtime::court::MAX_SITTING;

pub type Panel = court::Panel<AccountId>;

/// The least bond, so that any penalty takes its owner out of the pool.
pub const BOND: Balance = ArbitratorQualification::get().bond;

pub fn panel(id: PanelId) -> Panel {
    Panels::<Runtime>::get(id).expect("the panel was convened")
}

pub fn amend_panel(id: PanelId, change: impl FnOnce(&mut Panel)) {
    Panels::<Runtime>::mutate_extant(id, change);
}

pub fn record_of(who: &AccountId) -> Arbitrator {
    Arbitrators::<Runtime>::get(who).expect("it is an arbitrator")
}

/// The record of one whose next vote raises its rank.
pub fn nearly_qualified() -> Arbitrator {
    let completed = ArbitratorQualification::get().arbitrations - 1;
    Arbitrator { bond: BOND, completed, is_on_call: true, ..Default::default() }
}

/// Such an arbitrator, with the longest reputation, and in no pool yet.
pub fn arbitrator(number: u32) -> AccountId {
    let who = agent("arbitrator", number);
    if !Arbitrators::<Runtime>::contains_key(&who) {
        Escrow::hold(Stake::ArbitratorBond, &who, BOND).unwrap();
        Arbitrators::<Runtime>::insert(&who, nearly_qualified());
        reputation::Records::<Runtime>::insert(&who, reputation::Records::<Runtime>::get(client()));
    }
    who
}

/// As many as the panel has seats, and others for each purpose.
pub fn candidates(id: PanelId) -> Vec<AccountId> {
    let first = id.purpose as u32 * MAX_SITTING;
    (first..).take(panel(id).summons.rules.seats.into()).map(arbitrator).collect()
}

/// Makes the panel's draw due, and has it pick `passed_over` before those who can sit.
pub fn before_draw(id: PanelId, passed_over: Vec<AccountId>) {
    wait_for(panel(id).deadline);
    foresee::<Court>(id, passed_over.into_iter().chain(candidates(id)).map(|who| (Rank::Qualified, who)));
}

/// Draws a panel of `seats`, lengthens its record, and returns who sits.
pub fn drawn(id: PanelId, seats: u32) -> Vec<AccountId> {
    amend_panel(id, |panel| {
        (panel.summons.rules.seats, panel.summons.nominees) = (seats as u8, BoundedVec::new())
    });
    before_draw(id, Vec::new());
    fire(Timer::Panel(id));
    crowd(id);
    let seated = candidates(id);
    assert!(panel(id).sitting().map(|seat| &seat.arbitrator).eq(&seated));
    seated
}

/// Puts in front the seats of a first round that was silent, and of all recusals but one.
pub fn crowd(id: PanelId) {
    amend_panel(id, |panel| {
        let silent = u32::from(panel.summons.rules.seats).min(MAX_SEATS);
        for number in 0..silent + MAX_RECUSALS as u32 - 1 {
            let seat = Seat {
                arbitrator: frame_benchmarking::account("unseated", number, 0),
                operator: hash(u32::MAX - number),
                arbweight: 1,
                kind: SeatKind::Drawn,
                is_provisional: false,
                state: if number < silent { SeatState::Silent } else { SeatState::Recused },
            };
            panel.seats.try_insert(0, seat).unwrap();
        }
    });
}

/// Gives every held seat this state.
pub fn set_seats(id: PanelId, phase: Phase, state: SeatState) {
    amend_panel(id, |panel| {
        panel.phase = phase;
        panel.seats.iter_mut().filter(|seat| seat.is_held()).for_each(|seat| seat.state = state.clone());
    });
}

/// The longest pledge, of nothing.
pub fn any_pledge() -> Pledge {
    pledge(Occasion::Exhibits(0), (), ())
}

/// A panel whose members have committed and then left the pool, so each is owed a fee and its bond.
pub fn departing(id: PanelId, seats: u32) -> Vec<AccountId> {
    let seated = drawn(id, seats);
    set_seats(id, Phase::Committing, SeatState::Committed(any_pledge()));
    seated.iter().for_each(|who| Court::leave(by(who)).unwrap());
    seated
}

/// A panel whose time to reveal is over, with every seat in `state`. Its members are scattered over their
/// pool and have a record of dissent, and it had time enough for their votes to earn them experience.
pub fn before_count(id: PanelId, seats: u32, state: SeatState) -> Vec<AccountId> {
    let seated = drawn(id, seats);
    set_seats(id, Phase::Revealing, state);
    amend_panel(id, |panel| panel.summons.rules.commit_window = ArbitratorQualification::get().on_call_below);
    let votes = |cast| conduct::Votes { cast, upholding: cast / 2, dissenting: 100, reversed: 0 };
    court::AllVotes::<Runtime>::put(votes(100_000));
    seated.iter().for_each(|who| Arbitrators::<Runtime>::mutate_extant(who, |it| it.votes = votes(100)));
    scatter::<Court>(Rank::Seasoned, &seated);
    // Those who rise fill the end of one branch, and begin the next.
    court::PoolSizes::<Runtime>::insert(Rank::Qualified, assize_pool::CAPACITY / 2 - seats / 2);
    wait_for(panel(id).deadline);
    seated
}

/// Has the panel give this decision.
pub fn decide(id: PanelId, seats: u32, decision: Ballot) -> Vec<AccountId> {
    let seated = before_count(id, seats, SeatState::Revealed(decision));
    fire(Timer::Panel(id));
    seated
}

pub fn is_ranked(who: &AccountId, rank: Rank) -> bool {
    <Court as assize_pool::Pools>::contains(rank, who)
}
