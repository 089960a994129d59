//! An arbitrator's own decision program: the case goes in as JSON, and an opinion comes out.

use assize_client::{Actor, CaseId, Error, Opinion, PanelId, Paper, PaperKind, VaultError, published_texts};
use serde::Serialize;
use serde_json::json;
use std::{
    fs::{self, File},
    io::{self, Write},
    os::unix::fs::OpenOptionsExt,
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};
use tokio::{io::AsyncReadExt, process::Command};

/// The most that a program may print.
const MAX_ANSWER_BYTES: u64 = 1 << 20;
/// What a program gets however late it is, so that one which hangs leaves time to give up the seat.
const LAST_TRY: Duration = Duration::from_secs(30);

/// A program that decides for an arbitrator.
pub struct Decider {
    /// It is run with no arguments and no shell.
    pub program: PathBuf,
    /// After this it is killed, and tried again later.
    pub timeout: Duration,
}

/// A paper, and where it has been written.
#[derive(Serialize)]
pub struct Printout {
    /// Which paper.
    #[serde(flatten)]
    pub paper: Paper,
    /// `None` if it was not handed to this account, or has a `fault`.
    pub path: Option<PathBuf>,
    /// Why the vault's copy cannot be used, such as that it is damaged.
    pub fault: Option<String>,
}

/// Decrypts all that the account may read of a case into `folder`, as files that only it can open.
pub async fn write_papers(actor: &Actor, case: CaseId, folder: &Path) -> Result<Vec<Printout>, Error> {
    let write = |(paper, content): (Paper, Result<Option<Vec<u8>>, Error>)| {
        let content = match content {
            Ok(Some(content)) => content,
            Ok(None) => return Ok(Printout { paper, path: None, fault: None }),
            Err(fault) => return Ok(Printout { paper, path: None, fault: Some(fault.to_string()) }),
        };
        let name = format!("{:?}-{:.12}", paper.kind, format!("{:x}", paper.item)).to_lowercase();
        let path = folder.join(name);
        let create = || File::options().write(true).create(true).truncate(true).mode(0o600).open(&path);
        match fs::create_dir_all(folder).and_then(|()| create()?.write_all(&content)) {
            Ok(()) => Ok(Printout { paper, path: Some(path), fault: None }),
            Err(cause) => Err(VaultError::Io { path, cause }.into()),
        }
    };
    actor.papers(case).await?.into_iter().map(write).collect()
}

/// The time until the last quarter of the time to commit.
async fn until_last_call(actor: &Actor, id: PanelId) -> Result<Duration, Error> {
    let state = actor.client().state().await?;
    let (panel, now) = futures::try_join!(state.panel(id), state.time())?;
    let last_call = panel.and_then(|it| it.deadline?.checked_sub(it.summons.rules.commit_window / 4));
    Ok(last_call.map_or(Duration::MAX, |last_call| Duration::from_millis(last_call.saturating_sub(now))))
}

impl Decider {
    /// Votes. A seat on which it still cannot in the last quarter of the time is given up, which costs nothing.
    pub(crate) async fn attend(
        &self,
        actor: &Actor,
        id: PanelId,
        kept: &mut Option<Box<Opinion>>,
    ) -> Result<String, Error> {
        let timeout = until_last_call(actor, id).await?.max(LAST_TRY).min(self.timeout);
        let Err(trouble) = self.vote(actor, id, kept, timeout).await else {
            return Ok("committed to a ballot".into());
        };
        let is_late = !matches!(trouble, Error::Disconnected) && until_last_call(actor, id).await?.is_zero();
        if is_late && actor.recuse(id).await.is_ok() {
            return Ok(format!("gave up the seat: {trouble}"));
        }
        Err(trouble)
    }

    /// The program may cost money to run, so its opinion is kept while the node or the vault is away.
    async fn vote(
        &self,
        actor: &Actor,
        id: PanelId,
        kept: &mut Option<Box<Opinion>>,
        timeout: Duration,
    ) -> Result<(), Error> {
        let opinion = match kept.take() {
            Some(opinion) => opinion,
            None => Box::new(self.decide(actor, id, timeout).await?),
        };
        let committed = actor.commit(id, &opinion).await;
        *kept = matches!(committed, Err(Error::Disconnected | Error::Vault(_) | Error::NotFound(_)))
            .then_some(opinion);
        committed
    }

    /// Runs the program on the case.
    async fn decide(&self, actor: &Actor, id: PanelId, timeout: Duration) -> Result<Opinion, Error> {
        let failure =
            |cause: io::Error| Error::Invalid(format!("{} failed: {cause}", self.program.display()));
        let folder = tempfile::tempdir().map_err(failure)?;
        let state = actor.client().state().await?;
        let (case, panel) = (state.case(id.case).await?, state.panel(id).await?);
        let papers = write_papers(actor, id.case, folder.path()).await?;

        // The first quarter of the time to commit is for the file to arrive, unless the chain says more.
        let patience_ends = panel.as_ref().and_then(|panel| {
            panel.briefing_ends.or(panel.deadline?.checked_sub(panel.summons.rules.commit_window / 4 * 3))
        });
        let access = state.judges(id.case).await?.into_iter().find(|(judge, _)| *judge == actor.account());
        let is_expected = |kind: PaperKind| match kind {
            PaperKind::Finding | PaperKind::Statement | PaperKind::Motion => true,
            PaperKind::Log => access.as_ref().is_some_and(|(_, access)| *access == kind.access()),
            _ => false,
        };
        let lacks_papers = papers.iter().any(|copy| copy.path.is_none() && is_expected(copy.paper.kind));
        if lacks_papers && Some(state.time().await?) < patience_ends {
            return Err(Error::NotFound("file for this arbitrator yet".into()));
        }

        let canary_records = state.canary_records(&case).await?;
        let precedents = state.precedents_for(&case).await?.into_iter().map(|(id, it)| {
            let texts = published_texts(actor.vault(), &it)?;
            Ok(json!({"id": id, "precedent": it, "published": texts}))
        });
        let brief = json!({
            "case_id": id.case,
            "purpose": id.purpose,
            "case": case,
            "panel": panel,
            "papers": papers,
            "canary_records": canary_records,
            "precedents": precedents.collect::<Result<Vec<_>, Error>>()?,
        });
        let answer = tokio::time::timeout(timeout, self.ask(&brief, folder.path())).await;
        let opinion = answer.unwrap_or_else(|_| Err(io::Error::other(format!("it took over {timeout:?}"))));
        opinion.map_err(failure)
    }

    async fn ask(&self, brief: &serde_json::Value, folder: &Path) -> io::Result<Opinion> {
        let input = folder.join("brief.json");
        fs::write(&input, brief.to_string())?;
        let mut child = Command::new(&self.program)
            // It reads what the parties wrote, and has no use for the key.
            .env_remove("ASSIZE_PASSPHRASE")
            .env_remove("ASSIZE_PASSPHRASE_FILE")
            .stdin(File::open(input)?)
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()?;
        let mut answer = Vec::new();
        child
            .stdout
            .take()
            .ok_or(io::ErrorKind::BrokenPipe)?
            .take(MAX_ANSWER_BYTES)
            .read_to_end(&mut answer)
            .await?;
        let status = child.wait().await?;
        if !status.success() {
            return Err(io::Error::other(status.to_string()));
        }
        serde_json::from_slice(&answer)
            .map_err(|cause| io::Error::other(format!("it printed no opinion ({cause})")))
    }
}
