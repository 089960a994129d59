//! Joins the files of `page/` and the data into one document.

use crate::data::Data;
use base64::{Engine, prelude::BASE64_STANDARD};
use sha2::{Digest, Sha256};
use std::io::{self, Write};

macro_rules! joined {
    ($($file:literal),*) => { concat!($(include_str!(concat!("../page/", $file))),*) };
}

const BODY: &str = joined!("body.html");
const STYLE: &str = joined!("theme.css", "summary.css", "explorer.css", "evidence.css", "print.css");
/// Each comes after those that it imports, and each import is one line.
const MODULES: &str = joined!(
    "dom.js",
    "format.js",
    "model.js",
    "marks.js",
    "virtual.js",
    "verdict.js",
    "summary.js",
    "evidence.js",
    "axis.js",
    "lane.js",
    "gestures.js",
    "timeline.js",
    "filter.js",
    "list.js",
    "detail.js",
    "main.js"
);

pub fn write(data: &Data, out: &mut impl Write) -> io::Result<()> {
    // As one module they share a scope, and have nothing to import.
    let script = text_of(MODULES.lines().filter(|line| !line.starts_with("import ")));
    let style = text_of(STYLE.lines());
    let [script_hash, style_hash] =
        [&script, &style].map(|text| BASE64_STANDARD.encode(Sha256::digest(text)));
    let policy = format!(
        "default-src 'none'; script-src 'sha256-{script_hash}'; style-src 'sha256-{style_hash}'; \
        base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    );
    write!(out, include_str!("../page/head.html"), policy = policy, style = style)?;
    write!(out, "{BODY}<script type=\"application/json\" id=\"data\">")?;
    serde_json::to_writer(WithoutTags(out), data)?;
    writeln!(out, "</script>\n<script type=\"module\">{script}</script>")
}

/// With the line ends that a browser hashes, whichever the files were checked out with.
fn text_of<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// Only `<` can end or derail a script element, and JSON has it only in strings, where it can be escaped.
struct WithoutTags<'a, W>(&'a mut W);

impl<W: Write> Write for WithoutTags<'_, W> {
    fn write(&mut self, json: &[u8]) -> io::Result<usize> {
        for (index, piece) in json.split(|byte| *byte == b'<').enumerate() {
            if index > 0 {
                self.0.write_all(br"\u003c")?;
            }
            self.0.write_all(piece)?;
        }
        Ok(json.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
