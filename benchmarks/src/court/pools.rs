//! Pools that cost what a full one does, with only what a benchmark touches stored.

use crate::setup::*;
use assize_pool::{CAPACITY, DEPTH, Dice, Pools, WIDTH};
use assize_runtime::{Beacon, agents, reputation, traits::Randomness};
use codec::Encode;
use frame_support::storage::StorageMap;

/// The leaves under each child of the root.
const BRANCH: u32 = CAPACITY / WIDTH as u32;

/// Makes full pools in which this block's draw for `subject` picks these members, in this order.
pub fn foresee<P: Pools>(subject: impl Encode, picks: impl IntoIterator<Item = (P::Name, P::Member)>) {
    let mut dice = Dice::new(Beacon::seed(subject), u32::MAX);
    for (pool, member) in picks {
        let leaf = dice.below(CAPACITY.into()).unwrap() as u32;
        for level in 0..DEPTH {
            let leaves = CAPACITY / (WIDTH as u32).pow(level.into());
            P::Nodes::insert((pool, (level, leaf / leaves)), [u64::from(leaves) / WIDTH as u64; WIDTH]);
        }
        P::Members::insert((pool, leaf), member);
        P::Sizes::insert(pool, CAPACITY);
    }
}

/// Puts each member on a branch of its own, and behind them as many of another weight to take their places.
pub fn scatter<P: Pools<Member = AccountId>>(pool: P::Name, members: &[AccountId]) {
    let place = |leaf: u32, member: &AccountId, weight| {
        P::Sizes::insert(pool, leaf);
        P::set(pool, member, weight).unwrap();
    };
    (0..).zip(members).for_each(|(at, member)| place(at * BRANCH, member, 2));
    let count = members.len() as u32;
    for at in 0..count {
        place(CAPACITY - BRANCH - count / 2 + at, &frame_benchmarking::account("last", at, 0), 3);
    }
}

/// Agents with the longest records and no money, which a draw reads only to pass over.
pub fn strangers(count: u32) -> Vec<AccountId> {
    let mut record = agents::Agents::<Runtime>::get(agent("stranger", 0)).unwrap();
    let reputation = reputation::Records::<Runtime>::get(client());
    let stranger = |number| {
        let who: AccountId = frame_benchmarking::account("stranger", number, 1);
        record.standing.operator = Some(hash(number));
        agents::Agents::<Runtime>::insert(&who, &record);
        reputation::Records::<Runtime>::insert(&who, &reputation);
        who
    };
    (0..count).map(stranger).collect()
}
