//! What a check found, for programs and for people.

use crate::PublicKey;
use serde::Serialize;
use std::fmt;

/// How much of a name from the file is repeated.
const QUOTED_CHARACTERS: usize = 80;

/// What holds in a document. It has at least one hash or signature.
#[derive(Debug, Default, Serialize)]
pub struct Checked {
    /// What its protocol calls the document.
    pub record_type: &'static str,
    /// Each hash that was recomputed, and what it covers.
    pub hashes: Vec<String>,
    /// Each signature that holds.
    pub signatures: Vec<CheckedSignature>,
    /// JSON pointers to whatever could be changed unnoticed.
    pub not_covered: Vec<String>,
    /// What else a pass does not show.
    pub notes: Vec<String>,
}

/// A signature that holds.
#[derive(Debug, Serialize)]
pub struct CheckedSignature {
    /// A JSON pointer to it.
    pub at: String,
    /// `ed25519` or `ml-dsa-65`.
    pub alg: &'static str,
    /// Its key's id.
    pub kid: String,
    /// Its key.
    pub public_key: PublicKey,
    /// Where that came from.
    pub key_source: KeySource,
}

/// On whose word a key is the signer's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum KeySource {
    /// The user's.
    Given,
    /// The chain's.
    Registered,
    /// Only the file's own.
    Carried,
}

/// A name from the file, safe to print.
pub fn quote(text: &str) -> String {
    text.chars().take(QUOTED_CHARACTERS).flat_map(char::escape_debug).collect()
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let has_known_signer = self.signatures.iter().any(|it| it.key_source != KeySource::Carried);
        let verdict = match (has_known_signer, self.signatures.is_empty()) {
            (true, _) => "Valid",
            (false, true) => "Intact, unsigned",
            (false, false) => "Intact, signer not confirmed",
        };
        let part = if self.not_covered.is_empty() { "" } else { " (in part)" };
        writeln!(f, "{verdict}: {}{part}", self.record_type)?;
        for hash in &self.hashes {
            writeln!(f, "Hash         {hash}")?;
        }
        for CheckedSignature { at, alg, kid, key_source, .. } in &self.signatures {
            let source = match key_source {
                KeySource::Given => "which you gave",
                KeySource::Registered => "which the chain has for the signer",
                KeySource::Carried => "which only the file gives; confirm it with --public-key",
            };
            writeln!(f, "Signature    {at}, by {alg} key {kid}, {source}")?;
        }
        if !self.not_covered.is_empty() {
            writeln!(f, "Not covered  {}", self.not_covered.join(", "))?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "Note         {note}"))
    }
}
