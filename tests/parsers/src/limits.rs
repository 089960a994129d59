//! Runs a reader on one input at a time, and notices a panic, a hang or a large allocation.

use crate::{mutation::LARGEST_INPUT, readers::Reader};
use flate2::bufread::MultiGzDecoder;
use std::{
    alloc::{GlobalAlloc, Layout, System},
    collections::BTreeMap,
    fmt,
    fs::{self, File},
    io::{self, Write, stderr},
    os::unix::fs::FileExt,
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    process,
    sync::{
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

/// For inputs of at most [`LARGEST_INPUT`], in a debug build on a busy machine.
const MOST_TIME: Duration = Duration::from_secs(120);
const MOST_BYTES: usize = 64 << 20;

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every request goes to the system's allocator unchanged.
#[expect(unsafe_code, reason = "the trait is unsafe")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(block, layout) }
    }
}

/// A gzip can hold more records than any plain input, and is allowed as much for each byte that it unpacks to.
fn allowance(input: &[u8]) -> usize {
    let mut unpacked = Vec::new();
    // A damaged gzip is read as far as it goes.
    _ = io::copy(&mut MultiGzDecoder::new(input), &mut unpacked);
    MOST_BYTES * unpacked.len().div_ceil(LARGEST_INPUT).max(1)
}

pub struct Limits<'a> {
    reader: &'a Reader,
    /// Holds the input while it is read, since a hang or a stack overflow ends the process.
    current: PathBuf,
    file: File,
    heartbeat: mpsc::Sender<()>,
    /// The first input for each kind of failure.
    failures: BTreeMap<String, String>,
    longest: Duration,
    most_bytes: usize,
}

impl<'a> Limits<'a> {
    pub fn on(reader: &'a Reader) -> Self {
        let current = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("fuzz-{}", reader.name));
        let (heartbeat, beats) = mpsc::channel();
        let hang = format!("the {} reader hangs on {}", reader.name, current.display());
        thread::spawn(move || {
            if std::iter::repeat_with(|| beats.recv_timeout(MOST_TIME)).find_map(Result::err)
                == Some(RecvTimeoutError::Timeout)
            {
                // The harness would swallow `eprintln!`.
                _ = writeln!(stderr(), "{hang}");
                process::exit(1);
            }
        });
        let file = File::create(&current).unwrap();
        Self {
            reader,
            current,
            file,
            heartbeat,
            failures: BTreeMap::new(),
            longest: Duration::ZERO,
            most_bytes: 0,
        }
    }

    /// What the reader made of the input, or why it refused it.
    pub fn run(&mut self, input: &[u8]) -> Result<String, String> {
        self.file.write_all_at(input, 0).and_then(|()| self.file.set_len(input.len() as u64)).unwrap();
        self.heartbeat.send(()).unwrap();
        let (start, before) = (Instant::now(), HELD.load(Relaxed));
        PEAK.store(before, Relaxed);
        let outcome =
            catch_unwind(AssertUnwindSafe(|| (self.reader.read)(input).map_err(|it| it.to_string())));
        let bytes = PEAK.load(Relaxed) - before;
        (self.longest, self.most_bytes) = (self.longest.max(start.elapsed()), self.most_bytes.max(bytes));
        let failure = match outcome {
            Ok(answer) if bytes <= MOST_BYTES || bytes <= allowance(input) => return answer,
            Ok(_) => format!("it took {bytes} bytes"),
            Err(panic) => {
                let text =
                    panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
                text.unwrap_or("it panicked").chars().take(200).collect()
            }
        };
        let kept = self.current.with_extension(self.failures.len().to_string());
        self.failures.entry(crate::gist(&failure).chars().take(40).collect()).or_insert_with(|| {
            fs::write(&kept, input).unwrap();
            format!("{}: {failure}", kept.display())
        });
        Err(failure)
    }

    pub fn failures(self) -> Vec<String> {
        self.failures.into_values().collect()
    }
}

impl fmt::Display for Limits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "at most {} ms and {} KiB", self.longest.as_millis(), self.most_bytes >> 10)
    }
}
