//! Runs every benchmark in Wasm, and writes each pallet's `weights.rs`.
//!
//! Arguments name the pallets to run, or none for all. With `--check` nothing is timed or written,
//! and it fails if a benchmark uses more storage than its weight declares.

mod cost;
mod machine;
mod proof;
mod source;

use anyhow::{Context, Result, ensure};
use cost::{Cost, Measured};
use machine::Machine;
use std::{env, fs, path::Path};

/// Each round times every benchmark, so a burst of other work spoils only some of its runs.
const ROUNDS: u32 = 4;

fn main() -> Result<()> {
    let (flags, only): (Vec<_>, Vec<_>) = env::args().skip(1).partition(|it| it.starts_with('-'));
    let folder = env::current_dir()?;
    let root =
        folder.ancestors().find(|it| it.join("pallets").is_dir()).context("run this in the project")?;
    let machine = Machine::build()?;
    let mut pallets = machine.pallets()?;
    for name in &only {
        ensure!(
            pallets.iter().any(|(pallet, _)| pallet == name),
            "no pallet with benchmarks is called {name:?}"
        );
    }
    pallets.retain(|(pallet, _)| only.is_empty() || only.contains(pallet));

    let mut suites = Vec::new();
    for (pallet, benchmarks) in pallets {
        let measured = benchmarks.into_iter().map(|it| machine.count(&pallet, it));
        let measured = measured.collect::<Result<Vec<_>>>()?;
        suites.push((root.join("pallets").join(&pallet).join("src/weights.rs"), pallet, measured));
    }
    if flags.iter().any(|flag| flag == "--check") {
        let mut stale = Vec::new();
        for (file, pallet, measured) in &suites {
            stale.extend(excesses(file, measured)?.into_iter().map(|it| format!("{pallet}::{it}")));
        }
        ensure!(stale.is_empty(), "weights are stale; run `make weights`\n{}", stale.join("\n"));
        println!("{} weights cover their benchmarks", suites.iter().map(|it| it.2.len()).sum::<usize>());
        return Ok(());
    }
    for round in 1..=ROUNDS {
        eprintln!("timing, round {round} of {ROUNDS}");
        for (_, pallet, measured) in &mut suites {
            measured.iter_mut().try_for_each(|it| machine.time(pallet, it))?;
        }
    }
    for (file, pallet, measured) in &suites {
        source::write(file, measured)?;
        for benchmark in measured {
            println!("{:<48}{}", format!("{pallet}::{}", benchmark.name), benchmark.most());
        }
    }
    Ok(())
}

/// The benchmarks that use more storage than the file declares for them.
fn excesses(file: &Path, measured: &[Measured]) -> Result<Vec<String>> {
    let source = fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    let excess = |benchmark: &Measured| {
        let formula = source::read(&source, &benchmark.name);
        let Some(formula) = formula.filter(|it| it.slopes.len() == benchmark.components.len()) else {
            return Some(format!("{} has no weight", benchmark.name));
        };
        let mut costs = benchmark.points.iter().map(|point| (point.cost, formula.at(&point.values)));
        let (used, declared) = costs.rfind(|(used, declared)| !declared.covers(used))?;
        Some(format!("{}\n  uses     {used}\n  declares {}", benchmark.name, Cost { picos: 0, ..declared }))
    };
    Ok(measured.iter().filter_map(excess).collect())
}
