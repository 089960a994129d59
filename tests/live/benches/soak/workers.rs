//! The `assize worker` processes. They share a vault and nothing else, and are spread over the nodes.

use crate::{plan::ATTENDED, tell, until, validators::Validators};
use anyhow::{Context, Result, ensure};
use std::{
    fs::{self, File},
    io::Write,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::Stdio,
};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
    sync::Mutex,
};

/// Each worker's key. Two keys have two workers each.
const NAMES: [&str; 6] = {
    let (investigator, &[first, second, third]) = (ATTENDED.investigator, ATTENDED.arbitrators) else {
        panic!("three arbitrators have workers")
    };
    [investigator, investigator, first, first, second, third]
};
/// Keeps the index too.
pub const INDEXER: usize = 0;
/// Has no twin to reveal in its place.
pub const VICTIM: usize = 4;

const DECIDER: &str = r#"#!/bin/sh
echo '{"vote": "split", "award": 25, "respondent_fault": 50, "reasons": "Each is half right."}'
"#;

pub struct Workers {
    folder: PathBuf,
    nodes: Vec<String>,
    processes: [Mutex<Option<Child>>; NAMES.len()],
}

impl Workers {
    pub async fn start(folder: &Path, validators: &Validators) -> Result<Self> {
        let nodes = (0..NAMES.len()).map(|place| validators.url(place).into()).collect();
        let workers = Self { folder: folder.into(), nodes, processes: Default::default() };
        fs::write(folder.join("decide"), DECIDER)?;
        fs::set_permissions(folder.join("decide"), fs::Permissions::from_mode(0o755))?;
        futures::future::try_join_all((0..NAMES.len()).map(|place| workers.restart(place))).await?;
        Ok(workers)
    }

    pub fn name(&self, place: usize) -> &'static str {
        NAMES[place]
    }

    pub fn vault(&self) -> PathBuf {
        self.folder.join("vault")
    }

    pub fn home(&self, place: usize) -> PathBuf {
        self.folder.join(format!("worker{place}"))
    }

    fn log(&self, place: usize) -> PathBuf {
        self.home(place).with_extension("log")
    }

    /// With SIGKILL, and its home goes too.
    pub async fn kill(&self, place: usize) -> Result<()> {
        self.processes[place].lock().await.take().context("it is not running")?.kill().await?;
        Ok(fs::remove_dir_all(self.home(place))?)
    }

    /// A worker does not start while its node is down, so this tries until it does.
    pub async fn restart(&self, place: usize) -> Result<()> {
        let process = until("a worker starts", async || self.spawn(place).await).await?;
        *self.processes[place].lock().await = Some(process);
        Ok(())
    }

    async fn spawn(&self, place: usize) -> Result<Option<Child>> {
        fs::create_dir_all(self.home(place))?;
        // A full disk fails a write and sends no signal, so the limit that stands for one must not either.
        let mut command = Command::new("sh");
        command
            .args(["-c", r#"trap '' XFSZ; exec "$0" "$@""#])
            .arg(assize_live::program("assize").get_program());
        command.args(["worker", "--as", NAMES[place], "--node", &self.nodes[place]]);
        command.arg("--home").arg(self.home(place)).arg("--vault").arg(self.vault());
        command.arg("--decide").arg(self.folder.join("decide")).args((place == INDEXER).then_some("--index"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true).spawn()?;

        // Through a pipe, so that the log is written while the worker's disk is full.
        let mut said = BufReader::new(process.stderr.take().context("stderr is piped")?).lines();
        let mut log = File::options().create(true).append(true).open(self.log(place))?;
        tokio::spawn(async move {
            while let Some(line) = said.next_line().await? {
                writeln!(log, "{:>4} s  {line}", crate::START.elapsed().as_secs())?;
            }
            anyhow::Ok(())
        });
        let ready =
            BufReader::new(process.stdout.as_mut().context("stdout is piped")?).lines().next_line().await?;
        Ok(ready.map(|_| process))
    }

    /// Sets the size to which every running worker can write any file.
    pub async fn limit_files(&self, bytes: &str) -> Result<()> {
        for process in &self.processes {
            let process = process.lock().await;
            let Some(id) = process.as_ref().and_then(Child::id) else { continue };
            let status =
                Command::new("prlimit").args([format!("--pid={id}"), format!("--fsize={bytes}:")]).status();
            ensure!(
                status.await.context("cannot run prlimit, which util-linux has")?.success(),
                "prlimit failed"
            );
        }
        Ok(())
    }

    /// What a worker said, from its matter on, once one has said these words.
    pub async fn await_line(&self, words: &str) -> Result<String> {
        let look = async || Ok(self.lines_with(words)?.into_iter().next());
        until(&format!("a worker says {words:?}"), look).await
    }

    fn lines_with(&self, words: &str) -> Result<Vec<String>> {
        let logs = (0..NAMES.len())
            .map(|place| fs::read_to_string(self.log(place)))
            .collect::<Result<String, _>>()?;
        let lines = logs.lines().filter(|line| line.contains(words));
        Ok(lines.filter_map(|line| Some(line.split_once("worker: ")?.1.into())).collect())
    }

    /// None may have stopped by itself, and twins must have gone for the same job.
    pub async fn ensure_alive_and_raced(&self) -> Result<()> {
        for (place, process) in self.processes.iter().enumerate() {
            let status = process.lock().await.as_mut().context("a worker was not restarted")?.try_wait()?;
            ensure!(status.is_none(), "worker {place} stopped by itself");
        }
        let races = self.lines_with("is no longer due")?.len();
        ensure!(races > 0, "two workers with one key never went for the same job");
        tell(format!("Workers with one key raced for {races} jobs"));
        Ok(())
    }
}
