//! Commit and reveal, for votes, exhibits, ratings and scores alike (AJP §6.5).

use crate::{AgreementId, CaseId, Hash, Interaction};
use bounded_collections::{BoundedVec, ConstU32};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;
use sha2::{Digest, Sha256};

const DOMAIN: [u8; 16] = *b"assize/commit/v1";

/// What a panel is asked.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    /// To decide the case.
    Merits,
    /// To grant interim relief (AJP §6.2).
    Relief,
    /// To find that two incidents have one cause (AJP §8.3).
    Grouping,
    /// To allow a repeated investigation (AJP §5.7).
    Approval,
}

impl Purpose {
    /// Every purpose.
    pub const ALL: [Self; 4] = [Self::Merits, Self::Relief, Self::Grouping, Self::Approval];

    /// The panel that has this purpose in `case`.
    pub fn of(self, case: CaseId) -> PanelId {
        PanelId { case, purpose: self }
    }
}

/// Names a panel.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct PanelId {
    /// Its case.
    pub case: CaseId,
    /// What it is asked.
    pub purpose: Purpose,
}

/// The one place where a commitment counts.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Encode)]
pub enum Occasion {
    /// A ballot, in this round of this panel.
    Vote(PanelId, u8),
    /// A party's further evidence.
    Exhibits(CaseId),
    /// A rating of the other party.
    Rating(Interaction),
    /// One of several evaluators' assessments.
    Assessment(AgreementId),
    /// The right scores for a deliverable that tests its evaluators.
    Canary(Hash),
}

/// What a commitment binds. Naming chain, occasion and committer makes a copy useless.
#[derive(Clone, Debug, PartialEq, Eq, Encode)]
pub struct Opening<AccountId, Content> {
    /// The chain's genesis hash.
    pub chain: Hash,
    /// What it is for.
    pub occasion: Occasion,
    /// Who commits.
    pub committer: AccountId,
    /// What is hidden.
    pub content: Content,
    /// A secret that stops others from guessing the content.
    pub nonce: Hash,
}

impl<AccountId: Encode, Content: Encode> Opening<AccountId, Content> {
    /// SHA-256 of the domain tag, then the fields in SCALE.
    pub fn commitment(&self) -> Hash {
        Hash::from(<[u8; 32]>::from((DOMAIN, self).using_encoded(|preimage| Sha256::digest(preimage))))
    }
}

/// A commitment as the chain keeps it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Pledge {
    /// The only thing that a reveal is checked against.
    pub commitment: Hash,
    /// The content, encrypted to the committer, who can then reveal with nothing but its key. The
    /// chain never reads it, and it may be empty.
    #[serde(skip)]
    pub backup: BoundedVec<u8, ConstU32<112>>,
}

impl From<Hash> for Pledge {
    fn from(commitment: Hash) -> Self {
        Self { commitment, backup: BoundedVec::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Ballot, Citations, Remedy};

    fn opening() -> Opening<[u8; 32], Ballot> {
        let citations = Citations { follows: [6, 0, 0], overrules: 8 };
        Opening {
            chain: Hash::repeat_byte(1),
            occasion: Occasion::Vote(Purpose::Relief.of(7), 2),
            committer: [2; 32],
            content: Ballot {
                reasoning: Hash::repeat_byte(3),
                citations,
                ..Ballot::granting(Remedy::Apology, 5)
            },
            nonce: Hash::repeat_byte(4),
        }
    }

    #[test]
    fn the_preimage_has_the_documented_layout() {
        let layout: [&[u8]; 12] = [
            b"assize/commit/v1",
            &[1; 32],
            &[0],
            &7u64.to_le_bytes(),
            &[1, 2],
            &[2; 32],
            &[0, 0, 100, 0, 5],
            &5u128.to_le_bytes(),
            &[3; 32],
            &[6u64, 0, 0, 8].map(u64::to_le_bytes).concat(),
            &[0; 18],
            &[4; 32],
        ];
        assert_eq!(opening().commitment().as_bytes(), &Sha256::digest(layout.concat())[..]);
        assert_eq!(Ballot::max_encoded_len(), 103);
    }
}
