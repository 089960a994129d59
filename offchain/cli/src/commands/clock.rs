//! A chain's time.

use crate::{Context, parse, view::Time};
use anyhow::Result;
use assize_client::Moment;
use serde_json::json;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show the time of the latest block
    Show,
    /// Move the clock forward, and let the deadlines that pass take effect
    Advance {
        /// Such as 14d, 72h or 90s
        #[arg(value_parser = parse::duration)]
        by: Moment,
    },
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let time = match self {
            Self::Show => context.state().await?.time().await?,
            Self::Advance { by } => context.client().await?.advance_time(by).await?,
        };
        context.print_either(Time(time), json!({"time": time}))
    }
}
