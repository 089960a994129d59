//! The programs as users run them, against the real node.

mod bad_input;
mod by_hand;
mod demo;
mod node;
mod play;
