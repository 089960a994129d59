//! Liability bonds and debts.

use crate::{Context, parse, view::LiabilityView};
use anyhow::Result;
use assize_client::{AccountId, DebtId, Tokens};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show an agent's bond, what it owes, and what it is owed
    Show {
        /// A key's or a dev account's name, or an address
        #[arg(value_parser = parse::account)]
        agent: AccountId,
    },
    /// Put up money from which awards against you are paid
    Bond {
        /// In tokens
        amount: Tokens,
    },
    /// Ask for the bond back; it takes 30 days, and waits for open claims and debts
    Unbond,
    /// Pay a debt from your free balance
    Pay { debt: DebtId },
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let own = || context.account();
        let agent = match self {
            Self::Show { agent } => agent,
            Self::Bond { amount } => context.actor().await?.bond(amount.0).await.map(|()| own())??,
            Self::Unbond => context.actor().await?.unbond().await.map(|()| own())??,
            Self::Pay { debt } => context.actor().await?.pay_debt(debt).await.map(|()| own())??,
        };
        context.print(&LiabilityView::read(&context.state().await?, agent).await?)
    }
}
