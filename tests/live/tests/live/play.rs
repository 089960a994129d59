//! Stretches of the story, as commands.

use assize_client::{TOKEN, dev};
use assize_live::{Dev, in_repository};
use serde_json::Value;
use std::fs;

pub fn tokens(amount: &Value) -> f64 {
    amount.as_str().unwrap().parse::<u128>().unwrap() as f64 / TOKEN as f64
}

pub fn start(arguments: &[&str]) -> Dev {
    let dev = Dev::start(arguments);
    fs::write(dev.home.path().join("terms.txt"), "Write the report.").unwrap();
    fs::write(dev.home.path().join("report.txt"), "The report.").unwrap();
    for example in ["agreement.json", "structural-agreement.json"] {
        fs::copy(in_repository("examples").join(example), dev.home.path().join(example)).unwrap();
    }
    fs::copy(in_repository("examples/failed-run.otlp.json"), dev.home.path().join("run.json")).unwrap();
    dev
}

/// Agreement 1, for 1,000 tokens, scored 87.
pub fn score(dev: &Dev) -> Value {
    dev.ok("agreement propose agreement.json --as alice --provider bob --evaluator charlie");
    dev.ok("agreement sign 1 --as bob");
    dev.ok("agreement fund 1 --as alice");
    dev.ok("agreement deliver 1 report.txt --as bob");
    dev.ok("agreement score 1 88 80 95 --as charlie")
}

/// Case 1, with the provider's log handed over.
pub fn challenge(dev: &Dev) {
    score(dev);
    dev.ok("case challenge 1 --as alice --severity high");
    dev.ok("case evidence 1 run.json --as bob");
}

/// Files and contests case 1, and returns the panel's names.
pub fn contest(dev: &Dev) -> Vec<&'static str> {
    dev.ok("case file 1 --as alice --statement Unusable.");
    seats(&dev.ok("case contest 1 --as bob")["panel"])
}

/// The names of everyone who was seated on a panel.
pub fn seats(panel: &Value) -> Vec<&'static str> {
    let seats = panel["seats"].as_array().unwrap();
    seats
        .iter()
        .map(|seat| dev::name(&seat["arbitrator"].as_str().unwrap().parse().unwrap()).unwrap())
        .collect()
}

pub fn commit(dev: &Dev, arbitrator: &str, award: u32) {
    dev.ok(&format!("arbitrator commit 1 --as {arbitrator} --vote split --award {award} --respondent-fault 50 --reasons Half."));
}

pub fn can_read(dev: &Dev, reader: &str, item: &Value) -> bool {
    let is_read =
        dev.run(&format!("vault get {} copy --as {reader}", item.as_str().unwrap())).status.success();
    assert_eq!(fs::remove_file(dev.home.path().join("copy")).is_ok(), is_read);
    is_read
}

/// The kinds of paper that `reader` can read of case 1.
pub fn readable(dev: &Dev, reader: &str) -> Vec<String> {
    let papers = dev.ok(&format!("case papers 1 papers-{reader} --as {reader}"));
    let read = papers.as_array().unwrap().iter().filter(|paper| paper["path"].is_string());
    read.map(|paper| paper["kind"].as_str().unwrap().into()).collect()
}

/// The tasks that are due from an account.
pub fn due(dev: &Dev, name: &str) -> Vec<String> {
    let duties = dev.ok(&format!("due --as {name}"));
    duties.as_array().unwrap().iter().map(|duty| duty["task"].as_str().unwrap().into()).collect()
}

/// What a command that must fail says.
#[track_caller]
pub fn refusal(dev: &Dev, words: &str) -> String {
    let output = dev.run(words);
    assert!(!output.status.success(), "{words} succeeded");
    String::from_utf8(output.stderr).unwrap()
}

/// Waits, for at most 20 seconds, for something that another process is doing.
#[track_caller]
pub fn eventually(mut is_done: impl FnMut() -> bool) {
    let pause = || std::thread::sleep(std::time::Duration::from_millis(50));
    assert!(
        (0..400).any(|_| is_done() || {
            pause();
            false
        }),
        "it never happened"
    );
}
