//! Which tier hears a claim (AJP §6.4).

use crate::{Balance, Forum, as_text};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;

/// Where the tiers meet.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct TierLimits {
    /// Tier 1 takes only smaller claims.
    #[serde(serialize_with = "as_text")]
    pub automated_below: Balance,
    /// Tier 1 needs more confidence than this, in percent.
    pub automated_confidence: u8,
    /// A person must decide a larger claim.
    #[serde(serialize_with = "as_text")]
    pub human_above: Balance,
}

/// What the choice depends on.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct TierFacts {
    /// The harm.
    pub claimed: Balance,
    /// A party is a person, or has asked for one.
    pub needs_human: bool,
    /// That a term of an agreement was plainly broken; 0 if none was.
    pub breach_confidence: u8,
}

impl TierLimits {
    /// Whatever is neither Tier 1 nor Tier 3 is Tier 2.
    pub fn choose(&self, facts: TierFacts) -> Forum {
        if facts.needs_human || facts.claimed > self.human_above {
            Forum::HumanEscalation
        } else if facts.breach_confidence > self.automated_confidence && facts.claimed < self.automated_below
        {
            Forum::Automated
        } else {
            Forum::PeerArbitration
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_falls_on_the_side_that_the_protocol_says() {
        let limits = TierLimits { automated_below: 1_000, automated_confidence: 90, human_above: 50_000 };
        for (claimed, needs_human, breach_confidence, forum) in [
            (999, false, 91, Forum::Automated),
            (999, false, 90, Forum::PeerArbitration),
            (1_000, false, 100, Forum::PeerArbitration),
            (0, false, 0, Forum::PeerArbitration),
            (50_000, false, 100, Forum::PeerArbitration),
            (50_001, false, 100, Forum::HumanEscalation),
            (1, true, 100, Forum::HumanEscalation),
        ] {
            assert_eq!(
                limits.choose(TierFacts { claimed, needs_human, breach_confidence }),
                forum,
                "{claimed}"
            );
        }
    }
}
