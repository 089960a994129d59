//! PLACEHOLDER
#![allow(missing_docs, unused)]
use frame_support::weights::Weight;
pub trait WeightInfo {
    fn join() -> Weight;
    fn leave() -> Weight;
    fn commit() -> Weight;
    fn reveal() -> Weight;
    fn set_on_call() -> Weight;
    fn recuse() -> Weight;
    fn challenge_seat() -> Weight;
    fn on_draw(s: u32) -> Weight;
    fn on_draw_past_busy(n: u32) -> Weight;
    fn on_draw_past_partial(n: u32) -> Weight;
    fn on_silence(s: u32) -> Weight;
    fn on_verdict(s: u32) -> Weight;
    fn on_no_verdict(s: u32) -> Weight;
    fn on_approval(s: u32) -> Weight;
    fn on_relief() -> Weight;
    fn on_grouping() -> Weight;
}
pub struct SubstrateWeight<T>(core::marker::PhantomData<T>);
impl<T: frame_system::Config> WeightInfo for SubstrateWeight<T> {
    fn join() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn leave() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn commit() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn reveal() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn set_on_call() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn recuse() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn challenge_seat() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_draw(s: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_draw_past_busy(n: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_draw_past_partial(n: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_silence(s: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_verdict(s: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_no_verdict(s: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_approval(s: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_relief() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_grouping() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
}
