//! Deleting an item while someone else may be storing it, with no lock.
//!
//! A remover leaves a mark, then looks for keys, and deletes the content only if there are none. A
//! writer leaves its keys, then looks for marks. One of them therefore sees the other: either the
//! content stays, or the writer waits for the mark to go and stores the content again.

use crate::{
    Error, Scope,
    item::{File, Item},
    store::LONGEST_DELETE,
};
use std::{
    hash::{BuildHasher, RandomState},
    io, thread,
    time::{Duration, Instant},
};

/// A remover that is slower than this to decide deletes nothing.
const TIME_TO_DECIDE: Duration = Duration::from_secs(30);
/// A mark that stands this long was left by a remover that died. Clocks need not agree.
pub const LEASE: Duration = TIME_TO_DECIDE.saturating_add(LONGEST_DELETE);
const POLL: Duration = Duration::from_millis(100);

pub fn remove(item: &Item, scope: Scope) -> Result<bool, Error> {
    let files = item.files()?;
    let own: Vec<_> =
        files.iter().filter(|file| matches!(file, File::Grant(_, of) if *of == scope)).collect();
    own.iter().try_for_each(|file| item.delete(**file))?;
    // Content with no key at all is left by a removal that was cut short.
    if files.contains(&File::Content) && (!own.is_empty() || !has_keys(&files)) {
        let mark = File::Removal(RandomState::new().hash_one(()).to_le_bytes());
        let deleted = delete_unless_held(item, mark);
        item.delete(mark).and(deleted)?;
    }
    Ok(!own.is_empty())
}

/// Returns once no removal that is now under way can delete anything.
pub fn outlast(item: &Item, lease: Duration) -> Result<(), Error> {
    let marks = item.removals()?;
    let seen = Instant::now();
    for mark in marks {
        while item.has(mark)? {
            if seen.elapsed() < lease { thread::sleep(POLL) } else { item.delete(mark)? }
        }
    }
    Ok(())
}

fn delete_unless_held(item: &Item, mark: File) -> Result<(), Error> {
    let started = Instant::now();
    item.fill(mark, &|_| Ok(()))?;
    if has_keys(&item.files()?) {
        return Ok(());
    }
    if started.elapsed() > TIME_TO_DECIDE {
        return Err(item.unreachable(io::Error::new(io::ErrorKind::TimedOut, "too slow to delete safely")));
    }
    item.delete(File::Content)
}

fn has_keys(files: &[File]) -> bool {
    files.iter().any(|file| matches!(file, File::Grant(..)))
}
