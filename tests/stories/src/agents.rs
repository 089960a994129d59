use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Agents, Agreements, Balances, Court, Runtime, RuntimeOrigin, agents, agreements, court, escrow,
    traits::Lifecycle,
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
        assert_noop!(Agents::register(poor, key, key), escrow::Error::<Runtime>::InsufficientFunds);
        let (agent, origin, key) = newcomer(2 * TOKEN);
        assert_ok!(Agents::register(origin.clone(), key, key));
        assert_eq!(Balances::reserved_balance(agent), TOKEN);
        assert_noop!(Agents::register(origin, key, key), Error::AlreadyRegistered);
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
            assert_noop!(
                Agents::register(origin.clone(), weak.parse().unwrap(), NONCE),
                Error::WeakEncryptionKey
            );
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
            Agents::attest(origin, agent.clone(), Hash::repeat_byte(9), since, compliance, false)
        };
        assert_ok!(Agents::register(origin.clone(), key, key));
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
        assert_eq!(pool_size(), 61);
    });
}

#[test]
fn a_principal_needs_both_keys_and_alone_can_let_go_or_restore_its_agent() {
    story(|| {
        let agent = account("arbitrator1");
        assert_noop!(Agents::adopt(by("principal1"), agent.clone()), Error::NotInvited);
        assert_noop!(Agents::invite_principal(by("arbitrator1"), agent.clone()), Error::OwnPrincipal);
        assert_ok!(Agents::invite_principal(by("arbitrator1"), account("principal1")));
        assert_noop!(Agents::adopt(by("principal2"), agent.clone()), Error::NotInvited);
        assert_ok!(Agents::adopt(by("principal1"), agent.clone()));
        assert_noop!(Agents::invite_principal(by("arbitrator1"), account("principal2")), Error::HasPrincipal);
        assert_noop!(Agents::release(by("arbitrator1"), agent.clone()), Error::NotThePrincipal);

        let set = |who, lifecycle| Agents::set_lifecycle(by(who), agent.clone(), lifecycle);
        assert_ok!(Agents::report_vitality(by("arbitrator1"), 399));
        assert_noop!(set("principal1", Lifecycle::Active), Error::VitalityTooLow);
        assert_ok!(Agents::report_vitality(by("arbitrator1"), 1_000));
        assert_noop!(Court::join(by("arbitrator1"), 0), court::Error::<Runtime>::Unfit);
        assert_noop!(set("arbitrator1", Lifecycle::Active), Error::NotThePrincipal);
        assert_ok!(set("principal1", Lifecycle::Active));
        assert_ok!(set("principal1", Lifecycle::Decommissioned));
        assert_noop!(set("principal1", Lifecycle::Active), Error::Decommissioned);
        assert_noop!(
            Agreements::issue_receipt(by("bob"), agent.clone(), NONCE),
            agreements::Error::<Runtime>::NotRegistered
        );
    });
}

#[test]
fn an_identity_is_proven_attested_or_only_claimed_and_each_takes_a_deposit() {
    story(|| {
        use identity::{Assurance::*, did_key, proof_message};
        let text = |text: &str| identity::Identifier::truncate_from(text.into());
        let (bob, before) = (dev::signer("bob").unwrap(), free("bob"));
        let did = text(&did_key(&bob.signing_key().0));
        let proof = Some(bob.sign_document(&proof_message(GENESIS_HASH, &bob.account())));
        assert_noop!(Agents::claim_identity(by("alice"), did.clone(), proof), Error::BadProof);
        assert_noop!(Agents::claim_identity(by("bob"), text("did:web:example.com"), proof), Error::BadProof);
        assert_noop!(Agents::claim_identity(by("bob"), text("no uri"), None), Error::MalformedIdentifier);
        assert_ok!(Agents::claim_identity(by("bob"), did.clone(), proof));
        (1..8).for_each(|id| {
            Agents::claim_identity(by("bob"), text(&format!("erc8004:1:{id}")), None).unwrap()
        });
        assert_noop!(Agents::claim_identity(by("bob"), text("erc8004:1:8"), None), Error::TooManyIdentities);
        assert_noop!(Agents::attest_identity(by("bob"), bob.account(), did.clone()), BadOrigin);
        for identifier in [did.clone(), text("erc8004:1:1")] {
            assert_ok!(Agents::attest_identity(RuntimeOrigin::root(), bob.account(), identifier));
        }
        let identities = agents::Identities::<Runtime>::get(bob.account());
        let marks = Vec::from_iter(identities.iter().take(3).map(|it| (it.assurance, it.provenance_tier())));
        assert_eq!(marks, [(Proven, 2), (Attested, 1), (Claimed, 4)]);
        assert_ok!(Agents::drop_identity(by("bob"), did));
        assert_eq!(before - free("bob"), 7 * TOKEN);
    });
}

#[test]
fn a_dealing_bars_judging_for_a_year() {
    story(|| {
        assert_ok!(propose_between("charlie", "bob", without_evaluator(TOKEN)));
        // An offer alone is no dealing, or anyone could disqualify any judge.
        assert_ok!(propose(terms(TOKEN)));
        assert_ok!(sign("bob", 1));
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
