//! The version that everything stored carries, and the one refusal of a version that is not this program's.

use std::io;

/// The version of a stored format that this program reads and writes.
#[derive(Clone, Copy, Debug)]
pub struct Format(pub u64);

/// Something stored is in a format that this program does not know.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error(
    "{}: its format is version {found}, and this program reads {known}",
    if .found > .known { "it is from a later release of Assize" } else { "no release of Assize wrote it" }
)]
pub struct UnknownFormat {
    found: u64,
    known: u64,
}

impl Format {
    /// Refuses any other version.
    pub fn admit(self, found: u64) -> Result<(), UnknownFormat> {
        if found == self.0 { Ok(()) } else { Err(UnknownFormat { found, known: self.0 }) }
    }
}

impl From<UnknownFormat> for io::Error {
    fn from(unknown: UnknownFormat) -> Self {
        Self::new(io::ErrorKind::Unsupported, unknown)
    }
}
