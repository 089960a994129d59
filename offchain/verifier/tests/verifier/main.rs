//! The verifier, through its public API.

mod checkers;
mod claims;
mod judge;
mod model;
mod reference;
mod results;
mod structure;
mod support;
