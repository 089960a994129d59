//! A finding (AJP §5.3) as one self-contained web page.
//!
//! The page is fixed markup, style and script from `page/`, and one block of JSON. Nothing from a
//! log is ever markup: the script puts it on the page as text. The page's policy admits only that
//! script and that style, by hash, and no request of any kind.

mod data;
mod page;
#[cfg(test)]
mod tests;

pub use data::{MAX_CONTENT_BYTES, MAX_EVENTS};

use serde::{Deserialize, Serialize};
use std::io::{self, BufWriter, Write};

/// The text of one record, which a finding never holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quote {
    /// The record, as the finding's timeline names it.
    pub evidence_id: String,
    /// What was asked.
    pub input: Option<String>,
    /// What was said or returned.
    pub output: Option<String>,
}

/// Writes the page of a finding. With any `contents` on its timeline, the page says that it holds log content.
///
/// What is no finding, or is past [`MAX_EVENTS`] or [`MAX_CONTENT_BYTES`], is refused before anything
/// is written. The finding's hash is shown, not checked.
pub fn write(finding_json: &[u8], contents: &[Quote], out: impl Write) -> io::Result<()> {
    let data = data::Data::new(finding_json, contents)?;
    let mut out = BufWriter::new(out);
    page::write(&data, &mut out)?;
    out.flush()
}
