//! PLACEHOLDER
#![allow(missing_docs, unused)]
use frame_support::weights::Weight;
pub trait WeightInfo {
    fn admit() -> Weight;
    fn dismiss() -> Weight;
    fn submit_evidence() -> Weight;
    fn anchor_finding() -> Weight;
    fn report_unreadable() -> Weight;
    fn review() -> Weight;
    fn corroborate() -> Weight;
    fn widen() -> Weight;
    fn anchor_preliminary() -> Weight;
    fn submit_originals() -> Weight;
    fn rule_on_redactions() -> Weight;
    fn on_investigator_draw(n: u32) -> Weight;
    fn on_no_investigator() -> Weight;
    fn on_reviewer_draw(n: u32) -> Weight;
    fn on_no_reviewer() -> Weight;
    fn on_no_logs() -> Weight;
    fn on_no_wider_logs() -> Weight;
    fn on_silent_investigator() -> Weight;
    fn on_silent_reviewer() -> Weight;
    fn on_no_originals() -> Weight;
    fn on_no_ruling_on_redactions() -> Weight;
}
pub struct SubstrateWeight<T>(core::marker::PhantomData<T>);
impl<T: frame_system::Config> WeightInfo for SubstrateWeight<T> {
    fn admit() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn dismiss() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn submit_evidence() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn anchor_finding() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn report_unreadable() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn review() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn corroborate() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn widen() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn anchor_preliminary() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn submit_originals() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn rule_on_redactions() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_investigator_draw(n: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_no_investigator() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_reviewer_draw(n: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_no_reviewer() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_no_logs() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_no_wider_logs() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_silent_investigator() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_silent_reviewer() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_no_originals() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_no_ruling_on_redactions() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
}
