//! The logs that a command line names.

use anyhow::{Result, anyhow};
use assize_forensics::{Log, LogFiles, SourceZone, inspect};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct LogArgs {
    /// A log in any known format, a gzip or a folder of them, or - for standard input
    #[arg(required = true, value_name = "LOG")]
    paths: Vec<PathBuf>,
    /// Where times with no zone were taken, such as Europe/Paris or +02:00 [default: UTC]
    #[arg(long, value_name = "[LOG=]ZONE", allow_hyphen_values = true)]
    zone: Vec<SourceZone>,
}

impl LogArgs {
    pub fn read(&self) -> Result<LogFiles> {
        read_logs(&self.paths, &self.zone)
    }

    pub fn map(&self) -> Result<LogFiles> {
        Ok(LogFiles::map(&self.paths, &self.zone).inspect(report_skipped)?)
    }
}

pub fn read_logs(paths: &[PathBuf], zones: &[SourceZone]) -> Result<LogFiles> {
    Ok(LogFiles::read(paths, zones).inspect(report_skipped)?)
}

fn report_skipped(files: &LogFiles) {
    files.skipped().iter().for_each(|skipped| eprintln!("Skipped {skipped}"));
}

/// Fails on the first log that is damaged, empty or of no known format.
pub fn ensure_intact(logs: &[Log]) -> Result<()> {
    logs.iter().try_for_each(|&log| verdict(log.name, inspect(log)?.problem()))
}

pub fn verdict(name: &str, problem: Option<&str>) -> Result<()> {
    problem.map_or(Ok(()), |problem| Err(anyhow!("{name} is not intact: {problem}")))
}
