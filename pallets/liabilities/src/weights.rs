//! PLACEHOLDER
#![allow(missing_docs, unused)]
use frame_support::weights::Weight;
pub trait WeightInfo {
    fn bond() -> Weight;
    fn unbond() -> Weight;
    fn pay() -> Weight;
    fn on_due() -> Weight;
    fn on_notice() -> Weight;
}
pub struct SubstrateWeight<T>(core::marker::PhantomData<T>);
impl<T: frame_system::Config> WeightInfo for SubstrateWeight<T> {
    fn bond() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn unbond() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn pay() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_due() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_notice() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
}
