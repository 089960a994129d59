//! From the paths on a command line to logs.

use crate::{
    Error, Log, LogBytes, Zone,
    error::Refusal,
    file::{map_log, read_log, read_stream},
    formats::{self, Need},
    names::Printable,
};
use rayon::prelude::*;
use std::{
    fmt, io,
    path::{Component, Path, PathBuf},
    str::FromStr,
};
use walkdir::WalkDir;

const STDIN: &str = "-";

/// `ZONE` for every log, or `PATH=ZONE` for a file or for all in a folder. The longest path decides.
#[derive(Clone, Debug)]
pub struct SourceZone {
    path: PathBuf,
    zone: Zone,
}

impl FromStr for SourceZone {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (path, zone) = text.rsplit_once('=').unwrap_or(("", text));
        Ok(Self { path: path.into(), zone: zone.parse()? })
    }
}

impl SourceZone {
    /// How many parts its path has, if that leads to `file`.
    fn closeness(&self, file: &Path) -> Option<usize> {
        let plain = |path: &Path| PathBuf::from_iter(path.components().filter(|it| *it != Component::CurDir));
        let path = plain(&self.path);
        plain(file).starts_with(&path).then(|| path.components().count())
    }
}

/// Something in a folder that was not read as a log.
#[derive(Clone, Debug, PartialEq)]
pub struct Skipped {
    /// Where it is.
    pub path: PathBuf,
    /// Why it was left out.
    pub reason: String,
}

impl fmt::Display for Skipped {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", Printable(&self.path.to_string_lossy()), self.reason)
    }
}

/// The logs that some paths lead to, held in memory as they are stored.
#[derive(Default)]
pub struct LogFiles {
    files: Vec<LogFile>,
    skipped: Vec<Skipped>,
}

struct LogFile {
    path: PathBuf,
    name: String,
    bytes: LogBytes,
    zone: Option<Zone>,
}

impl LogFiles {
    /// Reads files, folders at any depth in the order of their names, and `-` as standard input.
    ///
    /// A folder must hold a log. What else it holds is [`skipped`](Self::skipped).
    pub fn read(paths: &[impl AsRef<Path>], zones: &[SourceZone]) -> Result<Self, Error> {
        Self::load(paths, zones, |path| read_log(path))
    }

    /// Like [`read`](Self::read), but maps a large file, since copying it costs a third of a verdict.
    ///
    /// The file may grow meanwhile. If it is truncated the process dies, so this is for one that only looks.
    pub fn map(paths: &[impl AsRef<Path>], zones: &[SourceZone]) -> Result<Self, Error> {
        Self::load(paths, zones, map_log)
    }

    fn load(
        paths: &[impl AsRef<Path>],
        zones: &[SourceZone],
        open: fn(&Path) -> Result<LogBytes, Error>,
    ) -> Result<Self, Error> {
        let paths = || paths.iter().map(AsRef::as_ref);
        if paths().filter(|path| *path == Path::new(STDIN)).count() > 1 {
            return Err(Error::in_log(STDIN, "standard input can be read only once"));
        }
        let mut logs = Self::default();
        for path in paths() {
            if path == Path::new(STDIN) {
                let name = "standard input";
                let bytes = read_stream(io::stdin().lock()).map_err(|cause| Error::in_log(name, cause))?;
                logs.files.push(LogFile { name: name.into(), ..LogFile::new(path, bytes) });
            } else if path.is_dir() {
                logs.add_folder(path)?;
            } else {
                logs.files.push(LogFile::new(path, open(path)?));
            }
        }
        let is_unused =
            |zone: &&SourceZone| logs.files.iter().all(|file| zone.closeness(&file.path).is_none());
        if let Some(unused) = zones.iter().find(is_unused) {
            return Err(Error::in_log(
                unused.path.display(),
                "a zone is stated for it, but it is not among the logs",
            ));
        }
        for file in &mut logs.files {
            let closest = zones.iter().filter_map(|it| Some((it.closeness(&file.path)?, &it.zone)));
            file.zone = closest.max_by_key(|(closeness, _)| *closeness).map(|(_, zone)| zone.clone());
        }
        Ok(logs)
    }

    /// In the order of the paths.
    pub fn logs(&self) -> Vec<Log<'_>> {
        self.files
            .iter()
            .map(|file| Log { zone: file.zone.as_ref(), ..Log::new(&file.name, &file.bytes) })
            .collect()
    }

    /// The caller is to report these.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    fn add_folder(&mut self, folder: &Path) -> Result<(), Error> {
        let mut entries = Vec::new();
        let mut walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            let entry = entry.map_err(|cause| Error::in_log(folder.display(), cause))?;
            if !entry.file_type().is_dir() {
                entries.push(entry.into_path());
            } else if entry.file_name() == ".git" {
                walk.skip_current_dir();
                entries.push(entry.into_path());
            }
        }
        let found: Vec<_> = entries.par_iter().map(|path| read_if_log(path)).collect();
        let (files, skipped) = (self.files.len(), self.skipped.len());
        for (path, found) in entries.into_iter().zip(found) {
            match found? {
                Ok(file) => self.files.push(file),
                Err(reason) => self.skipped.push(Skipped { path, reason }),
            }
        }
        if self.files.len() == files {
            let example = self.skipped.get(skipped).map(|first| format!(" ({first})")).unwrap_or_default();
            return Err(Error::in_log(folder.display(), format!("the folder holds no log{example}")));
        }
        Ok(())
    }
}

impl LogFile {
    fn new(path: &Path, bytes: LogBytes) -> Self {
        Self { path: path.into(), name: Printable(&path.to_string_lossy()).to_string(), bytes, zone: None }
    }
}

/// A log that is past a limit, or whose dates are in doubt, is an error and is not skipped.
fn read_if_log(path: &Path) -> Result<Result<LogFile, String>, Error> {
    // A pipe might never end, and a link to a folder might lead in a circle.
    if !path.is_file() {
        return Ok(Err(if path.is_dir() { "not entered" } else { "not a regular file" }.into()));
    }
    let file = LogFile::new(path, read_log(path)?);
    let refusal = match formats::read(Log::new(&file.name, &file.bytes), Need::Verdict) {
        Ok(source) if source.records == 0 => Some(source.damage.map_or(Refusal::Empty, Refusal::Unreadable)),
        outcome => outcome.err(),
    };
    match refusal {
        None => Ok(Ok(file)),
        Some(Refusal::UnknownFormat) => Ok(Err("unknown format".into())),
        Some(refusal @ (Refusal::Empty | Refusal::Unreadable(_))) => Ok(Err(refusal.to_string())),
        Some(refusal) => Err(Error::in_log(file.name, refusal)),
    }
}
