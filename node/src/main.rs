//! `assize-node`: runs the Wasm runtime, as a dev chain or in a network.

#![allow(clippy::result_large_err, reason = "the SDK's errors are large, and are only returned at start")]

mod case_index;
mod chain_spec;
mod cli;
mod dev;
mod keys;
mod network;
mod no_delay;
mod safeguards;
mod service;
mod vrf;

use std::process::ExitCode;

fn main() -> ExitCode {
    match cli::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
