//! The steps that claims and conflicts share.

mod claim;
mod disclosure;
mod investigation;

use super::directions::Directions;
use crate::{
    Context, parse,
    view::{CaseView, PapersView, audit_listing},
};
use anyhow::{Result, ensure};
use assize_client::{
    AccountId, Actor, CaseId, Opinion, PrecedentId, Proposal, Remedy, Tokens, Vote,
    runtime::disputes::Pattern,
};
use assize_documents::History;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show a case, with its investigation and panels
    Show { case: CaseId },
    /// Decrypt all that you may read of a case into a folder
    Papers { case: CaseId, folder: PathBuf },
    /// List all that happened in a case; with --json, as its hash-linked audit chain
    Audit { case: CaseId },
    #[command(flatten)]
    Claim(claim::Command),
    #[command(flatten)]
    Investigation(investigation::Command),
    #[command(flatten)]
    Disclosure(disclosure::Command),
    #[command(flatten)]
    Step(Step),
}

#[derive(clap::Subcommand)]
pub enum Step {
    /// Propose terms, or counter the last; at level 3, a decision for the other principals
    Offer(Box<Terms>),
    /// Accept the offer with this number
    AcceptOffer { case: CaseId, offer: u32 },
    /// Reject the offer with this number
    RejectOffer { case: CaseId, offer: u32 },
    /// Drop your case for good; after the draw that forfeits the filing bond
    Withdraw { case: CaseId },
    /// Hand what you hold of a case to its judges; the worker does this for the investigator
    HandOver { case: CaseId },
    /// Remove an arbitrator that the chain can see has a conflict
    ChallengeSeat {
        case: CaseId,
        #[arg(value_parser = parse::account)]
        arbitrator: AccountId,
    },
    /// Ask for people to decide, before there is a ruling; holds a bond
    Escalate { case: CaseId },
    /// Take the ruling one tier or level up; holds a bond
    Appeal { case: CaseId },
    /// Accept the ruling; once all have, it is paid
    Waive { case: CaseId },
    /// Say that you have done what was ordered
    Comply {
        case: CaseId,
        /// How the other side can check
        #[arg(long, value_name = "TEXT")]
        evidence: String,
    },
    /// Confirm that a party on the other side has done what was ordered
    Check {
        case: CaseId,
        #[arg(value_parser = parse::account)]
        party: AccountId,
        /// Reject its report instead
        #[arg(long)]
        unmet: bool,
    },
}

#[derive(clap::Args)]
pub struct Terms {
    case: CaseId,
    /// What is to happen
    #[arg(long = "terms", value_name = "TEXT")]
    text: String,
    /// What the respondent pays the claimant; amounts are public
    #[arg(long, value_name = "TOKENS")]
    award: Option<Tokens>,
    /// What else is owed, such as apology or service_credit [default in a conflict: behavioral_restriction]
    #[arg(long, value_parser = parse::variant::<Remedy>)]
    remedy: Option<Remedy>,
    /// Who prevails [default: split, or for_respondent if a claim is to get nothing]
    #[arg(long, value_parser = parse::variant::<Vote>)]
    vote: Option<Vote>,
    /// Fault that the respondent admits; without any, reputation does not move
    #[arg(long, value_name = "PERCENT", default_value_t = 0)]
    respondent_fault: u8,
    /// Fault that the claimant admits
    #[arg(long, value_name = "PERCENT", default_value_t = 0)]
    claimant_fault: u8,
    /// Settle only part, and leave this much of the claim to be judged
    #[arg(long, value_name = "TOKENS")]
    remaining: Option<Tokens>,
    /// time_sharing, priority, capability or coin_toss
    #[arg(long, default_value = "other", value_parser = parse::variant::<Pattern>)]
    pattern: Pattern,
    /// Keep the text from everyone but the parties
    #[arg(long)]
    confidential: bool,
    /// Up to three precedents that the terms rest on
    #[arg(long, value_name = "PRECEDENT", value_delimiter = ',')]
    follows: Vec<PrecedentId>,
    /// At level 3, a precedent between the same parties that the decision replaces
    #[arg(long, value_name = "PRECEDENT")]
    overrules: Option<PrecedentId>,
    #[command(flatten)]
    directions: Directions,
}

impl Terms {
    async fn offer(self, actor: &Actor) -> Result<()> {
        let case = actor.client().state().await?.case(self.case).await?;
        let outcome = Opinion {
            claimant_fault: self.claimant_fault,
            respondent_fault: self.respondent_fault,
            follows: self.follows,
            overrules: self.overrules,
            ..Opinion::offered(&case, self.vote, self.award, self.remedy, self.text)
        };
        let outcome = self.directions.add_to(outcome);
        let remaining = self.remaining.map_or(0, |remaining| remaining.0);
        Ok(actor
            .offer(
                self.case,
                Proposal { outcome, remaining, pattern: self.pattern, is_confidential: self.confidential },
            )
            .await?)
    }
}

impl Step {
    async fn take(self, actor: &Actor) -> Result<CaseId> {
        Ok(match self {
            Self::Offer(terms) => {
                let case = terms.case;
                terms.offer(actor).await.map(|()| case)?
            }
            Self::AcceptOffer { case, offer } => {
                actor.answer_offer(case, offer, true).await.map(|()| case)?
            }
            Self::RejectOffer { case, offer } => {
                actor.answer_offer(case, offer, false).await.map(|()| case)?
            }
            Self::Withdraw { case } => actor.withdraw(case).await.map(|()| case)?,
            Self::HandOver { case } => {
                ensure!(actor.hand_over(case).await? > 0, "nobody is judging case {case} now");
                case
            }
            Self::ChallengeSeat { case, arbitrator } => {
                let panel = actor.client().state().await?.seat_of(case, &arbitrator).await?;
                actor.challenge_seat(panel, arbitrator).await.map(|()| case)?
            }
            Self::Escalate { case } => actor.escalate(case).await.map(|()| case)?,
            Self::Appeal { case } => actor.appeal(case).await.map(|()| case)?,
            Self::Waive { case } => actor.waive(case).await.map(|()| case)?,
            Self::Comply { case, evidence } => {
                actor.report_compliance(case, &evidence).await.map(|()| case)?
            }
            Self::Check { case, party, unmet } => {
                actor.check_compliance(case, party, !unmet).await.map(|()| case)?
            }
        })
    }
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Show { case } => show(context, case).await,
            Self::Papers { case, folder } => {
                let actor = context.actor().await?;
                let papers = assize_worker::write_papers(&actor, case, &folder).await?;
                let follows = actor.client().state().await?.case(case).await?.follows;
                context.print(&PapersView { papers, follows })
            }
            Self::Audit { case } => {
                let chain = History::read(&context.client().await?, case).await?.audit_chain();
                context.print_either(audit_listing(case, &chain), chain)
            }
            Self::Claim(command) => command.run(context).await,
            Self::Investigation(command) => command.run(context).await,
            Self::Disclosure(command) => command.run(context).await,
            Self::Step(step) => show(context, step.take(&context.actor().await?).await?).await,
        }
    }
}

/// Every step in a case ends by printing the case as it then stands.
pub async fn show(context: &Context, case: CaseId) -> Result<()> {
    context.print(&CaseView::read(&context.state().await?, case).await?)
}
