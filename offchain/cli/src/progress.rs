//! What a long run is doing, on stderr. A short one says nothing.

use std::{
    sync::{Mutex, mpsc},
    time::{Duration, Instant},
};

const INTERVAL: Duration = Duration::from_secs(1);

/// Runs `work`, and every second prints the phase that it last named.
pub fn with_progress<T>(work: impl FnOnce(&dyn Fn(&str)) -> T) -> T {
    let (phase, start) = (&Mutex::new(String::new()), Instant::now());
    let phase = || phase.lock().expect("neither thread panics with the lock");
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout) {
                eprintln!("{} s: {}", start.elapsed().as_secs(), phase());
            }
        });
        let _running = running;
        work(&|name| *phase() = name.into())
    })
}
