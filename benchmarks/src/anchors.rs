//! Anchoring heads, and releasing them.

use crate::setup::*;
use assize_runtime::{Anchors, anchors};

stand_in!(anchors);

const HEAD: Head = Head { log: HASH, length: 1, hash: HASH };
const MAX_RELEASED: u32 = anchors::MAX_RELEASED as u32;

#[benchmarks]
mod benchmarks {
    use super::*;

    /// The account has an anchor from a day's ration ago, which is read.
    #[benchmark]
    fn anchor() {
        let owner = client();
        Anchors::anchor(by(&owner), HEAD).unwrap();
        anchors::Numbers::<Runtime>::insert(&owner, (0, ANCHORS_PER_DAY));
        wait(DAY);
        #[extrinsic_call]
        _(by(&owner), HEAD);
        assert!(anchors::Anchors::<Runtime>::contains_key(&owner, ANCHORS_PER_DAY));
    }

    /// `n` anchors are spent, and the next is not.
    #[benchmark]
    fn release(n: Linear<1, MAX_RELEASED>) {
        let owner = client();
        (0..n).for_each(|_| Anchors::anchor(by(&owner), HEAD).unwrap());
        wait(ANCHOR_RETENTION);
        Anchors::anchor(by(&owner), HEAD).unwrap();
        #[extrinsic_call]
        _(by(&owner));
        assert_eq!(anchors::Numbers::<Runtime>::get(&owner), (n.into(), u64::from(n) + 1));
    }

    impl_benchmark_test_suite!(Pallet, world(), Runtime);
}
