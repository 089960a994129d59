//! PLACEHOLDER
#![allow(missing_docs, unused)]
use frame_support::weights::Weight;
pub trait WeightInfo {
    fn contribute() -> Weight;
    fn on_finalize() -> Weight;
}
pub struct SubstrateWeight<T>(core::marker::PhantomData<T>);
impl<T: frame_system::Config> WeightInfo for SubstrateWeight<T> {
    fn contribute() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_finalize() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
}
