//! Idempotent retries: a step's outcome is kept on disk under its caller's `Idempotency-Key`.

use crate::{
    caller::Caller,
    operation::{Answer, Operation},
    problem::{Problem, Result},
};
use assize_client::Hash;
use axum::http::request::Parts;
use codec::Encode;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};
use tempfile::NamedTempFile;

/// How long an outcome is kept, at least.
const KEPT_FOR: Duration = Duration::from_secs(24 * 60 * 60);
pub const LONGEST_KEY: usize = 255;

pub struct Replies {
    folder: PathBuf,
    chain: Hash,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    /// The hash of the path and the body.
    request: String,
    /// Absent while it runs, and for good if the gateway stopped meanwhile.
    outcome: Option<Result<Answer>>,
}

pub enum Attempt {
    /// With its record, if it has a key.
    First(Option<Record>),
    Repeat(Result<Answer>),
    /// The name of the first one's record.
    Unfinished(PathBuf),
}

pub struct Record {
    file: PathBuf,
    request: String,
}

impl Replies {
    pub fn open(folder: PathBuf, chain: Hash) -> io::Result<Self> {
        fs::create_dir_all(&folder).map(|()| Self { folder, chain })
    }

    /// Claims the request's key before anything is done, so that not even a crash lets a step run twice.
    pub fn begin(
        &self,
        operation: &Operation,
        caller: &Caller,
        head: &Parts,
        body: &[u8],
    ) -> Result<Attempt> {
        // A relayed transaction has no caller, and its nonce lets it run only once.
        let is_kept = operation.is_step && (caller.is_operator || caller.optional_actor().is_some());
        let Some(key) = head.headers.get("idempotency-key").filter(|_| is_kept) else {
            return Ok(Attempt::First(None));
        };
        if !(1..=LONGEST_KEY).contains(&key.len()) {
            return Err(Problem::off_schema(format!("an Idempotency-Key has 1 to {LONGEST_KEY} characters")));
        }
        let owner = caller.optional_actor().map(|actor| (actor.account(), actor.signer().encryption_key()));
        let name = const_hex::encode(Sha256::digest((self.chain, owner, key.as_bytes()).encode()));
        let request = const_hex::encode(
            Sha256::new_with_prefix(head.uri.path().encode()).chain_update(body).finalize(),
        );
        let record = Record { file: self.folder.join(name), request };
        let failure = |cause| Problem::internal("cannot keep the answer for a retry", cause);
        match record.draft(None).map_err(failure)?.persist_noclobber(&record.file) {
            Ok(_) => Ok(Attempt::First(Some(record))),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                record.earlier().map_err(failure)?
            }
            Err(other) => Err(failure(other.error)),
        }
    }

    pub async fn forget_old(&self) {
        let folder = self.folder.clone();
        let is_old = |file: &Path| Some(file.metadata().ok()?.modified().ok()?.elapsed().ok()? > KEPT_FOR);
        // What cannot be deleted now is tried again later.
        _ = tokio::task::spawn_blocking(move || {
            let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
            files.filter(|file| is_old(file) == Some(true)).for_each(|file| _ = fs::remove_file(file));
        })
        .await;
    }
}

impl Record {
    pub fn name(&self) -> &Path {
        &self.file
    }

    /// A step that failed before it sent anything can be tried again under its key. No other can.
    pub fn finish(self, outcome: &Result<Answer>, has_sent: bool) {
        let kept = match outcome {
            Err(_) if !has_sent => fs::remove_file(&self.file),
            _ => {
                self.draft(Some(outcome.clone())).and_then(|draft| Ok(draft.persist(&self.file).map(drop)?))
            }
        };
        if let Err(cause) = kept {
            eprintln!("gateway: cannot keep the answer for a retry: {cause}");
        }
    }

    fn draft(&self, outcome: Option<Result<Answer>>) -> io::Result<NamedTempFile> {
        let mut draft = NamedTempFile::new_in(self.file.parent().unwrap_or(Path::new(".")))?;
        draft.write_all(&serde_json::to_vec(&Entry { request: self.request.clone(), outcome })?)?;
        draft.as_file().sync_all().map(|()| draft)
    }

    fn earlier(&self) -> io::Result<Result<Attempt>> {
        let Entry { request, outcome } = serde_json::from_slice(&fs::read(&self.file)?)?;
        Ok(match outcome {
            _ if request != self.request => {
                Err(Problem::unusable("this Idempotency-Key was used for another request"))
            }
            Some(outcome) => Ok(Attempt::Repeat(outcome)),
            None => Ok(Attempt::Unfinished(self.file.clone())),
        })
    }
}
