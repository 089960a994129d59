//! Running a dev chain or a local network, its workers and its clock.

use super::{
    risk::index_file,
    serve::{self, Http},
    verify::Tools as Verification,
};
use crate::{
    Context,
    demo::{self, Scenario},
    node::{Chain, until_signal, with_nodes},
    parse,
    view::{Matter, Time},
};
use anyhow::{Context as _, Result};
use assize_client::{Actor, Client, Moment, dev};
use assize_gateway::Settings;
use assize_worker::{Callbacks, Decider, Index, Monitor, Tools};
use clap::ValueEnum;
use futures::future::try_join_all;
use serde_json::json;
use std::{net::Ipv4Addr, path::PathBuf, sync::Arc, time::Duration};

const NODE_PORT: u16 = 9944;
/// On a network, this many hold the same keys, each on a node of its own.
const WORKERS: usize = 2;

#[derive(clap::Args)]
pub struct Local {
    /// The first node's RPC port on loopback; 0 picks a free one
    #[arg(long, default_value_t = NODE_PORT)]
    port: u16,
    /// The port of REST and the console on loopback [default: 8080, or with another --port a free one]
    #[arg(long, value_name = "PORT")]
    http_port: Option<u16>,
    #[command(flatten)]
    http: Http,
    #[command(flatten)]
    verification: Verification,
    /// Start no workers, so that you can play the investigator and the pool's evaluators
    #[arg(long)]
    no_worker: bool,
}

#[derive(clap::Args)]
pub struct Dev {
    #[command(flatten)]
    local: Local,
    /// First play these scenarios on the chain, or with none named all, for a frontend to show
    #[arg(long, value_name = "SCENARIO", value_delimiter = ',', num_args = 0..)]
    seed: Option<Vec<Scenario>>,
}

impl Dev {
    pub async fn run(self, context: &Context) -> Result<()> {
        self.local.run(context, Chain::Dev, self.seed).await
    }
}

impl Local {
    pub async fn run(self, context: &Context, chain: Chain, seed: Option<Vec<Scenario>>) -> Result<()> {
        let (home, verifier) = (context.home()?, Arc::new(self.verification.verifier()?));
        let what = if chain == Chain::Dev { "a dev chain" } else { "four validators" };
        eprintln!("Starting {what} in {}", home.display());
        let serve = async |urls: &[String]| {
            let (url, clients) =
                (&urls[0], try_join_all(urls.iter().take(WORKERS).map(|url| Client::connect(url))).await?);
            let client = clients[0].clone();
            if chain == Chain::Testnet {
                eprintln!("Validators at {}", urls.join(", "));
                // Genesis has no time, and a chain that has run before must first pick up again.
                let first = client.state().await?.number().await?;
                client.wait_for(async |state| Ok((state.number().await? > first).then_some(()))).await?;
            }
            let usual_port = if self.port == NODE_PORT { serve::PORT } else { 0 };
            let address = (Ipv4Addr::LOCALHOST, self.http_port.unwrap_or(usual_port)).into();
            let listening = self.http.listen(context, address).await?;
            if let Some(named) = &seed {
                let scenarios = if named.is_empty() { Scenario::value_variants() } else { named };
                demo::seed(&client, &context.vault()?, scenarios).await?;
            }
            let settings = Settings {
                operator: Some(context.optional_signer()?.map_or_else(|| dev::signer(dev::CLIENT), Ok)?),
                has_dev_accounts: true,
                ..self.http.files.settings(context, client.clone(), url, verifier.clone())?
            };
            let monitor = Some(settings.monitor.clone());
            let serving = serve::rest(context, settings, listening);
            if self.no_worker {
                return serving.await;
            }
            let tools = Tools { verifier: Some(verifier), monitor, ..Tools::default() };
            let names = dev::EVALUATORS.into_iter().chain([dev::INVESTIGATOR]);
            let posts = names.flat_map(|name| clients.iter().map(move |client| (name, client)));
            let workers = posts.map(async |(name, client)| {
                work(name, &Actor::new(client.clone(), dev::signer(name)?, context.vault()?), &tools).await
            });
            futures::try_join!(try_join_all(workers), keep_index(context, &client), serving).map(drop)
        };
        with_nodes(chain, &home, self.port, serve).await.map(drop)
    }
}

#[derive(clap::Args)]
pub struct Worker {
    /// Vote with the program at this path: it gets the case as JSON on stdin, and prints an opinion as JSON
    #[arg(long, value_name = "PROGRAM")]
    decide: Option<PathBuf>,
    /// How long the program may take
    #[arg(long, value_name = "TIME", default_value = "5m", requires = "decide", value_parser = parse::duration)]
    decide_timeout: Moment,
    /// Score the work that you are called to, with the built-in checks and those of --verifier
    #[arg(long)]
    evaluate: bool,
    #[command(flatten)]
    verification: Verification,
    /// Send your agreements' escrow callbacks, if they are to this address or one under it
    #[arg(long, value_name = "URL", value_parser = parse::web_address)]
    allow_callback: Vec<url::Url>,
    /// Keep the index that `risk population` reads up to date
    #[arg(long)]
    index: bool,
    /// Where to serve /health and /metrics; port 0 is a free one, which is printed
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:0")]
    monitor: std::net::SocketAddr,
}

impl Worker {
    pub async fn run(self, context: &Context) -> Result<()> {
        let find =
            |path: PathBuf| path.canonicalize().with_context(|| format!("cannot find {}", path.display()));
        let decider = self
            .decide
            .map(find)
            .transpose()?
            .map(|program| Decider { program, timeout: Duration::from_millis(self.decide_timeout) });
        let callbacks =
            Callbacks { allowed: self.allow_callback, receipts: context.home()?.join("callbacks") };
        let mut tools = Tools {
            monitor: None,
            decider,
            verifier: self.evaluate.then(|| self.verification.verifier()).transpose()?.map(Arc::new),
            callbacks: Some(callbacks).filter(|it| !it.allowed.is_empty()),
        };
        let actor = context.actor().await?;
        let monitor = tools.monitor.insert(Monitor::new(actor.client().clone(), context.vault()?)).clone();
        let listener = serve::bind(self.monitor, "--monitor").await?;
        let url = format!("http://{}", listener.local_addr()?);
        let ready = format!("Working, with /health and /metrics at {url}. Ctrl-C stops it.");
        context.print_either(ready, json!({"account": actor.account(), "monitor": url}))?;
        tokio::spawn(async move { monitor.serve(listener).await });
        // Stopping in good order deletes the papers that a decision program was reading.
        let index = async { if self.index { keep_index(context, actor.client()).await } else { Ok(()) } };
        until_signal(async { futures::try_join!(work("worker", &actor, &tools), index) }).await.map(drop)
    }
}

/// Nothing else depends on the index, so its failure stops no duty.
async fn keep_index(context: &Context, client: &Client) -> Result<()> {
    let file = index_file(context)?;
    let Err(error) = async { Index::open(client, &file).await?.follow(client).await }.await;
    eprintln!("The risk index is no longer kept: {error}");
    Ok(())
}

async fn work(name: &str, actor: &Actor, tools: &Tools) -> Result<()> {
    // A log on a full disk must not stop the work, as `eprintln!` would.
    let say = |matter: Option<_>, news: &str| {
        let matter = matter.map(|matter| format!("{}: ", Matter(matter))).unwrap_or_default();
        let _ =
            std::io::Write::write_all(&mut std::io::stderr(), format!("{name}: {matter}{news}\n").as_bytes());
    };
    match assize_worker::run(actor, tools, say).await? {}
}

#[derive(clap::Subcommand)]
pub enum Clock {
    /// Show the time of the latest block
    Show,
    /// Move the clock forward, and let the deadlines that pass take effect
    Advance {
        /// Such as 14d, 72h or 90s
        #[arg(value_parser = parse::duration)]
        by: Moment,
    },
}

impl Clock {
    pub async fn run(self, context: &Context) -> Result<()> {
        let time = match self {
            Self::Show => context.state().await?.time().await?,
            Self::Advance { by } => context.client().await?.advance_time(by).await?,
        };
        context.print_either(Time(time), json!({"time": time}))
    }
}
