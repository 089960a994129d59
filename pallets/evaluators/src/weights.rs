//! PLACEHOLDER
#![allow(missing_docs, unused)]
use frame_support::weights::Weight;
pub trait WeightInfo {
    fn enrol() -> Weight;
    fn admit() -> Weight;
    fn commit() -> Weight;
    fn score() -> Weight;
    fn decline() -> Weight;
    fn set_canary() -> Weight;
    fn reveal_canary() -> Weight;
    fn on_draw(e: u32) -> Weight;
    fn on_silence(e: u32) -> Weight;
    fn on_grade(e: u32) -> Weight;
    fn on_no_grade(e: u32) -> Weight;
}
pub struct SubstrateWeight<T>(core::marker::PhantomData<T>);
impl<T: frame_system::Config> WeightInfo for SubstrateWeight<T> {
    fn enrol() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn admit() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn commit() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn score() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn decline() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn set_canary() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn reveal_canary() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_draw(e: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_silence(e: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_grade(e: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_no_grade(e: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
}
