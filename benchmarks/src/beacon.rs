//! A block's seed.

use crate::setup::*;
use assize_runtime::{Beacon, beacon};
use frame_support::traits::Hooks;
use sp_core::{hex2array, sr25519::Public};

stand_in!(beacon);

/// The key of seed 0x0101…, and its VRF over [`HASH`] and slot 0. A runtime cannot sign.
const AUTHOR: [u8; 32] = hex2array!("189dac29296d31814dc8c56cf3d36a0543372bba7538fa322a4aebfebc39e056");
const VRF: beacon::Contribution = hex2array!(
    "a212fb430d6151d335c0cb0da27e611f3fccfe7ff5f5d855137930ceabad432fad20d812d2c8fb95ed0e4ee797aa3062b598c1b2c1a0509d3007fbb85c64d900d1932a7fe89059944c00af7cd2c57cdaf08800908039851d394351599de23c02"
);

fn open_slot() {
    beacon::Seed::<Runtime>::put(HASH);
    pallet_aura::Authorities::<Runtime>::put(full(|_| Public::from(AUTHOR).into()));
}

#[benchmarks]
mod benchmarks {
    use super::*;

    /// There are as many validators as there can be.
    #[benchmark]
    fn contribute() {
        open_slot();
        #[extrinsic_call]
        _(RuntimeOrigin::none(), VRF);
        assert_ne!(beacon::Seed::<Runtime>::get(), HASH);
    }

    #[benchmark]
    fn on_finalize() {
        open_slot();
        Beacon::contribute(RuntimeOrigin::none(), VRF).unwrap();
        #[block]
        {
            Beacon::on_finalize(1);
        }
        open_slot();
        assert_eq!(Beacon::contribute(RuntimeOrigin::none(), VRF), Ok(()));
    }

    impl_benchmark_test_suite!(Pallet, world(), Runtime);
}
