//! The steps that only a conflict has. Offers, appeals and compliance are under `case`.

use super::{case::show, document};
use crate::{Context, files::read_file, parse};
use anyhow::{Context as _, Result};
use assize_client::{
    AccountId, CaseId, Conflict, ConflictType, Grievance, ObjectionType, Particulars, PrecedentId, Severity,
    Submission, Tag, Topic,
};
use assize_documents::{PublicKey, import_dispute};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Open a conflict, and see the nearest precedents; holds a bond and fees
    Open(Box<Complaint>),
    /// Open the conflict that a DCP dispute record or violation report describes, with the record as evidence
    Import(Box<Import>),
    /// Take note of a conflict, as a respondent; a panel can then bind you
    Acknowledge {
        case: CaseId,
        /// Your side, for the other parties and the judges
        #[arg(long, value_name = "TEXT")]
        statement: Option<String>,
    },
    /// Put a file in evidence; all parties and judges can read it
    Evidence {
        case: CaseId,
        file: PathBuf,
        /// What kind of thing it is, such as intent_declaration
        #[arg(long = "type", value_name = "WORD")]
        evidence_type: Option<String>,
        /// What it shows
        #[arg(long, value_name = "TEXT")]
        description: Option<String>,
    },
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
    Object(Box<Objection>),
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
    /// What the first, second or Nth of those files shows, and what kind of thing it is; can be repeated
    #[arg(long, value_name = "N[,TYPE]=TEXT", value_parser = description)]
    describe: Vec<(usize, Option<String>, String)>,
    /// Up to four public keywords, by which precedent is found
    #[arg(long, value_delimiter = ',')]
    tags: Vec<Tag>,
    /// A larger panel: an odd number up to 15
    #[arg(long)]
    seats: Option<u8>,
    /// Start a critical conflict with the principals
    #[arg(long)]
    principals: bool,
    /// A contested resource; this and the next three can be repeated
    #[arg(long, value_name = "ID")]
    resource: Vec<String>,
    /// An intent that bears on it
    #[arg(long, value_name = "ID")]
    intent: Vec<String>,
    /// A policy that does
    #[arg(long, value_name = "ID")]
    policy: Vec<String>,
    /// An entry of an agent's own audit chain that does
    #[arg(long, value_name = "ID")]
    audit_entry: Vec<String>,
    /// What kind of resource it is, such as database_access
    #[arg(long, value_name = "WORD")]
    resource_category: Option<String>,
}

fn description(text: &str) -> Result<(usize, Option<String>, String)> {
    let (number, mut types, text) = parse::cited(text)?;
    anyhow::ensure!(types.len() < 2, "an item of evidence has one type");
    let place = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    Ok((place.context("start with the file's number among those of --evidence, from 1")?, types.pop(), text))
}

impl Complaint {
    fn conflict(self) -> Result<Conflict> {
        let topic = Topic {
            resource_identifiers: self.resource,
            resource_category: self.resource_category,
            related_intent_ids: self.intent,
            related_policy_ids: self.policy,
            related_audit_entries: self.audit_entry,
        };
        let files = self.evidence.iter().map(|file| read_file(file).map(Submission::from));
        let mut evidence = files.collect::<Result<Vec<_>>>()?;
        for (place, evidence_type, text) in self.describe {
            let item = evidence
                .get_mut(place)
                .with_context(|| format!("--describe {} names no file of --evidence", place + 1))?;
            (item.evidence_type, item.description) = (evidence_type, Some(text));
        }
        Ok(Conflict {
            kind: self.kind,
            severity: self.severity,
            respondents: self.respondents,
            statement: topic.after(self.statement),
            evidence,
            tags: self.tags,
            seats: self.seats,
            starts_with_principals: self.principals,
        })
    }
}

#[derive(clap::Args)]
pub struct Import {
    /// A dispute_record or rights_violation_report, in the shape of DCP's texts or schemas, that passes `document verify`
    file: PathBuf,
    /// The respondents' accounts here; up to seven
    #[arg(required = true, value_name = "RESPONDENT", value_delimiter = ',', value_parser = parse::account)]
    respondents: Vec<AccountId>,
    /// A key that must have signed it, as ed25519:BASE64 or ml-dsa-65:BASE64; can be repeated
    #[arg(long = "public-key", value_name = "ALG:BASE64")]
    keys: Vec<PublicKey>,
    /// [default: the record's, or low]
    #[arg(long, value_parser = parse::variant::<Severity>)]
    severity: Option<Severity>,
    /// Up to four public keywords, by which precedent is found
    #[arg(long, value_delimiter = ',')]
    tags: Vec<Tag>,
}

impl Import {
    fn conflict(self) -> Result<Conflict> {
        let stated = import_dispute(document::read(&self.file)?.as_bytes(), &self.keys, self.respondents)
            .with_context(|| format!("cannot import {}", self.file.display()))?;
        Ok(Conflict { severity: self.severity.unwrap_or(stated.severity), tags: self.tags, ..stated })
    }
}

#[derive(clap::Args)]
pub struct Objection {
    case: CaseId,
    /// substantive, procedural, precedent or rights
    #[arg(long = "type", value_name = "TYPE", value_parser = parse::variant::<ObjectionType>)]
    kind: ObjectionType,
    /// Why
    #[arg(long, value_name = "TEXT")]
    grounds: String,
    /// The same in a line
    #[arg(long, value_name = "TEXT")]
    summary: Option<String>,
    /// The id of evidence or of an audit entry that backs it; can be repeated
    #[arg(long, value_name = "ID")]
    reference: Vec<String>,
    /// Precedents that back it
    #[arg(long, value_name = "PRECEDENT", value_delimiter = ',')]
    cites: Vec<PrecedentId>,
    /// What you ask for
    #[arg(long, value_name = "TEXT")]
    remedy: Option<String>,
    /// What kind of remedy that is, such as panel_reconstitution
    #[arg(long, value_name = "WORD")]
    remedy_type: Option<String>,
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let actor = context.actor().await?;
        let id = match self {
            Self::Open(complaint) => actor.open_conflict(complaint.conflict()?).await?,
            Self::Import(import) => actor.open_conflict(import.conflict()?).await?,
            Self::Acknowledge { case, statement } => {
                actor.acknowledge(case, statement.as_deref()).await.map(|()| case)?
            }
            Self::Evidence { case, file, evidence_type, description } => {
                let submission = Submission { content: read_file(&file)?, evidence_type, description };
                actor.submit_evidence(case, submission).await.map(|()| case)?
            }
            Self::Ask { case, question } => actor.request_evidence(case, &question).await.map(|()| case)?,
            Self::Nominate { case, arbitrator } => actor.nominate(case, arbitrator).await.map(|()| case)?,
            Self::Object(it) => {
                let Objection { case, kind, grounds, summary, reference, cites, remedy, remedy_type } = *it;
                let grievance = Grievance {
                    summary,
                    evidence_references: reference,
                    precedent_references: cites,
                    remedy_type,
                    remedy_description: remedy,
                };
                actor.object(case, kind, &grievance.after(grounds)).await.map(|()| case)?
            }
            Self::Stay { case } => actor.stay(case).await.map(|()| case)?,
        };
        show(context, id).await
    }
}
