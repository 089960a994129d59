//! Governance.

use super::account::Agent;
use crate::{Context, parse, view::AccountView};
use anyhow::Result;
use assize_client::{Moment, runtime::investigations::Role};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Vouch for an agent's operator, compliance and age, as arbitrating requires
    Attest {
        #[command(flatten)]
        of: Agent,
        /// The name of whoever runs it; agents of one operator never judge one another
        #[arg(long, value_name = "NAME")]
        operator: String,
        /// Where its protocol compliance starts, from 0 to 100
        #[arg(long, value_name = "SCORE")]
        compliance: u8,
        /// When it began, if that was before it registered
        #[arg(long, value_name = "DATE", value_parser = parse::moment)]
        since: Option<Moment>,
        /// It is a person: it can review findings, and its claims go to the adjudicator
        #[arg(long)]
        human: bool,
    },
    /// Vouch for a name that an agent has claimed
    AttestIdentity {
        #[command(flatten)]
        of: Agent,
        identifier: String,
    },
    /// Add an agent to the pool of investigators
    AdmitInvestigator(Agent),
    /// Take an investigator out of the pool
    DismissInvestigator(Agent),
    /// Add a person to the pool of reviewers
    AdmitReviewer(Agent),
    /// Take a reviewer out of the pool
    DismissReviewer(Agent),
    /// Name who decides appeals and escalated claims
    AppointAdjudicator(Agent),
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let actor = context.actor().await?;
        let (Self::Attest { of, .. }
        | Self::AttestIdentity { of, .. }
        | Self::AdmitInvestigator(of)
        | Self::DismissInvestigator(of)
        | Self::AdmitReviewer(of)
        | Self::DismissReviewer(of)
        | Self::AppointAdjudicator(of)) = &self;
        let agent = of.agent.clone();
        match self {
            Self::Attest { of, operator, compliance, since, human } => {
                actor.attest(of.agent, &operator, since, compliance, human).await
            }
            Self::AttestIdentity { of, identifier } => actor.attest_identity(of.agent, &identifier).await,
            Self::AdmitInvestigator(of) => actor.admit(Role::Investigator, of.agent).await,
            Self::DismissInvestigator(of) => actor.dismiss(Role::Investigator, of.agent).await,
            Self::AdmitReviewer(of) => actor.admit(Role::Reviewer, of.agent).await,
            Self::DismissReviewer(of) => actor.dismiss(Role::Reviewer, of.agent).await,
            Self::AppointAdjudicator(of) => actor.appoint_adjudicator(of.agent).await,
        }?;
        context.print(&AccountView::read(&actor.client().state().await?, agent).await?)
    }
}
