//! A case as the protocols' own records, and the check of one.

use super::read_file;
use crate::{Context, parse, view::Name};
use anyhow::{Context as _, Result};
use assize_client::{AccountId, Actor, CaseId};
use assize_documents::{History, Kind, Verified, export, verify};
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List all that happened in a case; with --json, as its hash-linked audit chain
    Audit { case: CaseId },
    /// Print a record as JSON, with the texts that you can read, and signed if it is yours to sign
    Export {
        case: CaseId,
        /// Of a conflict: dispute, resolution, bundle or objection. Of a claim: request, claim, response,
        /// offer, decision or escalation, or the events initiated, found, filed, decided or outcome
        #[arg(value_parser = parse::variant::<Kind>)]
        kind: Kind,
        /// Which one, from 1, if there are several [default: the latest, or your own objection or outcome]
        #[arg(long)]
        number: Option<usize>,
    },
    /// Check an exported audit chain or signed DCP-07 record against the chain
    Verify { file: PathBuf },
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Audit { case } => {
                let chain = History::read(&context.client().await?, case).await?.audit_chain();
                context.print_either(listing(case, &chain), chain)
            }
            Self::Export { case, kind, number } => {
                let signer = context.optional_signer()?;
                let client = context.client().await?;
                let history = History::read(&client, case).await?;
                let exporter = signer.map(|it| context.vault().map(|vault| Actor::new(client, it, vault)));
                let record = export(&history, kind, number, exporter.transpose()?.as_ref()).await?;
                context.print_either(format!("{record:#}"), record)
            }
            Self::Verify { file } => {
                let document = serde_json::from_slice(&read_file(&file)?)
                    .with_context(|| format!("{} is not JSON", file.display()))?;
                let verified = verify(&context.client().await?, &document)
                    .await
                    .with_context(|| format!("{} does not verify", file.display()))?;
                context.print_either(verdict(&verified), json!(verified))
            }
        }
    }
}

fn listing(case: CaseId, chain: &Value) -> String {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let mut lines = vec![format!("Case {case}, {}", text(&chain["dispute_id"]))];
    for (at, entry) in chain["entries"].as_array().into_iter().flatten().enumerate() {
        let actor = text(&entry["agent_id"]).trim_start_matches("agent:").parse::<AccountId>().ok();
        let actor = actor.map(|account| Name(&account).to_string()).unwrap_or_default();
        let gists = ["/stage", "/to", "/forum", "/objection_type", "/cause", "/decision/vote"];
        let gist = Vec::from_iter(gists.into_iter().filter_map(|it| entry["details"].pointer(it)?.as_str()));
        let (time, event) = (text(&entry["timestamp"]), text(&entry["event_type"]));
        let line = format!("{:>4}  {time}  {event:<29} {actor:<13} {}", at + 1, gist.join(", "));
        lines.push(line.trim_end().into());
    }
    lines.push(format!("Head {}", text(&chain["head_hash"])));
    lines.join("\n")
}

fn verdict(Verified { record_type, case, entries, later_entries, signers }: &Verified) -> String {
    let signers = Vec::from_iter(signers.iter().map(|signer| Name(signer).to_string())).join(", ");
    let signed = if signers.is_empty() { signers } else { format!(", signed by {signers}") };
    format!(
        "Valid: {record_type} of case {case}{signed}, as of audit entry {entries} of {}",
        entries + later_entries
    )
}
