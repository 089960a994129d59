//! `assize`: the command line. Results go to stdout, and progress and errors to stderr.

mod commands;
mod context;
mod demo;
mod node;
mod parse;
mod progress;
mod view;

use clap::Parser;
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

fn main() -> ExitCode {
    let Cli { command, context } = Cli::parse();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    match runtime.map_err(anyhow::Error::from).and_then(|runtime| runtime.block_on(command.run(&context))) {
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
