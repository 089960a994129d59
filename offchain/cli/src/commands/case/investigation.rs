//! The investigation of a case: who opens, approves, makes, reads and reviews it.

use super::show;
use crate::{
    Context,
    commands::{investigate::IncidentClass, review::AnalysisArgs},
    files::{read_file, write_report},
    parse,
};
use anyhow::{Context as _, Result, ensure};
use assize_client::{AccountId, Allegation, CaseId, Incident, Moment, Reach, fault_split};
use assize_documents::Gist;
use assize_worker::{await_finding, latest_finding};
use serde_json::json;
use std::{io::Write, path::PathBuf};

#[derive(clap::Args)]
pub struct AllegationArgs {
    #[command(flatten)]
    class: IncidentClass,
    /// When it happened; logs are asked for from 24 hours either side [default: their owner dates it]
    #[arg(long, value_name = "TIME", value_parser = parse::moment)]
    at: Option<Moment>,
    /// What happened, and why the logs are needed
    #[arg(long, value_name = "TEXT")]
    statement: Option<String>,
    /// The harm is going on: a preliminary finding is due in 4 hours, and can back `case relief`
    #[arg(long)]
    ongoing: bool,
    /// Your own finding, from `investigate --json` or any AJP engine, in place of an investigation; the other party
    /// reads it
    #[arg(long, value_name = "FILE")]
    finding: Option<PathBuf>,
}

impl AllegationArgs {
    pub fn read(self) -> Result<Allegation> {
        let read_finding = |path: PathBuf| {
            let document = read_file(&path)?;
            anyhow::Ok((Gist::read(&document).with_context(|| path.display().to_string())?.hash(), document))
        };
        Ok(Allegation {
            incident: Incident { kind: self.class.kind, severity: self.class.severity },
            occurred_at: self.at,
            is_ongoing: self.ongoing,
            statement: self.statement,
            own_finding: self.finding.map(read_finding).transpose()?,
        })
    }
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Have an incident investigated, with no agreement and no claim; you pay, and --statement is needed
    Report {
        /// Whose logs are to be read
        #[arg(value_parser = parse::account)]
        agent: AccountId,
        #[command(flatten)]
        allegation: AllegationArgs,
    },
    /// Allow a repeated investigation that no panel could decide on, as the adjudicator
    Approve {
        case: CaseId,
        /// Refuse it instead
        #[arg(long)]
        refuse: bool,
    },
    /// Ask for more of the logs, as the investigator
    Widen {
        case: CaseId,
        /// How far either side of the incident, up to 7d
        #[arg(value_parser = parse::reach)]
        window: Reach,
        /// Why a day is not enough; both parties read it
        #[arg(long, value_name = "TEXT")]
        justification: String,
    },
    /// Read the logs and anchor the finding, as the investigator; the worker does this by itself
    Investigate {
        case: CaseId,
        /// Anchor only a timeline, for harm that is going on, and leave the investigation open
        #[arg(long)]
        preliminary: bool,
    },
    /// Read the finding, as a party or a judge
    Finding {
        case: CaseId,
        /// Write it as one web page, too
        #[arg(long, value_name = "FILE.html")]
        report: Option<PathBuf>,
    },
    /// Make the finding again from the evidence that you hold, and compare the hashes
    Recompute { case: CaseId },
    /// Have a person review the finding before you file; holds a fee
    RequestReview { case: CaseId },
    /// Sign your conclusion on the finding, as its reviewer
    Review {
        case: CaseId,
        /// The respondent's share of fault
        #[arg(long, value_name = "PERCENT")]
        respondent_fault: u8,
        /// The claimant's share of fault; what is left of 100 is nobody's
        #[arg(long, value_name = "PERCENT", default_value_t = 0)]
        claimant_fault: u8,
        /// A term of the agreement was plainly broken
        #[arg(long)]
        clear_breach: bool,
        #[command(flatten)]
        analysis: Box<AnalysisArgs>,
    },
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let actor = context.actor().await?;
        let id = match self {
            Self::Report { agent, allegation } => actor.report(agent, allegation.read()?).await?,
            Self::Approve { case, refuse } => actor.approve(case, !refuse).await.map(|()| case)?,
            Self::Widen { case, window, justification } => {
                actor.widen(case, window, &justification).await.map(|()| case)?
            }
            Self::Investigate { case, preliminary: true } => {
                assize_worker::investigate_preliminarily(&actor, case).await.map(|()| case)?
            }
            Self::Investigate { case, .. } => assize_worker::investigate(&actor, case).await.map(|_| case)?,
            Self::Finding { case, report } => {
                let (document, gist) = latest_finding(&actor, case).await?;
                ensure!(
                    report.is_none() || matches!(gist, Gist::FromLogs(_)),
                    "only a finding that Assize made from logs has a page; leave out --report"
                );
                report.iter().try_for_each(|path| write_report(path, &document, &[]))?;
                let text = if context.json { String::from_utf8(document)? } else { gist.to_string() };
                return Ok(writeln!(std::io::stdout(), "{}", text.trim_end())?);
            }
            Self::Recompute { case } => {
                await_finding(actor.client(), case).await?;
                let hash = format!("{:x}", assize_worker::recompute(&actor, case).await?);
                let text = format!("The evidence and the chain's anchors give the same finding, {hash}");
                return context.print_either(text, json!({ "finding_hash": hash, "matches": true }));
            }
            Self::RequestReview { case } => {
                await_finding(actor.client(), case).await?;
                actor.request_review(case).await.map(|()| case)?
            }
            Self::Review { case, respondent_fault, claimant_fault, clear_breach, analysis } => {
                let fault = fault_split(claimant_fault, respondent_fault)?;
                assize_worker::review(&actor, case, (*analysis).into(), fault, clear_breach)
                    .await
                    .map(|()| case)?
            }
        };
        show(context, id).await
    }
}
