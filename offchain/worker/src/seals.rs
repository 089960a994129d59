//! Anchors read from the chain and attestations and timestamps checked, as the seals that a finding can rest on.

use crate::invalid;
use assize_client::{AccountId, Error, Head, Moment, Signer, State, open_record, words::timestamp};
use assize_forensics::{Log, Seal, SealKind, TimestampAuthorities};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::ops::Range;

const ATTESTATION: &str = "log_attestation";

#[derive(Serialize, Deserialize)]
struct Attestation {
    head: Head,
    attested_at: Timestamp,
}

/// Which RFC 3161 timestamps count in a case (AJP §4.2.3).
pub(crate) struct TimestampTerms {
    authorities: TimestampAuthorities,
    opened_at: Timestamp,
}

impl TimestampTerms {
    pub fn new(certificates: &[String], opened_at: Moment) -> Self {
        let mut authorities = TimestampAuthorities::default();
        for certificate in certificates {
            // One that cannot be read vouches for nobody, and must not hold up the case.
            _ = authorities.trust(certificate.as_bytes());
        }
        Self { authorities, opened_at: timestamp(opened_at) }
    }

    /// The seal that a token is on one of `logs`, or why it is none.
    pub fn seal(&self, token: &[u8], logs: &[Log]) -> Result<Seal, Error> {
        let refusal = |cause: String| {
            invalid(format!(
                "a timestamp must be from an authority in the agreement's dispute.timestamp_authorities, \
                 and from before the case opened; this one does not count: {cause}"
            ))
        };
        match self.authorities.seal(token, logs) {
            Ok(seal) if seal.at < self.opened_at => Ok(seal),
            Ok(seal) => Err(refusal(format!("it was made at {:.0}", seal.at))),
            Err(cause) => Err(refusal(cause.to_string())),
        }
    }
}

/// The anchors that `owner` made in `period`.
pub async fn anchors(state: &State, owner: &AccountId, period: Range<Moment>) -> Result<Vec<Seal>, Error> {
    let made = state.anchors(owner, period.start).await?.into_iter().filter(|anchor| anchor.at < period.end);
    Ok(made
        .map(|it| Seal {
            kind: SealKind::Anchor,
            by: owner.to_string(),
            at: timestamp(it.at),
            head: it.head,
            document: None,
        })
        .collect())
}

/// Signs for a log as it stands now, as a third party that has seen it.
pub fn attest(witness: &Signer, head: Head) -> Result<Value, Error> {
    witness.sign_record(ATTESTATION, &Attestation { head, attested_at: Timestamp::now() })
}

/// Who signed an attestation, and the seal that it is if they are to be trusted.
pub fn open_attestation(json: &[u8]) -> Result<(AccountId, Seal), Error> {
    let (witness, Attestation { head, attested_at }) = open_record(ATTESTATION, json)?;
    let document = Some(<[u8; 32]>::from(Sha256::digest(json)).into());
    let seal = Seal { kind: SealKind::Attestation, by: witness.to_string(), at: attested_at, head, document };
    Ok((witness, seal))
}
