//! The steps of an agreement.

mod drafts;
mod terms;

use super::verify::VerifierArgs;
use crate::{
    Context,
    files::{read_file, read_json},
    parse,
    view::{AgreementList, AgreementView},
};
use anyhow::{Result, ensure};
use assize_client::{
    AccountId, Actor, AgreementId, Rationale,
    asa::{Document, Message, Template},
    runtime::evaluators::Refusal,
};
use std::{path::PathBuf, sync::Arc};
use terms::Terms;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Sign and offer a document, as client or provider
    Propose(Box<Proposal>),
    /// Answer the other party's offer with other terms
    Counter(Box<Counter>),
    /// Accept the other party's offer
    Sign { agreement: AgreementId },
    /// Call off an agreement that is not yet funded
    Reject { agreement: AgreementId },
    /// Put the payment in escrow, as the client
    Fund { agreement: AgreementId },
    /// Propose up to five evaluators, if the parties choose one together
    Nominate {
        agreement: AgreementId,
        #[arg(required = true, value_name = "AGENT", value_delimiter = ',', value_parser = parse::account)]
        nominees: Vec<AccountId>,
    },
    /// Hand in the work, as the provider
    Deliver { agreement: AgreementId, file: PathBuf },
    /// Give it to its evaluators if delivering was cut short, or to the client if it was never scored
    HandOver { agreement: AgreementId },
    /// Verify the work and give the result, as its evaluator
    Score(Scoring),
    /// Open your result, as one of several evaluators; the worker does this by itself
    Reveal { agreement: AgreementId },
    /// Give up your seat as evaluator, with no penalty
    Decline {
        agreement: AgreementId,
        /// unable, or not_received
        #[arg(long, default_value = "unable", value_parser = parse::variant::<Refusal>)]
        because: Refusal,
    },
    /// Show an agreement
    Show { agreement: AgreementId },
    /// List the agreements of an agent, or your own
    List {
        #[arg(value_parser = parse::account)]
        agent: Option<AccountId>,
    },
    #[command(flatten)]
    Documents(drafts::Command),
}

#[derive(clap::Args)]
pub struct Proposal {
    /// The agreement as ASA JSON; `agreement draft` writes one
    #[arg(required_unless_present = "template")]
    document: Option<PathBuf>,
    /// Start from a template instead
    #[arg(long, value_name = "NAME", conflicts_with = "document", requires = "description")]
    template: Option<String>,
    /// What is to be done
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
    #[command(flatten)]
    terms: Terms,
}

impl Proposal {
    fn document(self) -> Result<Document> {
        let draft = match &self.document {
            Some(file) => read_json(file, Document::from_json)?,
            None => Document::from_json(Template::named(&self.template.unwrap_or_default())?.draft())?,
        };
        self.terms.apply(&draft.with(self.description.map(|it| ("service.description", it.into())))?)
    }
}

#[derive(clap::Args)]
pub struct Counter {
    agreement: AgreementId,
    /// extended_timeline_for_higher_quality, market_rate, budget_constraint, capability_limit,
    /// quality_requirement, counterparty_risk or compromise
    #[arg(long, value_name = "CODE", required_unless_present = "message", value_parser = parse::variant::<Rationale>)]
    rationale: Option<Rationale>,
    /// Send a negotiation message, whose action can also be accept or reject
    #[arg(long, value_name = "FILE", conflicts_with = "rationale")]
    message: Option<PathBuf>,
    #[command(flatten)]
    terms: Terms,
}

impl Counter {
    async fn send(self, actor: &Actor) -> Result<AgreementId> {
        let record = actor.client().state().await?.agreement(self.agreement).await?;
        let mut message = match &self.message {
            Some(file) => read_json(file, Message::from_json)?,
            None => Message { rationale_code: self.rationale, ..Message::default() },
        };
        message.proposed_changes.extend(self.terms.changes(&actor.document(&record)?)?);
        actor.answer(self.agreement, message).await?;
        Ok(self.agreement)
    }
}

#[derive(clap::Args)]
pub struct Scoring {
    agreement: AgreementId,
    /// One from 0 to 100 for each dimension, if you judge them all yourself
    #[arg(value_name = "SCORE", value_delimiter = ',')]
    scores: Vec<String>,
    /// Give one dimension, shadow metric or boolean gate its value by hand
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse::assignment)]
    set: Vec<(String, String)>,
    #[command(flatten)]
    verification: VerifierArgs,
}

impl Scoring {
    async fn send(self, actor: &Actor) -> Result<AgreementId> {
        let (verifier, state) = (Arc::new(self.verification.verifier()?), actor.client().state().await?);
        let record = state.agreement(self.agreement).await?;
        actor.seat(&state, self.agreement).await?;
        let names: Vec<_> =
            actor.document(&record)?.criteria.dimensions.into_iter().map(|it| it.name).collect();
        ensure!(
            [0, names.len()].contains(&self.scores.len()),
            "give one score for each of {names:?}, or use --set"
        );
        let given = names.into_iter().zip(self.scores).chain(self.set).collect();
        assize_worker::evaluate(actor, self.agreement, verifier, given).await?;
        Ok(self.agreement)
    }
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let actor = || context.actor();
        let id = match self {
            Self::Documents(command) => return command.run(context).await,
            Self::List { agent } => {
                let agent = agent.map_or_else(|| context.account(), Ok)?;
                return context.print(&AgreementList::read(&context.state().await?, &agent).await?);
            }
            Self::Propose(proposal) => {
                let document = proposal.document()?;
                actor().await?.propose(&document).await?
            }
            Self::Counter(counter) => counter.send(&actor().await?).await?,
            Self::Sign { agreement } => actor().await?.sign(agreement).await.map(|()| agreement)?,
            Self::Reject { agreement } => actor().await?.reject(agreement).await.map(|()| agreement)?,
            Self::Fund { agreement } => actor().await?.fund(agreement).await.map(|()| agreement)?,
            Self::Nominate { agreement, nominees } => {
                actor().await?.nominate_evaluators(agreement, nominees).await.map(|()| agreement)?
            }
            Self::Deliver { agreement, file } => {
                actor().await?.deliver(agreement, &read_file(&file)?).await.map(|()| agreement)?
            }
            Self::HandOver { agreement } => {
                actor().await?.hand_over_work(agreement).await.map(|()| agreement)?
            }
            Self::Score(scoring) => scoring.send(&actor().await?).await?,
            Self::Reveal { agreement } => actor().await?.reveal_score(agreement).await.map(|()| agreement)?,
            Self::Decline { agreement, because } => {
                actor().await?.decline(agreement, because).await.map(|()| agreement)?
            }
            Self::Show { agreement } => agreement,
        };
        let view = AgreementView::read(&context.state().await?, id).await?;
        match context.optional_signer()? {
            Some(_) if !context.json => context.print(&view.read_by(&actor().await?)),
            _ => context.print(&view),
        }
    }
}
