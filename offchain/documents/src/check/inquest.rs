//! One check as it goes: the keys at hand, and what has held so far.

use super::{Checked, CheckedSignature, KeySource, malformed, report::quote};
use crate::{Error, PublicKey, Result, keys::Algorithm};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

/// No record has more signers than the largest panel has seats, twice over.
const MOST_KEYS: usize = 32;
const MOST_LISTED: usize = 100;

pub struct Inquest {
    /// The better sources come first.
    keys: Vec<(PublicKey, KeySource)>,
    found: Checked,
}

impl Inquest {
    pub fn new(given: &[PublicKey], registered: &[PublicKey]) -> Self {
        let sources = [(given, KeySource::Given), (registered, KeySource::Registered)];
        let keys =
            sources.into_iter().flat_map(|(keys, source)| keys.iter().map(move |it| (it.clone(), source)));
        Self { keys: keys.collect(), found: Checked::default() }
    }

    /// Takes a key from the file, if `base64` is there.
    pub fn carry(
        &mut self,
        at: &str,
        algorithm: Algorithm,
        base64: Option<&Value>,
    ) -> Result<Option<PublicKey>> {
        let Some(base64) = base64 else { return Ok(None) };
        if self.keys.iter().filter(|(_, source)| *source == KeySource::Carried).count() == MOST_KEYS {
            return Err(Error::Malformed(format!("it carries more than {MOST_KEYS} keys")));
        }
        let key = PublicKey::decode(algorithm, base64.as_str().unwrap_or_default())
            .map_err(|cause| Error::Malformed(format!("{at} has a bad key: {cause}")))?;
        self.keys.push((key.clone(), KeySource::Carried));
        Ok(Some(key))
    }

    /// Checks the signature at `at`, by the key with id `kid` or else by any. Returns its bytes and its key.
    pub fn signature(
        &mut self,
        at: &str,
        (algorithm, kid): (Algorithm, Option<&str>),
        base64: &Value,
        message: &[u8],
    ) -> Result<(Vec<u8>, PublicKey)> {
        let bytes = decode(at, base64)?;
        let is_named = |key: &PublicKey| key.algorithm == algorithm && kid.is_none_or(|it| it == key.kid());
        let mut keys = self.keys.iter().filter(|(key, _)| is_named(key)).peekable();
        keys.peek().ok_or_else(|| Error::NoKey {
            at: at.into(),
            algorithm: algorithm.name(),
            kid: kid.map_or(String::new(), |kid| format!(" {}", quote(kid))),
        })?;
        let signer = keys.find(|(key, _)| key.has_signed(message, &bytes));
        let (key, key_source) = signer.cloned().ok_or_else(|| Error::BadSignature(at.into()))?;
        if self.has_signed(&key) {
            return Err(Error::Malformed(format!("key {} signs twice", key.kid())));
        }
        let (at, alg, kid, public_key) = (at.into(), algorithm.name(), key.kid(), key.clone());
        self.found.signatures.push(CheckedSignature { at, alg, kid, public_key, key_source });
        Ok((bytes, key))
    }

    /// Requires that the hash at `at` in `document` is `computed`, which is `how`.
    pub fn hash(&mut self, document: &Value, at: &str, computed: &str, how: &str) -> Result<()> {
        if document.pointer(at).is_none_or(|stated| stated != computed) {
            return Err(Error::WrongHash(at.into()));
        }
        self.hashed(format!("{at}, {how}"));
        Ok(())
    }

    pub fn hashed(&mut self, what: String) {
        self.found.hashes.push(what);
    }

    /// Lists all of `value`, which is at `at`, but for the `covered` pointers into it.
    pub fn leave_out(&mut self, at: &str, value: &Value, covered: &[&str]) {
        for (key, member) in value.as_object().into_iter().flatten() {
            let step = format!("/{}", key.replace('~', "~0").replace('/', "~1"));
            let below = covered.iter().filter_map(|it| it.strip_prefix(&step));
            let below = Vec::from_iter(below.filter(|rest| rest.is_empty() || rest.starts_with('/')));
            let (place, listed) = (format!("{at}{}", quote(&step)), &mut self.found.not_covered);
            if below.is_empty() && listed.len() < MOST_LISTED && !listed.contains(&place) {
                listed.push(place);
            } else if !below.is_empty() && !below.contains(&"") {
                self.leave_out(&place, member, &below);
            }
        }
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.found.notes.push(note.into());
    }

    /// A key that is at hand and unused may be that of a signature which was stripped.
    pub fn conclude(mut self, record_type: &'static str) -> Result<Checked> {
        if let Some((key, source)) = self.keys.iter().find(|(key, _)| !self.has_signed(key)) {
            let source = if *source == KeySource::Given { "you gave" } else { "it carries" };
            return Err(Error::DidNotSign {
                algorithm: key.algorithm.name(),
                kid: key.kid(),
                whence: source,
            });
        }
        if self.found.not_covered.len() == MOST_LISTED {
            self.note(format!("only the first {MOST_LISTED} fields that are not covered are listed"));
        }
        match (self.found.signatures.is_empty(), self.found.hashes.is_empty()) {
            (true, true) => return Err(Error::Unrecognised),
            (true, false) => self.note("whoever changes an unsigned document can compute new hashes for it"),
            _ => {}
        }
        Ok(Checked { record_type, ..self.found })
    }

    fn has_signed(&self, key: &PublicKey) -> bool {
        self.found.signatures.iter().any(|it| it.public_key == *key)
    }
}

pub fn decode(at: &str, base64: &Value) -> Result<Vec<u8>> {
    let bytes = base64.as_str().and_then(|text| BASE64_STANDARD.decode(text).ok());
    bytes.ok_or_else(|| malformed(at, "a signature in base64"))
}

/// Requires an object with no other fields than `known`, since nothing would cover one.
pub fn ensure_only(at: &str, value: &Value, known: &[&str]) -> Result<()> {
    let members = value.as_object().ok_or_else(|| malformed(at, "an object"))?;
    match members.keys().find(|key| !known.contains(&key.as_str())) {
        Some(key) => Err(Error::Malformed(format!("nothing covers {at}/{}", quote(key)))),
        None => Ok(()),
    }
}

pub fn ensure_is(at: &str, value: &Value, field: &str, wanted: &str) -> Result<()> {
    if value[field] == wanted { Ok(()) } else { Err(malformed(&format!("{at}/{field}"), wanted)) }
}
