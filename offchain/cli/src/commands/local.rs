//! A dev chain or a local network, with its workers and its gateway.

use super::{
    serve::{self, Http},
    verify::VerifierArgs,
    worker::{keep_index, work},
};
use crate::{
    Context,
    demo::{self, Scenario},
    node::{Chain, with_nodes},
};
use anyhow::Result;
use assize_client::{Actor, Client, dev};
use assize_gateway::Settings;
use assize_worker::Tools;
use clap::ValueEnum;
use futures::future::try_join_all;
use std::{net::Ipv4Addr, sync::Arc};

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
    verification: VerifierArgs,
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
