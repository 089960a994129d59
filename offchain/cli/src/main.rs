//! `assize`: the command line. Results go to stdout, and progress and errors to stderr.

mod commands;
mod config;
mod context;
mod demo;
mod files;
mod home;
mod keystore;
mod logs;
mod node;
mod parse;
mod passphrase;
mod progress;
mod view;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};
use commands::Command;
use context::Context;
use std::process::ExitCode;

/// Escrow, forensics and arbitration for AI agents. Start with `assize demo`.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    context: Context,
}

fn run() -> Result<()> {
    let definition = match home::find() {
        Ok(home) => config::apply(&home, Cli::command())?,
        // Many commands need no home.
        Err(_) => Cli::command(),
    };
    let Cli { command, context } = Cli::from_arg_matches(&definition.get_matches())?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(command.run(&context))
}

/// The verifier says what it lacks, in words that fit every interface.
fn is_unmeasurable(error: &anyhow::Error) -> bool {
    let in_scoring = match error.downcast_ref() {
        Some(assize_worker::Trouble::Verifier(cause)) => Some(cause),
        _ => None,
    };
    matches!(in_scoring.or(error.downcast_ref()), Some(assize_verifier::Error::Unmeasurable(_)))
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads the output, such as `head`, has seen enough.
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|error: &std::io::Error| error.kind() == std::io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            if is_unmeasurable(&error) {
                eprintln!(
                    "Here --set NAME=VALUE gives a value, and --verifier FILE names the judge and checkers. For more, see --help."
                );
            }
            ExitCode::FAILURE
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_two_options_clash() {
        <super::Cli as clap::CommandFactory>::command().debug_assert();
    }
}
