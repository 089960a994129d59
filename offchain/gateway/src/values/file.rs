//! Files in a request.

use crate::{
    caller::Caller,
    problem::{Problem, Result},
};
use assize_forensics::{Log, Zone};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::MultiGzDecoder;
use schemars::JsonSchema;
use serde::Deserialize;
use std::io::{self, Read};
use tokio::sync::{Semaphore, SemaphorePermit};

/// The most bytes that one file, or the logs of one request, can unpack to.
const LARGEST: u64 = 256 << 20;
/// Reading logs takes every core, and several times their size in memory.
static TURNS_AT_LOGS: Semaphore = Semaphore::const_new(2);

fn too_large() -> Problem {
    Problem::unusable(format!("it is over {} MiB, unpacked; the command line takes more", LARGEST >> 20))
}

/// A file's content. Give one of `text`, `base64` and `path`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("x-widget" = "file"))]
pub struct File {
    /// What to call it in errors.
    name: Option<String>,
    /// The content, if it is text.
    text: Option<String>,
    /// The content, whatever it is.
    base64: Option<String>,
    /// Where it is, within the folder that the operator named with --files.
    path: Option<String>,
}

impl File {
    pub fn name(&self) -> String {
        self.name.as_ref().or(self.path.as_ref()).map_or("the file".into(), |name| format!("{name:.200}"))
    }

    pub fn read(self, caller: &Caller) -> Result<Vec<u8>> {
        let name = self.name();
        let content = match (self.text, self.base64, self.path) {
            (Some(text), None, None) => text.into_bytes(),
            (None, Some(base64), None) => BASE64_STANDARD
                .decode(base64)
                .map_err(|cause| Problem::unusable(format!("{name} is not in base64: {cause}")))?,
            (None, None, Some(path)) => read_within_files(caller, &path)?,
            _ => return Err(Problem::unusable(format!("give {name} as one of text, base64 and path"))),
        };
        if content.is_empty() { Err(Problem::unusable(format!("{name} is empty"))) } else { Ok(content) }
    }
}

/// An agent can be talked into naming any path, so none outside the operator's folder is read.
fn read_within_files(caller: &Caller, path: &str) -> Result<Vec<u8>> {
    let folder = caller.gateway.settings.files.as_ref().filter(|_| caller.is_operator);
    let folder = folder.ok_or_else(|| {
        Problem::forbidden("files are read by path only for the operator, with --files DIR")
    })?;
    let file =
        folder.join(path).canonicalize().ok().filter(|file| file.starts_with(folder) && file.is_file());
    let file =
        file.ok_or_else(|| Problem::not_found(format!("file {path:.200} in the operator's folder")))?;
    let unreadable = |cause: io::Error| Problem::unusable(format!("cannot read {path:.200}: {cause}"));
    if file.metadata().map_err(unreadable)?.len() > LARGEST {
        return Err(too_large());
    }
    std::fs::read(file).map_err(unreadable)
}

/// Logs in memory, by name.
pub struct Logs {
    named: Vec<(String, Vec<u8>)>,
    zone: Option<Zone>,
    _turn: Option<SemaphorePermit<'static>>,
}

impl Logs {
    pub async fn read(caller: &Caller, files: Vec<File>, zone: Option<String>) -> Result<Self> {
        let zone = zone.map(|zone| zone.parse().map_err(Problem::unusable)).transpose()?;
        let (_turn, mut named, mut room) = (TURNS_AT_LOGS.acquire().await.ok(), Vec::new(), LARGEST);
        for file in files {
            let (name, bytes) = (file.name(), file.read(caller)?);
            // What is not gzip, or is damaged, ends this early; the log's reader says which.
            let mut unpacked = MultiGzDecoder::new(&bytes[..]).take(room + 1);
            _ = io::copy(&mut unpacked, &mut io::sink());
            let size = (room + 1 - unpacked.limit()).max(bytes.len() as u64);
            room = room.checked_sub(size).ok_or_else(too_large)?;
            named.push((name, bytes));
        }
        Ok(Self { named, zone, _turn })
    }

    pub fn each(&self) -> Vec<Log<'_>> {
        self.named
            .iter()
            .map(|(name, bytes)| self.zone.iter().fold(Log::new(name, bytes), Log::in_zone))
            .collect()
    }
}
