//! The work itself, and the views of it that several checks share.

use crate::{
    Error, Request, Result,
    structure::{Outline, count_words, parse_json},
};
use assize_primitives::Hash;
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::{borrow::Cow, cell::OnceCell, fs::File, io::Read, path::Path, thread};

/// The largest deliverable or report.
pub const MAX_BYTES: usize = 128 << 20;

/// A view of the deliverable, or why it has none.
pub(crate) type Parsed<T> = std::result::Result<T, String>;

pub(crate) struct Deliverable<'a> {
    pub bytes: &'a [u8],
    pub hash: Hash,
    /// The text and how many words it has.
    text: Option<(Cow<'a, str>, usize)>,
    json: OnceCell<Parsed<Value>>,
    outline: OnceCell<Outline>,
}

impl<'a> Deliverable<'a> {
    /// Refuses one that is too large, or not the one that the request is about.
    pub fn open(bytes: &'a [u8], request: &Request) -> Result<Self> {
        if bytes.len() > MAX_BYTES {
            return Err(Error::Input(format!("a deliverable has at most {MAX_BYTES} bytes")));
        }
        let (hash, text) = thread::scope(|scope| {
            let hashing = scope.spawn(|| sha256(bytes));
            let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
            let words = count_words(&text);
            (hashing.join().expect("hashing does not panic"), (!is_malformed).then_some((text, words)))
        });
        if let Some(expected) = request.expected_hash.filter(|&it| it != hash) {
            return Err(Error::HashMismatch { expected: spell(expected), actual: spell(hash) });
        }
        let size = bytes.len() as u64;
        if let Some(stated) = request.expected_size.filter(|&it| it != size) {
            return Err(Error::Input(format!(
                "the deliverable has {size} bytes, and size_bytes is {stated}"
            )));
        }
        Ok(Self { bytes, hash, text, json: OnceCell::new(), outline: OnceCell::new() })
    }

    pub fn text(&self) -> Parsed<&str> {
        self.decoded().map(|it| &*it.0)
    }

    pub fn words(&self) -> Parsed<usize> {
        self.decoded().map(|it| it.1)
    }

    pub fn json(&self) -> Parsed<&Value> {
        self.json.get_or_init(|| parse_json(self.text()?)).as_ref().map_err(Clone::clone)
    }

    pub fn outline(&self) -> Parsed<&Outline> {
        self.text().map(|text| self.outline.get_or_init(|| Outline::of(text)))
    }

    fn decoded(&self) -> Parsed<&(Cow<'a, str>, usize)> {
        self.text.as_ref().ok_or_else(|| "it is not UTF-8 text".into())
    }
}

/// Reads a file or pipe of at most [`MAX_BYTES`].
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        let limit = MAX_BYTES as u64 + 1;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit) as usize);
        if file.take(limit).read_to_end(&mut bytes)? > MAX_BYTES {
            return Err(std::io::Error::other(format!("it has more than {MAX_BYTES} bytes")));
        }
        Ok(bytes)
    };
    read().map_err(|cause| Error::Input(format!("cannot read {}: {cause}", path.display())))
}

/// Reads 64 hex digits, which may follow `sha256:` or `0x`.
pub fn parse_hash(text: &str) -> Result<Hash> {
    let bytes = const_hex::decode_to_array::<_, 32>(text.trim().to_lowercase().trim_start_matches("sha256:"));
    bytes.map(Hash::from).map_err(|_| Error::Input("a hash is sha256: and 64 hex digits".into()))
}

pub(crate) fn sha256(bytes: &[u8]) -> Hash {
    <[u8; 32]>::from(Sha256::digest(bytes)).into()
}

/// A hash as the protocol writes it.
pub(crate) fn spell(hash: Hash) -> String {
    format!("sha256:{}", const_hex::encode(hash))
}
