//! `assize verify` against the protocol's Python package. Both hash a text, count its words and see that it is not empty.

use crate::{median, peer};
use anyhow::{Result, ensure};
use assize_live::{json_of, program};
use std::{fs, time::Instant};

const RUNS: usize = 5;
/// The peer's script makes its text of these.
const TITLE: &str = "# Report\n";
const LINE: &str = "The quarterly figures were checked against the ledger and agree.\n";
const CRITERIA: &str = r#"{"dimensions": [
    {"name": "word_count", "weight": 0.5, "metric": "count", "slo": {"operator": "gte", "value": 1}},
    {"name": "non_empty", "weight": 0.5}
]}"#;

/// Assize's time as a whole process, and Python's for the work alone. `None` without the peer's script.
pub fn seconds(bytes: usize) -> Result<Option<(f64, f64)>> {
    let Some(mut python) = peer::job("verify", bytes)? else { return Ok(None) };
    eprintln!("Verifying {bytes} bytes");
    let folder = tempfile::tempdir()?;
    let (deliverable, criteria) = (folder.path().join("report.md"), folder.path().join("criteria.json"));
    let mut text = format!("{TITLE}{}", LINE.repeat(bytes / LINE.len() + 1));
    text.truncate(bytes);
    fs::write(&deliverable, &text)?;
    fs::write(&criteria, CRITERIA)?;
    let words = text.split_whitespace().count() as u64;
    let mut assize = program("assize");
    assize
        .args(["verify", "--json", "--criteria"])
        .args([criteria, deliverable])
        .env_remove("ASSIZE_VERIFIER");

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        theirs.push(peer::cpu_seconds(&mut python)?);
        let start = Instant::now();
        let output = assize.output()?;
        ours.push(start.elapsed().as_secs_f64());
        ensure!(json_of(output)["dimensions"][0]["value"].as_u64() == Some(words), "the word count is wrong");
    }
    Ok(Some((median(ours), median(theirs))))
}
