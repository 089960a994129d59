//! An arbitrator's ballot, and the commitment that hides it (AJP §6.5).

use crate::{Balance, CaseId, Hash, as_text};
use alloc::vec::Vec;
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;
use sha2::{Digest, Sha256};

/// Opens every vote's preimage, so that a commitment made for another purpose is never a vote.
const PURPOSE: [u8; 14] = *b"assize/vote/v1";

/// Whom an arbitrator finds for.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Vote {
    /// The claim is upheld.
    ForClaimant,
    /// The claim is dismissed.
    ForRespondent,
    /// The claim is upheld in part.
    Split,
    /// No opinion. Counts as taking part, but towards no outcome.
    Abstain,
}

/// Shares of fault in percent, which sum to 100.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct FaultSplit {
    /// The claimant's share.
    pub claimant: u8,
    /// The respondent's share.
    pub respondent: u8,
    /// The share that is nobody's fault.
    pub no_fault: u8,
}

/// One complete opinion on a claim.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Ballot {
    /// Whom it finds for.
    pub vote: Vote,
    /// Who is at fault.
    pub fault: FaultSplit,
    /// What the claimant gets out of the contested amount.
    #[serde(serialize_with = "as_text")]
    pub award: Balance,
    /// The hash of the written reasons.
    pub reasoning: Hash,
}

/// Why a ballot cannot be counted.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum BallotError {
    /// The three shares do not sum to 100.
    FaultNotWhole,
    /// The award is larger than the claim.
    AwardAboveClaim,
    /// A dismissal or abstention awards something, or a claim is upheld with no award.
    AwardContradictsVote,
}

impl core::fmt::Display for BallotError {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(self.cause())
    }
}

impl core::error::Error for BallotError {}

impl BallotError {
    fn cause(self) -> &'static str {
        match self {
            Self::FaultNotWhole => "the shares of fault must sum to 100",
            Self::AwardAboveClaim => "the award is larger than the claim",
            Self::AwardContradictsVote => {
                "a vote for the claimant or a split needs an award, and any other vote must have none"
            }
        }
    }
}

impl Ballot {
    /// Checks that the ballot can be counted on a claim of `claimed`.
    pub fn check(&self, claimed: Balance) -> Result<(), BallotError> {
        let FaultSplit { claimant, respondent, no_fault } = self.fault;
        if u16::from(claimant) + u16::from(respondent) + u16::from(no_fault) != 100 {
            Err(BallotError::FaultNotWhole)
        } else if self.award > claimed {
            Err(BallotError::AwardAboveClaim)
        } else if matches!(self.vote, Vote::ForClaimant | Vote::Split) != (self.award > 0) {
            Err(BallotError::AwardContradictsVote)
        } else {
            Ok(())
        }
    }
}

/// What a commitment binds. Naming chain, case, round and voter makes a copy useless.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Opening<AccountId> {
    /// The chain's genesis hash.
    pub chain: Hash,
    /// The case voted on.
    pub case: CaseId,
    /// The panel's round, from 0.
    pub round: u8,
    /// Who votes.
    pub arbitrator: AccountId,
    /// The hidden opinion.
    pub ballot: Ballot,
    /// A secret that stops others from guessing the ballot.
    pub nonce: Hash,
}

impl<AccountId: Encode + Decode> Opening<AccountId> {
    /// The bytes that are hashed: the purpose, then the fields in SCALE.
    pub fn preimage(&self) -> Vec<u8> {
        (PURPOSE, self).encode()
    }

    /// Reads [`Self::preimage`] back.
    pub fn from_preimage(bytes: &[u8]) -> Option<Self> {
        Self::decode(&mut bytes.strip_prefix(&PURPOSE)?).ok()
    }

    /// SHA-256 of the preimage.
    pub fn commitment(&self) -> Hash {
        Hash::from(<[u8; 32]>::from(Sha256::digest(self.preimage())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BALLOT: Ballot = Ballot {
        vote: Vote::Split,
        fault: FaultSplit { claimant: 10, respondent: 60, no_fault: 30 },
        award: 5,
        reasoning: Hash::repeat_byte(3),
    };
    const OPENING: Opening<[u8; 32]> = Opening {
        chain: Hash::repeat_byte(1),
        case: 7,
        round: 0,
        arbitrator: [2; 32],
        ballot: BALLOT,
        nonce: Hash::repeat_byte(4),
    };

    #[test]
    fn the_preimage_has_the_documented_layout() {
        let layout: [&[u8]; 9] = [
            b"assize/vote/v1",
            &[1; 32],
            &7u64.to_le_bytes(),
            &[0],
            &[2; 32],
            &[2, 10, 60, 30],
            &5u128.to_le_bytes(),
            &[3; 32],
            &[4; 32],
        ];
        assert_eq!(OPENING.preimage(), layout.concat());
        assert_eq!(Opening::from_preimage(&layout.concat()), Some(OPENING));
    }

    #[test]
    fn every_field_changes_the_commitment() {
        let others = [
            Opening { chain: Hash::zero(), ..OPENING },
            Opening { case: 8, ..OPENING },
            Opening { round: 1, ..OPENING },
            Opening { arbitrator: [9; 32], ..OPENING },
            Opening { ballot: Ballot { award: 4, ..BALLOT }, ..OPENING },
            Opening { nonce: Hash::zero(), ..OPENING },
        ];
        for other in others {
            assert_ne!(other.commitment(), OPENING.commitment(), "{other:?}");
        }
    }

    #[test]
    fn an_incoherent_ballot_is_refused_with_its_cause() {
        let overflowing = FaultSplit { claimant: 255, respondent: 101, no_fault: 0 };
        assert_eq!(BALLOT.check(5), Ok(()));
        assert_eq!(BALLOT.check(4), Err(BallotError::AwardAboveClaim));
        assert_eq!(Ballot { fault: overflowing, ..BALLOT }.check(5), Err(BallotError::FaultNotWhole));
        for ballot in [Ballot { vote: Vote::ForRespondent, ..BALLOT }, Ballot { award: 0, ..BALLOT }] {
            assert_eq!(ballot.check(5), Err(BallotError::AwardContradictsVote));
        }
    }
}
