//! CSV and TSV, as spreadsheets save them.

use super::{Format, Outline};
use crate::{deliverable::Parsed, error::excerpt};
use csv::StringRecord;

const MAX_TITLE_ROWS: usize = 3;

pub(super) struct Table {
    pub header: StringRecord,
    /// Those under the header that are not blank.
    pub rows: usize,
}

impl Table {
    /// Each row must be as wide as the header.
    pub fn read(text: &str, format: Format) -> Parsed<Self> {
        let separator = separator(text, format);
        let mut records = records(text, separator).skip(title_rows(text, separator));
        let header = records.next().ok_or("it has no header")??;
        let (width, mut rows) = (header.len(), 0);
        // An index is often saved as a first column with no name.
        let unnamed: Vec<_> = (1..width).filter(|&at| is_blank(&header[at])).collect();
        for row in records {
            let row = row?;
            rows += 1;
            if row.len() != width {
                let found = row.len();
                return Err(format!(
                    "the header's width is {width}, but that of row {rows} under it is {found}"
                ));
            }
            if let Some(at) = unnamed.iter().find(|&&at| !is_blank(&row[at])) {
                return Err(format!("column {} has values but no name", at + 1));
            }
        }
        // Any text with no separator would pass as one column.
        if (width == 1).then(|| Outline::of(text)).is_some_and(|it| it.headings + it.rows > 0) {
            return Err("it has one column, and Markdown's headings or tables".into());
        }
        Ok(Self { header, rows })
    }
}

/// The one that splits the most rows at the top, and then into the most cells. A tie goes to the last.
fn separator(text: &str, format: Format) -> u8 {
    let separators = if format == Format::Tsv { *b";,\t" } else { *b"\t;," };
    let fit = |&separator: &u8| {
        top(text, separator)
            .fold((0, 0), |(split, cells), row| (split + usize::from(row.len() > 1), cells + row.len()))
    };
    separators.into_iter().max_by_key(fit).expect("there are three")
}

/// A title fills only its first cell, and stands above a wider header that has a row under it.
fn title_rows(text: &str, separator: u8) -> usize {
    let mut rows = top(text, separator);
    let header = rows.position(|row| !row.iter().skip(1).all(is_blank));
    header.filter(|_| rows.next().is_some()).unwrap_or(0)
}

fn top(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    records(text, separator).take(MAX_TITLE_ROWS + 2).flatten()
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = Parsed<StringRecord>> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let records = reader.into_records().map(|it| it.map_err(excerpt));
    records.filter(|it| !it.as_ref().is_ok_and(|row| is_blank(row.as_slice())))
}

fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}
