//! The dev chain without a node: real blocks, real inherents, real VRFs.

use assize_client::{AccountId, Balance, Hash, Moment, dev};
use assize_runtime::{
    Balances, Deadlines, Executive, Extrinsic, Header, Runtime, RuntimeCall, RuntimeEvent, RuntimeOrigin,
    System, beacon, deadlines, escrow, parameters::SLOT,
};
use codec::Encode;
use pallet_balances::Event::{Burned, DustLost};
use pallet_transaction_payment::Event::TransactionFeePaid;
use sp_consensus_aura::AURA_ENGINE_ID;
use sp_core::{
    Pair as _,
    crypto::VrfSecret,
    offchain::{TransactionPool, TransactionPoolExt},
    sr25519::Pair,
};
use sp_runtime::{BuildStorage, Digest, DigestItem, Storage, traits::Header as _};
use std::{cell::RefCell, sync::LazyLock};

pub const GENESIS_HASH: Hash = Hash::repeat_byte(7);
/// 2027-01-01.
const START: Moment = 1_798_761_600_000;

static GENESIS: LazyLock<Storage> = LazyLock::new(|| dev::genesis().build_storage().unwrap());
pub static VALIDATOR: LazyLock<Pair> = LazyLock::new(|| Pair::from_string("//Alice", None).unwrap());

thread_local! {
    /// What the off-chain worker has sent to the pool.
    pub static SUBMITTED: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

/// All money at the start of the block. In storage, so that it rolls back with everything else.
#[frame_support::storage_alias]
type IssuedBefore = StorageValue<Stories, Balance, frame_support::pallet_prelude::ValueQuery>;

struct Pool;

impl TransactionPool for Pool {
    fn submit_transaction(&mut self, transaction: Vec<u8>) -> Result<(), ()> {
        SUBMITTED.with_borrow_mut(|submitted| submitted.push(transaction));
        Ok(())
    }
}

/// Runs `test` inside the first block, and checks the invariants after it.
pub fn story(test: impl FnOnce()) {
    story_from(GENESIS.clone(), test);
}

/// Likewise, on another genesis.
pub fn story_from(genesis: Storage, test: impl FnOnce()) {
    run(genesis, || open_block(1, GENESIS_HASH, START), test);
}

/// Likewise, in the block that follows a stored state.
pub fn story_after(state: Storage, test: impl FnOnce()) {
    run(state, || open_block(System::block_number() + 1, Hash::zero(), now() + SLOT), test);
}

fn run(state: Storage, open: impl FnOnce(), test: impl FnOnce()) {
    let mut chain = sp_io::TestExternalities::new(state);
    chain.register_extension(TransactionPoolExt::new(Pool));
    chain.execute_with(|| {
        open();
        complete_inherents();
        test();
        check_invariants();
    });
}

/// Starts the next block, `by` later. Its timers have fired when this returns.
pub fn pass(by: Moment) {
    check_invariants();
    pass_unchecked(by);
}

/// Likewise, without the check of the invariants, which takes most of a block's time.
pub fn pass_unchecked(by: Moment) {
    replace_block(by);
    complete_inherents();
}

/// Passes time to the first deadline.
pub fn pass_to_deadline() {
    pass(Deadlines::next_due().expect("a timer is running").saturating_sub(now()).max(1));
}

/// Starts the next block, with its time but not yet its VRF.
pub fn open_next_block(by: Moment) {
    check_invariants();
    replace_block(by);
}

/// Ends the block, looks at what a node would now store, and starts the next.
pub fn between_blocks<T>(look: impl FnOnce() -> T) -> T {
    check_invariants();
    let parent = Executive::finalize_block();
    IssuedBefore::kill();
    let seen = look();
    open_block(parent.number + 1, parent.hash(), now() + 1);
    complete_inherents();
    seen
}

pub fn now() -> Moment {
    pallet_timestamp::Now::<Runtime>::get()
}

pub fn vrf(author: &Pair, slot: u64) -> beacon::Contribution {
    author.vrf_sign(&beacon::message(beacon::Seed::<Runtime>::get(), slot)).encode().try_into().unwrap()
}

pub fn account(name: &str) -> AccountId {
    dev::signer(name).unwrap().account()
}

pub fn by(name: &str) -> RuntimeOrigin {
    RuntimeOrigin::signed(account(name))
}

pub fn free(name: &str) -> Balance {
    Balances::free_balance(account(name))
}

/// Free and held money together.
pub fn wealth(name: &str) -> Balance {
    free(name) + Balances::reserved_balance(account(name))
}

fn replace_block(by: Moment) {
    let time = now() + by;
    let parent = Executive::finalize_block();
    open_block(parent.number + 1, parent.hash(), time);
}

fn open_block(number: u32, parent: Hash, time: Moment) {
    let digest = Digest { logs: vec![DigestItem::PreRuntime(AURA_ENGINE_ID, (time / SLOT).encode())] };
    Executive::initialize_block(&Header::new(number, Hash::zero(), Hash::zero(), parent, digest));
    IssuedBefore::put(Balances::total_issuance());
    apply_inherent(pallet_timestamp::Call::set { now: time }.into());
}

fn complete_inherents() {
    apply_inherent(beacon::Call::contribute { vrf: vrf(&VALIDATOR, now() / SLOT) }.into());
    Executive::inherents_applied();
}

fn apply_inherent(call: RuntimeCall) {
    assert_eq!(Executive::apply_extrinsic(Extrinsic::new_bare(call)), Ok(Ok(())));
}

fn check_invariants() {
    assert_eq!(assize_runtime::try_state(), Ok(()));
    let owned: Balance =
        frame_system::Account::<Runtime>::iter_values().map(|info| info.data.free + info.data.reserved).sum();
    assert_eq!(owned, Balances::total_issuance());
    let mut burned = 0;
    for record in System::events() {
        match record.event {
            RuntimeEvent::Escrow(escrow::Event::Burned { amount, .. }) => burned += amount,
            RuntimeEvent::TransactionPayment(TransactionFeePaid { actual_fee, .. }) => burned += actual_fee,
            RuntimeEvent::Balances(Burned { amount, .. } | DustLost { amount, .. }) => burned += amount,
            RuntimeEvent::Deadlines(deadlines::Event::TimerFailed { .. }) => panic!("{record:?}"),
            _ => {}
        }
    }
    assert_eq!(owned + burned, IssuedBefore::get(), "money appeared, or vanished unannounced");
}
