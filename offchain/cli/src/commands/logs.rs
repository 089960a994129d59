//! The commands that read logs with no chain.

use crate::{Context, parse};
use anyhow::{Result, anyhow};
use assize_forensics::{Incident, IncidentType, Log, LogBytes, Severity, inspect, investigate, read_log};
use jiff::Timestamp;
use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

/// Log files, read.
pub struct Logs(Vec<(String, LogBytes)>);

impl Logs {
    pub fn read(paths: &[PathBuf]) -> Result<Self> {
        paths
            .iter()
            .map(|path| Ok((path.display().to_string(), read_log(path)?)))
            .collect::<Result<_>>()
            .map(Self)
    }

    pub fn all(&self) -> Vec<Log<'_>> {
        self.0.iter().map(|(name, bytes)| Log::new(name, bytes)).collect()
    }
}

/// Fails on the first log that is damaged, empty or of no known format.
pub fn ensure_intact(logs: &[Log]) -> Result<()> {
    logs.iter().try_for_each(|&log| verdict(log, inspect(log)?.problem()))
}

fn verdict(log: Log, problem: Option<&str>) -> Result<()> {
    problem.map_or(Ok(()), |problem| Err(anyhow!("{} is not intact: {problem}", log.name)))
}

#[derive(clap::Subcommand)]
pub enum Evidence {
    /// Say what a log is, and whether it is whole
    Inspect {
        /// A Chain of Consciousness log, or OTLP JSON
        file: PathBuf,
    },
}

impl Evidence {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self::Inspect { file } = self;
        let (name, bytes) = (file.display().to_string(), read_log(&file)?);
        let log = Log::new(&name, &bytes);
        let inspection = inspect(log)?;
        context.print(&inspection)?;
        verdict(log, inspection.problem())
    }
}

#[derive(clap::Args)]
pub struct Investigate {
    /// Chain of Consciousness logs, or OTLP JSON
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
    /// When the incident happened; limits the evidence to 24 hours either side
    #[arg(long, value_name = "TIME", value_parser = parse::instant)]
    at: Option<Timestamp>,
    #[command(flatten)]
    class: IncidentClass,
    /// What happened, in your words
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
    /// A name that it shares with other incidents of the same cause
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
}

#[derive(clap::Args)]
pub struct IncidentClass {
    /// service_failure, data_loss, unauthorized_action, contractual_breach, security_incident,
    /// quality_deficiency, timeout or cascade_failure
    #[arg(long = "type", value_name = "TYPE", default_value = "service_failure", value_parser = parse::variant::<IncidentType>)]
    pub kind: IncidentType,
    /// low, medium, high or critical
    #[arg(long, default_value = "medium", value_parser = parse::variant::<Severity>)]
    pub severity: Severity,
}

impl Investigate {
    pub fn run(self, context: &Context) -> Result<()> {
        let files = Logs::read(&self.logs)?;
        let logs = files.all();
        let IncidentClass { kind, severity } = self.class;
        let plain = Incident {
            kind,
            severity,
            occurred_at: self.at,
            root_cause_group: self.group,
            ..Incident::default()
        };
        let incident = Incident { description: self.description.unwrap_or(plain.description), ..plain };
        let finding = investigate(&incident, &logs)?;

        let mut output = BufWriter::new(io::stdout().lock());
        if context.json {
            finding.write_json(&mut output)?
        } else {
            write!(output, "{finding}")?
        }
        writeln!(output)?;
        output.flush()?;
        // The finding flags damage, but a script must not take it for a sound one.
        if finding.summary().any_log_damaged() { ensure_intact(&logs) } else { Ok(()) }
    }
}
