//! Keys by name: one file each, with the address in the clear and the secret under a passphrase.

use crate::{files, passphrase};
use age::{
    DecryptError, scrypt,
    secrecy::{ExposeSecret, SecretString},
};
use anyhow::{Context, Result, bail, ensure};
use assize_client::{AccountId, Signer, dev};
use assize_vault::Format;
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    fmt,
    fs::{self, DirBuilder, File},
    io,
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
    str::FromStr,
};

/// It also stands for how an account's other keys derive from the secret.
const FORMAT: Format = Format(1);
/// scrypt's log₂ N, which takes 256 MiB. The library would choose by the machine's load at that moment.
const WORK_FACTOR: u8 = 18;
/// So that a name is never an address, nor a seed.
const LONGEST_NAME: usize = 32;

/// A key's name, in lower case. It is safe as a file's name, and is no dev account's.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct KeyName(String);

impl FromStr for KeyName {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_plain = text.starts_with(|it: char| it.is_ascii_alphanumeric())
            && text.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it));
        ensure!(
            is_plain && text.len() <= LONGEST_NAME,
            "a key's name is up to {LONGEST_NAME} letters, digits, - and _, such as my-agent"
        );
        ensure!(dev::signer(text).is_err(), "it is a dev account's name");
        Ok(Self(text.to_ascii_lowercase()))
    }
}

impl fmt::Display for KeyName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[derive(Serialize, Deserialize)]
pub struct LockedKey {
    version: u64,
    pub account: AccountId,
    /// An age file, in hex.
    age: String,
}

pub struct Keystore(PathBuf);

impl Keystore {
    pub fn in_home(home: &Path) -> Self {
        Self(home.join("keys"))
    }

    fn file(&self, name: &KeyName) -> PathBuf {
        self.0.join(format!("{name}.json"))
    }

    /// Adds a key. The passphrase is asked for only once name and secret are known to be good.
    pub fn add(
        &self,
        name: &KeyName,
        secret: impl FnOnce() -> Result<SecretString>,
        passphrase_file: Option<&Path>,
    ) -> Result<AccountId> {
        let file = self.file(name);
        ensure!(!file.exists(), "a key named {name} exists, and is never overwritten");
        let secret = secret()?;
        let account = Signer::from_secret(secret.expose_secret()).context("cannot import that")?.account();
        let mut lock = scrypt::Recipient::new(passphrase::choose(&name.0, passphrase_file)?);
        lock.set_work_factor(WORK_FACTOR);
        let age = const_hex::encode(age::encrypt(&lock, secret.expose_secret().as_bytes())?);
        let key = LockedKey { version: FORMAT.0, account, age };
        let folder = DirBuilder::new().recursive(true).mode(0o700).create(&self.0);
        folder.with_context(|| format!("cannot create {}", self.0.display()))?;
        files::create(&file, false, |file| Ok(writeln!(file, "{:#}", serde_json::json!(key))?))?;
        // Money may go to the address as soon as it is shown, and the folder may be new.
        File::open(self.0.join(".."))?.sync_all()?;
        Ok(key.account)
    }

    pub fn names(&self) -> Result<Vec<KeyName>> {
        let entries = match fs::read_dir(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.and_then(Iterator::collect::<io::Result<Vec<_>>>),
        };
        let entries = entries.with_context(|| format!("cannot read {}", self.0.display()))?;
        let name = |entry: &fs::DirEntry| entry.file_name().to_str()?.strip_suffix(".json")?.parse().ok();
        let mut names: Vec<_> = entries.iter().filter_map(name).collect();
        names.sort();
        Ok(names)
    }

    /// The name of each account that has a sound key here, the first if it has several.
    pub fn names_by_account(&self) -> BTreeMap<AccountId, String> {
        let named = |KeyName(name)| Some((self.find(&name).ok()??.account, name));
        self.names().unwrap_or_default().into_iter().rev().filter_map(named).collect()
    }

    /// The key that `text` names, if there is one.
    pub fn find(&self, text: &str) -> Result<Option<LockedKey>> {
        let Ok(file) = text.parse().map(|name| self.file(&name)) else { return Ok(None) };
        let key = match fs::read(&file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => bytes.map_err(Into::into).and_then(|bytes| LockedKey::read(&bytes)),
        };
        key.map(Some).with_context(|| format!("cannot use {}", file.display()))
    }
}

impl LockedKey {
    fn read(bytes: &[u8]) -> Result<Self> {
        let json: serde_json::Value =
            serde_json::from_str(&files::text(bytes)?).context("it is not a key file")?;
        let version = json["version"].as_u64();
        FORMAT.admit(version.context("it is not a key file: it has no version that is a whole number")?)?;
        serde_json::from_value(json).context("it is damaged")
    }

    /// The signer, and the phrase or seed behind it.
    pub fn unlock(&self, name: &str, passphrase_file: Option<&Path>) -> Result<(Signer, SecretString)> {
        let unlock = || {
            let sealed = const_hex::decode(&self.age).context("its file is damaged")?;
            let mut key = scrypt::Identity::new(passphrase::of(name, passphrase_file)?);
            key.set_max_work_factor(WORK_FACTOR);
            let secret: SecretString = match age::decrypt(&key, &sealed) {
                Ok(secret) => String::from_utf8(secret).context("its file is damaged")?.into(),
                Err(DecryptError::DecryptionFailed) => bail!("the passphrase is wrong"),
                Err(_) => bail!("its file is damaged"),
            };
            let signer = Signer::from_secret(secret.expose_secret())?;
            ensure!(signer.account() == self.account, "its file names another account than its secret's");
            Ok((signer, secret))
        };
        unlock().with_context(|| format!("cannot unlock the key {name}"))
    }
}
