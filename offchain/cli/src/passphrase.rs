//! Secrets as they reach the program: from a file, a variable, standard input or a prompt, never from an argument.

use crate::files;
use age::secrecy::SecretString;
use anyhow::{Context, Result, ensure};
use std::{
    env,
    fs::File,
    io::{self, IsTerminal, Read},
    path::Path,
};

pub const VARIABLE: &str = "ASSIZE_PASSPHRASE";
const MOST_BYTES: u64 = 4096;

/// The passphrase that unlocks the key `name`.
pub fn of(name: &str, file: Option<&Path>) -> Result<SecretString> {
    obtain(file, || ask(&format!("Passphrase for {name}: ")))
}

/// The passphrase that is to lock the key `name`. A prompt asks twice.
pub fn choose(name: &str, file: Option<&Path>) -> Result<SecretString> {
    obtain(file, || {
        let passphrase = ask(&format!("Choose a passphrase for {name}: "))?;
        ensure!(passphrase == ask("Once more: ")?, "the two passphrases differ");
        Ok(passphrase)
    })
}

/// A secret phrase or seed, from standard input, or from a prompt if that is a terminal.
pub fn secret_to_import() -> Result<SecretString> {
    let secret = match io::stdin() {
        input if input.is_terminal() => rpassword::prompt_password("Secret phrase or 0x seed: ")?,
        input => read_short(input).context("cannot use standard input")?,
    };
    Ok(assize_client::Signer::tidy_secret(&secret).into())
}

fn obtain(file: Option<&Path>, prompt: impl FnOnce() -> Result<String>) -> Result<SecretString> {
    let first_line = |file: &Path| {
        let text = read_short(File::open(file)?)?;
        anyhow::Ok(text.split(['\r', '\n']).next().unwrap_or_default().to_owned())
    };
    let passphrase = match (file, env::var(VARIABLE)) {
        (Some(file), _) => {
            first_line(file).with_context(|| format!("cannot read the passphrase in {}", file.display()))?
        }
        (None, Err(env::VarError::NotPresent)) => prompt()?,
        (None, value) => value.ok().with_context(|| format!("{VARIABLE} is not text in UTF-8"))?,
    };
    ensure!(!passphrase.is_empty(), "the passphrase is empty");
    Ok(passphrase.into())
}

/// Asks on the terminal itself, so standard input and output stay free for other uses.
fn ask(prompt: &str) -> Result<String> {
    let advice =
        || format!("there is no terminal to ask for the passphrase; give --passphrase-file or {VARIABLE}");
    ensure!(io::stderr().is_terminal(), advice());
    rpassword::prompt_password(prompt).with_context(advice)
}

fn read_short(source: impl Read) -> Result<String> {
    let bytes = files::read_at_most(source, MOST_BYTES)?;
    files::text(&bytes.with_context(|| format!("it is longer than {MOST_BYTES} bytes"))?)
}
