//! The script that times the protocols' Python packages.

use anyhow::{Result, ensure};
use assize_live::{in_repository, json_of};
use std::{env, process::Command};

/// The command for one of its jobs. `None` if the script is absent, except in CI.
pub fn job(name: &str, size: usize) -> Result<Option<Command>> {
    let script = env::var_os("ASSIZE_SHARED")
        .map_or(in_repository("../shared"), Into::into)
        .join("peers/python_stack.py");
    if !script.exists() {
        let absence = format!("{} is absent; ASSIZE_SHARED names its folder", script.display());
        ensure!(env::var_os("CI").is_none(), absence);
        eprintln!("Skipping {name}: {absence}");
        return Ok(None);
    }
    // A process inherits the peak memory of the one that starts it, so a small shell stands between.
    let mut command = Command::new("sh");
    command.args(["-c", r#"python3 "$@"; exit"#, "sh"]).arg(script).args([name, &size.to_string()]);
    Ok(Some(command))
}

/// Runs a job, and gives these of the figures that it prints.
pub fn figures<const COUNT: usize>(job: &mut Command, names: [&str; COUNT]) -> Result<[f64; COUNT]> {
    let printed = json_of(job.output()?);
    ensure!(names.iter().all(|name| printed[name].is_number()), "the peer did not give {names:?}");
    Ok(names.map(|name| printed[name].as_f64().unwrap_or_default()))
}

pub fn cpu_seconds(job: &mut Command) -> Result<f64> {
    figures(job, ["cpu_s"]).map(|[seconds]| seconds)
}
