use crate::{chain::*, steps::*};
use assize_client::{risk::Profile, *};
use assize_runtime::{Executive, Extrinsic, Risk, Runtime, System, risk};
use codec::Decode;
use frame_support::{assert_noop, assert_ok, hypothetically, traits::Hooks};
use frame_system::offchain::CreateAuthorizedTransaction;

use sp_runtime::transaction_validity::{InvalidTransaction, TransactionSource};

/// What the off-chain worker submits in the current state.
fn run_worker() -> Vec<Extrinsic> {
    Risk::offchain_worker(System::block_number());
    SUBMITTED.take().iter().map(|encoded| Extrinsic::decode(&mut &encoded[..]).unwrap()).collect()
}

fn publish_all() {
    for transaction in run_worker() {
        assert_eq!(Executive::apply_extrinsic(transaction), Ok(Ok(())));
    }
}

fn profile(name: &str) -> Option<Profile> {
    risk::Profiles::<Runtime>::get(account(name))
}

fn assert_refused(transaction: Extrinsic, why: InvalidTransaction) {
    let in_pool = hypothetically!(Executive::validate_transaction(
        TransactionSource::Local,
        transaction.clone(),
        System::parent_hash()
    ));
    assert_eq!(in_pool, Err(why.into()));
    assert_eq!(hypothetically!(Executive::apply_extrinsic(transaction)), Err(why.into()));
}

#[test]
fn the_worker_publishes_both_parties_after_a_ruling_and_then_rests() {
    story(|| {
        ruled(60);
        assert!(run_worker().is_empty(), "an accusation that can still be appealed changes nothing");
        pass(RULES.claim.appeal);
        assert_eq!(profile("bob"), None);
        publish_all();
        let (alice, bob) = (profile("alice").unwrap(), profile("bob").unwrap());
        assert_eq!((alice.overall, alice.interactions, alice.cases), (0, 1, 1));
        // A quarter each of frequency 1000, severity 0.6 × 750, and fault 600.
        assert_eq!(
            (bob.overall, bob.severity_profile, bob.fault_history, bob.cooperation_score),
            (513, 450, 600, 1000)
        );
        assert!(run_worker().is_empty());
    });
}

#[test]
fn withholding_logs_and_not_answering_lower_cooperation() {
    story(|| {
        let id = challenged("alice", scored(PAYMENT, 87));
        pass(RULES.claim.investigation.evidence);
        assert_ok!(file(id, SHARE));
        pass(RESPONSE_WINDOW);
        pass(1);
        vote(id, &[ballot(0); 3]);
        pass(RULES.claim.appeal);
        publish_all();
        assert_eq!(["alice", "bob"].map(|name| profile(name).unwrap().cooperation_score), [1000, 0]);
    });
}

#[test]
fn a_forged_stale_or_repeated_profile_is_refused_in_the_pool_and_in_a_block() {
    story(|| {
        ruled(60);
        pass(RULES.claim.appeal);
        let true_profile = risk::Histories::<Runtime>::get(account("bob")).profile();
        let publish = |name, profile| {
            Runtime::create_authorized_transaction(
                risk::Call::publish { agent: account(name), profile }.into(),
            )
        };
        assert_refused(publish("bob", Profile { overall: 0, ..true_profile }), InvalidTransaction::BadProof);
        assert_refused(publish("alice", true_profile), InvalidTransaction::BadProof);
        assert_refused(publish("dave", true_profile), InvalidTransaction::Stale);
        assert_noop!(
            Risk::publish(by("bob"), account("bob"), true_profile),
            sp_runtime::DispatchError::BadOrigin
        );

        assert_eq!(run_worker(), run_worker(), "overlapping runs must agree");
        publish_all();
        assert_refused(publish("bob", true_profile), InvalidTransaction::Stale);
        scored(PAYMENT, 87);
        pass(2 * HOUR);
        assert_refused(publish("bob", true_profile), InvalidTransaction::BadProof);
    });
}

#[test]
fn one_run_is_bounded_and_the_next_takes_the_rest() {
    story(|| {
        for number in 0..100 {
            <Risk as assize_runtime::traits::RiskRecord<_>>::note_interaction(&AccountId::new([number; 32]));
        }
        assert_eq!(run_worker().len(), risk::PROFILES_PER_BLOCK);
        publish_all();
        publish_all();
        assert_eq!(risk::Profiles::<Runtime>::iter().count(), 100);
    });
}
