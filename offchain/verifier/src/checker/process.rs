//! Runs a program within limits on time and output, and leaves none of its process group behind.

use nix::{
    sys::signal::{Signal, killpg},
    unistd::Pid,
};
use std::{
    io::{self, Read},
    os::unix::process::CommandExt,
    process::{Child, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

pub(super) const MAX_OUTPUT_BYTES: u64 = 32 << 20;
const KEPT_ERROR_BYTES: u64 = 4096;
const POLL: Duration = Duration::from_millis(5);
/// The time for a pipe to empty after its writers have gone.
const DRAIN: Duration = Duration::from_secs(5);

pub(super) struct Finished {
    pub status: ExitStatus,
    pub output: Vec<u8>,
    /// The start of its standard error.
    pub errors: Vec<u8>,
}

pub(super) enum Failure {
    TimedOut,
    TooMuchOutput,
    Io(io::Error),
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self::Io(cause)
    }
}

struct Group(Child);

impl Drop for Group {
    fn drop(&mut self) {
        // Either fails only if there is nothing left to end.
        _ = killpg(Pid::from_raw(self.0.id() as i32), Signal::SIGKILL);
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub(super) fn run(mut command: Command, limit: Duration) -> Result<Finished, Failure> {
    let start = Instant::now();
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
    let mut group = Group(command.spawn()?);
    let (stdout, mut stderr) = group.0.stdout.take().zip(group.0.stderr.take()).expect("both are piped");
    let reading = in_background(move || bounded(stdout));
    let errors = in_background(move || {
        let mut kept = Vec::new();
        _ = stderr.by_ref().take(KEPT_ERROR_BYTES).read_to_end(&mut kept);
        _ = io::copy(&mut stderr, &mut io::sink());
        kept
    });

    let mut output = None;
    let status = loop {
        if let Ok(read) = reading.try_recv() {
            output = Some(read?);
        }
        match group.0.try_wait()? {
            Some(status) => break status,
            None if start.elapsed() >= limit => return Err(Failure::TimedOut),
            None => thread::sleep(POLL),
        }
    };
    // Its children may still hold the pipes open.
    drop(group);
    let output = match output {
        Some(output) => output,
        None => reading.recv_timeout(DRAIN).map_err(|_| Failure::TimedOut)??,
    };
    Ok(Finished { status, output, errors: errors.recv_timeout(DRAIN).unwrap_or_default() })
}

pub(super) fn bounded(source: impl Read) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let size = source.take(MAX_OUTPUT_BYTES + 1).read_to_end(&mut bytes)?;
    if size as u64 > MAX_OUTPUT_BYTES { Err(Failure::TooMuchOutput) } else { Ok(bytes) }
}

/// The thread is not joined, since a process that left the group could keep it waiting.
fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Receiver<T> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || _ = sender.send(work()));
    receiver
}
