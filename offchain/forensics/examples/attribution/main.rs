//! Fits the weights that rank suspects in a conversation, and measures them by cross-validation.
//!
//! `cargo run --release -p assize-forensics --example attribution` prints one JSON line a figure.
//! With `-- --write` it also replaces the weights file. The data is Who&When (Zhang and others,
//! ICML 2025), from `ASSIZE_SHARED`.

mod cases;
mod fit;
mod validation;

use cases::Case;
use serde_json::json;
use std::{env, error::Error, fs, path::Path, process::ExitCode};
use validation::{BASELINES, Guess, cross_validate, guess};

const WEIGHTS_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/transcript/weights.json");

fn main() -> ExitCode {
    run().inspect_err(|cause| eprintln!("error: {cause}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Result<(), Box<dyn Error>> {
    let writes = match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => false,
        [flag] if flag == "--write" => true,
        _ => return Err("the only option is --write".into()),
    };
    let beside_repository = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let shared = env::var_os("ASSIZE_SHARED").map_or_else(beside_repository, Into::into);
    let cases = cases::read(&shared.join("data/who-and-when"))?;
    let all: Vec<_> = cases.iter().collect();

    let guesses = cross_validate(&all);
    report("attribution", &guesses);
    for subset in cases::SUBSETS {
        let within: Vec<_> = guesses.iter().filter(|(case, _)| case.subset == subset).copied().collect();
        report(&format!("attribution_{}", subset.replace('-', "_")), &within);
    }
    let (set_aside, seen): (Vec<&Case>, Vec<_>) = all.iter().partition(|case| case.is_set_aside());
    let weights = fit::fit(&seen);
    let guesses: Vec<_> = set_aside.iter().map(|case| (*case, guess(&weights, case))).collect();
    report("attribution_set_aside", &guesses);
    for (name, rule) in BASELINES {
        for (suffix, cases) in [("", &all), ("_set_aside", &set_aside)] {
            let guesses: Vec<_> = cases.iter().map(|case| (*case, rule(case))).collect();
            report(&format!("attribution_baseline_{name}{suffix}"), &guesses);
        }
    }
    if writes {
        fs::write(WEIGHTS_FILE, format!("{:#}\n", fit::fit(&all).to_json()))?;
    }
    Ok(())
}

/// A log may be guessed at many times, once for each seed.
fn report(name: &str, guesses: &[(&Case, Guess)]) {
    let percent = |hits: usize| (1000.0 * hits as f64 / guesses.len() as f64).round() / 10.0;
    let agents = guesses.iter().filter(|(case, guess)| guess.agent == Some(&case.agent)).count();
    let steps = guesses.iter().filter(|(case, guess)| guess.step == case.step).count();
    let logs = guesses.iter().map(|(case, _)| &case.path).collect::<std::collections::BTreeSet<_>>().len();
    let line = json!({ "name": name, "logs": logs, "agent_percent": percent(agents), "step_percent": percent(steps) });
    println!("{line}");
}
