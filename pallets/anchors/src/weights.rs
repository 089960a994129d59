//! PLACEHOLDER
#![allow(missing_docs, unused)]
use frame_support::weights::Weight;
pub trait WeightInfo {
    fn anchor() -> Weight;
    fn release(n: u32) -> Weight;
}
pub struct SubstrateWeight<T>(core::marker::PhantomData<T>);
impl<T: frame_system::Config> WeightInfo for SubstrateWeight<T> {
    fn anchor() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn release(n: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
}
