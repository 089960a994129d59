//! PLACEHOLDER
#![allow(missing_docs, unused)]
use frame_support::weights::Weight;
pub trait WeightInfo {
    fn register() -> Weight;
    fn attest() -> Weight;
    fn invite_principal() -> Weight;
    fn adopt() -> Weight;
    fn release() -> Weight;
    fn report_vitality() -> Weight;
    fn set_lifecycle() -> Weight;
    fn announce_maintenance() -> Weight;
    fn claim_identity() -> Weight;
    fn attest_identity() -> Weight;
    fn drop_identity() -> Weight;
}
pub struct SubstrateWeight<T>(core::marker::PhantomData<T>);
impl<T: frame_system::Config> WeightInfo for SubstrateWeight<T> {
    fn register() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn attest() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn invite_principal() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn adopt() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn release() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn report_vitality() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn set_lifecycle() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn announce_maintenance() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn claim_identity() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn attest_identity() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn drop_identity() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
}
