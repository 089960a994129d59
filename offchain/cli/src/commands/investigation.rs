//! The steps of a case that turn on logs.

use super::logs::{Logs, ensure_intact};
use crate::{Context, view::CaseView};
use anyhow::{Context as _, Result, bail, ensure};
use assize_client::{Actor, CaseId, Client, FaultSplit, Finding, runtime::investigations::Stage};
use assize_forensics::{Summary, inspect};
use std::{io::Write, path::PathBuf, time::Duration};

/// How long a command that needs the finding waits for a worker that is at it.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(clap::Subcommand)]
pub enum Command {
    /// Hand your logs to the investigator, as the provider; the client never sees them
    Evidence {
        case: CaseId,
        #[arg(required = true, value_name = "LOG")]
        logs: Vec<PathBuf>,
        /// Submit a damaged log too; the finding will say that it is
        #[arg(long)]
        allow_damaged: bool,
    },
    /// Read the logs and anchor the finding, as the investigator; the worker does this by itself
    Investigate { case: CaseId },
    /// Read the finding, as a party or a judge
    Finding { case: CaseId },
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
        /// How sure you are of the proximate cause
        #[arg(long, value_name = "PERCENT")]
        confidence: u8,
        /// A term of the agreement was plainly broken
        #[arg(long)]
        clear_breach: bool,
        /// The causes, for the parties and the judges
        #[arg(long, value_name = "TEXT")]
        analysis: String,
    },
    /// Show that you could not answer in time, as the respondent
    Plead {
        case: CaseId,
        /// Your Chain of Consciousness; only the investigator, or else the adjudicator, reads it
        log: PathBuf,
    },
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let actor = context.actor().await?;
        let id = match self {
            Self::Evidence { case, logs, allow_damaged } => {
                submit_logs(&actor, case, &logs, allow_damaged).await.map(|()| case)?
            }
            Self::Investigate { case } => assize_worker::investigate(&actor, case).await.map(|_| case)?,
            Self::Finding { case } => return print_finding(context, &actor, case).await,
            Self::RequestReview { case } => {
                await_worker(actor.client(), case).await?;
                actor.request_review(case).await.map(|()| case)?
            }
            Self::Review { case, respondent_fault, claimant_fault, confidence, clear_breach, analysis } => {
                let fault = FaultSplit::between(claimant_fault, respondent_fault)
                    .context("the shares of fault sum to more than 100")?;
                actor.review(case, fault, confidence, clear_breach, &analysis).await.map(|()| case)?
            }
            Self::Plead { case, log } => {
                let files = Logs::read(&[log])?;
                let log = files.all()[0];
                ensure_intact(&[log])?;
                ensure!(
                    inspect(log)?.verified_entries.is_some(),
                    "{} is not a Chain of Consciousness",
                    log.name
                );
                actor.plead(case, log.bytes).await.map(|()| case)?
            }
        };
        context.print(&CaseView::read(&actor.client().state().await?, id).await?)
    }
}

async fn submit_logs(actor: &Actor, case: CaseId, paths: &[PathBuf], allow_damaged: bool) -> Result<()> {
    let files = Logs::read(paths)?;
    let logs = files.all();
    if allow_damaged {
        for &log in &logs {
            ensure!(inspect(log)?.records > 0, "{} has no readable record", log.name);
        }
    } else {
        ensure_intact(&logs)?;
    }
    Ok(actor.submit_logs(case, &logs.iter().map(|log| log.bytes).collect::<Vec<_>>()).await?)
}

pub async fn await_worker(client: &Client, case: CaseId) -> Result<()> {
    let reported = client.wait_for(async |state| {
        Ok(state.investigation(case).await?.is_none_or(|it| it.stage != Stage::Analysing).then_some(()))
    });
    let waited = tokio::time::timeout(PATIENCE, reported).await.ok();
    Ok(waited.with_context(|| format!("the investigator of case {case} has not reported yet"))??)
}

/// The finding's document and its gist, checked against the hash on the chain.
pub async fn read_finding(actor: &Actor, case: CaseId) -> Result<(Vec<u8>, Summary)> {
    let finding = actor.client().state().await?.case(case).await?.finding;
    let Some(Finding::Anchored { hash, document, .. }) = finding else {
        bail!("case {case} has no finding from logs: {}", crate::view::finding_in_words(finding));
    };
    let document = actor.read(document)?;
    let summary = Summary::from_json(&document)?;
    ensure!(summary.hash == hash.0, "the finding in the vault is not the one that was anchored");
    Ok((document, summary))
}

async fn print_finding(context: &Context, actor: &Actor, case: CaseId) -> Result<()> {
    await_worker(actor.client(), case).await?;
    let (document, summary) = read_finding(actor, case).await?;
    let text = if context.json { String::from_utf8(document)? } else { summary.to_string() };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}
