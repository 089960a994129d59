//! The steps that only a conflict has. Offers, appeals and compliance are under `case`.

use super::case::show;
use crate::{Context, files::read_file, parse};
use anyhow::Result;
use assize_client::{AccountId, CaseId, Conflict, ConflictType, ObjectionType, Severity, Tag};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Open a conflict, and see the nearest precedents; holds a bond and fees
    Open(Box<Complaint>),
    /// Take note of a conflict, as a respondent; a panel can then bind you
    Acknowledge {
        case: CaseId,
        /// Your side, for the other parties and the judges
        #[arg(long, value_name = "TEXT")]
        statement: Option<String>,
    },
    /// Put a file in evidence; all parties and judges can read it
    Evidence { case: CaseId, file: PathBuf },
    /// Ask the parties for more evidence, as an arbitrator
    Ask {
        case: CaseId,
        #[arg(value_name = "TEXT")]
        question: String,
    },
    /// Name an arbitrator for your side, or with none pass; once all have, the panel is drawn
    Nominate {
        case: CaseId,
        #[arg(value_parser = parse::account)]
        arbitrator: Option<AccountId>,
    },
    /// Record an objection to the panel's ruling; one about rights goes to the principals, for a bond
    Object {
        case: CaseId,
        /// substantive, procedural, precedent or rights
        #[arg(long = "type", value_name = "TYPE", value_parser = parse::variant::<ObjectionType>)]
        kind: ObjectionType,
        /// Why, and what you ask for
        #[arg(long, value_name = "TEXT")]
        grounds: String,
    },
    /// Suspend the ruling while the principals review it, as one of them; holds a bond
    Stay { case: CaseId },
}

#[derive(clap::Args)]
pub struct Complaint {
    /// With whom; up to seven
    #[arg(required = true, value_name = "RESPONDENT", value_delimiter = ',', value_parser = parse::account)]
    respondents: Vec<AccountId>,
    /// resource, directive, capability or policy
    #[arg(long = "type", value_name = "TYPE", value_parser = parse::conflict_type)]
    kind: ConflictType,
    /// The time at each level: low 24h, medium 4h, high 1h, critical 15m
    #[arg(long, default_value = "low", value_parser = parse::variant::<Severity>)]
    severity: Severity,
    /// What it is about, for the other parties and the judges
    #[arg(long, value_name = "TEXT")]
    statement: String,
    /// A file that backs it; a critical conflict needs one
    #[arg(long, value_name = "FILE")]
    evidence: Vec<PathBuf>,
    /// Up to four public keywords, by which precedent is found
    #[arg(long, value_delimiter = ',')]
    tags: Vec<Tag>,
    /// A larger panel: an odd number up to 15
    #[arg(long)]
    seats: Option<u8>,
    /// Start a critical conflict with the principals
    #[arg(long)]
    principals: bool,
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let actor = context.actor().await?;
        let id = match self {
            Self::Open(complaint) => {
                let Complaint { respondents, kind, severity, statement, evidence, tags, seats, principals } =
                    *complaint;
                let evidence = evidence.iter().map(|file| read_file(file)).collect::<Result<_>>()?;
                let starts_with_principals = principals;
                actor
                    .open_conflict(Conflict {
                        kind,
                        severity,
                        respondents,
                        statement,
                        evidence,
                        tags,
                        seats,
                        starts_with_principals,
                    })
                    .await?
            }
            Self::Acknowledge { case, statement } => {
                actor.acknowledge(case, statement.as_deref()).await.map(|()| case)?
            }
            Self::Evidence { case, file } => {
                actor.submit_evidence(case, &read_file(&file)?).await.map(|()| case)?
            }
            Self::Ask { case, question } => actor.request_evidence(case, &question).await.map(|()| case)?,
            Self::Nominate { case, arbitrator } => actor.nominate(case, arbitrator).await.map(|()| case)?,
            Self::Object { case, kind, grounds } => {
                actor.object(case, kind, &grounds).await.map(|()| case)?
            }
            Self::Stay { case } => actor.stay(case).await.map(|()| case)?,
        };
        show(context, id).await
    }
}
