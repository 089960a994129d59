use crate::chain::*;
use assize_runtime::{Beacon, Executive, Runtime, RuntimeOrigin, beacon, parameters::SLOT};
use frame_support::{assert_noop, assert_ok, hypothetically};
use sp_core::{Pair as _, sr25519::Pair};

type Error = beacon::Error<Runtime>;

fn contribute(vrf: beacon::Contribution) -> sp_runtime::DispatchResult {
    Beacon::contribute(RuntimeOrigin::none(), vrf)
}

#[test]
fn only_the_slots_author_can_seed_it_and_only_once() {
    story(|| {
        let (previous_seed, previous_vrf) = (beacon::Seed::<Runtime>::get(), vrf(&VALIDATOR, now() / SLOT));
        open_next_block(SLOT);
        let slot = now() / SLOT;
        for forged in [
            vrf(&Pair::from_seed(&[1; 32]), slot),
            vrf(&VALIDATOR, slot + 1),
            previous_vrf,
            [0; 96],
            [0xff; 96],
        ] {
            assert_noop!(contribute(forged), Error::InvalidVrf);
        }
        assert_noop!(
            Beacon::contribute(by("alice"), vrf(&VALIDATOR, slot)),
            sp_runtime::DispatchError::BadOrigin
        );
        assert_ok!(contribute(vrf(&VALIDATOR, slot)));
        assert_ne!(beacon::Seed::<Runtime>::get(), previous_seed);
        assert_noop!(contribute(vrf(&VALIDATOR, slot)), Error::AlreadyContributed);
    });
}

#[test]
fn an_author_cannot_vary_the_seed_by_signing_again() {
    story(|| {
        open_next_block(SLOT);
        let proofs = [(); 2].map(|()| vrf(&VALIDATOR, now() / SLOT));
        let seeds = proofs.map(|proof| {
            hypothetically!(contribute(proof).map(|()| beacon::Seed::<Runtime>::get()).unwrap())
        });
        assert_ne!(proofs[0], proofs[1]);
        assert_eq!(seeds[0], seeds[1]);
    });
}

#[test]
#[should_panic(expected = "every block must carry its author's VRF")]
fn a_block_without_a_vrf_is_invalid() {
    story(|| {
        open_next_block(SLOT);
        Executive::finalize_block();
    });
}
