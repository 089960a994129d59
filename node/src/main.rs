//! `assize-node`: runs the Wasm runtime as a development chain.

#![allow(clippy::result_large_err, reason = "the SDK's errors are large, and are only returned at start")]

mod chain_spec;
mod cli;
mod clock;
mod inherents;
mod no_delay;
mod rpc;
mod sealer;
mod service;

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
