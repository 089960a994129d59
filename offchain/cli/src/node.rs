//! A dev node as a child process.

use anyhow::{Context, Result, bail};
use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Stdio,
};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
    signal::unix::{SignalKind, signal},
};

const PROGRAM: &str = "assize-node";

/// Runs `work` with the address of a node that keeps its chain in `home`, then stops the node.
///
/// Gives `None` if a signal came first. If this process is killed outright, the node sees its
/// standard input close and stops by itself.
pub async fn with_node<T>(
    home: &Path,
    port: u16,
    work: impl AsyncFnOnce(&str) -> Result<T>,
) -> Result<Option<T>> {
    let log = home.join("node.log");
    let _lock = lock(home)?;
    let mut node = spawn(home, port, &log)?;
    let mut output = BufReader::new(node.stdout.take().context("the node has no output")?).lines();
    let running = async {
        let Some(url) = output.next_line().await? else {
            bail!("the node did not start: {}", fs::read_to_string(&log)?.lines().last().unwrap_or_default());
        };
        work(&url).await
    };
    let outcome = until_signal(running).await;
    // Waiting closes its standard input.
    node.wait().await?;
    outcome
}

/// Runs `work`, and gives `None` if an interrupt or a request to terminate comes first.
pub async fn until_signal<T>(work: impl Future<Output = Result<T>>) -> Result<Option<T>> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    tokio::select! {
        biased;
        _ = interrupt.recv() => Ok(None),
        _ = terminate.recv() => Ok(None),
        outcome = work => outcome.map(Some),
    }
}

fn lock(home: &Path) -> Result<File> {
    let file = fs::create_dir_all(home).and_then(|()| File::create(home.join("lock")));
    let file = file.with_context(|| format!("cannot write in {}", home.display()))?;
    file.try_lock().with_context(|| format!("a chain is already running in {}", home.display()))?;
    Ok(file)
}

fn spawn(home: &Path, port: u16, log: &Path) -> Result<Child> {
    let open_log = || File::options().create(true).append(true).open(log);
    Command::new(program())
        .args(["--dev", "--stop-with-stdin", "--no-prometheus", "--rpc-port", &port.to_string(), "--base-path"])
        .arg(home.join("chain"))
        .env_remove(crate::passphrase::VARIABLE)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(open_log().with_context(|| format!("cannot write {}", log.display()))?)
        .spawn()
        .with_context(|| format!("cannot run {PROGRAM}, which belongs beside assize or on the PATH; `make install` puts it there"))
}

/// The node that was built with this program, or else the one on the `PATH`.
fn program() -> PathBuf {
    let sibling = std::env::current_exe().map(|own| own.with_file_name(PROGRAM));
    sibling.ok().filter(|sibling| sibling.exists()).unwrap_or(PROGRAM.into())
}
