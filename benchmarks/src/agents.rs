//! Registering, standing and names.

use crate::setup::*;
use assize_primitives::identity::{Assurance, Identifier, did_key};
use assize_runtime::{
    Agents, agents,
    traits::{Lifecycle, Standing},
};
use sp_core::hex2array;

stand_in!(agents);

/// The Ed25519 key of seed 0x0101…, and its proof for [`client`]. A runtime cannot sign.
const KEY: [u8; 32] = hex2array!("8a88e3dd7409f195fd52db2d3cba5d72ca6709bf1d94121bf3748801b40f6f5c");
const PROOF: [u8; 64] = hex2array!(
    "2264172eb4f3bbac5bd4e1be8395507887c6397d3ee4630ec436f6a6c21ae015dd56af9bba1b18d03f9f388d79c1a6d3bc95cb2308b9958d7adf636715806205"
);

fn standing(who: &AccountId) -> Standing<AccountId> {
    agents::Agents::<Runtime>::get(who).unwrap().standing
}

/// Gives [`client`] so many of the longest names, which differ only at the end. Returns the last.
fn named(count: u8) -> Identifier {
    let name = |number| Identifier::truncate_from([b"uri:", &[b'a'; 195][..], &[b'a' + number]].concat());
    (0..count).for_each(|number| Agents::claim_identity(by(&client()), name(number), None).unwrap());
    name(count - 1)
}

fn assurances() -> Vec<Assurance> {
    agents::Identities::<Runtime>::get(client()).iter().map(|it| it.assurance).collect()
}

/// The client, once its principal has let it go.
fn orphan() -> AccountId {
    Agents::release(by(&principal_of(&client())), client()).unwrap();
    client()
}

#[benchmarks]
mod benchmarks {
    use super::*;

    #[benchmark]
    fn register() {
        let who = funded("newcomer", 0);
        #[extrinsic_call]
        _(by(&who), ENCRYPTION_KEY, HASH);
        assert_eq!(standing(&who).since, now());
    }

    #[benchmark]
    fn attest() {
        let origin = registrar();
        #[extrinsic_call]
        _(origin, client(), HASH, Some(now()), 90, true);
        assert_eq!(standing(&client()).operator, Some(HASH));
    }

    #[benchmark]
    fn invite_principal() {
        let who = orphan();
        #[extrinsic_call]
        _(by(&who), provider());
        assert_eq!(agents::Invitations::<Runtime>::get(&who), Some(provider()));
    }

    #[benchmark]
    fn adopt() {
        let (who, principal) = (orphan(), provider());
        Agents::invite_principal(by(&who), provider()).unwrap();
        #[extrinsic_call]
        _(by(&principal), who.clone());
        assert_eq!(principal_of(&who), principal);
    }

    #[benchmark]
    fn release() {
        let principal = principal_of(&client());
        #[extrinsic_call]
        _(by(&principal), client());
        assert_eq!(standing(&client()).principal, None);
    }

    #[benchmark]
    fn report_vitality() {
        let who = client();
        #[extrinsic_call]
        _(by(&who), 0);
        assert_eq!(standing(&who).lifecycle, Lifecycle::Declining);
    }

    #[benchmark]
    fn set_lifecycle() {
        let principal = principal_of(&client());
        #[extrinsic_call]
        _(by(&principal), client(), Lifecycle::Declining);
        assert_eq!(standing(&client()).lifecycle, Lifecycle::Declining);
    }

    #[benchmark]
    fn announce_maintenance() {
        let who = client();
        #[extrinsic_call]
        _(by(&who), now(), now() + DAY);
        assert_eq!(standing(&who).maintenance.map(|it| it.from), Some(now()));
    }

    /// The last name that fits, with a proof.
    #[benchmark]
    fn claim_identity() {
        let who = client();
        named(7);
        #[extrinsic_call]
        _(by(&who), Identifier::truncate_from(did_key(&KEY).into()), Some(PROOF));
        assert_eq!(assurances()[7], Assurance::Proven);
    }

    #[benchmark]
    fn attest_identity() {
        let (origin, name) = (registrar(), named(8));
        #[extrinsic_call]
        _(origin, client(), name);
        assert_eq!(assurances()[7], Assurance::Attested);
    }

    #[benchmark]
    fn drop_identity() {
        let (who, name) = (client(), named(8));
        #[extrinsic_call]
        _(by(&who), name);
        assert_eq!(assurances().len(), 7);
    }

    impl_benchmark_test_suite!(Pallet, world(), Runtime);
}
