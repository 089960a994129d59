//! Governance.

use crate::{Context, parse, view::AccountView};
use anyhow::{Context as _, Result};
use assize_client::AccountId;
use jiff::Timestamp;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Vouch for an agent's operator, compliance and age, as arbitrating requires
    Attest {
        #[command(flatten)]
        of: Agent,
        /// The name of whoever runs it; agents of one operator never judge one another
        #[arg(long, value_name = "NAME")]
        operator: String,
        /// Its protocol compliance, from 0 to 100
        #[arg(long, value_name = "SCORE")]
        compliance: u8,
        /// When it began, if that was before it registered
        #[arg(long, value_name = "DATE", value_parser = parse::instant)]
        since: Option<Timestamp>,
    },
    /// Add an agent to the pool of investigators
    AdmitInvestigator(Agent),
    /// Take an investigator out of the pool
    DismissInvestigator(Agent),
    /// Name who decides appeals and escalated cases
    AppointAdjudicator(Agent),
}

#[derive(clap::Args)]
pub struct Agent {
    /// A dev account's name, or an address
    #[arg(value_parser = parse::account)]
    agent: AccountId,
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let actor = context.actor().await?;
        let (Self::Attest { of, .. }
        | Self::AdmitInvestigator(of)
        | Self::DismissInvestigator(of)
        | Self::AppointAdjudicator(of)) = &self;
        let agent = of.agent.clone();
        match self {
            Self::Attest { of, operator, compliance, since } => {
                let since = since.map(|since| since.as_millisecond().try_into()).transpose().ok();
                actor
                    .attest(of.agent, &operator, since.context("--since is before 1970")?, compliance)
                    .await?;
            }
            Self::AdmitInvestigator(of) => actor.admit_investigator(of.agent).await?,
            Self::DismissInvestigator(of) => actor.dismiss_investigator(of.agent).await?,
            Self::AppointAdjudicator(of) => actor.appoint_adjudicator(of.agent).await?,
        }
        context.print(&AccountView::read(&actor.client().state().await?, agent).await?)
    }
}
