//! `assize investigate` and `evidence inspect` against the protocols' Python packages, on the same 100,000-entry chain.

use crate::{logs, median, peer};
use anyhow::{Context, Result, ensure};
use assize_live::{json_of, program};
use std::{
    io::{self, Read},
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

const ENTRIES: usize = 100_000;
const RUNS: usize = 5;
const GROWTH_RUNS: usize = 3;

/// Assize's figure and Python's.
type Pair = (f64, f64);

fn assize(words: &str, log: &Path) -> Command {
    let mut assize = program("assize");
    assize.args(words.split(' ')).arg(log).arg("--json").stderr(Stdio::null());
    assize
}

fn seconds(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    ensure!(command.stdout(Stdio::null()).status()?.success(), "{command:?} failed");
    Ok(start.elapsed().as_secs_f64())
}

/// Read while the process waits to write out the rest of its result, which is all in memory by then.
fn peak_megabytes(command: &mut Command) -> Result<f64> {
    let mut child = command.stdout(Stdio::piped()).spawn()?;
    let mut output = child.stdout.take().context("stdout is piped")?;
    output.read_exact(&mut [0])?;
    let peak = crate::peak_kib(child.id())?;
    io::copy(&mut output, &mut io::sink())?;
    ensure!(child.wait()?.success(), "{command:?} failed");
    Ok(peak / 1024.0)
}

/// The seconds and the peak megabytes of each side. Assize is timed as a whole process, and Python for the work alone.
pub fn investigating() -> Result<Option<(Pair, Pair)>> {
    let folder = tempfile::tempdir()?;
    let chain = folder.path().join("chain.jsonl");
    let mut assize = assize("investigate", &chain);
    let Some((times, their_peak)) = race("investigate_coc", &chain, &mut assize)? else { return Ok(None) };
    let finding = json_of(assize.stdout(Stdio::piped()).output()?);
    ensure!(finding["timeline"].as_array().map(Vec::len) == Some(ENTRIES), "the timeline is not whole");
    Ok(Some((times, (peak_megabytes(&mut assize)?, their_peak))))
}

pub fn verifying() -> Result<Option<Pair>> {
    let folder = tempfile::tempdir()?;
    let chain = folder.path().join("chain.jsonl");
    let mut assize = assize("evidence inspect", &chain);
    let Some((times, _)) = race("coc_verify", &chain, &mut assize)? else { return Ok(None) };
    let verdict = json_of(assize.stdout(Stdio::piped()).output()?);
    ensure!(verdict["verified_entries"] == ENTRIES, "the chain was not verified");
    Ok(Some(times))
}

/// Both sides' median times, and Python's peak. Its first run writes the chain. `None` without its script.
fn race(job: &str, chain: &Path, assize: &mut Command) -> Result<Option<(Pair, f64)>> {
    let Some(mut python) = peer::job(job, ENTRIES)? else { return Ok(None) };
    eprintln!("Racing {job} on {ENTRIES} entries");
    python.env("BENCH_CHAIN", chain);
    let (mut ours, mut theirs, mut peaks) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..RUNS {
        let [time, peak] = peer::figures(&mut python, ["cpu_s", "peak_rss_mb"])?;
        theirs.push(time);
        peaks.push(peak);
        ours.push(seconds(assize)?);
    }
    Ok(Some(((median(ours), median(theirs)), median(peaks))))
}

/// The seconds for a million records and for a tenth as many, in the format where they are furthest apart.
pub fn growth() -> Result<Pair> {
    let mut pairs = Vec::new();
    for format in logs::FORMATS {
        let folder = tempfile::tempdir()?;
        let [large, small] = ["large", "small"].map(|name| folder.path().join(name));
        logs::write(format, 10 * ENTRIES, &large)?;
        logs::write(format, ENTRIES, &small)?;
        let (mut larges, mut smalls) = (Vec::new(), Vec::new());
        for _ in 0..GROWTH_RUNS {
            larges.push(seconds(&mut assize("investigate", &large))?);
            smalls.push(seconds(&mut assize("investigate", &small))?);
        }
        let (large, small) = (median(larges), median(smalls));
        eprintln!("{format}: {small:.3} s, then {large:.3} s, {:.1} times as long", large / small);
        pairs.push((large, small));
    }
    pairs.into_iter().max_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1))).context("there is no format")
}
