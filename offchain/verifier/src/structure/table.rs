//! CSV and TSV, as spreadsheets save them.

use super::{Format, Outline};
use crate::{deliverable::Parsed, error::excerpt};
use csv::StringRecord;

const TITLE: &str = "the header must come first, with no title above it";

pub(super) struct Table {
    pub header: StringRecord,
    /// Those under the header that are not blank.
    pub rows: usize,
}

impl Table {
    /// Each row must be as wide as the header.
    pub fn read(text: &str, format: Format) -> Parsed<Self> {
        // The separator is the one that splits the top of the file most. A tie goes to the last.
        let separators = if format == Format::Tsv { *b";,\t" } else { *b"\t;," };
        let widths = |&it: &u8| records(text, it).take(2).flatten().map(|it| it.len()).collect::<Vec<_>>();
        let mut records = records(text, separators.into_iter().max_by_key(widths).expect("there are three"));
        let header = records.next().ok_or("it has no header")??;
        let (width, mut rows) = (header.len(), 0);
        // An index is often saved as a first column with no name.
        let unnamed: Vec<_> = (1..width).filter(|&at| is_blank(&header[at])).collect();
        for row in records {
            let row = row?;
            rows += 1;
            if row.len() != width {
                let cause = format!(
                    "the header's width is {width}, but that of row {rows} under it is {}",
                    row.len()
                );
                return Err(if rows == 1 || width == 1 { format!("{cause}; {TITLE}") } else { cause });
            }
            if let Some(at) = unnamed.iter().find(|&&at| !is_blank(&row[at])) {
                return Err(format!("column {} has values but no name; {TITLE}", at + 1));
            }
        }
        // Any text with no separator would pass as one column.
        if (width == 1).then(|| Outline::of(text)).is_some_and(|it| it.headings + it.rows > 0) {
            return Err("it has one column, and Markdown's headings or tables".into());
        }
        Ok(Self { header, rows })
    }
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
