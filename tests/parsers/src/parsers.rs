//! Fuzzes every reader of outside input: none may panic, hang, or take memory out of proportion.
//!
//! Inputs are made from `samples/` and `examples/`, mostly by changing one value of valid JSON, so that they
//! get past the syntax. One that draws a new kind of answer from its reader is kept, and changed further.

mod limits;
mod mutation;
mod readers;

use limits::Limits;
use mutation::Mutator;
use readers::Reader;
use std::{
    collections::BTreeSet,
    env, fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

/// A larger sample would slow the search and reach nothing more.
const LARGEST_SAMPLE: usize = 24 << 10;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The content of a file, or of every file in a folder, by name.
fn contents(place: &Path) -> Vec<Vec<u8>> {
    let entries = walkdir::WalkDir::new(place).sort_by_file_name().into_iter().map(Result::unwrap);
    entries.filter(|it| it.file_type().is_file()).map(|it| fs::read(it.path()).unwrap()).collect()
}

/// An answer, less what it quotes from the input.
fn gist(answer: &str) -> String {
    let unquoted = answer.split(['"', '`']).step_by(2).flat_map(str::chars);
    unquoted.filter(char::is_ascii_alphabetic).take(120).collect()
}

/// Goes on while `wants_more` after so many runs and so much time. Each failure names a file with its input.
fn fuzz(
    reader: &Reader,
    seed: u64,
    further: &[Vec<u8>],
    wants_more: impl Fn(usize, Duration) -> bool,
) -> Vec<String> {
    let mut limits = Limits::on(reader);
    let mut corpus = reader.samples.clone();
    for (nth, sample) in corpus.iter().enumerate() {
        let answer = limits.run(sample);
        assert!(answer.is_ok(), "{}, sample {nth}: {answer:?}", reader.name);
    }
    corpus.extend(further.iter().filter(|sample| limits.run(sample).is_ok()).cloned());
    let (samples, mut mutator) = (corpus.len(), Mutator::new(seed, &repository().join(reader.source)));
    let (mut seen, mut runs, mut accepted) = (BTreeSet::new(), 0, 0);
    let start = Instant::now();
    while wants_more(runs, start.elapsed()) {
        let input = mutator.mutate(&corpus[..if runs % 2 == 0 { samples } else { corpus.len() }]);
        let answer = limits.run(&input);
        (runs, accepted) = (runs + 1, accepted + usize::from(answer.is_ok()));
        if seen.insert(gist(&answer.unwrap_or_else(|cause| cause))) && input.len() <= LARGEST_SAMPLE {
            corpus.push(input);
        }
    }
    println!("{}: {runs} inputs, {accepted} accepted, {} kinds of answer; {limits}", reader.name, seen.len());
    limits.failures()
}

#[test]
fn no_input_breaks_a_reader() {
    let failures =
        readers::all().iter().flat_map(|it| fuzz(it, 0, &[], |runs, _| runs < 100)).collect::<Vec<_>>();
    assert!(failures.is_empty(), "{failures:#?}");
}

/// `FUZZ_READER` names the only one to fuzz, and `FUZZ_SAMPLES` a folder of further samples.
#[test]
#[ignore = "make fuzz runs it"]
fn no_input_breaks_a_reader_in_a_long_run() {
    let setting = |name| env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let seed = setting("FUZZ_SEED").unwrap_or_else(|| fastrand::u32(..).into());
    let mut further = env::var_os("FUZZ_SAMPLES").map_or(vec![], |folder| contents(folder.as_ref()));
    further.retain(|sample| sample.len() <= LARGEST_SAMPLE);
    let mut readers = readers::all();
    readers.retain(|reader| env::var("FUZZ_READER").ok().is_none_or(|name| name == reader.name));
    assert!(!readers.is_empty(), "FUZZ_READER names no reader");
    let whole: u32 = readers.iter().map(|reader| reader.share).sum();
    println!("seed {seed}");
    let failures = Vec::from_iter(readers.iter().flat_map(|reader| {
        let time = Duration::from_secs(setting("FUZZ_SECONDS").unwrap_or(60)) * reader.share / whole;
        fuzz(reader, seed, &further, |_, spent| spent < time)
    }));
    assert!(failures.is_empty(), "{failures:#?}");
}
