//! Programs that the operator trusts to measure a deliverable. Criteria can only name them.

mod process;

use crate::{
    Error, Report, Result,
    error::excerpt,
    guarantee,
    measure::Deadline,
    reading::{Raw, Reading},
    report,
};
use assize_asa::criteria::find;
use process::{Failure, Finished, MAX_OUTPUT_BYTES};
use serde::Deserialize;
use std::{
    collections::BTreeMap, env, fs, os::unix::fs::PermissionsExt, path::Path, process::Command,
    time::Duration,
};

const REPORT: &str = "{report}";
/// All that a checker inherits of the evaluator's environment, which holds its keys.
const INHERITED: [&str; 3] = ["PATH", "LANG", "LC_ALL"];

/// How a checker gives its measurement.
#[derive(Copy, Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Output {
    ExitCode,
    Number,
    Samples,
    Junit,
    Sarif,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Checker {
    #[serde(skip)]
    pub name: String,
    command: Vec<String>,
    /// It has no default: read by its exit code, a program that prints a score would always give 100.
    pub output: Output,
    /// What it measures besides its own name, where the criteria name no check.
    #[serde(default)]
    measures: Vec<String>,
    file_name: Option<String>,
    timeout_seconds: Option<u32>,
    #[serde(default)]
    env: BTreeMap<String, String>,
}

pub(crate) enum Outcome {
    Reading(Reading),
    Report(Report),
}

impl Outcome {
    pub fn reading(&self, checker: &str) -> Reading {
        let Reading { raw, evidence } = match self {
            Self::Reading(reading) => reading.clone(),
            Self::Report(report) if report.tests().is_some() => report::tests(&[*report]),
            Self::Report(report) => report::findings(&[*report]),
        };
        Reading::new(raw, format!("Checker {checker}: {evidence}"))
    }
}

impl Checker {
    /// Takes its name, and the folder of the file that it is in. An error starts with the key at fault.
    pub fn settle(&mut self, name: &str, folder: &Path) -> std::result::Result<(), &'static str> {
        self.name = name.into();
        self.command.iter_mut().for_each(|it| *it = it.replace("{here}", &folder.to_string_lossy()));
        match &self.file_name {
            _ if self.command.is_empty() => Err("command: list the program and its arguments"),
            Some(name) if Path::new(name).file_name().is_none_or(|it| it != name.as_str()) => {
                Err("file_name: write a name with no folder")
            }
            _ => Ok(()),
        }
    }

    pub fn measures(&self, name: &str) -> bool {
        find(self.measures.iter().chain([&self.name]).map(String::as_str), name).is_some()
    }

    pub fn failure(&self, cause: impl ToString) -> Error {
        Error::Checker { name: self.name.clone(), cause: cause.to_string() }
    }

    pub fn run(&self, deliverable: &[u8], deadline: Deadline) -> Result<Outcome> {
        let limit = deadline.allow(Duration::from_secs(self.timeout_seconds.unwrap_or(60).into()));
        let finished = self.execute(deliverable, limit).map_err(|failure| match failure {
            Failure::TimedOut => Error::TimedOut(format!("the checker {:?}", self.name)),
            Failure::TooMuchOutput => self.failure(format!("it wrote more than {MAX_OUTPUT_BYTES} bytes")),
            Failure::Io(cause) => self.failure(format!("cannot run {}: {cause}", self.command[0])),
        })?;
        self.interpret(&finished).map_err(|cause| match excerpt(String::from_utf8_lossy(&finished.errors)) {
            said if said.is_empty() => self.failure(cause),
            said => self.failure(format!("{cause}; it said: {said}")),
        })
    }

    fn execute(&self, deliverable: &[u8], limit: Duration) -> std::result::Result<Finished, Failure> {
        let private = tempfile::Builder::new().permissions(fs::Permissions::from_mode(0o700)).tempdir()?;
        let (folder, report) = (private.path().join("work"), private.path().join("report"));
        let file = folder.join(self.file_name.as_deref().unwrap_or("deliverable"));
        fs::create_dir(&folder)?;
        fs::write(&file, deliverable)?;
        let fill = |word: &String| {
            word.replace("{deliverable}", &file.to_string_lossy()).replace(REPORT, &report.to_string_lossy())
        };
        let mut command = Command::new(fill(&self.command[0]));
        command.args(self.command[1..].iter().map(fill)).current_dir(&folder).env_clear();
        command.envs(INHERITED.iter().filter_map(|name| Some((name, env::var_os(name)?))));
        command.env("HOME", &folder).env("TMPDIR", &folder).envs(&self.env);

        let mut finished = process::run(command, limit)?;
        if self.command.iter().any(|word| word.contains(REPORT)) {
            // Opening anything but a plain file could block. No report reads as an empty one.
            let is_written = fs::symlink_metadata(&report).is_ok_and(|it| it.is_file());
            finished.output =
                if is_written { process::bounded(fs::File::open(&report)?)? } else { Vec::new() };
        }
        Ok(finished)
    }

    fn interpret(&self, finished: &Finished) -> std::result::Result<Outcome, String> {
        let code = finished.status.code().ok_or_else(|| format!("it ended by {}", finished.status))?;
        let text = || String::from_utf8_lossy(&finished.output);
        let reading = match self.output {
            // A shell's codes for a program that it could not start say nothing of the deliverable.
            Output::ExitCode if !(126..=127).contains(&code) => {
                Reading::flag(code == 0, format!("It exited with {code}."))
            }
            Output::Number if code == 0 => {
                let last = excerpt(text().trim_end().lines().next_back().unwrap_or_default());
                Reading::new(Raw::Plain(last.parse()?), format!("It gave {last}."))
            }
            Output::Samples if code == 0 => {
                Reading::new(Raw::Samples(guarantee::parse(&text())?), "It gave samples.")
            }
            Output::Junit | Output::Sarif => {
                let report = Report::read(&finished.output).map_err(|cause| cause.to_string())?;
                return match (report.tests(), self.output) {
                    (Some(tests), Output::Junit) if code != 0 && tests.failed == 0 && tests.passed > 0 => {
                        Err(format!("it exited with {code}, yet its report shows no failure"))
                    }
                    (Some(_), Output::Junit) | (None, Output::Sarif) => Ok(Outcome::Report(report)),
                    _ => Err("its report is not of the kind that its output says".into()),
                };
            }
            _ => return Err(format!("it exited with {code}")),
        };
        Ok(Outcome::Reading(reading))
    }
}
