//! Files that commands read and write.

use anyhow::{Context, Result, ensure};
use assize_client::asa::{self, json};
use assize_report::Quote;
use assize_vault::files;
use serde_json::Value;
use std::{
    fs,
    io::{self, Read, Write},
    path::Path,
};

/// A file that is not empty. An error names it.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let content = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(!content.is_empty(), "{} is empty", path.display());
    Ok(content)
}

/// Likewise, a JSON document.
pub fn read_json<T>(path: &Path, meaning: impl FnOnce(Value) -> asa::Result<T>) -> Result<T> {
    json::read(&read_file(path)?).and_then(meaning).with_context(|| path.display().to_string())
}

/// All of `source`, or `None` if it has over `most` bytes. A pipe has no length to ask for first.
pub fn read_at_most(source: impl Read, most: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    source.take(most + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= most).then_some(bytes))
}

/// Text, however an editor saved it.
pub fn text(bytes: &[u8]) -> Result<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!is_malformed && !text.contains('\0'), "it is not text in UTF-8");
    Ok(text.into())
}

/// The file is its owner's alone, and appears whole or not at all.
pub fn create(
    path: &Path,
    may_replace: bool,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let create = || {
        ensure!(may_replace || !path.exists(), "it exists");
        let folder = std::path::absolute(path)?.parent().context("it is not a file")?.to_owned();
        ensure!(folder.is_dir(), "its folder does not exist");
        if may_replace { files::replace(path, write) } else { files::create(path, write) }
    };
    create().with_context(|| format!("cannot create {}", path.display()))
}

/// Replaces only a web page, since a slip on the command line could name a log.
pub fn write_report(path: &Path, finding: &[u8], quotes: &[Quote]) -> Result<()> {
    let is_page =
        path.extension().is_some_and(|it| ["html", "htm"].iter().any(|page| it.eq_ignore_ascii_case(page)));
    create(path, is_page, |file| Ok(assize_report::write(finding, quotes, file)?))
}
