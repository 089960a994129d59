//! `assize demo`: a whole dispute, on a chain that exists for that alone.

mod claims;
mod conflict;
mod outcome;
mod policy;
mod story;

use crate::{
    Context,
    logs::{ensure_intact, read_logs},
    node::{Chain, with_nodes},
    view::words,
};
use anyhow::{Context as _, Result, ensure};
use assize_client::{Client, Vault, runtime::investigations::MAX_LOGS};
use assize_forensics::Log;
use std::path::PathBuf;
use story::{Story, Voice};

const EXAMPLE: Log =
    Log::new("the bundled example", include_bytes!("../../../../examples/failed-run.otlp.json"));

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scenario {
    /// Nobody challenges, and the score's tier is paid
    Paid,
    /// Nothing is delivered, and the agreement's own terms award the collateral
    Tier1,
    /// Three arbitrators rule on the logs
    Panel,
    /// The parties agree, after a counter-offer
    Settlement,
    /// The loser takes the panel's ruling to the adjudicator
    Appeal,
    /// One arbitrator stays silent, and is penalised
    NoShow,
    /// Three agents want one resource, and a panel decides under DCP-07
    Conflict,
}

#[derive(clap::Args)]
pub struct Demo {
    /// The provider's intact logs, in any format that `investigate` reads [default: a bundled trace of a failed run]
    #[arg(value_name = "LOG")]
    logs: Vec<PathBuf>,
    /// Which way the story goes
    #[arg(long, value_name = "NAME", default_value = "panel")]
    scenario: Scenario,
}

impl Demo {
    pub async fn run(self, context: &Context) -> Result<()> {
        ensure!(self.logs.len() <= MAX_LOGS as usize, "a case takes at most {MAX_LOGS} logs");
        let files = read_logs(&self.logs, &[])?;
        let logs = if self.logs.is_empty() { vec![EXAMPLE] } else { files.logs() };
        ensure_intact(&logs)?;
        if !self.logs.is_empty()
            && matches!(self.scenario, Scenario::Paid | Scenario::Tier1 | Scenario::Conflict)
        {
            eprintln!("This scenario has no investigation, so the logs go unused");
        }

        let home = tempfile::Builder::new().prefix("assize-demo").tempdir()?;
        eprintln!("Starting a dev chain");
        let play = async |urls: &[String]| {
            let (client, vault) = (Client::connect(&urls[0]).await?, Vault::at(home.path().join("vault")));
            let voice = if context.json { Voice::Stderr } else { Voice::Stdout };
            Story { client, vault, logs: &logs, voice }.play(self.scenario).await
        };
        context.print(&with_nodes(Chain::Dev, home.path(), 0, play).await?.context("interrupted")?)
    }
}

/// Plays scenarios on a chain that stays.
pub async fn seed(client: &Client, vault: &Vault, scenarios: &[Scenario]) -> Result<()> {
    let story =
        Story { client: client.clone(), vault: vault.clone(), logs: &[EXAMPLE], voice: Voice::Silent };
    for &scenario in scenarios {
        eprintln!("Playing {}", words(scenario));
        story.play(scenario).await?;
    }
    Ok(())
}
