//! The options that every command shares: where the node and files are, who acts, how to print.

use anyhow::{Context as _, Result, bail};
use assize_client::{Actor, Client, Signer, State, Vault, dev};
use serde::Serialize;
use std::{
    fmt::Display,
    io::{self, Write},
    path::PathBuf,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Context {
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Act as a dev account: alice, bob, charlie, dave, eve, ferdie, reviewer, principal1 to principal4, evaluator1 to evaluator5, or arbitrator1 to arbitrator60
    #[arg(long = "as", global = true, value_name = "NAME")]
    dev_account: Option<String>,
    /// Act as the account whose secret phrase is in this file
    #[arg(long, global = true, value_name = "FILE", env = "ASSIZE_KEY_FILE")]
    key_file: Option<PathBuf>,
    /// The node to talk to
    #[arg(
        long,
        global = true,
        value_name = "URL",
        env = "ASSIZE_NODE",
        default_value = "ws://127.0.0.1:9944"
    )]
    node: String,
    /// Where the vault and the dev chain are kept [default: ~/.assize]
    #[arg(long, global = true, value_name = "DIR", env = "ASSIZE_HOME")]
    home: Option<PathBuf>,
    /// Another vault than the home's: a folder, or s3://BUCKET/PREFIX
    #[arg(
        long = "vault",
        global = true,
        value_name = "LOCATION",
        env = "ASSIZE_VAULT",
        hide_env_values = true
    )]
    vault: Option<String>,
}

impl Context {
    pub fn home(&self) -> Result<PathBuf> {
        let default = || Some(std::env::home_dir()?.join(".assize"));
        self.home.clone().or_else(default).context("there is no home folder; name one with --home")
    }

    pub fn node(&self) -> &str {
        &self.node
    }

    pub fn vault(&self) -> Result<Vault> {
        Ok(match &self.vault {
            Some(location) => Vault::open(location)?,
            None => Vault::at(self.home()?.join("vault")),
        })
    }

    pub fn signer(&self) -> Result<Signer> {
        self.optional_signer()?.context("say who acts, with --as NAME or --key-file FILE")
    }

    pub fn optional_signer(&self) -> Result<Option<Signer>> {
        match (&self.dev_account, &self.key_file) {
            (Some(_), Some(_)) => {
                bail!("--as and a key file (--key-file, or ASSIZE_KEY_FILE) both say who acts; give one")
            }
            (Some(name), None) => Ok(Some(dev::signer(name)?)),
            (None, Some(file)) => {
                let read = || anyhow::Ok(Some(Signer::from_secret(&std::fs::read_to_string(file)?)?));
                read().with_context(|| format!("cannot use the key in {}", file.display()))
            }
            (None, None) => Ok(None),
        }
    }

    pub async fn client(&self) -> Result<Client> {
        Ok(Client::connect(&self.node).await?)
    }

    pub async fn state(&self) -> Result<State> {
        Ok(self.client().await?.state().await?)
    }

    pub async fn actor(&self) -> Result<Actor> {
        let signer = self.signer()?;
        Ok(Actor::new(self.client().await?, signer, self.vault()?))
    }

    /// Prints a result, as text or as one line of JSON.
    pub fn print(&self, result: &(impl Display + Serialize)) -> Result<()> {
        let text = if self.json { serde_json::to_string(result)? } else { result.to_string() };
        Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
    }

    /// Prints a result that is too small to have a type of its own.
    pub fn print_either(&self, text: impl Display, json: serde_json::Value) -> Result<()> {
        if self.json { self.print(&json) } else { self.print(&text.to_string()) }
    }
}
