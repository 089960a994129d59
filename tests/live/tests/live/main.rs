//! The programs as users run them, against the real node.

mod agreements;
mod arbitrator;
mod bad_input;
mod by_hand;
mod callbacks;
mod claims;
mod conflicts;
mod demo;
mod documents;
mod evaluators;
mod forensics;
mod governance;
mod habits;
mod history;
mod negotiation;
mod network;
mod node;
mod outages;
mod particulars;
mod play;
mod precedents;
mod records;
mod risk;
