//! Anything on the chain in its protocol's JSON, and the check of such a file.

use crate::{Context, files::read_at_most, parse};
use anyhow::{Context as _, Result, anyhow, bail, ensure};
use assize_client::{
    AccountId,
    words::{Name, list},
};
use assize_documents::{
    History, Kind, MAX_BYTES, Place, PublicKey, Verified, check, cosign, export, export_agreement,
    export_coc, export_for_schema, export_result, export_results_coc, verify,
};
use serde::Deserialize;
use serde_json::{Value, json};
use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a document as JSON, with the texts that you can read, and signed if it is yours to sign
    #[command(after_help = KINDS)]
    Export(Export),
    /// Check a file's hashes and signatures, and fail on any change; needs no chain
    Verify(Verify),
    /// Print a conflict's resolution with your signature added, as one of those who decided it
    Cosign { file: PathBuf },
    /// Print your public keys for documents, or the one that another account has on the chain
    Keys {
        #[arg(value_parser = parse::account)]
        agent: Option<AccountId>,
    },
}

const KINDS: &str = "\
Kinds:
  of an agreement  agreement, result, results_coc (its results as a Chain of Consciousness)
  of a claim       finding, review, request, claim, response, offer, decision, escalation
    its events     initiated, found, filed, decided, outcome
  of a conflict    dispute, resolution, bundle, objection
  of any case      audit (its audit chain), coc (as a Chain of Consciousness)
  of an agent      risk";

/// A record that is made from a case's history, or anything else.
#[derive(Clone, Copy)]
enum Wanted {
    Record(Kind),
    Other(Other),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Other {
    Agreement,
    Result,
    ResultsCoc,
    Finding,
    Risk,
    Audit,
    Coc,
}

fn wanted(text: &str) -> Result<Wanted> {
    let record = parse::variant(text).map(Wanted::Record);
    record
        .or_else(|_| parse::variant(text).map(Wanted::Other))
        .map_err(|_| anyhow!("no such kind\n\n{KINDS}"))
}

#[derive(clap::Args)]
pub struct Export {
    /// One of the kinds below
    #[arg(value_parser = wanted)]
    kind: Wanted,
    /// The number of the agreement or case, or the agent
    id: String,
    /// Which one, from 1, if there are several [default: the latest, or your own objection or outcome]
    #[arg(long)]
    number: Option<usize>,
    /// Write a conflict's record in the shape of DCP's schemas, signed with Ed25519 and ML-DSA-65
    #[arg(long)]
    dcp_schema: bool,
}

#[derive(clap::Args)]
pub struct Verify {
    /// JSON or JSON Lines, of up to 64 MiB
    file: PathBuf,
    /// A key that must have signed, as ed25519:BASE64 or ml-dsa-65:BASE64; can be repeated
    #[arg(long = "public-key", value_name = "ALG:BASE64")]
    keys: Vec<PublicKey>,
    /// Also check an agreement, audit chain or DCP-07 record against the chain's keys and events
    #[arg(long)]
    on_chain: bool,
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Export(export) => export.run(context).await,
            Self::Verify(verify) => verify.run(context).await,
            Self::Cosign { file } => {
                let signed = cosign(&context.actor().await?, read(&file)?.as_bytes()).await;
                let signed = signed.with_context(|| format!("cannot sign {}", file.display()))?;
                context.print_either(format!("{signed:#}"), signed)
            }
            Self::Keys { agent } => {
                let keys = match agent {
                    Some(agent) => {
                        let record = context.state().await?.agent(&agent).await?;
                        let record = record.with_context(|| format!("{} is not registered", Name(&agent)))?;
                        vec![PublicKey::registered(record.signing_key)]
                    }
                    None => PublicKey::both_of(&context.signer()?).into(),
                };
                context
                    .print_either(keys.iter().map(|key| format!("{key}\n")).collect::<String>(), json!(keys))
            }
        }
    }
}

impl Export {
    async fn run(self, context: &Context) -> Result<()> {
        let Self { kind, ref id, number, dcp_schema } = self;
        let is_record = matches!(kind, Wanted::Record(_));
        ensure!(is_record || !dcp_schema, "--dcp-schema is for a dispute, resolution, bundle or objection");
        let has_several = is_record || matches!(kind, Wanted::Other(Other::Result));
        ensure!(has_several || number.is_none(), "there is only one of this kind, so leave out --number");
        let numbered = || {
            id.parse::<u64>().ok().with_context(|| format!("{id:?} is not an agreement's or a case's number"))
        };
        let history = async || anyhow::Ok(History::read(&context.client().await?, numbered()?).await?);

        let document = match kind {
            Wanted::Record(kind) if dcp_schema => {
                export_for_schema(&history().await?, kind, number, &context.actor().await?).await?
            }
            Wanted::Record(kind) => {
                export(&history().await?, kind, number, context.optional_actor().await?.as_ref()).await?
            }
            Wanted::Other(Other::Audit) => history().await?.audit_chain(),
            Wanted::Other(Other::Agreement) => export_agreement(&context.actor().await?, numbered()?).await?,
            Wanted::Other(Other::Result) => {
                let (state, reader) = (context.state().await?, context.optional_signer()?);
                export_result(&state, &context.vault()?, reader.as_ref(), numbered()?, number).await?
            }
            Wanted::Other(Other::Risk) => {
                let agent = parse::account(id).with_context(|| format!("{id:?} names no agent"))?;
                assize_worker::risk(&context.client().await?, &agent).await?.document()
            }
            Wanted::Other(Other::Finding) => {
                // As it was anchored: a long timeline is better not parsed and indented.
                let (finding, _) =
                    assize_worker::latest_finding(&context.actor().await?, numbered()?).await?;
                return Ok(writeln!(std::io::stdout(), "{}", str::from_utf8(&finding)?.trim_end())?);
            }
            Wanted::Other(Other::Coc) => {
                let entries = export_coc(&history().await?, context.optional_actor().await?.as_ref()).await?;
                return print_lines(context, entries);
            }
            Wanted::Other(Other::ResultsCoc) => {
                let (state, reader) = (context.state().await?, context.optional_signer()?);
                let entries =
                    export_results_coc(&state, &context.vault()?, reader.as_ref(), numbered()?).await?;
                return print_lines(context, entries);
            }
        };
        context.print_either(format!("{document:#}"), document)
    }
}

fn print_lines(context: &Context, entries: Vec<Value>) -> Result<()> {
    let lines = entries.iter().map(|entry| format!("{entry}\n")).collect::<String>();
    context.print_either(lines, Value::Array(entries))
}

impl Verify {
    async fn run(self, context: &Context) -> Result<()> {
        let text = read(&self.file)?;
        let failure = || format!("{} does not verify", self.file.display());
        if !self.on_chain {
            return context.print(&check(text.as_bytes(), &self.keys).with_context(failure)?);
        }
        let verified =
            verify(&context.client().await?, text.as_bytes(), &self.keys).await.with_context(failure)?;
        context.print_either(verdict(&verified), json!(verified))
    }
}

/// PowerShell redirects into UTF-16, which its byte-order mark shows.
pub(super) fn read(path: &Path) -> Result<String> {
    let read = || {
        let bytes = read_at_most(File::open(path)?, MAX_BYTES as u64)?;
        let bytes = bytes.with_context(|| format!("it is over {} MiB", MAX_BYTES >> 20))?;
        let (text, _, false) = encoding_rs::UTF_8.decode(&bytes) else { bail!("it is not UTF-8 text") };
        anyhow::Ok(text.into_owned())
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn verdict(Verified { checked, place, signers, yet_to_sign }: &Verified) -> String {
    let place = place.iter().map(|Place { case, entries, later_entries }| {
        format!("case {case} bears it out, as of audit entry {entries} of {}", entries + later_entries)
    });
    let signed = (!signers.is_empty()).then(|| format!("signed by {}", list(signers.iter().map(Name))));
    let lacking = (!yet_to_sign.is_empty()).then(|| {
        let (count, all) = (signers.len(), signers.len() + yet_to_sign.len());
        format!(
            "{count} of the {all} who decided have signed, and not {}",
            list(yet_to_sign.iter().map(Name))
        )
    });
    format!("{checked}On chain     {}", Vec::from_iter(place.chain(signed).chain(lacking)).join("; "))
}
