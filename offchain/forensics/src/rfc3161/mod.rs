//! RFC 3161 timestamps as seals (AJP §4.2.3). The clock is never read, so a token always gives the same seal.

mod authorities;
mod token;

pub use authorities::TimestampAuthorities;

use crate::{Error, Head, Log, Seal, SealKind, evidence::Exhibit, formats::Need, head};
use ring::digest::{Context, SHA256};
use sha2::{Digest, Sha256};
use token::{Imprint, Token};

/// A token with its certificates takes a few kilobytes.
pub const MAX_TIMESTAMP_BYTES: usize = 32 << 10;

/// Why a token earns nothing.
#[derive(Debug, thiserror::Error)]
enum Flaw {
    #[error("it is over a timestamp's limit of {} KiB", MAX_TIMESTAMP_BYTES >> 10)]
    TooLarge,
    #[error("it is not an RFC 3161 response or token in DER")]
    Malformed,
    #[error("the authority refused the request, so it holds no token")]
    Refused,
    #[error("it uses a hash other than SHA-256, SHA-384 or SHA-512")]
    WeakHash,
    #[error("it does not hold its signer's certificate; ask for that, as `openssl ts -query -cert` does")]
    NoCertificate,
    #[error("its content is not what was signed")]
    Altered,
    #[error(
        "its signature does not hold as RSA of 2048 bits or more, or as ECDSA on P-256 or P-384 with SHA-256 \
         or SHA-384"
    )]
    BadSignature,
    #[error("its signer's certificate is not for time-stamping alone")]
    WrongPurpose,
    #[error("its signer does not chain to a trusted authority")]
    Untrusted,
    #[error("a certificate of its signer was not valid at the time that it states")]
    OutOfDate,
    #[error("a certificate of its signer cannot be used: {0}")]
    BadCertificate(webpki::Error),
    #[error("it covers none of these logs; it is of another, or the log has been changed or cut since")]
    CoversNothing,
}

impl From<der::Error> for Flaw {
    fn from(_: der::Error) -> Self {
        Self::Malformed
    }
}

impl From<Flaw> for Error {
    fn from(flaw: Flaw) -> Self {
        Self::Invalid(flaw.to_string())
    }
}

impl TimestampAuthorities {
    /// Checks a response or a bare token, and gives the seal that it is on one of `logs`.
    ///
    /// It must be of a log's bytes, whole or up to the end of a line, or of a chain's `entry_hash`.
    pub fn seal(&self, response: &[u8], logs: &[Log]) -> Result<Seal, Error> {
        let token = Token::read(response)?;
        let by = self.signer_of(&token)?;
        let head = covered(&token.imprint, logs)?.ok_or(Flaw::CoversNothing)?;
        let document = Some(<[u8; 32]>::from(Sha256::digest(response)).into());
        Ok(Seal { kind: SealKind::Timestamp, by, at: token.at, head, document })
    }
}

fn covered(imprint: &Imprint, logs: &[Log]) -> Result<Option<Head>, Error> {
    let as_it_was = |log: &Log| Some(head(Log { bytes: beginning_with(imprint, log.bytes)?, ..*log }));
    let up_to_entry = |log: &Log| entry_with(imprint, *log).transpose();
    logs.iter().find_map(as_it_was).or_else(|| logs.iter().find_map(up_to_entry)).transpose()
}

/// The lines that a growing log had when it was hashed.
fn beginning_with<'a>(imprint: &Imprint, bytes: &'a [u8]) -> Option<&'a [u8]> {
    let (mut hasher, mut hashed) = (Context::new(imprint.algorithm), 0);
    let mut ends = memchr::memchr_iter(b'\n', bytes).map(|at| at + 1).chain([bytes.len()]);
    let end = ends.find(|end| {
        hasher.update(&bytes[std::mem::replace(&mut hashed, *end)..*end]);
        hasher.clone().finish().as_ref() == imprint.digest.as_slice()
    })?;
    Some(&bytes[..end])
}

fn entry_with(imprint: &Imprint, log: Log) -> Result<Option<Head>, Error> {
    if *imprint.algorithm != SHA256 {
        return Ok(None);
    }
    let exhibit = Exhibit::read(log, Need::Events)?;
    let entry = exhibit.verified().iter().find(|entry| entry.id[..] == imprint.digest[..]);
    Ok(entry.map(|it| Head { log: exhibit.name.into(), length: u64::from(it.step) + 1, hash: it.id.into() }))
}
