//! One log: what it is, and fixing its head.

use crate::{
    Context,
    logs::{LogArgs, verdict},
    progress::with_progress,
};
use anyhow::Result;
use assize_forensics::{Log, head, inspect};
use serde_json::json;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Say what each log is, and whether it is whole
    Inspect(LogArgs),
    /// Fix the head of each log on the chain, so that a cut tail or a fork shows; holds a deposit
    Anchor(LogArgs),
    /// Take back the deposits of your anchors that are a year old
    Release,
    /// Sign for the head of a log that you have seen, as a third party
    Attest(LogArgs),
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Inspect(logs) => {
                let inspections = with_progress(|progress| {
                    progress("reading the logs");
                    let inspect = |log: Log| Ok((log.name.to_owned(), inspect(log)?));
                    logs.map()?.logs().into_iter().map(inspect).collect::<Result<Vec<_>>>()
                })?;
                for (name, inspection) in &inspections {
                    if inspections.len() == 1 {
                        context.print(inspection)?;
                    } else {
                        let mut record = json!(inspection);
                        record["file"] = json!(name);
                        context.print_either(format!("\nFile      {name}\n{inspection}"), record)?;
                    }
                }
                inspections.iter().try_for_each(|(name, inspection)| verdict(name, inspection.problem()))
            }
            Self::Anchor(logs) => {
                let files = logs.read()?;
                let heads = files.logs().into_iter().map(|log| Ok((log.name, head(log)?)));
                let (heads, actor) = (heads.collect::<Result<Vec<_>>>()?, context.actor().await?);
                for (name, head) in heads {
                    actor.anchor(head).await?;
                    let text = format!("Anchored {} records of {name}, up to {:x}", head.length, head.hash);
                    context.print_either(text, json!({ "file": name, "head": head }))?;
                }
                Ok(())
            }
            Self::Release => {
                context.actor().await?.release_anchors().await?;
                context.print_either("Released the oldest anchors", json!({ "released": true }))
            }
            Self::Attest(logs) => {
                let (witness, files) = (context.signer()?, logs.read()?);
                let [log] = files.logs()[..] else { anyhow::bail!("an attestation is of one log") };
                let attestation = assize_worker::attest(&witness, head(log)?)?;
                context.print_either(format!("{attestation:#}"), attestation)
            }
        }
    }
}
