//! A dev node, or the validators of a local network, as child processes.

use anyhow::{Context, Result, bail, ensure};
use assize_client::{Client, dev};
use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Stdio,
};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, ChildStdin, Command},
    signal::unix::{SignalKind, signal},
};

const PROGRAM: &str = "assize-node";

#[derive(Clone, Copy, PartialEq)]
pub enum Chain {
    Dev,
    Testnet,
}

/// Runs `work` with the addresses of nodes that keep their chain in `home`, then stops them.
/// Their RPC ports count up from `port`, or if that is 0 are any that are free.
///
/// Gives `None` if a signal came first. If this process is killed outright, each node sees its
/// standard input close and stops by itself.
pub async fn with_nodes<T>(
    chain: Chain,
    home: &Path,
    port: u16,
    work: impl AsyncFnOnce(&[String]) -> Result<T>,
) -> Result<Option<T>> {
    let _lock = lock(home)?;
    let mut nodes = Nodes { port, children: Vec::new(), lifelines: Vec::new(), urls: Vec::new() };
    let running = async {
        match chain {
            Chain::Dev => {
                nodes.start(&home.join("chain"), &home.join("node.log"), &["--dev".into()]).await.map(drop)?
            }
            Chain::Testnet => nodes.start_validators(&home.join("testnet")).await?,
        }
        let gone = futures::future::try_join_all(nodes.children.iter_mut().map(Child::wait));
        tokio::select! {
            outcome = work(&nodes.urls) => outcome,
            _ = gone => bail!("the chain has stopped; its log is in {}", home.display()),
        }
    };
    let outcome = until_signal(running).await;
    nodes.lifelines.clear();
    futures::future::try_join_all(nodes.children.iter_mut().map(Child::wait)).await?;
    outcome
}

struct Nodes {
    port: u16,
    children: Vec<Child>,
    /// Their standard inputs.
    lifelines: Vec<ChildStdin>,
    urls: Vec<String>,
}

impl Nodes {
    /// Each dials those before it.
    async fn start_validators(&mut self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        let mut peers = Vec::new();
        for name in dev::VALIDATORS {
            let own = ["--chain=local".into(), "--port=0".into(), format!("--{name}")];
            let base = folder.join(name);
            let url = self.start(&base, &base.with_extension("log"), &[&own, &peers[..]].concat()).await?;
            peers.push(format!("--bootnodes={}", Client::connect(&url).await?.peer_address().await?));
        }
        Ok(())
    }

    async fn start(&mut self, base: &Path, log: &Path, arguments: &[String]) -> Result<String> {
        let port = if self.port == 0 { 0 } else { self.port.saturating_add(self.urls.len() as u16) };
        let mut node = spawn(base, port, log, arguments)?;
        let output = node.stdout.take().context("the node has no output")?;
        self.lifelines.extend(node.stdin.take());
        self.children.push(node);
        let Some(url) = BufReader::new(output).lines().next_line().await? else {
            bail!("the node did not start: {}", fs::read_to_string(log)?.lines().last().unwrap_or_default());
        };
        // The node moves to a free port, and other commands would then reach a stranger.
        let is_on_port = port == 0 || url == format!("ws://127.0.0.1:{port}");
        ensure!(is_on_port, "port {port} is in use; choose another with --port");
        self.urls.push(url.clone());
        Ok(url)
    }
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

fn spawn(base: &Path, port: u16, log: &Path, arguments: &[String]) -> Result<Child> {
    let open_log = || File::options().create(true).append(true).open(log);
    Command::new(program())
        .args(arguments)
        .args(["--stop-with-stdin", "--no-prometheus", "--rpc-port", &port.to_string(), "--base-path"])
        .arg(base)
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
