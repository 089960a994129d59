//! The secret that shows a caller to be the operator.

use assize_vault::{Format, files};
use std::{fs, io, path::Path};
use subtle::ConstantTimeEq;

/// The file is the token and nothing else, so the version is part of it, as in `assize1_…`.
const FORMAT: Format = Format(1);
/// A shorter token could be guessed.
const SHORTEST: usize = 32;

/// The operator's bearer token.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    /// The one in `file`. If there is none, a new one is written there, for its owner alone.
    pub fn keep_in(file: &Path) -> io::Result<Self> {
        if !file.exists() {
            match files::create(file, |out| writeln!(out, "assize{}_{}", FORMAT.0, unguessable())) {
                // Another gateway was first.
                Err(taken) if taken.kind() == io::ErrorKind::AlreadyExists => {}
                created => created?,
            }
        }
        let token = fs::read_to_string(file)?.trim_start_matches('\u{feff}').trim().to_owned();
        // One of the operator's own making has no version.
        if let Some(version) = token.strip_prefix("assize").and_then(|it| it.split_once('_')?.0.parse().ok())
        {
            FORMAT.admit(version)?;
        }
        if token.len() < SHORTEST
            || !token.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_".contains(&it))
        {
            return Err(io::Error::other(format!(
                "a token is at least {SHORTEST} letters, digits, - or _; delete the file for a new one"
            )));
        }
        Ok(Self(token))
    }

    /// The secret itself.
    pub fn reveal(&self) -> &str {
        &self.0
    }

    pub(super) fn is(&self, shown: &str) -> bool {
        self.0.as_bytes().ct_eq(shown.as_bytes()).into()
    }
}

pub fn unguessable() -> String {
    let mut bytes = [0; 24];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    const_hex::encode(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::os::unix::fs::PermissionsExt;

    #[test]
    fn a_token_is_private_and_lasts_and_a_weak_one_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("token");
        let token = Token::keep_in(&file).unwrap();
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
        assert!(Token::keep_in(&file).unwrap().is(token.reveal()) && !token.is(""));
        for weak in ["", "\n", "secret"] {
            fs::write(&file, weak).unwrap();
            assert!(Token::keep_in(&file).is_err());
        }
    }

    #[test]
    fn the_sample_opens_and_one_of_a_later_release_is_refused() {
        let sample = crate::stored::sample("token/v1.token");
        let text = fs::read_to_string(&sample).unwrap();
        assert!(Token::keep_in(&sample).unwrap().is(text.trim_end()) && text.starts_with("assize1_"));

        let (file, later) = (tempfile::NamedTempFile::new().unwrap(), text.replace("assize1_", "assize2_"));
        fs::write(&file, &later).unwrap();
        assert!(Token::keep_in(file.path()).is_err_and(|it| it.to_string().contains("from a later release")));
        assert_eq!(fs::read_to_string(&file).unwrap(), later);
    }
}
