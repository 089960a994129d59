//! The programs as users run them, against the real node.

mod arbitrator;
mod bad_input;
mod by_hand;
mod claims;
mod conflicts;
mod demo;
mod node;
mod play;
mod records;
