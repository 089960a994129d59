//! Events as CSV, as programs write it and spreadsheets save it.

use super::{
    Reading,
    columns::make_a_log,
    read_all,
    row::{Column, Row},
};
use crate::{
    MAX_RECORDS,
    error::{Fault, Refusal},
    formats::{
        Input, Need, Source,
        batch::{Batch, SHARE_BYTES},
    },
    json::digest::Digest,
};
use csv::ByteRecord;
use std::borrow::Cow;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far titles and notes may push the header down.
const TOP_ROWS: usize = 20;
const TOP_BYTES: usize = 64 << 10;
/// Each row costs as much as its header, however short it is.
const LONGEST_HEADER: usize = 16 << 10;

struct Header {
    separator: u8,
    /// In lower case.
    names: Vec<String>,
    columns: Vec<Option<Column>>,
    /// The columns in the order of their names.
    sorted: Vec<usize>,
    titles: usize,
    /// Where the rows under it begin.
    end: usize,
}

impl Header {
    /// The first row whose cells name the fields of a log, by whichever separator.
    fn find(bytes: &[u8]) -> Option<Self> {
        let top = &bytes[..bytes.len().min(TOP_BYTES)];
        let with = |separator| {
            let (mut rows, mut cells) = (Rows::new(top, separator), ByteRecord::new());
            (0..TOP_ROWS).find_map(|titles| {
                rows.next(&mut cells).filter(|written| written.len() <= LONGEST_HEADER)?;
                let names: Vec<_> =
                    cells.iter().map(|cell| String::from_utf8_lossy(cell).trim().to_lowercase()).collect();
                let columns: Vec<_> = names.iter().map(|name| Column::named(name)).collect();
                let mut sorted: Vec<_> = (0..names.len()).collect();
                sorted.sort_by_key(|at| &names[*at]);
                // The lines of broken JSON have such words between their commas too.
                let is_header = make_a_log(columns.iter().flatten().map(|column| column.meaning))
                    && !names.iter().any(|name| name.contains("\":"));
                is_header.then(|| Self { separator, names, columns, sorted, titles, end: rows.at() })
            })
        };
        SEPARATORS.into_iter().filter_map(with).min_by_key(|header| header.end)
    }

    fn is_repeated_in(&self, cells: &ByteRecord) -> bool {
        let is_same =
            |(name, cell): (&String, &[u8])| cell.trim_ascii().eq_ignore_ascii_case(name.as_bytes());
        cells.len() == self.names.len() && self.names.iter().zip(cells).all(is_same)
    }
}

/// The rows that are not blank.
struct Rows<'a> {
    bytes: &'a [u8],
    reader: csv::Reader<&'a [u8]>,
}

impl<'a> Rows<'a> {
    fn new(bytes: &'a [u8], separator: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        Self {
            bytes,
            reader: builder.delimiter(separator).has_headers(false).flexible(true).from_reader(bytes),
        }
    }

    fn at(&self) -> usize {
        self.reader.position().byte() as usize
    }

    /// Fills `cells`, and gives the row as it was written.
    fn next(&mut self, cells: &mut ByteRecord) -> Option<&'a [u8]> {
        loop {
            let start = self.at();
            self.reader.read_byte_record(cells).ok().filter(|is_row| *is_row)?;
            if !cells.as_slice().trim_ascii().is_empty() {
                return Some(self.bytes[start..self.at()].trim_ascii_start());
            }
        }
    }
}

pub fn recognises(bytes: &[u8]) -> bool {
    Header::find(bytes).is_some()
}

pub fn read<'a>(input: &Input<'a>, need: Need) -> Result<Source<'a>, Refusal> {
    let header = Header::find(input.bytes).ok_or(Refusal::UnknownFormat)?;
    let (body, has_total) = without_total(&input.bytes[header.end..], header.separator);
    let shares = shares(body, header.separator)?;
    let mut source = read_all(input, need, "csv", |batch, reading| {
        batch.each(&shares, &|batch, share| {
            let (mut rows, mut cells) = (Rows::new(share, header.separator), ByteRecord::new());
            while let Some(written) = rows.next(&mut cells) {
                if !header.is_repeated_in(&cells) {
                    batch.attempt(written, |batch| add(batch, &cells, &header, reading));
                }
            }
            Ok(())
        });
    })?;
    if source.period.is_none() {
        return Err(source.damage.map_or(Refusal::UnknownFormat, Refusal::Unreadable));
    }
    source.warn_of("rows of titles or totals, which are not records", header.titles + usize::from(has_total));
    Ok(source)
}

/// A spreadsheet's last row may sum up the others.
fn without_total(body: &[u8], separator: u8) -> (&[u8], bool) {
    let mut lines = body.split(|byte| matches!(byte, b'\n' | b'\r'));
    let last = lines.rfind(|line| line.iter().any(|byte| *byte != separator && !byte.is_ascii_whitespace()));
    let is_total = |line: &&[u8]| {
        let label = line.split(|byte| *byte == separator).next().unwrap_or_default().trim_ascii();
        ["total", "totals", "grand total", "sum"]
            .iter()
            .any(|total| label.eq_ignore_ascii_case(total.as_bytes()))
            && !line.contains(&b':')
    };
    last.filter(is_total)
        .map_or((body, false), |line| (&body[..line.as_ptr().addr() - body.as_ptr().addr()], true))
}

/// Runs of whole rows, one for a thread. Only a parser knows which line ends are inside a cell.
fn shares(body: &[u8], separator: u8) -> Result<Vec<&[u8]>, Refusal> {
    let (mut rows, mut cells) = (Rows::new(body, separator), ByteRecord::new());
    let (mut shares, mut start, mut count) = (Vec::new(), 0, 0);
    while rows.next(&mut cells).is_some() {
        count += 1;
        if count > MAX_RECORDS {
            return Err(Refusal::TooManyRecords);
        }
        if rows.at() - start >= SHARE_BYTES {
            shares.push(&body[std::mem::replace(&mut start, rows.at())..rows.at()]);
        }
    }
    shares.push(&body[start..]);
    Ok(shares)
}

fn add<'a>(
    batch: &mut Batch<'a>,
    cells: &ByteRecord,
    header: &Header,
    reading: &Reading<'a>,
) -> Result<(), Fault> {
    let written = batch.current();
    // A quote that is never closed takes in the rows below it.
    if cells.as_slice().contains(&b'\n') && memchr::memchr_iter(b'"', written).count() % 2 == 1 {
        return Err(Fault::OpenQuote);
    }
    if cells.iter().skip(header.names.len()).any(|cell| !cell.trim_ascii().is_empty()) {
        return Err(Fault::TooWide);
    }
    // People leave out empty cells at the end of a row, but they do end the line.
    if cells.len() < header.names.len() && !matches!(written.last(), Some(b'\n' | b'\r')) {
        return Err(Fault::CutOff);
    }
    let (mut row, mut digest) = (Row::default(), Digest::new("row"));
    for at in header.sorted.iter().copied() {
        let cell = str::from_utf8(cells.get(at).unwrap_or_default())?.trim();
        if !cell.is_empty() {
            digest.text(&header.names[at]).text(cell);
            header.columns[at].into_iter().for_each(|column| row.set(column, Cow::Borrowed(cell)));
        }
    }
    let untimed = row.stated_time().is_none().then_some(Fault::Missing("timestamp"));
    let (event, flaw) = row.into_event(digest.finish(), reading, written);
    batch.push_flawed(event.into_owned(), flaw.or(untimed));
    Ok(())
}
