//! The commands. Each reads its arguments, makes one SDK call, and prints what the chain then says.

mod account;
mod admin;
mod agreement;
mod arbitrator;
mod case;
mod chain;
pub mod logs;
mod vault;

pub use case::read_finding;

use crate::{Context, demo, parse, view};
use anyhow::Result;
use assize_client::{AccountId, PrecedentId};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play a whole dispute on a chain of its own, from your logs or a bundled example
    Demo(demo::Demo),
    /// Run a dev chain and its worker
    Dev(chain::Dev),
    /// Turn agent logs into a finding; needs no chain
    Investigate(logs::Investigate),
    /// Check agent logs; needs no chain
    #[command(subcommand)]
    Evidence(logs::Evidence),
    /// Keys, money and registration
    #[command(subcommand)]
    Account(account::Command),
    /// Agree on work, fund it, deliver it and score it
    #[command(subcommand)]
    Agreement(agreement::Command),
    /// Challenge a score, and take the case to a ruling
    #[command(subcommand)]
    Case(case::Command),
    /// Join the pool, and vote on a panel
    #[command(subcommand)]
    Arbitrator(arbitrator::Command),
    /// Final rulings
    #[command(subcommand)]
    Precedent(Precedent),
    /// Published risk profiles
    #[command(subcommand)]
    Risk(Risk),
    /// Read or hand on encrypted documents and evidence
    #[command(subcommand)]
    Vault(vault::Command),
    /// Read or move a dev chain's time
    #[command(subcommand)]
    Clock(chain::Clock),
    /// Investigate the cases for which this account is drawn, until stopped
    Worker,
    /// Govern the chain; on a dev chain, as alice
    #[command(subcommand)]
    Admin(admin::Command),
}

#[derive(clap::Subcommand)]
pub enum Precedent {
    /// Show a precedent
    Show { precedent: PrecedentId },
}

#[derive(clap::Subcommand)]
pub enum Risk {
    /// Show an agent's profile
    Show {
        /// A dev account's name, or an address
        #[arg(value_parser = parse::account)]
        agent: AccountId,
    },
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Demo(demo) => demo.run(context).await,
            Self::Dev(dev) => dev.run(context).await,
            Self::Investigate(investigate) => investigate.run(context),
            Self::Evidence(evidence) => evidence.run(context),
            Self::Account(command) => command.run(context).await,
            Self::Agreement(command) => command.run(context).await,
            Self::Case(command) => command.run(context).await,
            Self::Arbitrator(command) => command.run(context).await,
            Self::Precedent(Precedent::Show { precedent }) => {
                context.print(&view::PrecedentView::read(&context.state().await?, precedent).await?)
            }
            Self::Risk(Risk::Show { agent }) => {
                context.print(&view::RiskView::read(&context.client().await?, agent).await?)
            }
            Self::Vault(command) => command.run(context).await,
            Self::Clock(command) => command.run(context).await,
            Self::Worker => chain::work(&context.actor().await?).await,
            Self::Admin(command) => command.run(context).await,
        }
    }
}

fn read_file(path: &std::path::Path) -> Result<Vec<u8>> {
    anyhow::Context::with_context(std::fs::read(path), || format!("cannot read {}", path.display()))
}
