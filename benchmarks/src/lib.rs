//! The worst case of every call and hook, from which weights are measured.
#![cfg_attr(not(feature = "std"), no_std)]
