//! A party's logs in a case: handing them over, redacting them, and the review of that.

use super::show;
use crate::{
    Context,
    files::read_file,
    logs::{LogArgs, read_logs, verdict},
    parse,
};
use anyhow::{Context as _, Result, ensure};
use assize_client::{Actor, CaseId};
use assize_forensics::{Log, MAX_RECORDS, Redactions, inspect};
use assize_worker::Submission;
use std::{ops::RangeInclusive, path::PathBuf};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Hand the investigator the part of your logs that is asked for; the other party never sees it
    Evidence(Box<Evidence>),
    /// Have the investigator look at what the other party redacted
    ChallengeRedactions { case: CaseId },
    /// Show the investigator alone what you redacted, from the same logs
    Originals {
        case: CaseId,
        #[command(flatten)]
        logs: LogArgs,
    },
    /// Rule on redactions, as the investigator; the worker does this by itself
    ReviewRedactions {
        case: CaseId,
        /// A redacted step that bears on the incident, though no rule finds that it does
        #[arg(long, value_name = "[LOG:]STEP", value_parser = place)]
        unjustified: Vec<(usize, u32)>,
    },
    /// Show that you could not answer in time, as the respondent
    Plead {
        case: CaseId,
        /// Your Chain of Consciousness; only the investigator, or else the adjudicator, reads it
        log: PathBuf,
    },
}

#[derive(clap::Args)]
pub struct Evidence {
    case: CaseId,
    #[command(flatten)]
    logs: LogArgs,
    /// Keep back records that have nothing to do with the incident; the other party reads the reason
    #[arg(long, value_name = "[LOG:]STEP[-STEP]=REASON", value_parser = redaction)]
    redact: Vec<Redaction>,
    /// A witness's signature on one of the logs
    #[arg(long, value_name = "FILE")]
    attestation: Vec<PathBuf>,
    /// An RFC 3161 timestamp of one, from an authority that the agreement names
    #[arg(long, value_name = "FILE.tsr")]
    timestamp: Vec<PathBuf>,
    /// Hand over each log as it is, even if it is damaged or reaches beyond the window
    #[arg(long, conflicts_with_all = ["redact", "zone"])]
    whole: bool,
    /// Declare that the agent logged nothing in the window, by these logs
    #[arg(long)]
    idle: bool,
}

#[derive(Clone)]
struct Redaction {
    log: Option<String>,
    steps: RangeInclusive<u32>,
    reason: String,
}

fn redaction(text: &str) -> Result<Redaction> {
    let (place, reason) = parse::assignment(text).context("write a step, then = and the reason")?;
    let (log, steps) =
        place.rsplit_once(':').map_or((None, &*place), |(log, steps)| (Some(log.into()), steps));
    let (first, last) = steps.split_once('-').unwrap_or((steps, steps));
    let steps = first.trim().parse().ok().zip(last.trim().parse().ok()).map(|(first, last)| first..=last);
    let steps = steps.filter(|steps| !steps.is_empty() && (*steps.end() as usize) < MAX_RECORDS);
    Ok(Redaction { log, steps: steps.context("write a step such as 7, or steps such as 7-9")?, reason })
}

fn place(text: &str) -> Result<(usize, u32)> {
    let (log, step) = text.split_once(':').unwrap_or(("0", text));
    log.parse()
        .ok()
        .zip(step.parse().ok())
        .context("write a step such as 7, or with the finding's number for its log, 1:7")
}

impl Evidence {
    async fn submit(self, actor: &Actor) -> Result<()> {
        let files = self.logs.read()?;
        let mut logs: Vec<(Log, Redactions)> =
            files.logs().into_iter().map(|log| (log, Redactions::new())).collect();
        for Redaction { log: name, steps, reason } in self.redact {
            ensure!(name.is_some() || logs.len() == 1, "with several logs, write --redact LOG:STEP=REASON");
            let named = logs.iter_mut().find(|(log, _)| name.as_ref().is_none_or(|name| name == log.name));
            let (_, redactions) = named.context("--redact must name one of the logs, as written")?;
            redactions.extend(steps.map(|step| (step, reason.clone())));
        }
        let attestations = self.attestation.iter().map(|path| read_file(path)).collect::<Result<_>>()?;
        let timestamps = self.timestamp.iter().map(|path| read_file(path)).collect::<Result<_>>()?;
        let submission =
            Submission { logs, attestations, timestamps, is_whole: self.whole, was_idle: self.idle };
        assize_worker::submit(actor, self.case, &submission)
            .await?
            .iter()
            .for_each(|note| eprintln!("{note}"));
        Ok(())
    }
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let actor = context.actor().await?;
        let id = match self {
            Self::Evidence(evidence) => {
                let case = evidence.case;
                evidence.submit(&actor).await.map(|()| case)?
            }
            Self::ChallengeRedactions { case } => {
                assize_worker::await_finding(actor.client(), case).await?;
                actor.challenge_redactions(case).await.map(|()| case)?
            }
            Self::Originals { case, logs } => {
                assize_worker::submit_originals(&actor, case, &logs.read()?.logs()).await.map(|()| case)?
            }
            Self::ReviewRedactions { case, unjustified } => {
                assize_worker::review_redactions(&actor, case, &unjustified).await.map(|_| case)?
            }
            Self::Plead { case, log } => {
                let files = read_logs(&[log], &[])?;
                let [log] = files.logs()[..] else { anyhow::bail!("a plea is one log") };
                let inspection = inspect(log)?;
                verdict(log.name, inspection.problem())?;
                ensure!(
                    inspection.verified_entries.is_some(),
                    "{} is not a Chain of Consciousness",
                    log.name
                );
                actor.plead(case, log.bytes).await.map(|()| case)?
            }
        };
        show(context, id).await
    }
}
