//! The commands. Each reads its arguments, makes one SDK call, and prints what the chain then says.
//!
//! Each module is a word of the command line, but for `local` (`dev` and `testnet`) and `serve` (also `mcp`).

mod account;
mod admin;
mod agreement;
mod arbitrator;
mod case;
mod clock;
mod completions;
mod conflict;
mod directions;
mod document;
mod evaluator;
mod evidence;
mod investigate;
mod liability;
mod local;
mod precedent;
mod receipt;
mod reputation;
mod review;
mod risk;
mod serve;
mod vault;
mod verify;
mod worker;

use crate::{Context, demo, node::Chain, view};
use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play a whole dispute on a chain of its own, from your logs or a bundled example
    Demo(demo::Demo),
    /// Run a dev chain, with its workers, REST and the console
    Dev(local::Dev),
    /// Run four validators and two workers on this machine, with REST and the console
    Testnet(local::Local),
    /// Serve REST and the console, for a node that is running
    Serve(serve::Serve),
    /// Serve an agent its tools by MCP, on standard input and output
    Mcp(serve::Mcp),
    /// Turn agent logs into a finding; needs no chain
    Investigate(Box<investigate::Investigate>),
    /// Measure a deliverable against quality criteria; needs no chain
    Verify(Box<verify::Verify>),
    /// Check, anchor and attest agent logs
    #[command(subcommand)]
    Evidence(evidence::Command),
    /// Sign a person's conclusions on a finding, and track their agreement with the machine
    #[command(subcommand)]
    Review(review::Command),
    /// List your open agreements, cases, seats, ratings and debts, and what is due in each
    Due,
    /// Keys, money, registration, principals and other names
    #[command(subcommand)]
    Account(account::Command),
    /// Negotiate work, fund it, deliver it and score it
    #[command(subcommand)]
    Agreement(agreement::Command),
    /// Offer to score work, and see who does
    #[command(subcommand)]
    Evaluator(evaluator::Command),
    /// Record a dealing off the chain, so that it can be claimed on or rated
    #[command(subcommand)]
    Receipt(receipt::Command),
    /// Bring a claim, and take any case to its end
    #[command(subcommand)]
    Case(case::Command),
    /// Open a conflict over a resource, directive, capability or policy
    #[command(subcommand)]
    Conflict(conflict::Command),
    /// Join the pool, and vote on a panel
    #[command(subcommand)]
    Arbitrator(arbitrator::Command),
    /// Final rulings
    #[command(subcommand)]
    Precedent(precedent::Command),
    /// Rate the other party, and read an agent's scores
    #[command(subcommand)]
    Reputation(reputation::Command),
    /// Liability bonds and debts
    #[command(subcommand)]
    Liability(liability::Command),
    /// Risk profiles, of one agent or of all
    #[command(subcommand)]
    Risk(risk::Command),
    /// Export anything in its protocol's JSON, and check such a file
    #[command(subcommand)]
    Document(document::Command),
    /// Read or hand on encrypted documents and evidence
    #[command(subcommand)]
    Vault(vault::Command),
    /// Read or move a dev chain's time
    #[command(subcommand)]
    Clock(clock::Command),
    /// Do this account's routine duties until stopped: investigate, hand over, reveal, score, vote and call back
    Worker(worker::Worker),
    /// Govern the chain, as a registrar or a member of the council; on a dev chain, as alice
    #[command(subcommand)]
    Admin(admin::Command),
    /// Print the script that completes commands in a shell
    Completions(completions::Completions),
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        // The keystore's names mean nothing to a program, nor to those whom a server answers.
        let is_server =
            matches!(self, Self::Dev(_) | Self::Testnet(_) | Self::Serve(_) | Self::Mcp(_) | Self::Worker(_));
        if let Some(keystore) = context.keystore().ok().filter(|_| !context.json && !is_server) {
            view::Name::adopt(keystore.names_by_account());
        }
        match self {
            Self::Demo(demo) => demo.run(context).await,
            Self::Dev(dev) => dev.run(context).await,
            Self::Testnet(testnet) => testnet.run(context, Chain::Testnet, None).await,
            Self::Serve(serve) => serve.run(context).await,
            Self::Mcp(mcp) => mcp.run(context).await,
            Self::Investigate(investigate) => investigate.run(context).await,
            Self::Evidence(evidence) => evidence.run(context).await,
            Self::Review(review) => review.run(context).await,
            Self::Due => context.print(&view::DueView(context.actor().await?.duties().await?)),
            Self::Account(command) => command.run(context).await,
            Self::Agreement(command) => command.run(context).await,
            Self::Verify(verify) => verify.run(context),
            Self::Evaluator(command) => command.run(context).await,
            Self::Receipt(command) => command.run(context).await,
            Self::Case(command) => command.run(context).await,
            Self::Conflict(command) => command.run(context).await,
            Self::Arbitrator(command) => command.run(context).await,
            Self::Precedent(command) => command.run(context).await,
            Self::Reputation(command) => command.run(context).await,
            Self::Liability(command) => command.run(context).await,
            Self::Risk(command) => command.run(context).await,
            Self::Document(command) => command.run(context).await,
            Self::Vault(command) => command.run(context).await,
            Self::Clock(command) => command.run(context).await,
            Self::Worker(worker) => worker.run(context).await,
            Self::Admin(command) => command.run(context).await,
            Self::Completions(completions) => completions.run(context),
        }
    }
}
