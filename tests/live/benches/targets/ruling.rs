//! How long a dispute takes on four validators, through the command line, when everyone answers at once.

use anyhow::{Context, Result, ensure};
use assize_live::{Dev, in_repository};
use std::{
    fs, thread,
    time::{Duration, Instant},
};

/// From sending the filing until the payout is seen finalized.
pub fn seconds() -> Result<f64> {
    eprintln!("Deciding a dispute on four validators");
    let net = Dev::testnet();
    for example in ["agreement.json", "failed-run.otlp.json"] {
        fs::copy(in_repository("examples").join(example), net.home.path().join(example))?;
    }
    net.ok("agreement propose agreement.json --as alice --provider bob --evaluator charlie");
    net.ok("agreement sign 1 --as bob");
    net.ok("agreement fund 1 --as alice");
    net.ok("agreement deliver 1 agreement.json --as bob");
    net.ok("agreement score 1 88 80 95 --as charlie");
    net.ok("case challenge 1 --as alice --severity high");
    net.ok("case evidence 1 failed-run.otlp.json --as bob");
    let is_found = |_| {
        thread::sleep(Duration::from_millis(500));
        !net.ok("case show 1")["finding"].is_null()
    };
    ensure!((0..120).any(is_found), "no finding came");

    let start = Instant::now();
    net.ok("case file 1 --as alice --statement Unusable.");
    let case = net.ok("case contest 1 --as bob");
    let seats = case["panel"]["seats"].as_array().context("no panel was drawn")?;
    let panel: Vec<_> = seats.iter().filter_map(|seat| seat["arbitrator"].as_str()).collect();
    let all = |command: &str, accounts: &[&str]| {
        let net = &net;
        thread::scope(|scope| {
            accounts.iter().for_each(|who| _ = scope.spawn(move || net.ok(&format!("{command} --as {who}"))))
        });
    };
    all("arbitrator commit 1 --vote split --award 400 --respondent-fault 50 --reasons Half.", &panel);
    all("arbitrator reveal 1", &panel);
    all("case waive 1", &["alice", "bob"]);
    let case = net.ok("case show 1");
    ensure!(case["stage"] == "closed" && case["paid"] != "0", "the case was not paid: {case}");
    Ok(start.elapsed().as_secs_f64())
}
