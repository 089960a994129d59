//! Running a dev chain, its worker and its clock.

use crate::{Context, node::with_node, parse, view::Time};
use anyhow::{Result, ensure};
use assize_client::{Actor, Client, Moment, dev};
use serde_json::json;

#[derive(clap::Args)]
pub struct Dev {
    /// The node's RPC port on loopback; 0 picks a free one
    #[arg(long, default_value_t = 9944)]
    port: u16,
    /// Start no worker, so that you can play the investigator
    #[arg(long)]
    no_worker: bool,
}

impl Dev {
    pub async fn run(self, context: &Context) -> Result<()> {
        let home = context.home()?;
        eprintln!("Starting a dev chain in {}", home.display());
        let serve = async |url: &str| {
            // The node moves to a free port, and other commands would then reach a stranger.
            let is_on_port = self.port == 0 || url == format!("ws://127.0.0.1:{}", self.port);
            ensure!(is_on_port, "port {} is in use; choose another with --port", self.port);
            let client = Client::connect(url).await?;
            context.print_either(
                format!("Ready at {url}. Ctrl-C stops it; the chain is kept."),
                json!({"node": url, "home": home}),
            )?;
            if self.no_worker {
                return Ok(client.wait_for(async |_| Ok(None)).await?);
            }
            work(&Actor::new(client, dev::signer(dev::INVESTIGATOR)?, context.vault()?)).await
        };
        with_node(&home, self.port, serve).await.map(drop)
    }
}

pub async fn work(actor: &Actor) -> Result<()> {
    match assize_worker::run(actor, |case, news| eprintln!("worker: case {case}: {news}")).await? {}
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
