use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Agents, Agreements, Balances, Court, Runtime, RuntimeOrigin, agents, agreements, court, escrow,
};
use frame_support::{assert_noop, assert_ok};
use sp_runtime::DispatchError::BadOrigin;

type Error = agents::Error<Runtime>;

fn newcomer(funds: Balance) -> (AccountId, RuntimeOrigin, EncryptionKey) {
    let (signer, _) = Signer::generate();
    assert_ok!(Balances::transfer_keep_alive(by("dave"), signer.account().into(), funds));
    (signer.account(), RuntimeOrigin::signed(signer.account()), signer.encryption_key())
}

#[test]
fn registering_takes_a_deposit_once() {
    story(|| {
        let (_, poor, key) = newcomer(TOKEN);
        assert_noop!(Agents::register(poor, key), escrow::Error::<Runtime>::InsufficientFunds);
        let (agent, origin, key) = newcomer(2 * TOKEN);
        assert_ok!(Agents::register(origin.clone(), key));
        assert_eq!(Balances::reserved_balance(agent), TOKEN);
        assert_noop!(Agents::register(origin, key), Error::AlreadyRegistered);
    });
}

#[test]
fn a_key_that_nothing_can_be_encrypted_to_is_refused() {
    story(|| {
        let (_, origin, _) = newcomer(2 * TOKEN);
        for weak in [
            "0000000000000000000000000000000000000000000000000000000000000000",
            "0100000000000000000000000000000000000000000000000000000000000080",
            "e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800",
            "5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157",
            "ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
            "edffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
        ] {
            assert_noop!(Agents::register(origin.clone(), weak.parse().unwrap()), Error::WeakEncryptionKey);
        }
    });
}

#[test]
fn an_arbitrator_needs_an_attestation_age_compliance_and_a_bond() {
    story(|| {
        type Refusal = court::Error<Runtime>;
        let (agent, origin, key) = newcomer(600 * TOKEN);
        let join = |bond| Court::join(origin.clone(), bond * TOKEN);
        let attest = |origin, since, compliance| {
            Agents::attest(origin, agent.clone(), Hash::repeat_byte(9), since, compliance)
        };
        assert_ok!(Agents::register(origin.clone(), key));
        assert_noop!(join(500), Refusal::NotAttested);
        assert_noop!(attest(origin.clone(), None, 100), BadOrigin);
        assert_noop!(attest(RuntimeOrigin::root(), Some(now() + 1), 100), Error::AgeInFuture);
        assert_noop!(attest(RuntimeOrigin::root(), None, 101), Error::ComplianceOutOfRange);
        assert_ok!(attest(RuntimeOrigin::root(), None, 69));
        pass(90 * DAY - 1);
        assert_noop!(join(500), Refusal::TooYoung);
        pass(1);
        assert_noop!(join(500), Refusal::ComplianceTooLow);
        assert_ok!(attest(RuntimeOrigin::root(), None, 70));
        assert_noop!(join(499), Refusal::BondTooSmall);
        assert_ok!(join(500));
        assert_eq!(court::PoolSize::<Runtime>::get(), 61);
    });
}

#[test]
fn a_dealing_bars_judging_for_a_year() {
    story(|| {
        assert_ok!(Agreements::propose(
            by("charlie"),
            account("charlie"),
            account("bob"),
            account("dave"),
            terms(TOKEN)
        ));
        // An offer alone is no dealing, or anyone could disqualify any judge.
        assert_ok!(propose(terms(TOKEN)));
        assert_ok!(Agreements::sign(by("bob"), 1));
        pass(365 * DAY - 1);
        assert_noop!(propose(terms(TOKEN)), agreements::Error::<Runtime>::EvaluatorNotIndependent);
        pass(1);
        assert_ok!(propose(terms(TOKEN)));
    });
}

#[test]
fn a_payee_that_has_spent_everything_can_still_be_paid_dust() {
    story(|| {
        let id = scored(3, 60);
        assert_ok!(Balances::transfer_all(by("bob"), account("dave").into(), false));
        let before = free("bob");
        pass_to_deadline();
        assert_eq!((paid(id), free("bob")), ((2, 1), before + 1));
    });
}
