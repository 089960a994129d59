//! The home's `config.toml`, whose values stand in for options that neither the command line nor a variable gives.

use crate::{files, passphrase};
use anyhow::{Context, Result, anyhow};
use assize_client::Tokens;
use assize_vault::Format;
use serde::de::DeserializeOwned;
use std::{
    env,
    ffi::{OsStr, OsString},
    fs, io,
    net::SocketAddr,
    path::{Path, PathBuf},
};

/// That of a file which names no version.
const FORMAT: Format = Format(1);

#[derive(Default, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Config {
    #[serde(rename = "version")]
    _version: Option<u64>,
    node: Option<String>,
    vault: Option<String>,
    account: Option<String>,
    passphrase_file: Option<PathBuf>,
    verifier: Option<PathBuf>,
    listen: Option<SocketAddr>,
    spending_limit: Option<Tokens>,
}

/// Makes the file's values the defaults of their options, so that options and variables win.
pub fn apply(home: &Path, command: clap::Command) -> Result<clap::Command> {
    let file = home.join("config.toml");
    let config = read(&file).with_context(|| format!("cannot use {}", file.display()))?;
    Ok(with_defaults(command, &config.by_variable(home)))
}

fn read(file: &Path) -> Result<Config> {
    let bytes = match fs::read(file) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            return Ok(Config::default());
        }
        bytes => bytes?,
    };
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: Option<u64>,
    }
    let text = files::text(&bytes)?;
    // First, since a later format has keys that this one would refuse.
    FORMAT.admit(parse::<Versioned>(&text)?.version.unwrap_or(FORMAT.0))?;
    parse(&text)
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|cause| {
        // The library's own message quotes the line, and a passphrase may have been written there.
        let before = &text[..cause.span().map_or(0, |it| it.start)];
        let message = Some(cause.message()).filter(|it| !it.is_empty()).unwrap_or("it is not TOML");
        anyhow!("on line {}, {}", 1 + before.matches('\n').count(), message.replace('\n', ": "))
    })
}

impl Config {
    /// Each value, under the variable of its option.
    fn by_variable(self, home: &Path) -> Vec<(&'static str, &'static OsStr)> {
        let place = |path: PathBuf| match (path.strip_prefix("~"), env::home_dir()) {
            (Ok(rest), Some(users_home)) => users_home.join(rest).into_os_string(),
            _ => home.join(path).into_os_string(),
        };
        let vault = self.vault.map(|it| if it.contains("://") { it.into() } else { place(it.into()) });
        let passphrase_file = self.passphrase_file.filter(|_| env::var_os(passphrase::VARIABLE).is_none());
        let values: [(_, Option<OsString>); _] = [
            ("ASSIZE_NODE", self.node.map(Into::into)),
            ("ASSIZE_VAULT", vault),
            ("ASSIZE_ACCOUNT", self.account.map(Into::into)),
            ("ASSIZE_PASSPHRASE_FILE", passphrase_file.map(place)),
            ("ASSIZE_VERIFIER", self.verifier.map(place)),
            ("ASSIZE_LISTEN", self.listen.map(|it| it.to_string().into())),
            ("ASSIZE_SPENDING_LIMIT", self.spending_limit.map(|it| it.amount().to_string().into())),
        ];
        values.into_iter().filter_map(|(variable, value)| Some((variable, &*value?.leak()))).collect()
    }
}

fn with_defaults(command: clap::Command, defaults: &[(&str, &'static OsStr)]) -> clap::Command {
    command
        .mut_args(|option| {
            let is_hidden = option.is_hide_env_values_set();
            match defaults.iter().find(|(variable, _)| option.get_env() == Some(variable.as_ref())) {
                Some(&(_, value)) => option.default_value(value).hide_default_value(is_hidden),
                None => option,
            }
        })
        .mut_subcommands(|subcommand| with_defaults(subcommand, defaults))
}
