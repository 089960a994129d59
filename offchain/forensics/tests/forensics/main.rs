//! The crate as its callers use it. One binary, so that it is linked once.

mod availability;
mod bad_input;
mod chains;
mod chat;
mod findings;
mod indicators;
mod otlp;
mod privacy;
mod provenance;
mod reviews;
mod samples;
mod support;
mod suspects;
