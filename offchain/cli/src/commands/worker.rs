//! An account's worker, and the index that it can keep.

use super::{serve, verify::VerifierArgs};
use crate::{Context, node::until_signal, parse, view::Matter};
use anyhow::{Context as _, Result};
use assize_client::{Actor, Client, Moment};
use assize_worker::{Callbacks, Decider, Index, Monitor, Tools};
use serde_json::json;
use std::{path::PathBuf, sync::Arc, time::Duration};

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
    verification: VerifierArgs,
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
pub async fn keep_index(context: &Context, client: &Client) -> Result<()> {
    let file = context.risk_index()?;
    let Err(error) = async { Index::open(client, &file).await?.follow(client).await }.await;
    eprintln!("The risk index is no longer kept: {error}");
    Ok(())
}

pub async fn work(name: &str, actor: &Actor, tools: &Tools) -> Result<()> {
    // A log on a full disk must not stop the work, as `eprintln!` would.
    let say = |matter: Option<_>, news: &str| {
        let matter = matter.map(|matter| format!("{}: ", Matter(matter))).unwrap_or_default();
        let _ =
            std::io::Write::write_all(&mut std::io::stderr(), format!("{name}: {matter}{news}\n").as_bytes());
    };
    match assize_worker::run(actor, tools, say).await? {}
}
