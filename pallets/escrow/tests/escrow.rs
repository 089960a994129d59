//! The pallet alone, over the real token.

#![allow(missing_docs, reason = "FRAME's macros document little of what they generate")]

use assize_primitives::Balance;
use assize_traits::{Escrow as _, Stake};
use frame_support::{
    assert_noop, assert_ok, assert_storage_noop, derive_impl,
    traits::{ConstU128, fungible::MutateHold},
};
use pallet_escrow::{Error, Event, HoldReason, Ledger};
use sp_runtime::BuildStorage;

frame_support::construct_runtime!(
    pub enum Test {
        System: frame_system,
        Balances: pallet_balances,
        Escrow: pallet_escrow,
    }
);

#[derive_impl(frame_system::config_preludes::TestDefaultConfig)]
impl frame_system::Config for Test {
    type Block = frame_system::mocking::MockBlock<Test>;
    type AccountData = pallet_balances::AccountData<Balance>;
}

#[derive_impl(pallet_balances::config_preludes::TestDefaultConfig)]
impl pallet_balances::Config for Test {
    type Balance = Balance;
    type ExistentialDeposit = ConstU128<10>;
    type AccountStore = System;
}

impl pallet_escrow::Config for Test {
    type RuntimeHoldReason = RuntimeHoldReason;
    type Currency = Balances;
}

const CLIENT: u64 = 1;
const PROVIDER: u64 = 2;
const STRANGER: u64 = 3;
const PAYMENT: Stake = Stake::Payment(1);
const BOND: Stake = Stake::FilingBond(1);

/// Each party has 1,000, and the client has staked a payment of 100 and a bond of 50.
fn with_stakes(test: impl FnOnce()) {
    let mut genesis = RuntimeGenesisConfig::default();
    genesis.balances.balances = vec![(CLIENT, 1_000), (PROVIDER, 1_000)];
    sp_io::TestExternalities::new(genesis.build_storage().unwrap()).execute_with(|| {
        assert_ok!(Escrow::hold(PAYMENT, &CLIENT, 100));
        assert_ok!(Escrow::hold(BOND, &CLIENT, 50));
        // Events are kept from the first block.
        System::set_block_number(1);
        test();
        assert_ok!(Escrow::do_try_state());
    });
}

/// Free, then on hold.
fn funds(owner: u64) -> (Balance, Balance) {
    (Balances::free_balance(owner), Balances::reserved_balance(owner))
}

fn stakes() -> [Balance; 2] {
    [PAYMENT, BOND].map(|stake| Escrow::held(stake, &CLIENT))
}

fn events() -> Vec<Event<Test>> {
    System::read_events_for_pallet()
}

#[test]
fn a_hold_adds_to_one_stake_and_stays_in_its_owners_account() {
    with_stakes(|| {
        assert_ok!(Escrow::hold(PAYMENT, &CLIENT, 1));
        assert_eq!((stakes(), funds(CLIENT)), ([101, 50], (849, 151)));
        assert_eq!(Escrow::held(PAYMENT, &PROVIDER), 0);
        assert_eq!(events(), [Event::Held { stake: PAYMENT, owner: CLIENT, amount: 1 }]);
    });
}

#[test]
fn a_hold_leaves_enough_to_keep_the_account() {
    with_stakes(|| {
        for amount in [841, Balance::MAX] {
            assert_noop!(Escrow::hold(PAYMENT, &CLIENT, amount), Error::<Test>::InsufficientFunds);
        }
        assert_ok!(Escrow::hold(PAYMENT, &CLIENT, 840));
    });
}

#[test]
fn a_payment_reaches_the_payees_free_balance_and_the_rest_goes_back() {
    with_stakes(|| {
        assert_ok!(Escrow::pay(PAYMENT, &CLIENT, &PROVIDER, 85));
        assert_eq!((stakes(), funds(CLIENT), funds(PROVIDER)), ([15, 50], (850, 65), (1_085, 0)));
        assert_ok!(Escrow::release(PAYMENT, &CLIENT));
        assert_eq!((stakes(), funds(CLIENT), Balances::total_issuance()), ([0, 50], (865, 50), 2_000));
        assert!(!Ledger::<Test>::contains_key(CLIENT, PAYMENT));
        let paid = |payee, amount| Event::Paid { stake: PAYMENT, owner: CLIENT, payee, amount };
        assert_eq!(events(), [paid(PROVIDER, 85), paid(CLIENT, 15)]);
    });
}

#[test]
fn what_is_burned_goes_to_nobody() {
    with_stakes(|| {
        assert_ok!(Escrow::burn(BOND, &CLIENT, 49));
        assert_eq!((stakes(), funds(CLIENT), Balances::total_issuance()), ([100, 1], (850, 101), 1_951));
        assert_eq!(events(), [Event::Burned { stake: BOND, owner: CLIENT, amount: 49 }]);
    });
}

#[test]
fn no_stake_is_paid_out_of_another_or_out_of_a_free_balance() {
    with_stakes(|| {
        assert_noop!(Escrow::pay(BOND, &CLIENT, &PROVIDER, 51), Error::<Test>::ExceedsStake);
        assert_noop!(Escrow::pay(BOND, &CLIENT, &CLIENT, 51), Error::<Test>::ExceedsStake);
        assert_noop!(Escrow::burn(BOND, &CLIENT, 51), Error::<Test>::ExceedsStake);
        assert_noop!(Escrow::pay(BOND, &PROVIDER, &CLIENT, 1), Error::<Test>::ExceedsStake);
    });
}

#[test]
fn an_amount_of_nothing_leaves_no_trace() {
    with_stakes(|| {
        assert_storage_noop!({
            assert_ok!(Escrow::hold(PAYMENT, &STRANGER, 0));
            assert_ok!(Escrow::pay(PAYMENT, &CLIENT, &STRANGER, 0));
            assert_ok!(Escrow::burn(PAYMENT, &CLIENT, 0));
            assert_ok!(Escrow::release(PAYMENT, &PROVIDER));
        });
    });
}

#[test]
fn a_hold_with_no_stake_and_a_stake_with_no_hold_both_break_the_invariant() {
    let faults: [fn(); 2] = [
        || Balances::hold(&HoldReason::Staked.into(), &PROVIDER, 1).unwrap(),
        || Ledger::<Test>::insert(STRANGER, BOND, 1),
    ];
    with_stakes(|| {
        for fault in faults {
            frame_support::hypothetically!({
                fault();
                assert_eq!(Escrow::do_try_state(), Err("ledger and holds differ".into()));
            });
        }
    });
}
