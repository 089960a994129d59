//! PLACEHOLDER
#![allow(missing_docs, unused)]
use frame_support::weights::Weight;
pub trait WeightInfo {
    fn propose() -> Weight;
    fn sign() -> Weight;
    fn counter() -> Weight;
    fn nominate() -> Weight;
    fn reject() -> Weight;
    fn fund() -> Weight;
    fn deliver() -> Weight;
    fn issue_receipt() -> Weight;
    fn sign_receipt() -> Weight;
    fn on_expiry() -> Weight;
    fn on_refund() -> Weight;
    fn on_payout() -> Weight;
    fn on_filing() -> Weight;
    fn on_deletion(c: u32) -> Weight;
    fn on_receipt_deadline() -> Weight;
}
pub struct SubstrateWeight<T>(core::marker::PhantomData<T>);
impl<T: frame_system::Config> WeightInfo for SubstrateWeight<T> {
    fn propose() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn sign() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn counter() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn nominate() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn reject() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn fund() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn deliver() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn issue_receipt() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn sign_receipt() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_expiry() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_refund() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_payout() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_filing() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_deletion(c: u32) -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
    fn on_receipt_deadline() -> Weight {
        Weight::from_parts(1_500_000_000, 1)
    }
}
