//! An arbitrator's steps.

use super::{case::show, directions::Directions};
use crate::{
    Context, parse,
    view::{AccountView, OversightView},
};
use anyhow::Result;
use assize_client::{Actor, CaseId, Fact, Opinion, PanelId, PrecedentId, Purpose, Remedy, Tokens, Vote};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Post a bond, or add to it, and enter the pool
    Join {
        /// In tokens; it takes 500 in all to be in the pool
        bond: Tokens,
    },
    /// Leave the pool; the bond comes back as your seats close
    Leave,
    /// Take cases that leave you less than a day to vote
    OnCall {
        /// Stop taking them
        #[arg(long)]
        off: bool,
    },
    /// Commit to your ballot without showing it; until reveals open you can replace it
    Commit {
        #[command(flatten)]
        seat: Seat,
        #[command(flatten)]
        opinion: Box<OpinionArgs>,
    },
    /// Reveal the ballot that you committed to; the worker does this by itself
    Reveal(Seat),
    /// Give up your seat, with no penalty
    Recuse(Seat),
    /// List arbitrators whose votes stand out: reversals, dissent, bias and blocs
    Flags {
        /// How many of the latest precedents to read
        #[arg(long, value_name = "COUNT", default_value_t = 10_000)]
        last: u64,
    },
}

#[derive(clap::Args)]
pub struct Seat {
    case: CaseId,
    /// merits, relief, grouping or approval, if you sit on more than one of the case's panels
    #[arg(long, value_name = "PANEL", value_parser = parse::variant::<Purpose>)]
    on: Option<Purpose>,
}

impl Seat {
    async fn panel(&self, actor: &Actor) -> Result<PanelId> {
        Ok(actor.own_panel(self.case, self.on).await?)
    }
}

#[derive(clap::Args)]
pub struct OpinionArgs {
    /// for_claimant, for_respondent, split or abstain; on a motion, for_claimant grants it
    #[arg(long, value_parser = parse::variant::<Vote>)]
    vote: Vote,
    /// What the claimant gets [default: the whole claim with for_claimant, and else nothing]
    #[arg(long, value_name = "TOKENS")]
    award: Option<Tokens>,
    /// What is ordered [default: compensation if there is an award, and else what was asked]
    #[arg(long, value_parser = parse::variant::<Remedy>)]
    remedy: Option<Remedy>,
    /// The respondent's share of fault
    #[arg(long, value_name = "PERCENT")]
    respondent_fault: u8,
    /// The claimant's share of fault; what is left of 100 is nobody's
    #[arg(long, value_name = "PERCENT", default_value_t = 0)]
    claimant_fault: u8,
    /// Why; the parties can read it once the vote is public
    #[arg(long, value_name = "TEXT")]
    reasons: String,
    /// Something that you find to be so, with how sure you are and what shows it; can be repeated
    #[arg(long = "fact", value_name = "PERCENT[,EVIDENCE_ID...]=TEXT", value_parser = fact)]
    facts: Vec<Fact>,
    /// The remedy in detail, such as what is restricted
    #[arg(long, value_name = "TEXT")]
    details: Option<String>,
    /// Up to three precedents that you apply
    #[arg(long, value_name = "PRECEDENT", value_delimiter = ',')]
    follows: Vec<PrecedentId>,
    /// A precedent to replace; a majority must name the same
    #[arg(long, value_name = "PRECEDENT")]
    overrules: Option<PrecedentId>,
    #[command(flatten)]
    directions: Directions,
}

fn fact(text: &str) -> Result<Fact> {
    let (confidence, evidence_ids, statement) = parse::cited(text)?;
    Ok(Fact { statement, confidence: parse::percent(&confidence)?, evidence_ids })
}

impl From<OpinionArgs> for Opinion {
    fn from(arguments: OpinionArgs) -> Self {
        let OpinionArgs {
            vote,
            award,
            remedy,
            respondent_fault,
            claimant_fault,
            reasons,
            facts,
            details,
            follows,
            overrules,
            directions,
        } = arguments;
        let plain = Self::new(vote, respondent_fault, reasons);
        directions.add_to(Self { award, remedy, claimant_fault, facts, details, follows, overrules, ..plain })
    }
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        if let Self::Flags { last } = self {
            return context.print(&OversightView::read(&context.state().await?, last).await?);
        }
        let actor = context.actor().await?;
        let case = match self {
            Self::Join { bond } => actor.join_pool(bond.0).await.map(|()| None)?,
            Self::Leave => actor.leave_pool().await.map(|()| None)?,
            Self::OnCall { off } => actor.set_on_call(!off).await.map(|()| None)?,
            Self::Commit { seat, opinion } => {
                actor.commit(seat.panel(&actor).await?, &(*opinion).into()).await.map(|()| Some(seat.case))?
            }
            Self::Reveal(seat) => actor.reveal(seat.panel(&actor).await?).await.map(|()| Some(seat.case))?,
            Self::Recuse(seat) => actor.recuse(seat.panel(&actor).await?).await.map(|()| Some(seat.case))?,
            Self::Flags { .. } => None,
        };
        match case {
            Some(case) => show(context, case).await,
            None => context.print(&AccountView::read(&context.state().await?, actor.account()).await?),
        }
    }
}
