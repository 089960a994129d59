//! Running a dev chain, its worker and its clock.

use super::{
    risk::index_file,
    serve::{self, Http},
    verify::Tools as Verification,
};
use crate::{
    Context,
    demo::{self, Scenario},
    node::{until_signal, with_node},
    parse,
    view::{Matter, Time},
};
use anyhow::{Context as _, Result, ensure};
use assize_client::{Actor, Client, Moment, dev};
use assize_gateway::Settings;
use assize_worker::{Callbacks, Decider, Index, Tools};
use clap::ValueEnum;
use serde_json::json;
use std::{net::Ipv4Addr, path::PathBuf, sync::Arc, time::Duration};

const NODE_PORT: u16 = 9944;

#[derive(clap::Args)]
pub struct Dev {
    /// The node's RPC port on loopback; 0 picks a free one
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
    /// First play these scenarios on the chain, or with none named all, for a frontend to show
    #[arg(long, value_name = "SCENARIO", value_delimiter = ',', num_args = 0..)]
    seed: Option<Vec<Scenario>>,
}

impl Dev {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (home, verifier) = (context.home()?, Arc::new(self.verification.verifier()?));
        eprintln!("Starting a dev chain in {}", home.display());
        let serve = async |url: &str| {
            // The node moves to a free port, and other commands would then reach a stranger.
            let is_on_port = self.port == 0 || url == format!("ws://127.0.0.1:{}", self.port);
            ensure!(is_on_port, "port {} is in use; choose another with --port", self.port);
            let client = Client::connect(url).await?;
            let usual_port = if self.port == NODE_PORT { serve::PORT } else { 0 };
            let address = (Ipv4Addr::LOCALHOST, self.http_port.unwrap_or(usual_port)).into();
            let listening = self.http.listen(context, address).await?;
            if let Some(named) = &self.seed {
                let scenarios = if named.is_empty() { Scenario::value_variants() } else { named };
                demo::seed(&client, &context.vault()?, scenarios).await?;
            }
            let settings = Settings {
                operator: Some(context.optional_signer()?.map_or_else(|| dev::signer(dev::CLIENT), Ok)?),
                has_dev_accounts: true,
                ..self.http.files.settings(context, client.clone(), url, verifier.clone())?
            };
            let serving = serve::rest(context, settings, listening);
            if self.no_worker {
                return serving.await;
            }
            let tools = Tools { verifier: Some(verifier), ..Tools::default() };
            let workers = dev::EVALUATORS.into_iter().chain([dev::INVESTIGATOR]).map(async |name| {
                work(name, &Actor::new(client.clone(), dev::signer(name)?, context.vault()?), &tools).await
            });
            futures::try_join!(futures::future::try_join_all(workers), keep_index(context, &client), serving)
                .map(drop)
        };
        with_node(&home, self.port, serve).await.map(drop)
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
        let tools = Tools {
            decider,
            verifier: self.evaluate.then(|| self.verification.verifier()).transpose()?.map(Arc::new),
            callbacks: Some(callbacks).filter(|it| !it.allowed.is_empty()),
        };
        let actor = context.actor().await?;
        context.print_either("Working. Ctrl-C stops it.", json!({"account": actor.account()}))?;
        // Stopping in good order deletes the papers that a decision program was reading.
        let index = async { if self.index { keep_index(context, actor.client()).await } else { Ok(()) } };
        until_signal(async { futures::try_join!(work("worker", &actor, &tools), index) }).await.map(drop)
    }
}

/// Nothing else depends on the index, so its failure stops no duty.
async fn keep_index(context: &Context, client: &Client) -> Result<()> {
    let file = index_file(context)?;
    let Err(error) = async { Index::open(client, &file).await?.follow(client).await }.await;
    if !matches!(error, assize_client::Error::Disconnected) {
        eprintln!("The risk index is no longer kept: {error}");
    }
    Ok(())
}

async fn work(name: &str, actor: &Actor, tools: &Tools) -> Result<()> {
    match assize_worker::run(actor, tools, |matter, news| eprintln!("{name}: {}: {news}", Matter(matter)))
        .await? {}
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
