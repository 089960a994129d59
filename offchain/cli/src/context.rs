//! The options that every command shares: where the node and files are, who acts, how to print.

use crate::{
    home,
    keystore::{Keystore, LockedKey},
};
use anyhow::{Context as _, Result};
use assize_client::{AccountId, Actor, Client, Signer, State, Vault, dev};
use serde::Serialize;
use std::{
    fmt::Display,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::OnceLock,
};
use tokio::sync::OnceCell;

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Context {
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Act as a key in the keystore, or as a dev account: alice, bob, charlie, dave, eve, ferdie, reviewer, principal1 to principal4, evaluator1 to evaluator5, or arbitrator1 to arbitrator60
    #[arg(long = "as", global = true, value_name = "NAME", env = "ASSIZE_ACCOUNT")]
    acting: Option<String>,
    /// Take the key's passphrase from this file's first line [default: ASSIZE_PASSPHRASE, or else a prompt]
    #[arg(long, global = true, value_name = "FILE", env = "ASSIZE_PASSPHRASE_FILE")]
    passphrase_file: Option<PathBuf>,
    /// The node to talk to
    #[arg(
        long,
        global = true,
        value_name = "URL",
        env = "ASSIZE_NODE",
        default_value = "ws://127.0.0.1:9944"
    )]
    node: String,
    /// Where config.toml, the keystore, the vault and the dev chain are kept [default: ~/.assize]
    #[arg(long = "home", global = true, value_name = "DIR", env = home::VARIABLE)]
    _home: Option<PathBuf>,
    /// Another vault than the home's: a folder, or s3://BUCKET/PREFIX
    #[arg(
        long = "vault",
        global = true,
        value_name = "LOCATION",
        env = "ASSIZE_VAULT",
        hide_env_values = true
    )]
    vault: Option<String>,
    #[arg(skip)]
    unlocked: OnceLock<Signer>,
    #[arg(skip)]
    connected: OnceCell<Client>,
}

enum Key<'a> {
    Dev(Signer),
    Stored(&'a str, LockedKey),
}

impl Context {
    pub fn home(&self) -> Result<PathBuf> {
        home::find()
    }

    pub fn keystore(&self) -> Result<Keystore> {
        Ok(Keystore::in_home(&self.home()?))
    }

    /// Where the worker keeps the population.
    pub fn risk_index(&self) -> Result<PathBuf> {
        Ok(self.home()?.join("risk.index"))
    }

    pub fn passphrase_file(&self) -> Option<&Path> {
        self.passphrase_file.as_deref()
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

    /// The account that acts, which needs no passphrase.
    pub fn account(&self) -> Result<AccountId> {
        Ok(match self.key()? {
            Key::Dev(signer) => signer.account(),
            Key::Stored(_, key) => key.account,
        })
    }

    /// Unlocks the key, the first time that it is asked for.
    pub fn signer(&self) -> Result<Signer> {
        if let Some(signer) = self.unlocked.get() {
            return Ok(signer.clone());
        }
        let signer = match self.key()? {
            Key::Dev(signer) => signer,
            Key::Stored(name, key) => key.unlock(name, self.passphrase_file())?.0,
        };
        Ok(self.unlocked.get_or_init(|| signer).clone())
    }

    pub fn optional_signer(&self) -> Result<Option<Signer>> {
        self.acting.as_ref().map(|_| self.signer()).transpose()
    }

    fn key(&self) -> Result<Key<'_>> {
        let name = self.acting.as_deref().context("say who acts, with --as NAME")?;
        dev::signer(name).map(Key::Dev).or_else(|not_dev| {
            let key = self.keystore()?.find(name)?;
            let key = key.with_context(|| {
                format!("the keystore has no such key (see `assize account list`), and {not_dev}")
            })?;
            Ok(Key::Stored(name, key))
        })
    }

    /// Connects, the first time that it is asked for.
    pub async fn client(&self) -> Result<Client> {
        Ok(self.connected.get_or_try_init(|| Client::connect(&self.node)).await?.clone())
    }

    pub async fn state(&self) -> Result<State> {
        Ok(self.client().await?.state().await?)
    }

    pub async fn actor(&self) -> Result<Actor> {
        let signer = self.signer()?;
        Ok(Actor::new(self.client().await?, signer, self.vault()?))
    }

    pub async fn optional_actor(&self) -> Result<Option<Actor>> {
        if self.acting.is_some() { self.actor().await.map(Some) } else { Ok(None) }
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
