//! A log in memory, and the limits on one.

/// The largest log that is read.
pub const MAX_LOG_BYTES: usize = 2 << 30;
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
    /// The whole content.
    pub bytes: &'a [u8],
}

impl<'a> Log<'a> {
    /// A log with this content.
    pub const fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        Self { name, bytes }
    }
}
