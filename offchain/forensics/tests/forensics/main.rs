//! The crate as its callers use it. One binary, so that it is linked once.

mod attribution;
mod availability;
mod bad_input;
mod chains;
mod chat;
mod conversations;
mod events;
mod findings;
mod formats;
mod indicators;
mod inputs;
mod judge;
mod meanings;
mod otlp;
mod privacy;
mod protobuf;
mod provenance;
mod reviews;
mod samples;
mod support;
mod suspects;
mod timestamps;
