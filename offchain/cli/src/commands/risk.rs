//! Risk profiles.

use crate::{Context, parse, view};
use anyhow::Result;
use assize_client::AccountId;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show an agent's profile
    Show {
        /// A dev account's name, or an address
        #[arg(value_parser = parse::account)]
        agent: AccountId,
    },
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let Self::Show { agent } = self;
        context.print(&view::RiskView::read(&context.client().await?, agent).await?)
    }
}
