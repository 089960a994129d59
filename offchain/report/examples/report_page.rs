//! Prints the page of a saved finding: `report_page FINDING.json [QUOTES.json]`.

use std::{env, error::Error, fs, io};

fn main() -> Result<(), Box<dyn Error>> {
    let mut files = env::args_os().skip(1).map(fs::read);
    let finding = files.next().ok_or("usage: report_page FINDING.json [QUOTES.json]")??;
    let quotes: Vec<_> = serde_json::from_slice(&files.next().transpose()?.unwrap_or(b"[]".into()))?;
    Ok(assize_report::write(&finding, &quotes, io::stdout().lock())?)
}
