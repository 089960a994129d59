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
mod sustained;
mod timeline;
mod verification;
mod votes;

use anyhow::{Context, Result};
use serde_json::{Value, json};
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
            let more =
                json!({"profiles_per_block": profiles, "milliseconds_per_block": (seconds * 1e3).round()});
            print(name, profiles * risk::BLOCKS_PER_DAY, "profiles/day", more);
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
        print(
            "dispute_keeper_calls",
            keepers as f64,
            "transactions",
            json!({"baseline": all, "meets_target": keepers == 0}),
        );
    }
    if is_wanted("sustained_vs_transfer") {
        let (disputes, transfers) = sustained::rates().await?;
        let lines = [
            ("sustained_vs_transfer", disputes.finalized, transfers.finalized),
            ("sustained_in_slots_vs_transfer", disputes.in_slots, transfers.in_slots),
        ];
        for (name, disputes, transfers) in lines {
            report(name, disputes / transfers, 0.6.., (disputes, transfers, "transactions/s"));
        }
    }
    if is_wanted("ruling_seconds") {
        let seconds = ruling::seconds()?;
        print("ruling_seconds", seconds, "seconds", json!({"meets_target": seconds <= 60.0}));
    }
    if is_wanted("deadline_backlog") {
        let (blocks, more) = backlog::drain(100_000).await?;
        print("deadline_backlog", blocks.into(), "blocks", more);
    }
    if is_wanted("history_growth") {
        let (short, long) = (history::seconds(100).await?, history::seconds(100_000).await?);
        report("history_growth", long / short, ..=1.5, (long * 1e6, short * 1e6, "microseconds"));
    }
    if is_wanted("timeline_growth") {
        let (short, long) = (timeline::seconds(0).await?, timeline::seconds(3_000).await?);
        report("timeline_growth", long / short, ..=1.5, (long * 1e3, short * 1e3, "milliseconds"));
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
        print(
            "draw_proof_kb",
            mean / 1e3,
            "kilobytes",
            json!({"largest": most / 1e3, "meets_target": mean <= 50e3}),
        );
    }
    if is_wanted("vote_proof_kb") {
        let bytes = proofs::vote_bytes() as f64;
        print("vote_proof_kb", bytes / 1e3, "kilobytes", json!({"meets_target": bytes <= 15e3}));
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
    let more = json!({
        "baseline": round(baseline),
        "measured": round(measured),
        "measured_in": unit,
        "meets_target": target.contains(&ratio),
    });
    print(name, ratio, "ratio", more);
}

/// One line of results, with the fields of `more` added.
fn print(name: &str, value: f64, unit: &str, mut more: Value) {
    (more["name"], more["value"], more["unit"]) = (name.into(), round(value).into(), unit.into());
    // Every line has a baseline, if only null.
    more["baseline"] = more["baseline"].take();
    println!("{more}");
}

fn round(figure: f64) -> f64 {
    (figure * 1e3).round() / 1e3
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
