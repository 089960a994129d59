//! Files that commands write. Each is its owner's alone, and appears whole or not at all.

use anyhow::{Context, Result, ensure};
use assize_report::Quote;
use assize_vault::files;
use std::{io::Write, path::Path};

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
