//! The steps of a case.

use super::{
    arbitrator::OpinionArgs,
    logs::{IncidentClass, Logs, ensure_intact},
};
use crate::{Context, view::CaseView};
use anyhow::{Context as _, Result, bail, ensure};
use assize_client::{
    Actor, AgreementId, CaseId, Client, Finding, Incident, Tokens, runtime::investigations::Stage,
};
use assize_forensics::{Summary, inspect};
use std::{io::Write, path::PathBuf, time::Duration};

/// How long a command that needs the finding waits for a worker that is at it.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(clap::Subcommand)]
pub enum Command {
    /// Freeze the other party's share of an agreement, and open an investigation; holds a bond and fees
    Challenge {
        agreement: AgreementId,
        #[command(flatten)]
        class: IncidentClass,
    },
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
    /// File the claim, as the challenger
    File {
        case: CaseId,
        /// How much to claim [default: all that is contested]
        #[arg(long, value_name = "TOKENS")]
        amount: Option<Tokens>,
        /// Your case, for the other party and the judges
        #[arg(long, value_name = "TEXT")]
        statement: Option<String>,
    },
    /// Accept the claim and pay it at once, as the respondent
    Accept { case: CaseId },
    /// Contest the claim, as the respondent; a panel is drawn
    Contest {
        case: CaseId,
        /// Your case, for the other party and the judges
        #[arg(long, value_name = "TEXT")]
        statement: Option<String>,
    },
    /// Hand what you hold of a case to its judges; the worker does this for the investigator
    HandOver { case: CaseId },
    /// Take the panel's ruling to the adjudicator; holds a bond
    Appeal { case: CaseId },
    /// Decide an escalated case, as the adjudicator
    Adjudicate {
        case: CaseId,
        #[command(flatten)]
        opinion: OpinionArgs,
    },
    /// Show a case, with its investigation and panel
    Show { case: CaseId },
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let actor = || context.actor();
        let id = match self {
            Self::Challenge { agreement, class: IncidentClass { kind, severity } } => {
                actor().await?.challenge(agreement, Incident { kind, severity }).await?
            }
            Self::Evidence { case, logs, allow_damaged } => {
                submit_evidence(&actor().await?, case, &logs, allow_damaged).await.map(|()| case)?
            }
            Self::Investigate { case } => {
                assize_worker::investigate(&actor().await?, case).await.map(|_| case)?
            }
            Self::Finding { case } => return print_finding(context, case).await,
            Self::File { case, amount, statement } => {
                let actor = actor().await?;
                await_worker(actor.client(), case).await?;
                actor.file(case, amount.map(|amount| amount.0), statement.as_deref()).await.map(|()| case)?
            }
            Self::Accept { case } => actor().await?.accept(case).await.map(|()| case)?,
            Self::Contest { case, statement } => {
                actor().await?.contest(case, statement.as_deref()).await.map(|()| case)?
            }
            Self::HandOver { case } => {
                ensure!(actor().await?.hand_over(case).await? > 0, "nobody is judging case {case} now");
                case
            }
            Self::Appeal { case } => actor().await?.appeal(case).await.map(|()| case)?,
            Self::Adjudicate { case, opinion } => {
                let actor = actor().await?;
                actor.adjudicate(case, opinion.on(&actor, case).await?).await.map(|()| case)?
            }
            Self::Show { case } => case,
        };
        context.print(&CaseView::read(&context.state().await?, id).await?)
    }
}

async fn submit_evidence(actor: &Actor, case: CaseId, paths: &[PathBuf], allow_damaged: bool) -> Result<()> {
    let files = Logs::read(paths)?;
    let logs = files.all();
    if allow_damaged {
        for &log in &logs {
            ensure!(inspect(log)?.records > 0, "{} has no readable record", log.name);
        }
    } else {
        ensure_intact(&logs)?;
    }
    Ok(actor.submit_evidence(case, &logs.iter().map(|log| log.bytes).collect::<Vec<_>>()).await?)
}

async fn await_worker(client: &Client, case: CaseId) -> Result<()> {
    let reported = client.wait_for(async |state| {
        Ok((state.investigation(case).await?.stage != Stage::Analysing).then_some(()))
    });
    let waited = tokio::time::timeout(PATIENCE, reported).await.ok();
    Ok(waited.with_context(|| format!("the investigator of case {case} has not reported yet"))??)
}

/// The finding's document and its gist, checked against the hash on the chain.
pub async fn read_finding(actor: &Actor, case: CaseId) -> Result<(Vec<u8>, Summary)> {
    let finding = actor.client().state().await?.case(case).await?.finding;
    let Some(Finding::Anchored { hash, document, .. }) = finding else {
        bail!("case {case} has no finding: {}", crate::view::finding_in_words(finding));
    };
    let document = actor.read(document)?;
    let summary = Summary::from_json(&document)?;
    ensure!(summary.hash == hash.0, "the finding in the vault is not the one that was anchored");
    Ok((document, summary))
}

async fn print_finding(context: &Context, case: CaseId) -> Result<()> {
    let actor = context.actor().await?;
    await_worker(actor.client(), case).await?;
    let (document, summary) = read_finding(&actor, case).await?;
    let text = if context.json { String::from_utf8(document)? } else { summary.to_string() };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}
