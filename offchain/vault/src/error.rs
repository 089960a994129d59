use crate::{Address, UnknownFormat};
use std::{io, path::PathBuf};

/// Why an item could not be stored or read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Nobody has stored it here.
    #[error("the vault has no item at {}", .0.display())]
    Missing(PathBuf),
    /// It is not encrypted to this reader.
    #[error("item 0x{} has not been handed to this account", const_hex::encode(.0))]
    NotGranted(Address),
    /// It does not decrypt, or is not what its address says.
    #[error("item 0x{} in the vault is damaged", const_hex::encode(.0))]
    Damaged(Address),
    /// It is larger than its reader allows.
    #[error("item 0x{} in the vault is too large", const_hex::encode(.0))]
    TooLarge(Address),
    /// A later release stored it.
    #[error("cannot open item 0x{} in the vault: {}", const_hex::encode(.0), .1)]
    Later(Address, UnknownFormat),
    /// The folder or bucket could not be used. It says nothing about what is stored there.
    #[error("cannot use {}: {cause}", .path.display())]
    Io {
        /// The file, or the object as `s3://bucket/key`.
        path: PathBuf,
        /// What the system or the server said.
        cause: io::Error,
    },
    /// The location, or a setting that it needs, is unusable.
    #[error("cannot open the vault: {0}")]
    Location(String),
}
