//! What fixes a log, and what limits a request for one (AJP §4.2.3, §5.7).

use crate::Hash;
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::{Deserialize, Serialize};

/// A log as it stood at one moment. It shows nothing of the content.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Head {
    /// Which log: the hash of its first record.
    pub log: Hash,
    /// How many records it had.
    pub length: u64,
    /// The hash that covers them all.
    pub hash: Hash,
}

/// How far either side of an incident evidence may be taken from.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(try_from = "u32")]
pub struct Reach(u8);

impl Reach {
    /// A day.
    pub const USUAL: Self = Self(24);
    /// Seven days, which nothing can extend.
    pub const MOST: Self = Self(7 * 24);

    /// Its length.
    pub fn hours(self) -> u8 {
        self.0
    }
}

impl TryFrom<u32> for Reach {
    type Error = &'static str;

    fn try_from(hours: u32) -> Result<Self, Self::Error> {
        let reach = u8::try_from(hours).ok().map(Self).filter(|it| (Self(1)..=Self::MOST).contains(it));
        reach.ok_or("a window reaches from 1 to 168 hours either side of the incident")
    }
}

/// How often reviewers have named the agent that the machine named (AJP §5.5).
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Concordance {
    /// Findings that a person has reviewed.
    pub reviewed: u32,
    /// Those on which they agreed.
    pub agreed: u32,
}

impl Concordance {
    /// The reviews that the protocol asks for before causes may be left to a machine.
    pub const FEWEST_REVIEWS: u32 = 500;
    /// The agreement that it asks for, in percent.
    pub const LEAST_AGREEMENT: u64 = 85;

    /// After one more review.
    pub fn with(self, agrees: bool) -> Self {
        Self { reviewed: self.reviewed.saturating_add(1), agreed: self.agreed.saturating_add(agrees.into()) }
    }

    /// Whether both are reached. Governance would still have to approve.
    pub fn meets_gate(self) -> bool {
        self.reviewed >= Self::FEWEST_REVIEWS
            && u64::from(self.agreed) * 100 >= u64::from(self.reviewed) * Self::LEAST_AGREEMENT
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gate_needs_both_the_count_and_the_share() {
        let meets = |reviewed, agreed| Concordance { reviewed, agreed }.meets_gate();
        assert!(meets(500, 425) && !meets(500, 424) && !meets(499, 499));
    }

    #[test]
    fn no_window_passes_seven_days() {
        assert_eq!(Reach::try_from(168), Ok(Reach::MOST));
        assert!([0, 169, 256 + 24].into_iter().all(|hours| Reach::try_from(hours).is_err()));
    }

    #[test]
    fn a_window_is_a_day_unless_it_is_widened() {
        assert_eq!([Reach::USUAL, Reach::MOST].map(Reach::hours), [24, 168]);
    }

    #[test]
    fn every_review_counts_and_only_agreement_agrees() {
        let concordance = [true, false, true].into_iter().fold(Concordance::default(), Concordance::with);
        assert_eq!(concordance, Concordance { reviewed: 3, agreed: 2 });
    }
}
