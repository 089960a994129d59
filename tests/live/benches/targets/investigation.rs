//! `assize investigate` against the protocols' Python packages, on the same 100,000-entry chain.

use crate::median;
use anyhow::{Context, Result, ensure};
use assize_live::{in_repository, json_of, program};
use std::{
    env,
    process::{Command, Stdio},
    time::Instant,
};

const ENTRIES: usize = 100_000;
const RUNS: usize = 5;

/// Assize's time as a whole process, and Python's for the work alone. `None` without the peer's script.
pub fn seconds() -> Result<Option<(f64, f64)>> {
    let script = env::var_os("ASSIZE_SHARED")
        .map_or(in_repository("../shared"), Into::into)
        .join("peers/python_stack.py");
    if !script.exists() {
        let absence = format!("{} is absent; ASSIZE_SHARED names its folder", script.display());
        ensure!(env::var_os("CI").is_none(), absence);
        eprintln!("Skipping investigate_vs_python: {absence}");
        return Ok(None);
    }
    eprintln!("Investigating {ENTRIES} entries");
    let folder = tempfile::tempdir()?;
    let chain = folder.path().join("chain.jsonl");
    let mut peer = Command::new("python3");
    peer.arg(script).args(["investigate_coc", &ENTRIES.to_string()]).env("BENCH_CHAIN", &chain);
    let mut assize = program("assize");
    assize.args(["investigate", "--json"]).arg(&chain);

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        theirs.push(json_of(peer.output()?)["cpu_s"].as_f64().context("the peer gave no time")?);
        let start = Instant::now();
        ensure!(assize.stdout(Stdio::null()).status()?.success(), "the investigation failed");
        ours.push(start.elapsed().as_secs_f64());
    }
    let finding = json_of(assize.stdout(Stdio::piped()).output()?);
    ensure!(finding["timeline"].as_array().map(Vec::len) == Some(ENTRIES), "the timeline is not whole");
    Ok(Some((median(ours), median(theirs))))
}
