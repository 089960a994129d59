//! PLACEHOLDER
#![allow(missing_docs, unused)]
use frame_support::weights::Weight;
pub trait WeightInfo {
    fn commit() -> Weight;
    fn reveal() -> Weight;
    fn on_phase_end() -> Weight;
    fn on_deletion() -> Weight;
}
pub struct SubstrateWeight<T>(core::marker::PhantomData<T>);
impl<T: frame_system::Config> WeightInfo for SubstrateWeight<T> {
    fn commit() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn reveal() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_phase_end() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_deletion() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
}
