//! What the council enacts.
#![cfg_attr(not(feature = "std"), no_std)]
