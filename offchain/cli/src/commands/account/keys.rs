//! The keystore's commands, which need no node.

use crate::{Context, keystore::KeyName, passphrase};
use age::secrecy::ExposeSecret;
use anyhow::{Context as _, Result, ensure};
use assize_client::Signer;
use serde_json::json;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a key, keep it in the keystore under a passphrase, and show its address
    New {
        /// What --as will call it
        name: KeyName,
    },
    /// Put a secret phrase or a 0x seed in the keystore, from standard input or a prompt
    Import {
        /// What --as will call it
        name: KeyName,
    },
    /// List the keystore's names and addresses
    List,
    /// Print a key's secret phrase, for a backup or a wallet; whoever has it has the account
    Export { name: KeyName },
    /// Print the secret with which a gateway or the console reads your papers and seals your votes; it moves no money
    PapersKey,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        let (keystore, passphrase_file) = (context.keystore()?, context.passphrase_file());
        let (name, account) = match &self {
            Self::New { name } => {
                let account = keystore.add(name, || Ok(Signer::generate().1.into()), passphrase_file)?;
                eprintln!("Keep a backup: `assize account export {name}` prints the secret phrase.");
                (name, account)
            }
            Self::Import { name } => {
                (name, keystore.add(name, passphrase::secret_to_import, passphrase_file)?)
            }
            Self::List => return list(context),
            Self::Export { name } => {
                let name = name.to_string();
                let key = keystore.find(&name)?.with_context(|| format!("the keystore has no key {name}"))?;
                let (_, secret) = key.unlock(&name, passphrase_file)?;
                let secret = secret.expose_secret();
                return context.print_either(secret, json!({"account": key.account, "secret": secret}));
            }
            Self::PapersKey => {
                let signer = context.signer()?;
                let key = const_hex::encode_prefixed(signer.papers_key());
                return context.print_either(&key, json!({"account": signer.account(), "papers_key": key}));
            }
        };
        context.print_either(&account, json!({"name": name, "account": account}))
    }
}

/// A damaged file is reported, and hides none of the others.
fn list(context: &Context) -> Result<()> {
    let (keystore, mut keys, mut damage) = (context.keystore()?, Vec::new(), Vec::new());
    for name in keystore.names()?.iter().map(KeyName::to_string) {
        match keystore.find(&name) {
            Ok(key) => keys.extend(key.map(|key| (name, key.account))),
            Err(error) => damage.push(format!("{error:#}")),
        }
    }
    let width = keys.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let lines: String = keys.iter().map(|(name, account)| format!("{name:width$}  {account}\n")).collect();
    let text = if keys.is_empty() { "No keys. `assize account new NAME` makes one." } else { &lines };
    let json = keys.iter().map(|(name, account)| json!({"name": name, "account": account})).collect();
    context.print_either(text, json)?;
    ensure!(damage.is_empty(), damage.join("\n"));
    Ok(())
}
