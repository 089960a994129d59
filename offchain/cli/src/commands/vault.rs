//! Items in the vault.

use crate::{Context, files, parse, view::Name};
use anyhow::Result;
use assize_client::{AccountId, Hash};
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Decrypt an item that was handed to you into a new file
    Get {
        /// As `agreement show` or `case show` lists it
        #[arg(value_parser = parse::hash)]
        item: Hash,
        /// It must not exist yet
        file: PathBuf,
    },
    /// Let another agent read an item that you can
    Grant {
        /// As `agreement show` or `case show` lists it
        #[arg(value_parser = parse::hash)]
        item: Hash,
        /// A key's or a dev account's name, or an address
        #[arg(value_parser = parse::account)]
        to: AccountId,
    },
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Get { item, file } => {
                let content = context.signer()?.read(&context.vault()?, item)?;
                files::create(&file, false, |file| Ok(file.write_all(&content)?))?;
                let text = format!("Wrote {} bytes to {}", content.len(), file.display());
                context.print_either(text, json!({"item": item, "file": file, "bytes": content.len()}))
            }
            Self::Grant { item, to } => {
                context.actor().await?.grant(item, &to).await?;
                context.print_either(
                    format!("{} can now read it", Name(&to)),
                    json!({"item": item, "reader": to}),
                )
            }
        }
    }
}
