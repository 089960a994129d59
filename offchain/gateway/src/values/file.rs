//! Files in a request.

use crate::{
    caller::Caller,
    problem::{Problem, Result},
};
use assize_forensics::{Log, Zone};
use base64::prelude::{BASE64_STANDARD, Engine};
use schemars::JsonSchema;
use serde::Deserialize;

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
    Ok(assize_forensics::read_log(file).map_err(Problem::unusable)?.to_vec())
}

/// Logs in memory, by name.
pub struct Logs(Vec<(String, Vec<u8>)>, Option<Zone>);

impl Logs {
    pub fn read(caller: &Caller, files: Vec<File>, zone: Option<String>) -> Result<Self> {
        let logs =
            files.into_iter().map(|file| Ok((file.name(), file.read(caller)?))).collect::<Result<_>>()?;
        Ok(Self(logs, zone.map(|zone| zone.parse().map_err(Problem::unusable)).transpose()?))
    }

    pub fn each(&self) -> Vec<Log<'_>> {
        self.0.iter().map(|(name, bytes)| self.1.iter().fold(Log::new(name, bytes), Log::in_zone)).collect()
    }
}
