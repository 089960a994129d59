//! Decisions, the votes behind them, and objections to them (AJP §6.6, DCP-07 §6, §8).

use crate::{Ballot, Hash, Moment, Vote};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;

/// Who decided a case.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Forum {
    /// The respondent accepted the claim.
    Acceptance,
    /// The respondent never answered.
    Default,
    /// The parties to a claim agreed.
    Settlement,
    /// The agreement's own terms (Tier 1).
    Automated,
    /// A panel, on a claim (Tier 2).
    PeerArbitration,
    /// The adjudicator (Tier 3).
    HumanEscalation,
    /// The parties to a conflict agreed (level 1).
    DirectNegotiation,
    /// A panel, on a conflict (level 2).
    ContextualArbitration,
    /// The parties' principals (level 3).
    HumanAppeal,
}

impl Forum {
    /// The highest [`Self::authority`].
    pub const HIGHEST: u8 = 3;

    /// The tier or level, from 1, by which precedent ranks.
    pub fn authority(self) -> u8 {
        match self {
            Self::Acceptance
            | Self::Default
            | Self::Settlement
            | Self::Automated
            | Self::DirectNegotiation => 1,
            Self::PeerArbitration | Self::ContextualArbitration => 2,
            Self::HumanEscalation | Self::HumanAppeal => Self::HIGHEST,
        }
    }

    /// Whether the case was judged, and did not just end by what the parties did or left undone.
    pub fn is_judgement(self) -> bool {
        self == Self::Automated || self.authority() > 1
    }
}

/// A decision on a case.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Ruling {
    /// Who decided.
    pub forum: Forum,
    /// What they decided.
    pub decision: Ballot,
    /// Otherwise it is a recommendation (DCP-07 §5.2).
    pub is_binding: bool,
    /// When they did.
    pub decided_at: Moment,
}

/// What is kept of one seat's ballot, dissents included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct CastVote<AccountId> {
    /// Who voted.
    pub arbitrator: AccountId,
    /// Its ArbWeight at the draw, in units of 2^-32.
    pub arbweight: u64,
    /// For whom.
    pub vote: Vote,
    /// The hash of its reasons.
    pub reasoning: Hash,
}

/// The grounds of an objection (DCP-07 §8.3).
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum ObjectionType {
    /// The outcome is wrong.
    Substantive,
    /// The procedure was not followed.
    Procedural,
    /// Precedent was misapplied.
    Precedent,
    /// The outcome violates a right; the principals must review it.
    Rights,
}

/// A party's objection to a ruling. It reverses nothing by itself.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Objection {
    /// The objector's place among the parties.
    pub party: u8,
    /// On what ground.
    pub kind: ObjectionType,
    /// The hash of its reasons.
    pub grounds: Hash,
    /// When.
    pub filed_at: Moment,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forum_ranks_by_its_tier_and_judges_unless_the_parties_ended_the_case() {
        for (forum, authority, is_judgement) in [
            (Forum::Acceptance, 1, false),
            (Forum::Default, 1, false),
            (Forum::Settlement, 1, false),
            (Forum::DirectNegotiation, 1, false),
            (Forum::Automated, 1, true),
            (Forum::PeerArbitration, 2, true),
            (Forum::ContextualArbitration, 2, true),
            (Forum::HumanEscalation, 3, true),
            (Forum::HumanAppeal, 3, true),
        ] {
            assert_eq!((forum.authority(), forum.is_judgement()), (authority, is_judgement), "{forum:?}");
        }
    }
}
