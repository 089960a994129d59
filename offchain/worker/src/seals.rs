//! Anchors read from the chain and attestations checked, as the seals that a finding can rest on.

use assize_client::{AccountId, Error, Head, Moment, Signer, State, open_record, words::timestamp};
use assize_forensics::{Seal, SealKind};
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
