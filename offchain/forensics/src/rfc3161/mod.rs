//! RFC 3161 timestamps as seals (AJP §4.2.3). The clock is never read, so a token always gives the same seal.

mod algorithms;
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
    #[error("it cannot be checked, as a signature algorithm is not supported: {0}")]
    Unsupported(String),
    #[error("its signature does not hold")]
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
    #[error(
        "it covers only the first lines of a log whose records have no time; such a log is known by its whole \
         content, so timestamp all of it"
    )]
    PartOfUntimed,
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

/// Whether these bytes have the form of a timestamp, whoever signed it.
pub fn is_timestamp(bytes: &[u8]) -> bool {
    Token::read(bytes).is_ok()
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
    let mut is_of_untimed = false;
    for log in logs {
        let Some(bytes) = beginning_with(imprint, log.bytes) else { continue };
        let as_it_was = head(Log { bytes, ..*log })?;
        if bytes.len() == log.bytes.len() || as_it_was.log.0 == Exhibit::read(*log, Need::Events)?.name {
            return Ok(Some(as_it_was));
        }
        is_of_untimed = true;
    }
    if is_of_untimed {
        return Err(Flaw::PartOfUntimed.into());
    }
    logs.iter().find_map(|log| entry_with(imprint, *log).transpose()).transpose()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_with_no_times_is_covered_only_whole() {
        let start =
            "{\"role\":\"user\",\"content\":\"Hi\"}\n{\"role\":\"assistant\",\"content\":\"Hello\"}\n";
        let grown = start.repeat(2);
        let (start, grown) = (Log::new("start", start.as_bytes()), Log::new("grown", grown.as_bytes()));
        let imprint = Imprint { algorithm: &SHA256, digest: Sha256::digest(start.bytes).to_vec() };
        assert!(covered(&imprint, &[grown]).unwrap_err().to_string().contains("have no time"));
        assert_eq!(covered(&imprint, &[grown, start]).unwrap(), Some(head(start).unwrap()));
    }
}
