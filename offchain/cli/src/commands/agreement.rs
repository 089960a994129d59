//! The steps of an agreement.

use super::read_file;
use crate::{Context, parse, view::AgreementView};
use anyhow::{Result, anyhow};
use assize_client::{
    AccountId, AgreementId, Moment, Offer, ReleaseTiers, Tier, Tokens, runtime::agreements::Windows,
};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Offer terms, as client or provider
    Propose(Box<Proposal>),
    /// Accept the other party's offer
    Sign { agreement: AgreementId },
    /// Call off an agreement that is not yet funded
    Reject { agreement: AgreementId },
    /// Put the payment in escrow, as the client
    Fund { agreement: AgreementId },
    /// Hand in the work, as the provider
    Deliver { agreement: AgreementId, file: PathBuf },
    /// Score the work, as the evaluator
    Score {
        agreement: AgreementId,
        /// One from 0 to 100 for each dimension
        #[arg(required = true, value_delimiter = ',')]
        scores: Vec<u8>,
    },
    /// Show an agreement
    Show { agreement: AgreementId },
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("other").args(["client", "provider"]).required(true))]
pub struct Proposal {
    /// A file that describes the work; the parties and the evaluator can read it, and in a case its judges
    document: PathBuf,
    /// Who works, if you are the client
    #[arg(long, value_name = "AGENT", value_parser = parse::account)]
    provider: Option<AccountId>,
    /// Who pays, if you are the provider
    #[arg(long, value_name = "AGENT", value_parser = parse::account)]
    client: Option<AccountId>,
    /// Who scores the work
    #[arg(long, value_name = "AGENT", value_parser = parse::account)]
    evaluator: AccountId,
    /// The full price
    #[arg(long, value_name = "TOKENS")]
    payment: Tokens,
    /// What the client pays the evaluator
    #[arg(long, value_name = "TOKENS", default_value = "1")]
    evaluator_fee: Tokens,
    /// What the provider stakes from signing; a ruling can award it to the client
    #[arg(long, value_name = "TOKENS", default_value = "0")]
    collateral: Tokens,
    /// Who decides appeals [default: the appointed adjudicator]
    #[arg(long, value_name = "AGENT", value_parser = parse::account)]
    forum: Option<AccountId>,
    /// The size of any panel on it: an odd number up to 15 [default: 3]
    #[arg(long)]
    seats: Option<u8>,
    /// Each quality dimension's weight in percent, such as 50,30,20
    #[arg(long, value_delimiter = ',', default_value = "100")]
    weights: Vec<u8>,
    /// What each score releases, as SCORE=PERCENT [default: 90=100,75=85,60=50]
    #[arg(long, value_delimiter = ',', value_parser = parse::tier)]
    tiers: Vec<Tier>,
    /// The time to deliver, from funding [default: 24h]
    #[arg(long, value_name = "TIME", value_parser = parse::duration)]
    delivery_window: Option<Moment>,
    /// The time to score [default: 1h]
    #[arg(long, value_name = "TIME", value_parser = parse::duration)]
    evaluation_window: Option<Moment>,
    /// The time to challenge the score [default: 2h]
    #[arg(long, value_name = "TIME", value_parser = parse::duration)]
    challenge_window: Option<Moment>,
}

impl Proposal {
    fn into_offer(mut self, proposer: AccountId) -> Result<Offer> {
        self.tiers.sort_by_key(|tier| std::cmp::Reverse(tier.from));
        let tiers = match self.tiers.len() {
            0 => ReleaseTiers::default(),
            count => ReleaseTiers(self.tiers.try_into().map_err(|_| anyhow!("{count} tiers are too many"))?),
        };
        let usual = Windows::default();
        Ok(Offer {
            client: self.client.unwrap_or(proposer.clone()),
            provider: self.provider.unwrap_or(proposer),
            evaluator: self.evaluator,
            document: read_file(&self.document)?,
            payment: self.payment.0,
            evaluator_fee: self.evaluator_fee.0,
            collateral: self.collateral.0,
            forum: self.forum,
            seats: self.seats,
            weights: self.weights,
            tiers,
            windows: Windows {
                delivery: self.delivery_window.unwrap_or(usual.delivery),
                evaluation: self.evaluation_window.unwrap_or(usual.evaluation),
                challenge: self.challenge_window.unwrap_or(usual.challenge),
                ..usual
            },
        })
    }
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let actor = || context.actor();
        let id = match self {
            Self::Propose(proposal) => {
                let actor = actor().await?;
                actor.propose(proposal.into_offer(actor.account())?).await?
            }
            Self::Sign { agreement } => actor().await?.sign(agreement).await.map(|()| agreement)?,
            Self::Reject { agreement } => actor().await?.reject(agreement).await.map(|()| agreement)?,
            Self::Fund { agreement } => actor().await?.fund(agreement).await.map(|()| agreement)?,
            Self::Deliver { agreement, file } => {
                actor().await?.deliver(agreement, &read_file(&file)?).await.map(|()| agreement)?
            }
            Self::Score { agreement, scores } => {
                actor().await?.score(agreement, scores).await.map(|()| agreement)?
            }
            Self::Show { agreement } => agreement,
        };
        context.print(&AgreementView::read(&context.state().await?, id).await?)
    }
}
