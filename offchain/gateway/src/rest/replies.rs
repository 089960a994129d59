//! Idempotent retries: a step's outcome is kept on disk under its caller's `Idempotency-Key`.

use crate::{
    caller::Caller,
    operation::{Answer, Operation},
    problem::{Problem, Result},
    stored,
};
use assize_client::{AccountId, EncryptionKey, Hash};
use assize_vault::{Format, files};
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

const FORMAT: Format = Format(1);
/// How long an outcome is kept, at least.
const KEPT_FOR: Duration = Duration::from_secs(24 * 60 * 60);
pub const LONGEST_KEY: usize = 255;

pub struct Replies {
    folder: PathBuf,
    chain: Hash,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    version: u64,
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
        let record = self.record(owner, key.as_bytes(), head.uri.path(), body);
        let failure = |cause| Problem::internal("cannot keep the answer for a retry", cause);
        match files::create(&record.file, |out| record.write(out, None)) {
            Ok(()) => Ok(Attempt::First(Some(record))),
            Err(taken) if taken.kind() == io::ErrorKind::AlreadyExists => {
                record.earlier().map_err(failure)?
            }
            Err(other) => Err(failure(other)),
        }
    }

    fn record(
        &self,
        owner: Option<(AccountId, EncryptionKey)>,
        key: &[u8],
        path: &str,
        body: &[u8],
    ) -> Record {
        let name = const_hex::encode(Sha256::digest((self.chain, owner, key).encode()));
        let request = const_hex::encode(Sha256::new_with_prefix(path.encode()).chain_update(body).finalize());
        Record { file: self.folder.join(name), request }
    }

    pub async fn forget_old(&self) {
        let folder = self.folder.clone();
        let is_old = |file: &Path| Some(file.metadata().ok()?.modified().ok()?.elapsed().ok()? > KEPT_FOR);
        let is_later = |file: &Path| {
            stored::read::<Entry>(file, FORMAT).is_err_and(|it| it.kind() == io::ErrorKind::Unsupported)
        };
        // What cannot be deleted now is tried again later.
        _ = tokio::task::spawn_blocking(move || {
            let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
            files
                .filter(|file| is_old(file) == Some(true) && !is_later(file))
                .for_each(|file| _ = fs::remove_file(file));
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
            _ => files::replace(&self.file, |out| self.write(out, Some(outcome.clone()))),
        };
        if let Err(cause) = kept {
            crate::log(format_args!("cannot keep the answer for a retry: {cause}"));
        }
    }

    fn write(&self, out: &mut dyn Write, outcome: Option<Result<Answer>>) -> io::Result<()> {
        Ok(serde_json::to_writer(out, &Entry { version: FORMAT.0, request: self.request.clone(), outcome })?)
    }

    fn earlier(&self) -> io::Result<Result<Attempt>> {
        let Entry { request, outcome, .. } = stored::read(&self.file, FORMAT)?;
        Ok(match outcome {
            _ if request != self.request => {
                Err(Problem::unusable("this Idempotency-Key was used for another request"))
            }
            Some(outcome) => Ok(Attempt::Repeat(outcome)),
            None => Ok(Attempt::Unfinished(self.file.clone())),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::Value;

    #[test]
    fn the_sample_answers_a_retry_of_its_request_and_no_other() {
        let then: Value =
            serde_json::from_slice(&fs::read(stored::sample("replies/v1.json")).unwrap()).unwrap();
        let chain = serde_json::from_value(then["genesis"].clone()).unwrap();
        let replies = Replies { folder: stored::sample("replies/v1"), chain };
        let bob = assize_client::dev::signer("bob").unwrap();
        let owner = || Some((bob.account(), bob.encryption_key()));
        let retry = |path| replies.record(owner(), b"answered", path, b"").earlier().unwrap();
        let Ok(Attempt::Repeat(Ok(answer))) = retry("/agreements/1/sign") else { panic!("it is no answer") };
        assert_eq!(serde_json::from_str::<Value>(answer.get()).unwrap(), then["answer"]);
        assert!(retry("/agreements/2/sign").is_err());
    }

    #[tokio::test]
    async fn an_answer_of_a_later_release_is_refused_and_outlives_others() {
        let folder = tempfile::tempdir().unwrap();
        let replies = Replies::open(folder.path().into(), Hash::zero()).unwrap();
        let [own, later] = [b"1", b"2"].map(|key| replies.record(None, key, "/", b""));
        files::create(&own.file, |out| own.write(out, None)).unwrap();
        fs::write(&later.file, r#"{"version": 2}"#).unwrap();
        assert!(later.earlier().is_err_and(|it| it.to_string().contains("from a later release")));
        for record in [&own, &later] {
            fs::File::open(&record.file).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        }
        replies.forget_old().await;
        assert_eq!((own.file.exists(), later.file.exists()), (false, true));
    }
}
