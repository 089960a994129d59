//! Where the vault's bytes are kept.

mod folder;
mod s3;

pub use folder::Folder;
pub use s3::{LONGEST_DELETE, S3, S3Access};

use std::{io, path::PathBuf};

/// Writes a file's bytes. It may be called more than once.
pub type Fill<'a> = &'a dyn Fn(&mut dyn io::Write) -> io::Result<()>;

/// Files by key, as `folder/name`. A change shows in every later call, and only absence is ever
/// reported as absence.
pub trait Store: Send + Sync {
    /// A file of over `most` bytes is refused unread, as [`io::ErrorKind::FileTooLarge`].
    fn read(&self, key: &str, most: u64) -> io::Result<Option<Vec<u8>>>;

    /// Nobody ever meets half of the file, even after a crash.
    fn write(&self, key: &str, fill: Fill) -> io::Result<()>;

    /// The names of the files and folders in `folder` that begin with `start`. The top folder has no name.
    fn list(&self, folder: &str, start: &str) -> io::Result<Vec<String>>;

    /// Succeeds also if there is no such file.
    fn delete(&self, key: &str) -> io::Result<()>;

    /// The key as a person would look for it.
    fn locate(&self, key: &str) -> PathBuf;
}
