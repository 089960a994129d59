//! An arbitrator's steps.

use crate::{
    Context, parse,
    view::{AccountView, CaseView},
};
use anyhow::{Context as _, Result};
use assize_client::{Actor, CaseId, FaultSplit, Opinion, Tokens, Vote};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Post a bond, or add to it, and enter the pool
    Join {
        /// In tokens
        bond: Tokens,
    },
    /// Leave the pool; the bond comes back as your seats close
    Leave,
    /// Save your ballot, and commit to it without showing it
    Commit {
        case: CaseId,
        #[command(flatten)]
        opinion: OpinionArgs,
    },
    /// Reveal the ballot that you committed to
    Reveal { case: CaseId },
}

#[derive(clap::Args)]
pub struct OpinionArgs {
    /// for_claimant, for_respondent, split or abstain
    #[arg(long, value_parser = parse::variant::<Vote>)]
    vote: Vote,
    /// What the claimant gets [default: the whole claim with for_claimant, and else nothing]
    #[arg(long, value_name = "TOKENS", required_if_eq("vote", "split"))]
    award: Option<Tokens>,
    /// The respondent's share of fault
    #[arg(long, value_name = "PERCENT")]
    respondent_fault: u8,
    /// The claimant's share of fault; what is left of 100 is nobody's
    #[arg(long, value_name = "PERCENT", default_value_t = 0)]
    claimant_fault: u8,
    /// Why; the parties can read it once the vote is public
    #[arg(long, value_name = "TEXT")]
    reasons: String,
}

impl OpinionArgs {
    pub async fn on(self, actor: &Actor, case: CaseId) -> Result<Opinion> {
        let Self { vote, award, respondent_fault: respondent, claimant_fault: claimant, reasons } = self;
        let no_fault = 100u8
            .checked_sub(respondent.saturating_add(claimant))
            .context("the shares of fault sum to more than 100")?;
        let award = match award {
            Some(award) => award.0,
            None if vote == Vote::ForClaimant => actor.client().state().await?.case(case).await?.claimed(),
            None => 0,
        };
        Ok(Opinion { vote, fault: FaultSplit { claimant, respondent, no_fault }, award, reasons })
    }
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let actor = context.actor().await?;
        let case = match self {
            Self::Join { bond } => actor.join_pool(bond.0).await.map(|()| None)?,
            Self::Leave => actor.leave_pool().await.map(|()| None)?,
            Self::Commit { case, opinion } => {
                actor.commit(case, opinion.on(&actor, case).await?).await.map(|()| Some(case))?
            }
            Self::Reveal { case } => actor.reveal(case).await.map(|()| Some(case))?,
        };
        let state = actor.client().state().await?;
        match case {
            Some(case) => context.print(&CaseView::read(&state, case).await?),
            None => context.print(&AccountView::read(&state, actor.account()).await?),
        }
    }
}
