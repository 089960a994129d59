//! Keys, money and registration.

use crate::{Context, parse, view::AccountView};
use anyhow::{Context as _, Result};
use assize_client::{AccountId, Signer, Tokens};
use serde_json::json;
use std::{
    fs::File,
    io::Write,
    os::unix::fs::OpenOptionsExt,
    path::{Path, PathBuf},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a new secret phrase to a file that only you can read, and show its address
    New {
        /// It must not exist yet
        file: PathBuf,
    },
    /// Show an account's money and standing
    Show {
        /// A dev account's name, or an address [default: the one that acts]
        #[arg(value_parser = parse::account)]
        account: Option<AccountId>,
    },
    /// Send money
    Transfer {
        /// A dev account's name, or an address
        #[arg(value_parser = parse::account)]
        to: AccountId,
        /// In tokens, such as 12.5
        amount: Tokens,
    },
    /// Become an agent, for a deposit
    Register,
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let account = match self {
            Self::New { file } => {
                let address = new_key(&file).with_context(|| format!("cannot create {}", file.display()))?;
                return context.print_either(&address, json!({"account": address}));
            }
            Self::Show { account: Some(account) } => account,
            Self::Show { account: None } => context.signer()?.account(),
            Self::Transfer { to, amount } => {
                let actor = context.actor().await?;
                actor.transfer(to, amount.0).await?;
                actor.account()
            }
            Self::Register => {
                let actor = context.actor().await?;
                actor.register().await?;
                actor.account()
            }
        };
        context.print(&AccountView::read(&context.state().await?, account).await?)
    }
}

fn new_key(path: &Path) -> Result<AccountId> {
    let (signer, phrase) = Signer::generate();
    let mut file = File::options().write(true).create_new(true).mode(0o600).open(path)?;
    writeln!(file, "{phrase}")?;
    file.sync_all()?;
    Ok(signer.account())
}
