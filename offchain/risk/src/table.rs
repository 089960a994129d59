//! Rows as CSV for a spreadsheet, and as columns for a terminal.

use assize_asa::json;
use serde_json::Value;
use std::fmt::{self, Formatter};

/// Rows of JSON, and the paths in them that are the columns.
pub struct Rows {
    pub columns: &'static [&'static str],
    pub rows: Vec<Value>,
}

impl Rows {
    fn lines(&self, text: fn(&str) -> String) -> impl Iterator<Item = Vec<String>> {
        let cell = move |row: &Value, path: &str| match json::get(row, path) {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(it)) => text(it),
            Some(other) => other.to_string(),
        };
        self.rows.iter().map(move |row| self.columns.iter().map(|path| cell(row, path)).collect())
    }

    fn header(&self) -> Vec<String> {
        self.columns.iter().map(|path| path.rsplit('.').next().unwrap_or(path).into()).collect()
    }

    pub fn to_csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for line in [self.header()].into_iter().chain(self.lines(as_text)) {
            writer.write_record(line).expect("memory takes any write, and the lines are of one length");
        }
        String::from_utf8(writer.into_inner().expect("memory takes any write")).expect("it was given text")
    }

    /// Writes the first `most` rows under a title, if there are any.
    pub fn write(&self, f: &mut Formatter, title: &str, most: usize) -> fmt::Result {
        if self.rows.is_empty() {
            return Ok(());
        }
        let body = self.lines(|text| text.escape_debug().to_string()).take(most);
        let lines = Vec::from_iter([self.header()].into_iter().chain(body));
        let width = |at: usize| lines.iter().map(|line| line[at].chars().count()).max().unwrap_or(0);
        let widths = Vec::from_iter((0..self.columns.len()).map(width));
        writeln!(f, "\n{title}")?;
        for line in &lines {
            let cells = line.iter().zip(&widths).map(|(cell, width)| format!("{cell:<width$}"));
            writeln!(f, "  {}", Vec::from_iter(cells).join("  ").trim_end())?;
        }
        match self.rows.len().saturating_sub(most) {
            0 => Ok(()),
            more => writeln!(f, "  and {more} more"),
        }
    }
}

/// A spreadsheet may take what starts with anything but a letter for a formula, a number or a date.
/// Where semicolons or tabs divide cells, the same goes for what follows one.
fn as_text(text: &str) -> String {
    let guard = |part: &str| {
        let is_plain = part.chars().next().is_none_or(char::is_alphabetic);
        let is_truth = ["true", "false"].iter().any(|word| part.eq_ignore_ascii_case(word));
        if is_plain && !is_truth { part.to_owned() } else { format!("'{part}") }
    };
    text.split_inclusive([';', '\t', '\r', '\n']).map(guard).collect()
}
