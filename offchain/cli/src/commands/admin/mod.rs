//! Governance.

mod council;

use super::account::Agent;
use crate::{
    Context,
    files::read_file,
    parse,
    view::{AccountView, EvaluatorView, PassageView},
};
use anyhow::Result;
use assize_client::{AgreementId, Moment, Passage, Score, runtime::investigations::Role};
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Reading(council::Reading),
    #[command(flatten)]
    Deciding(council::Deciding),
    #[command(flatten)]
    Standing(Standing),
    #[command(flatten)]
    Evaluators(Evaluators),
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Reading(command) => command.run(context).await,
            Self::Deciding(command) => command.run(context).await,
            Self::Standing(command) => command.run(context).await,
            Self::Evaluators(command) => command.run(context).await,
        }
    }
}

#[derive(clap::Subcommand)]
pub enum Evaluators {
    /// Vouch for an enrolled evaluator, in place of experience
    AdmitEvaluator(Agent),
    /// Stop vouching for it
    DismissEvaluator(Agent),
    /// Commit to the right scores for a file, before it is delivered under any agreement
    SetCanary {
        file: PathBuf,
        /// One for each dimension
        #[arg(required = true, value_delimiter = ',', value_parser = parse::score)]
        scores: Vec<Score>,
    },
    /// Show that an agreement's deliverable was a canary, and test its evaluators against the same scores
    RevealCanary {
        agreement: AgreementId,
        #[arg(required = true, value_delimiter = ',', value_parser = parse::score)]
        scores: Vec<Score>,
    },
}

impl Evaluators {
    async fn run(self, context: &Context) -> Result<()> {
        let (actor, is_admitted) = (context.actor().await?, matches!(self, Self::AdmitEvaluator(_)));
        match self {
            Self::AdmitEvaluator(of) | Self::DismissEvaluator(of) => {
                match actor.admit_evaluator(of.agent.clone(), is_admitted).await? {
                    Passage::Enacted => {
                        context.print(&EvaluatorView::read(&context.state().await?, of.agent).await?)
                    }
                    passage => context.print(&PassageView(passage)),
                }
            }
            Self::SetCanary { file, scores } => {
                actor.set_canary(&read_file(&file)?, scores).await?;
                context.print_either("Set. Keep the scores: revealing takes them.", json!({"file": file}))
            }
            Self::RevealCanary { agreement, scores } => {
                let tests = actor.reveal_canary(agreement, scores).await?;
                let lines = tests.iter().map(|(who, has_passed)| {
                    format!("{} {}\n", crate::view::Name(who), if *has_passed { "passed" } else { "failed" })
                });
                let text = Some(lines.collect::<String>()).filter(|it| !it.is_empty());
                let results =
                    tests.iter().map(|(who, has_passed)| json!({"evaluator": who, "has_passed": has_passed}));
                context.print_either(
                    text.as_deref().unwrap_or("No enrolled evaluator scored it."),
                    results.collect(),
                )
            }
        }
    }
}

#[derive(clap::Subcommand)]
pub enum Standing {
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
    /// Let an agent's attestations of logs count in cases
    AdmitWitness(Agent),
    /// Stop counting them
    DismissWitness(Agent),
    /// Name who decides appeals and escalated claims
    AppointAdjudicator(Agent),
}

impl Standing {
    async fn run(self, context: &Context) -> Result<()> {
        let actor = context.actor().await?;
        let (Self::Attest { of, .. }
        | Self::AttestIdentity { of, .. }
        | Self::AdmitInvestigator(of)
        | Self::DismissInvestigator(of)
        | Self::AdmitReviewer(of)
        | Self::DismissReviewer(of)
        | Self::AdmitWitness(of)
        | Self::DismissWitness(of)
        | Self::AppointAdjudicator(of)) = &self;
        let agent = of.agent.clone();
        let passage = match self {
            Self::Attest { of, operator, compliance, since, human } => {
                actor.attest(of.agent, &operator, since, compliance, human).await
            }
            Self::AttestIdentity { of, identifier } => actor.attest_identity(of.agent, &identifier).await,
            Self::AdmitInvestigator(of) => actor.admit(Role::Investigator, of.agent).await,
            Self::DismissInvestigator(of) => actor.dismiss(Role::Investigator, of.agent).await,
            Self::AdmitReviewer(of) => actor.admit(Role::Reviewer, of.agent).await,
            Self::DismissReviewer(of) => actor.dismiss(Role::Reviewer, of.agent).await,
            Self::AdmitWitness(of) => actor.admit(Role::Witness, of.agent).await,
            Self::DismissWitness(of) => actor.dismiss(Role::Witness, of.agent).await,
            Self::AppointAdjudicator(of) => actor.appoint_adjudicator(of.agent).await,
        };
        match passage? {
            Passage::Enacted => context.print(&AccountView::read(&context.state().await?, agent).await?),
            passage => context.print(&PassageView(passage)),
        }
    }
}
