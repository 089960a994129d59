//! `assize demo`: a whole dispute, on a chain that exists for that alone.

mod policy;
mod story;

use crate::{
    Context,
    commands::logs::{Logs, ensure_intact},
    node::with_node,
};
use anyhow::{Context as _, Result, ensure};
use assize_client::{Client, Vault, runtime::investigations::MAX_LOGS};
use assize_forensics::Log;
use std::path::PathBuf;
use story::Story;

const EXAMPLE: Log =
    Log { name: "the bundled example", bytes: include_bytes!("../../../../examples/failed-run.otlp.json") };

#[derive(clap::Args)]
pub struct Demo {
    /// The provider's logs: Chain of Consciousness, or OTLP JSON [default: a bundled trace of a failed run]
    #[arg(value_name = "LOG")]
    logs: Vec<PathBuf>,
}

impl Demo {
    pub async fn run(self, context: &Context) -> Result<()> {
        ensure!(self.logs.len() <= MAX_LOGS as usize, "a case takes at most {MAX_LOGS} logs");
        let files = Logs::read(&self.logs)?;
        let logs = if self.logs.is_empty() { vec![EXAMPLE] } else { files.all() };
        ensure_intact(&logs)?;

        let home = tempfile::Builder::new().prefix("assize-demo").tempdir()?;
        eprintln!("Starting a dev chain");
        let play = async |url: &str| {
            let story = Story {
                client: Client::connect(url).await?,
                vault: Vault::at(home.path().join("vault")),
                is_aside: context.json,
            };
            story.play(&logs).await
        };
        context.print(&with_node(home.path(), 0, play).await?.context("interrupted")?)
    }
}
