//! The speed targets, one JSON line each. Both sides of every ratio are measured in this run.

mod backlog;
mod disputes;
mod docket;
mod draws;
mod history;
mod investigation;
mod logs;
mod pages;
mod past;
mod peer;
mod proofs;
mod risk;
mod ruling;
mod steps;
mod verification;
mod votes;

use anyhow::{Context, Result};
use std::ops::RangeBounds;

#[tokio::main]
async fn main() -> Result<()> {
    let only: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_wanted = |name: &str| only.is_empty() || only.iter().any(|wanted| wanted == name);
    // First, since it reads the most memory that this process has held.
    if is_wanted("risk_vs_python")
        && let Some(risk::Speeds { assize, python, peak_mb }) = risk::speeds()?
    {
        report("risk_vs_python", python / assize, 50.0.., (assize * 1e6, python * 1e6, "microseconds"));
        report("risk_memory_vs_limit", peak_mb / 1e3, ..=1.0, (peak_mb, 1e3, "megabytes"));
    }
    if is_wanted("risk_refreshes") {
        for (name, is_longest) in [("risk_refreshes", false), ("risk_refreshes_longest", true)] {
            let (profiles, seconds) = risk::refreshes(is_longest).await?;
            let line = serde_json::json!({
                "name": name, "value": profiles * risk::BLOCKS_PER_DAY, "unit": "profiles/day", "baseline": null,
                "profiles_per_block": profiles, "milliseconds_per_block": (seconds * 1e3).round(),
            });
            println!("{line}");
        }
    }
    if is_wanted("vote_vs_transfer") {
        let (votes, transfers) = votes::per_second().await?;
        report("vote_vs_transfer", votes / transfers, 0.7.., (votes, transfers, "transactions/s"));
    }
    if is_wanted("dispute_in_transfers") {
        let (dispute, transfer) = disputes::seconds().await?;
        report(
            "dispute_in_transfers",
            dispute / transfer,
            ..=30.0,
            (dispute * 1e6, transfer * 1e6, "microseconds"),
        );
    }
    if is_wanted("dispute_keeper_calls") {
        let (keepers, all) = disputes::keeper_calls().await?;
        let line = serde_json::json!({
            "name": "dispute_keeper_calls", "value": keepers, "unit": "transactions", "baseline": all, "meets_target": keepers == 0,
        });
        println!("{line}");
    }
    if is_wanted("ruling_seconds") {
        let seconds = ruling::seconds()?;
        let line = serde_json::json!({
            "name": "ruling_seconds", "value": (seconds * 10.0).round() / 10.0, "unit": "seconds", "baseline": null, "meets_target": seconds <= 60.0,
        });
        println!("{line}");
    }
    if is_wanted("deadline_backlog") {
        println!("{}", backlog::drain(100_000).await?);
    }
    if is_wanted("history_growth") {
        let (short, long) = (history::seconds(100).await?, history::seconds(100_000).await?);
        report("history_growth", long / short, ..=1.5, (long * 1e6, short * 1e6, "microseconds"));
    }
    if is_wanted("pages_vs_limit") {
        let slowest = pages::slowest_seconds(100_000).await?;
        report("pages_vs_limit", slowest / 0.1, ..1.0, (slowest * 1e3, 100.0, "milliseconds"));
    }
    if is_wanted("draw_growth") {
        let (small, large) = (draws::seconds(1_000).await?, draws::seconds(1_000_000).await?);
        for (name, (small, large)) in
            ["draw_growth", "draw_growth_after_restart"].into_iter().zip(small.into_iter().zip(large))
        {
            report(name, large / small, ..=2.5, (large * 1e6, small * 1e6, "microseconds"));
        }
    }
    if is_wanted("draw_proof_kb") {
        let (mean, most) = proofs::draw_bytes(100_000).await?;
        let line = serde_json::json!({
            "name": "draw_proof_kb", "value": mean.round() / 1e3, "unit": "kilobytes", "baseline": null, "largest": most / 1e3, "meets_target": mean <= 50e3,
        });
        println!("{line}");
    }
    if is_wanted("vote_proof_kb") {
        let bytes = proofs::vote_bytes() as f64;
        let line = serde_json::json!({
            "name": "vote_proof_kb", "value": bytes / 1e3, "unit": "kilobytes", "baseline": null, "meets_target": bytes <= 15e3,
        });
        println!("{line}");
    }
    if (is_wanted("investigate_vs_python") || is_wanted("investigate_memory_vs_python"))
        && let Some(((assize, python), (our_peak, their_peak))) = investigation::investigating()?
    {
        report("investigate_vs_python", python / assize, 30.0.., (assize, python, "seconds"));
        report(
            "investigate_memory_vs_python",
            our_peak / their_peak,
            ..=0.25,
            (our_peak, their_peak, "megabytes"),
        );
    }
    if is_wanted("verify_chain_vs_python")
        && let Some((assize, python)) = investigation::verifying()?
    {
        report("verify_chain_vs_python", python / assize, 15.0.., (assize, python, "seconds"));
    }
    if is_wanted("investigate_growth") {
        let (large, small) = investigation::growth()?;
        report("investigate_growth", large / small, ..=12.0, (large, small, "seconds"));
    }
    if is_wanted("verify_vs_python")
        && let Some((assize, python)) = verification::seconds(10_000_000)?
        && let Some((tenfold, _)) = verification::seconds(100_000_000)?
    {
        report("verify_vs_python", python / assize, 2.0.., (assize * 1e3, python * 1e3, "milliseconds"));
        report("verify_growth", tenfold / assize, ..=12.0, (tenfold * 1e3, assize * 1e3, "milliseconds"));
    }
    Ok(())
}

fn report(
    name: &str,
    ratio: f64,
    target: impl RangeBounds<f64>,
    (measured, baseline, unit): (f64, f64, &str),
) {
    let round = |figure: f64| (figure * 1e3).round() / 1e3;
    let line = serde_json::json!({
        "name": name,
        "value": round(ratio),
        "unit": "ratio",
        "baseline": round(baseline),
        "measured": round(measured),
        "measured_in": unit,
        "meets_target": target.contains(&ratio),
    });
    println!("{line}");
}

/// The most memory that a running process has held.
fn peak_kib(process: u32) -> Result<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status"))?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    Ok(peak.context("the kernel does not tell a process's peak memory")?.parse()?)
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
