//! Ratings and scores.

use super::receipt::InteractionArgs;
use crate::{
    Context, parse,
    view::{RatingsView, ReputationView},
};
use anyhow::{Result, anyhow};
use assize_client::AccountId;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show an agent's scores
    Show {
        /// A key's or a dev account's name, or an address
        #[arg(value_parser = parse::account)]
        agent: AccountId,
    },
    /// Commit to a rating of the other party; neither sees the other's until both have, or a day has passed
    Rate {
        #[command(flatten)]
        of: InteractionArgs,
        /// From 1 to 100: reliability, accuracy, latency, protocol compliance, cost efficiency
        #[arg(required = true, value_delimiter = ',')]
        scores: Vec<u8>,
    },
    /// Reveal that rating; the worker does this by itself
    Reveal(InteractionArgs),
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let interaction = match self {
            Self::Show { agent } => {
                return context.print(&ReputationView::read(&context.state().await?, agent).await?);
            }
            Self::Rate { of, scores } => {
                let scores =
                    scores.try_into().map_err(|_| anyhow!("give five scores, one for each dimension"))?;
                context.actor().await?.rate(of.interaction(), scores).await.map(|()| of.interaction())?
            }
            Self::Reveal(of) => {
                context.actor().await?.reveal_rating(of.interaction()).await.map(|()| of.interaction())?
            }
        };
        context.print(&RatingsView::read(&context.state().await?, interaction).await?)
    }
}
