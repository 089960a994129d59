//! The steps that only a claim has.

use super::{investigation::AllegationArgs, show};
use crate::{
    Context,
    commands::{arbitrator::OpinionArgs, receipt::InteractionArgs},
    files::read_file,
    parse,
};
use anyhow::{Result, ensure};
use assize_client::{
    AgreementId, CaseId, Defence, Exhibit, Pleading, Remedy, Tag, Tokens, runtime::disputes::Harm,
};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Contest a score: freeze the other party's share, and open an investigation; holds a bond and fees
    Challenge {
        agreement: AgreementId,
        #[command(flatten)]
        allegation: AllegationArgs,
    },
    /// Open a claim on an agreement that has ended, or on a receipt; holds a bond and fees
    Complain {
        #[command(flatten)]
        on: InteractionArgs,
        #[command(flatten)]
        allegation: AllegationArgs,
    },
    /// File the claim, and see the nearest precedents; raises the bond to a part of the claim
    File(Box<Filing>),
    /// Accept the claim and pay it at once, as the respondent
    Accept { case: CaseId },
    /// Contest the claim, as the respondent; after a default this reopens it, for a bond
    Contest {
        case: CaseId,
        /// Your case, for the other party and the judges
        #[arg(long, value_name = "TEXT")]
        statement: Option<String>,
        /// What you would do to put things right; only `case offer` binds you
        #[arg(long, value_name = "TEXT")]
        propose: Option<String>,
        /// Hold an exchange of further evidence first
        #[arg(long)]
        exchange: bool,
    },
    /// Commit to your further evidence, or with no file pass
    Exhibits(Exhibits),
    /// Open that commitment; the worker does this by itself
    Disclose { case: CaseId },
    /// Ask one arbitrator for an order against ongoing harm, as the claimant
    Relief {
        case: CaseId,
        /// What the order costs the respondent; it is held from you, and lost if the claim fails
        #[arg(long, value_name = "TOKENS")]
        value: Tokens,
        /// What is to be done or stopped, and why it cannot wait
        #[arg(long, value_name = "TEXT")]
        order: String,
    },
    /// Ask one arbitrator to find that this incident and another have one cause
    Group {
        case: CaseId,
        /// Another claim against the same respondent
        #[arg(long, value_name = "CASE")]
        with: CaseId,
        /// What they have in common
        #[arg(long, value_name = "TEXT")]
        reasons: String,
    },
    /// Decide an escalated claim, as its adjudicator
    Adjudicate {
        case: CaseId,
        #[command(flatten)]
        opinion: OpinionArgs,
    },
}

#[derive(clap::Args)]
pub struct Filing {
    case: CaseId,
    /// How much to claim; beyond what is frozen, an award is a debt [default: all that is frozen]
    #[arg(long, value_name = "TOKENS")]
    amount: Option<Tokens>,
    /// compensation, service_credit, reputation_adjustment, behavioral_restriction, apology or human_escalation
    #[arg(long, value_parser = parse::variant::<Remedy>)]
    remedy: Option<Remedy>,
    /// financial, reputational, data_loss, service_disruption, security_breach or contractual_breach
    /// [default: by the type of incident]
    #[arg(long, value_parser = parse::variant::<Harm>)]
    harm: Option<Harm>,
    /// Your case, for the other party and the judges
    #[arg(long, value_name = "TEXT")]
    statement: Option<String>,
    /// A clause of the agreement that was broken, such as accuracy; can be repeated
    #[arg(long = "clause", value_name = "CLAUSE")]
    clauses: Vec<String>,
    /// How you arrived at the amount
    #[arg(long, value_name = "TEXT")]
    basis: Option<String>,
    /// The remedy in detail, such as what is to be restricted
    #[arg(long, value_name = "TEXT")]
    details: Option<String>,
    /// Up to four public keywords, by which precedent is found
    #[arg(long, value_delimiter = ',')]
    tags: Vec<Tag>,
    /// A larger panel: an odd number up to 15
    #[arg(long)]
    seats: Option<u8>,
    /// Hold an exchange of further evidence before the case is judged
    #[arg(long)]
    exchange: bool,
}

impl From<Filing> for Pleading {
    fn from(it: Filing) -> Self {
        let Filing { remedy, harm, statement, clauses, basis, details, tags, seats, .. } = it;
        let (amount, has_exhibits) = (it.amount.map(|amount| amount.0), it.exchange);
        Self { amount, remedy, harm, statement, clauses, basis, details, tags, seats, has_exhibits }
    }
}

#[derive(clap::Args)]
pub struct Exhibits {
    case: CaseId,
    /// Only the judges get these
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What the other party is told; once for each file, in order
    #[arg(long = "summary", value_name = "TEXT")]
    summaries: Vec<String>,
    /// List this one of the files, but keep it from the judges too, who may infer against it
    #[arg(long, value_name = "FILE")]
    withhold: Vec<PathBuf>,
}

impl Exhibits {
    fn read(self) -> Result<Vec<Exhibit>> {
        ensure!(self.files.len() == self.summaries.len(), "give one --summary for each file");
        ensure!(
            self.withhold.iter().all(|it| self.files.contains(it)),
            "--withhold must name one of the files, as written"
        );
        let exhibit = |(file, summary)| {
            Ok(Exhibit { is_withheld: self.withhold.contains(&file), content: read_file(&file)?, summary })
        };
        self.files.into_iter().zip(self.summaries).map(exhibit).collect()
    }
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let actor = context.actor().await?;
        let id = match self {
            Self::Challenge { agreement, allegation } => {
                actor.challenge(agreement, allegation.read()?).await?
            }
            Self::Complain { on, allegation } => actor.complain(on.interaction(), allegation.read()?).await?,
            Self::File(filing) => {
                let case = filing.case;
                assize_worker::await_finding(actor.client(), case).await?;
                actor.file(case, (*filing).into()).await.map(|()| case)?
            }
            Self::Accept { case } => actor.accept(case).await.map(|()| case)?,
            Self::Contest { case, statement, propose, exchange } => actor
                .contest(case, Defence { statement, proposal: propose }, exchange)
                .await
                .map(|()| case)?,
            Self::Exhibits(exhibits @ Exhibits { case, .. }) => {
                actor.commit_exhibits(case, exhibits.read()?).await.map(|()| case)?
            }
            Self::Disclose { case } => actor.disclose_exhibits(case).await.map(|()| case)?,
            Self::Relief { case, value, order } => {
                actor.seek_relief(case, value.0, &order).await.map(|()| case)?
            }
            Self::Group { case, with, reasons } => {
                actor.seek_grouping(case, with, &reasons).await.map(|()| case)?
            }
            Self::Adjudicate { case, opinion } => {
                actor.adjudicate(case, &opinion.into()).await.map(|()| case)?
            }
        };
        show(context, id).await
    }
}
