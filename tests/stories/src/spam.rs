//! Whatever makes the chain work or store costs its sender more than it costs the chain.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Deadlines, Runtime, System, TransactionPayment, agents, agreements, anchors,
    disputes::{self, Response},
    evaluators, liabilities,
    parameters::{AGENT_DEPOSIT, BYTE_FEE},
    reputation,
    risk::{self, WeightInfo},
    traits::Evaluation,
};
use codec::{Decode, Encode};
use frame_support::{
    dispatch::{DispatchClass, GetDispatchInfo, Pays},
    pallet_prelude::TransactionSource,
    traits::{Authorize, GetCallMetadata, StorageInfoTrait},
    weights::constants::{ExtrinsicBaseWeight, WEIGHT_REF_TIME_PER_SECOND},
};
use sp_runtime::traits::{Dispatchable, TrailingZeroInput};

/// What a second of block time is taken to cost all validators together. A byte costs [`BYTE_FEE`].
const SECOND_OF_WORK: Balance = TOKEN / 10;
/// An address, a signature and the extensions.
const ENVELOPE: usize = 104;

/// What some transactions paid in fees, and the time that they and their timers took.
#[derive(Default)]
struct Bill {
    fees: Balance,
    time: u64,
    /// The mandatory time of a block with no timer.
    idle: u64,
}

impl Bill {
    fn send(&mut self, name: &str, call: impl Into<RuntimeCall>) {
        let call = call.into();
        let (info, length) = (call.get_dispatch_info(), (call.encoded_size() + ENVELOPE) as u32);
        let outcome = call.dispatch(by(name)).unwrap();
        self.fees += TransactionPayment::compute_actual_fee(length, &info, &outcome, 0);
        self.time += outcome.calc_actual_weight(&info).ref_time();
    }

    fn pass_to_deadline(&mut self) {
        pass_to_deadline();
        self.time += mandatory_time() - self.idle;
    }

    fn offer(&mut self, terms: Terms) {
        let (client, provider) = (account("alice"), account("bob"));
        self.send("alice", agreements::Call::propose { client, provider, terms, signature: SIGNATURE });
    }

    fn fund(&mut self, terms: Terms) {
        let document = terms.document;
        self.offer(terms);
        self.send("bob", agreements::Call::sign { agreement: 1, document, signature: SIGNATURE });
        self.send("alice", agreements::Call::fund { agreement: 1 });
    }

    fn receipt(&mut self) {
        self.send("alice", agreements::Call::issue_receipt { counterparty: account("bob"), document: WORK });
        self.send("bob", agreements::Call::sign_receipt { receipt: 1 });
    }
}

fn mandatory_time() -> u64 {
    System::block_weight().get(DispatchClass::Mandatory).ref_time()
}

fn price(time: u64, bytes: u64) -> Balance {
    Balance::from(time) * SECOND_OF_WORK / Balance::from(WEIGHT_REF_TIME_PER_SECOND)
        + Balance::from(bytes) * BYTE_FEE
}

/// Keys and values, but not the system's record of blocks.
fn stored_bytes() -> u64 {
    let keys = std::iter::successors(sp_io::storage::next_key(&[]), |key| sp_io::storage::next_key(key));
    let system = sp_io::hashing::twox_128(b"System");
    let size = |key: Vec<u8>| key.len() + sp_io::storage::get(&key).unwrap().len();
    keys.filter(|key| !key.starts_with(&system)).map(size).sum::<usize>() as u64
}

/// Checks the cost against fees and deposits, at once and again when the last timer has fired.
#[track_caller]
fn assert_pays(spam: impl FnOnce(&mut Bill)) {
    story(|| {
        pass(1);
        let owned = || free("alice") + free("bob");
        let (mut bill, bytes, funds) =
            (Bill { idle: mandatory_time(), ..Bill::default() }, stored_bytes(), owned());
        let check = |bill: &Bill| {
            let cost = price(bill.time, stored_bytes().saturating_sub(bytes));
            let paid = bill.fees + funds - owned();
            assert!(paid > cost, "paid {paid} for what cost {cost}");
        };
        spam(&mut bill);
        check(&bill);
        while Deadlines::next_due().is_some() {
            bill.pass_to_deadline();
        }
        check(&bill);
    });
}

#[test]
fn an_offer_that_expires_pays() {
    assert_pays(|bill| bill.offer(without_evaluator(0)));
}

#[test]
fn a_receipt_pays_for_the_tie_that_it_leaves() {
    assert_pays(Bill::receipt);
}

#[test]
fn a_rating_that_is_never_revealed_pays() {
    assert_pays(|bill| {
        bill.receipt();
        bill.send(
            "alice",
            reputation::Call::commit { interaction: Interaction::Receipt(1), pledge: NONCE.into() },
        );
    });
}

#[test]
fn a_search_for_evaluators_that_finds_none_pays() {
    assert_pays(|bill| {
        let evaluation = Evaluation { named: None, count: 5, fee: 0, ..terms(0).evaluation };
        bill.fund(Terms { evaluation, ..terms(0) });
        bill.send("bob", agreements::Call::deliver { agreement: 1, deliverable: WORK });
    });
}

#[test]
fn a_conceded_claim_pays_for_its_precedent_and_a_year_of_debt() {
    assert_pays(|bill| {
        bill.fund(without_evaluator(1));
        bill.pass_to_deadline();
        let (interaction, circumstances) = (Interaction::Agreement(1), Default::default());
        bill.send("alice", disputes::Call::complain { interaction, incident: INCIDENT, circumstances });
        bill.send("alice", disputes::Call::file { case: 1, filing: filing(1, 1) });
        bill.send("bob", disputes::Call::respond { case: 1, response: Response::Accept });
        bill.pass_to_deadline();
        assert_eq!(debts().len(), 1);
    });
}

#[test]
fn a_conflict_that_is_left_to_run_pays() {
    assert_pays(|bill| {
        bill.send("alice", disputes::Call::open_conflict { complaint: complaint(&["bob"], Severity::Low) });
    });
}

#[test]
fn each_record_that_an_agent_makes_of_itself_pays() {
    let identifier = identity::Identifier::truncate_from([&b"uri:"[..], &[b'a'; 196]].concat());
    let calls: [RuntimeCall; 5] = [
        agents::Call::claim_identity { identifier, proof: None }.into(),
        anchors::Call::anchor { head: Head { log: WORK, length: 1, hash: WORK } }.into(),
        evaluators::Call::enrol { services: Vec::from(Service::ALL).try_into().unwrap(), fee: 0 }.into(),
        liabilities::Call::bond { amount: TOKEN }.into(),
        risk::Call::classify { class: Default::default() }.into(),
    ];
    calls.into_iter().for_each(|call| assert_pays(|bill| bill.send("alice", call)));
}

#[test]
fn a_registration_pays_for_an_agents_longest_records_and_ten_years_of_daily_profiles() {
    type Weights = <Runtime as risk::Config>::WeightInfo;
    let base = ExtrinsicBaseWeight::get();
    let refresh = (base + Weights::publish() + Weights::authorize_publish()).ref_time();
    // One entry in each of the runtime's maps is more than an agent has without a further deposit.
    let items = assize_runtime::AllPalletsWithSystem::storage_info();
    let bytes =
        items.iter().filter(|item| item.max_values.is_none()).filter_map(|item| item.max_size).sum::<u32>();
    assert!(price(10 * 365 * refresh, bytes.into()) < AGENT_DEPOSIT, "{refresh} ps, {bytes} bytes");
}

#[test]
fn only_a_profile_that_is_due_is_free() {
    story(|| {
        let indices = (0..=u8::MAX).flat_map(|pallet| (0..=u8::MAX).map(move |call| [pallet, call]));
        let calls = indices.filter_map(|it| RuntimeCall::decode(&mut TrailingZeroInput::new(&it)).ok());
        let (mut all, mut free) = (0, Vec::new());
        for call in calls {
            all += 1;
            if call.get_dispatch_info().pays_fee == Pays::No
                || call.authorize(TransactionSource::External).is_some()
            {
                let name = call.get_call_metadata();
                free.push((name.pallet_name, name.function_name));
            }
        }
        let declared = RuntimeCall::get_module_names().iter().map(|it| RuntimeCall::get_call_names(it).len());
        assert_eq!((all, free), (declared.sum(), vec![("Risk", "publish")]));
    });
}
