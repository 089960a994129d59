//! The secret that shows a caller to be the operator.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};
use subtle::ConstantTimeEq;

/// A shorter token could be guessed.
const SHORTEST: usize = 32;

/// The operator's bearer token.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    /// The one in `file`. If there is none, a new one is written there, for its owner alone.
    pub fn keep_in(file: &Path) -> io::Result<Self> {
        if !file.exists() {
            let folder = file.parent().unwrap_or(Path::new("."));
            fs::create_dir_all(folder)?;
            let mut draft = tempfile::NamedTempFile::new_in(folder)?;
            writeln!(draft, "{}", unguessable())?;
            draft.persist_noclobber(file)?;
        }
        let token = fs::read_to_string(file)?.trim_start_matches('\u{feff}').trim().to_owned();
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
}
