//! The library as a whole process, for trying and timing it without building the chain.
//!
//! `cargo run --release -p assize-forensics --example investigate -- inspect|report|json LOG...`

use assize_forensics::{Incident, Log, inspect, investigate, read_log};
use std::{error::Error, io::stdout, process::ExitCode};

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    run(&arguments)
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    const USAGE: &str = "usage: investigate inspect|report|json LOG...";
    let (mode, paths) = arguments.split_first().ok_or(USAGE)?;
    let contents = paths.iter().map(read_log).collect::<Result<Vec<_>, _>>()?;
    let logs: Vec<_> = paths.iter().zip(&contents).map(|(name, bytes)| Log { name, bytes }).collect();
    match (mode.as_str(), &logs[..]) {
        ("inspect", [log]) => {
            let inspection = inspect(*log)?;
            println!("{inspection}");
            inspection.problem().map_or(Ok(()), Err)?;
        }
        ("report", _) => println!("{}", investigate(&Incident::default(), &logs)?),
        ("json", _) => investigate(&Incident::default(), &logs)?.write_json(stdout().lock())?,
        _ => return Err(USAGE.into()),
    }
    Ok(())
}
