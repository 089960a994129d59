//! `assize investigate` against the protocols' Python packages, on the same 100,000-entry chain.

use crate::{median, peer};
use anyhow::{Result, ensure};
use assize_live::{json_of, program};
use std::{process::Stdio, time::Instant};

const ENTRIES: usize = 100_000;
const RUNS: usize = 5;

/// Assize's time as a whole process, and Python's for the work alone. `None` without the peer's script.
pub fn seconds() -> Result<Option<(f64, f64)>> {
    let Some(mut python) = peer::job("investigate_coc", ENTRIES)? else { return Ok(None) };
    eprintln!("Investigating {ENTRIES} entries");
    let folder = tempfile::tempdir()?;
    let chain = folder.path().join("chain.jsonl");
    python.env("BENCH_CHAIN", &chain);
    let mut assize = program("assize");
    assize.args(["investigate", "--json"]).arg(&chain);

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        theirs.push(peer::cpu_seconds(&mut python)?);
        let start = Instant::now();
        ensure!(assize.stdout(Stdio::null()).status()?.success(), "the investigation failed");
        ours.push(start.elapsed().as_secs_f64());
    }
    let finding = json_of(assize.stdout(Stdio::piped()).output()?);
    ensure!(finding["timeline"].as_array().map(Vec::len) == Some(ENTRIES), "the timeline is not whole");
    Ok(Some((median(ours), median(theirs))))
}
