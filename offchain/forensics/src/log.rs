//! A log in memory, and the limits on one.

use crate::Zone;

/// The largest log that is read.
pub const MAX_LOG_BYTES: usize = 2 << 30;
/// The most that is read from a pipe, whose size cannot be known beforehand.
pub const MAX_STREAM_BYTES: usize = 512 << 20;
/// How many times its own size a gzip may expand to. Logs reach a tenth of this.
pub const MAX_EXPANSION: usize = 500;
/// The most records that one log may hold.
pub const MAX_RECORDS: usize = 10_000_000;
/// The deepest nesting of a value that has to be interpreted.
pub const MAX_NESTING: usize = 64;

/// One log, in any format that is recognised from its content.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Log<'a> {
    /// Appears in error messages, and never in a finding.
    pub name: &'a str,
    /// The whole content, which may be in gzip.
    pub bytes: &'a [u8],
    /// Where its times that state no zone were taken. Otherwise they are read as UTC.
    pub zone: Option<&'a Zone>,
}

impl<'a> Log<'a> {
    /// A log with this content.
    pub const fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        Self { name, bytes, zone: None }
    }

    /// The same log, with a zone for its times that state none.
    pub const fn in_zone(self, zone: &'a Zone) -> Self {
        Self { zone: Some(zone), ..self }
    }
}
