//! An agent's record, and what ties two agents.

use assize_primitives::{EncryptionKey, Hash, Moment};
use assize_traits::Standing;
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;

/// A registered agent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Agent<AccountId> {
    /// The key to which documents and evidence for it are encrypted.
    pub encryption_key: EncryptionKey,
    /// The Ed25519 key with which it signs the protocols' documents.
    pub signing_key: Hash,
    /// What the chain knows of it.
    pub standing: Standing<AccountId>,
}

/// What keeps one agent from judging another.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Tie {
    /// When they last signed for work, or rated each other.
    pub dealt_at: Option<Moment>,
    /// The open conflicts between them in which the lower account takes part, and the higher.
    pub quarrels: [u32; 2],
}
