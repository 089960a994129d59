//! Every call of the runtime, with live and extreme arguments, on chains with records at many stages.
//!
//! Nothing may panic or overflow, and `chain` checks the invariants and the timers after every block.

mod forge;
mod game;

use forge::KINDS;
use game::{Game, Tally};
use std::{
    env, panic,
    time::{Duration, Instant},
};

fn play(seed: u64, tally: &mut Tally) {
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| Game::play(seed, tally)));
    assert!(outcome.is_ok(), "FUZZ_SEED={seed} plays this game again");
}

fn report(tally: &Tally) -> String {
    let (accepted, never): (Vec<_>, Vec<_>) =
        KINDS.iter().map(|kind| kind.name()).partition(|name| tally.accepted.contains_key(name));
    format!(
        "{} calls, {} accepted; {} of {} kinds were accepted, and these never: {}",
        tally.sent,
        tally.accepted.values().sum::<u64>(),
        accepted.len(),
        KINDS.len(),
        never.join(" ")
    )
}

#[test]
fn no_call_breaks_the_chain() {
    let mut tally = Tally::default();
    play(0, &mut tally);
    assert!(tally.accepted.len() >= 30, "the game reaches too little: {}", report(&tally));
}

#[test]
#[ignore = "make fuzz runs it"]
fn no_call_breaks_the_chain_in_a_long_run() {
    let setting = |name| env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let first = setting("FUZZ_SEED").unwrap_or_else(|| fastrand::u32(..).into());
    let end = Instant::now() + Duration::from_secs(setting("FUZZ_SECONDS").unwrap_or(60));
    let mut tally = Tally::default();
    let games = (first..).take_while(|_| Instant::now() < end).map(|seed| play(seed, &mut tally)).count();
    println!("{games} games from seed {first}: {}", report(&tally));
}
