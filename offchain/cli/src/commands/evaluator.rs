//! Entering and leaving the pools of evaluators.

use super::account::Agent;
use crate::{
    Context, parse,
    view::{EvaluatorList, EvaluatorView},
};
use anyhow::Result;
use assize_client::{Service, Tokens};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Offer to score work; you are drawn once you are qualified or admitted
    Enrol {
        /// research, code_generation, data_analysis, translation, review or general [default: all]
        #[arg(value_name = "SERVICE", value_delimiter = ',', value_parser = parse::variant::<Service>)]
        services: Vec<Service>,
        /// What you ask for each deliverable
        #[arg(long, value_name = "TOKENS", default_value = "1")]
        fee: Tokens,
    },
    /// Take no more work
    Leave,
    /// Show an evaluator's record
    Show(Agent),
    /// List those who can be drawn for a service
    List {
        #[arg(value_parser = parse::variant::<Service>)]
        service: Service,
    },
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let enrol = async |services: &[Service], fee| {
            let actor = context.actor().await?;
            anyhow::Ok(actor.enrol(services, fee).await.map(|()| actor.account())?)
        };
        let agent = match self {
            Self::Enrol { services, fee } => {
                enrol(if services.is_empty() { &Service::ALL } else { &services }, fee.0).await?
            }
            Self::Leave => enrol(&[], 0).await?,
            Self::Show(of) => of.agent,
            Self::List { service } => {
                return context.print(&EvaluatorList::read(&context.state().await?, service).await?);
            }
        };
        context.print(&EvaluatorView::read(&context.state().await?, agent).await?)
    }
}
