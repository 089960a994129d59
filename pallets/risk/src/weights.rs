//! PLACEHOLDER
#![allow(missing_docs, unused)]
use frame_support::weights::Weight;
pub trait WeightInfo {
    fn publish() -> Weight;
    fn authorize_publish() -> Weight;
    fn classify() -> Weight;
}
pub struct SubstrateWeight<T>(core::marker::PhantomData<T>);
impl<T: frame_system::Config> WeightInfo for SubstrateWeight<T> {
    fn publish() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn authorize_publish() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn classify() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
}
