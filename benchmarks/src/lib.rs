//! The worst case of every call and hook, from which weights are measured.
//!
//! Pallets know each other only through traits, so what a call costs depends on the whole runtime.
//! Each module here holds one pallet's benchmarks, written against that runtime.

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

/// Declares what FRAME's macro expects to find in a pallet's own crate.
macro_rules! stand_in {
    ($pallet:ident) => {
        pub struct Pallet<T>(core::marker::PhantomData<T>);
        #[allow(dead_code, reason = "a pallet may have no calls")]
        type Call<T> = assize_runtime::$pallet::Call<<T as $crate::setup::Concrete>::Runtime>;
    };
}

mod agents;
mod agreements;
mod anchors;
#[cfg(substrate_runtime)]
mod apis;
mod beacon;
mod court;
mod deadlines;
mod disputes;
mod evaluators;
mod governance;
mod investigations;
mod jurisprudence;
mod liabilities;
mod reputation;
mod risk;
pub mod setup;
mod suites;

pub use suites::{SUITES, Suite};
