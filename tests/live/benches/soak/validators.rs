//! Four validators on loopback. Each talks only to its reserved peers, so taking those away cuts the network.

use crate::until;
use anyhow::{Context, Result, bail, ensure};
use assize_client::{Client, dev};
use futures::future::try_join_all;
use serde_json::{Value, json};
use std::{
    fs::{self, File},
    net::TcpListener,
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
    sync::Mutex,
};

/// What the network keys 1 to 4 are known as.
const PEER_IDS: [&str; 4] = [
    "12D3KooWEyoppNCUx8Yx66oV9fJnriXwCcXwDDUA2kj6vnc6iDEp",
    "12D3KooWHdiAxVd8uMQR1hGWXccidmfCwLqcMpGwR6QcTP6QRMuD",
    "12D3KooWSCufgHzV4fCwRijfH2k3abrpAJxTKxEvN1FDuRXA2U9x",
    "12D3KooWSsChzF81YDUKpe9Uk5AHV5oqAaXAcWNSPYgoLauUk4st",
];

pub struct Validators {
    nodes: Vec<Validator>,
    clients: Vec<Client>,
}

struct Validator {
    place: usize,
    folder: PathBuf,
    ports: [u16; 2],
    url: String,
    process: Mutex<Option<Child>>,
}

impl Validators {
    pub async fn start(folder: &Path, spec: &Value) -> Result<Self> {
        fs::write(folder.join("spec.json"), spec.to_string())?;
        let listeners = (0..2 * dev::VALIDATORS.len()).map(|_| TcpListener::bind("127.0.0.1:0"));
        let listeners = listeners.collect::<Result<Vec<_>, _>>()?;
        let ports =
            listeners.into_iter().map(|it| Ok(it.local_addr()?.port())).collect::<Result<Vec<_>>>()?;
        let nodes =
            Vec::from_iter(ports.as_chunks().0.iter().enumerate().map(|(place, &ports): (_, &[u16; 2])| {
                let url = format!("ws://127.0.0.1:{}", ports[1]);
                Validator { place, folder: folder.into(), ports, url, process: Mutex::default() }
            }));
        try_join_all(nodes.iter().map(|node| node.start(&nodes))).await?;
        let clients = try_join_all(nodes.iter().map(|node| Client::connect(&node.url))).await?;
        Ok(Self { nodes, clients })
    }

    pub fn url(&self, place: usize) -> &str {
        &self.nodes[place % self.nodes.len()].url
    }

    pub fn client(&self, place: usize) -> &Client {
        &self.clients[place % self.clients.len()]
    }

    pub async fn any(&self) -> Result<Client> {
        self.any_from(0).await
    }

    /// The first that answers, from this one on.
    pub async fn any_from(&self, place: usize) -> Result<Client> {
        for client in (place..place + self.clients.len()).map(|place| self.client(place)) {
            if client.state().await.is_ok() {
                return Ok(client.clone());
            }
        }
        bail!("no validator answers")
    }

    /// With SIGKILL.
    pub async fn kill(&self, places: &[usize]) -> Result<()> {
        let kill = async |&place: &usize| {
            anyhow::Ok(
                self.nodes[place].process.lock().await.take().context("it is not running")?.kill().await?,
            )
        };
        try_join_all(places.iter().map(kill)).await.map(drop)
    }

    pub async fn restart(&self, places: &[usize]) -> Result<()> {
        try_join_all(places.iter().map(|&place| self.nodes[place].start(&self.nodes))).await.map(drop)
    }

    pub async fn cut(&self, left: [usize; 2], right: [usize; 2]) -> Result<()> {
        for (side, others) in [(left, right), (right, left)] {
            for (place, other) in side.into_iter().flat_map(|place| others.map(|other| (place, other))) {
                self.nodes[place].call("system_removeReservedPeer", PEER_IDS[other]).await?;
            }
        }
        Ok(())
    }

    pub async fn mend(&self) -> Result<()> {
        for node in &self.nodes {
            for address in node.peers(&self.nodes) {
                node.call("system_addReservedPeer", &address).await?;
            }
        }
        Ok(())
    }

    pub async fn await_finality(&self, places: &[usize], block: u32) -> Result<()> {
        for &place in places {
            let is_final =
                async || Ok((self.client(place).state().await?.number().await? >= block).then_some(()));
            until(&format!("validator {place} finalizes block {block}"), is_final).await?;
        }
        Ok(())
    }

    /// All four must have finalized the same chain.
    pub async fn ensure_agreement(&self, block: u32) -> Result<()> {
        self.await_finality(&[0, 1, 2, 3], block).await?;
        let states = try_join_all(self.clients.iter().map(|client| client.state_after(block))).await?;
        ensure!(states.iter().all(|it| it.hash() == states[0].hash()), "validators differ on block {block}");
        Ok(())
    }
}

impl Validator {
    async fn start(&self, all: &[Self]) -> Result<()> {
        let name = dev::VALIDATORS[self.place];
        let log = self.folder.join(name).with_extension("log");
        let mut command = Command::from(assize_live::program("assize-node"));
        command
            .arg("--chain")
            .arg(self.folder.join("spec.json"))
            .arg("--base-path")
            .arg(self.folder.join(name));
        command.args([format!("--{name}"), format!("--node-key={:064x}", self.place + 1)]);
        command.args([format!("--port={}", self.ports[0]), format!("--rpc-port={}", self.ports[1])]);
        command.args([
            "--reserved-only",
            "--no-mdns",
            "--no-prometheus",
            "--no-telemetry",
            "--stop-with-stdin",
        ]);
        // With a slot to spare, a peer that is no longer reserved would stay.
        command
            .args(["--in-peers=0", "--in-peers-light=0", "--out-peers=0", "--reserved-nodes"])
            .args(self.peers(all));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        let mut process = command.stderr(File::options().create(true).append(true).open(&log)?).spawn()?;
        let ready =
            BufReader::new(process.stdout.as_mut().context("stdout is piped")?).lines().next_line().await?;
        ensure!(
            ready.as_ref() == Some(&self.url),
            "{name} did not start at {}; see {}",
            self.url,
            log.display()
        );
        *self.process.lock().await = Some(process);
        Ok(())
    }

    /// The addresses of the others.
    fn peers(&self, all: &[Self]) -> Vec<String> {
        let others = all.iter().filter(|other| other.place != self.place);
        others.map(|it| format!("/ip4/127.0.0.1/tcp/{}/p2p/{}", it.ports[0], PEER_IDS[it.place])).collect()
    }

    async fn call(&self, method: &str, peer: &str) -> Result<()> {
        let request = assize_http::http_agent(Duration::from_secs(60)).post(self.url.replace("ws:", "http:"));
        let body = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": [peer]}).to_string();
        let send = move || request.content_type("application/json").send(body)?.body_mut().read_to_string();
        let answer: Value = serde_json::from_str(&tokio::task::spawn_blocking(send).await??)?;
        ensure!(answer["error"].is_null(), "{method} failed: {answer}");
        Ok(())
    }
}
