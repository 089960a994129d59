//! Tells an arbitrator's record from chance (AJP §9.2).

use alloc::vec::Vec;
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::Serialize;

/// Where flags are raised. Each limit is in standard deviations above the court's rate.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Encode, Decode, TypeInfo)]
pub struct FlagLimits {
    /// With fewer votes than this, nothing is flagged.
    pub least_votes: u32,
    /// For being reversed.
    pub reversal: u8,
    /// For dissenting.
    pub dissent: u8,
    /// For favouring either side.
    pub bias: u8,
}

/// How one arbitrator, or the whole court, has voted on the merits.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Votes {
    /// Votes in panels that reached a decision.
    pub cast: u32,
    /// Those that gave the claimant something.
    pub upholding: u32,
    /// Those against the majority.
    pub dissenting: u32,
    /// Those in a majority that a person overturned.
    pub reversed: u32,
}

/// Something in an arbitrator's record that calls for a look.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Flag {
    /// Is reversed more often than chance explains.
    OftenReversed,
    /// Dissents more often.
    OftenDissents,
    /// Upholds claims more often.
    FavoursClaimants,
    /// Dismisses claims more often.
    FavoursRespondents,
}

impl Votes {
    /// Counts one vote.
    pub fn add(&mut self, upholds: bool, dissents: bool) {
        self.cast = self.cast.saturating_add(1);
        self.upholding = self.upholding.saturating_add(upholds.into());
        self.dissenting = self.dissenting.saturating_add(dissents.into());
    }

    /// What stands out in this record against the whole court's.
    pub fn flags(&self, court: &Self, limits: FlagLimits) -> Vec<Flag> {
        let stands_out = |count: fn(&Self) -> u32, sigmas| {
            self.cast >= limits.least_votes
                && exceeds_chance((count(self), self.cast), (count(court), court.cast), sigmas)
        };
        [
            (Flag::OftenReversed, stands_out(|votes| votes.reversed, limits.reversal)),
            (Flag::OftenDissents, stands_out(|votes| votes.dissenting, limits.dissent)),
            (Flag::FavoursClaimants, stands_out(|votes| votes.upholding, limits.bias)),
            (
                Flag::FavoursRespondents,
                stands_out(|votes| votes.cast.saturating_sub(votes.upholding), limits.bias),
            ),
        ]
        .into_iter()
        .filter_map(|(flag, is_raised)| is_raised.then_some(flag))
        .collect()
    }
}

/// Whether `hits` of `tries` is more than `sigmas` binomial standard deviations above the usual rate.
pub fn exceeds_chance((hits, tries): (u32, u32), (usual_hits, usual_tries): (u32, u32), sigmas: u8) -> bool {
    let [hits, tries, usual_hits, usual_tries] = [hits, tries, usual_hits, usual_tries].map(u128::from);
    // Both sides are squared and scaled by `usual_tries`, which leaves no root and no fraction.
    let excess = (hits * usual_tries).saturating_sub(tries * usual_hits);
    let variance = tries * usual_hits * usual_tries.saturating_sub(usual_hits);
    excess * excess > variance * u128::from(sigmas).pow(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMITS: FlagLimits = FlagLimits { least_votes: 10, reversal: 2, dissent: 3, bias: 3 };
    const COURT: Votes = Votes { cast: 1_000, upholding: 500, dissenting: 100, reversed: 100 };
    const USUAL: Votes = Votes { cast: 100, upholding: 50, dissenting: 10, reversed: 10 };

    #[test]
    fn each_flag_is_raised_just_past_its_line() {
        // Of 100 votes, one standard deviation is 3 at a rate of 10% and 5 at 50%.
        for (at_line, past_it, flag) in [
            (Votes { reversed: 16, ..USUAL }, Votes { reversed: 17, ..USUAL }, Flag::OftenReversed),
            (Votes { dissenting: 19, ..USUAL }, Votes { dissenting: 20, ..USUAL }, Flag::OftenDissents),
            (Votes { upholding: 65, ..USUAL }, Votes { upholding: 66, ..USUAL }, Flag::FavoursClaimants),
            (Votes { upholding: 35, ..USUAL }, Votes { upholding: 34, ..USUAL }, Flag::FavoursRespondents),
        ] {
            assert_eq!((at_line.flags(&COURT, LIMITS), past_it.flags(&COURT, LIMITS)), (vec![], vec![flag]));
        }
    }

    #[test]
    fn each_limit_moves_its_own_flag() {
        let votes = Votes { cast: 100, upholding: 56, dissenting: 14, reversed: 14 };
        for (limits, flag) in [
            (FlagLimits { reversal: 1, ..LIMITS }, Flag::OftenReversed),
            (FlagLimits { dissent: 1, ..LIMITS }, Flag::OftenDissents),
            (FlagLimits { bias: 1, ..LIMITS }, Flag::FavoursClaimants),
        ] {
            assert_eq!(votes.flags(&COURT, limits), [flag]);
            assert_eq!(votes.flags(&COURT, FlagLimits { least_votes: 101, ..limits }), []);
        }
    }

    #[test]
    fn a_short_record_and_extreme_counts_raise_nothing() {
        assert_eq!(Votes { cast: 9, upholding: 9, dissenting: 9, reversed: 9 }.flags(&COURT, LIMITS), []);
        assert!(!exceeds_chance((u32::MAX, u32::MAX), (u32::MAX, u32::MAX), u8::MAX));
    }

    #[test]
    fn ten_votes_are_enough_to_stand_out() {
        let mut votes = Votes::default();
        (0..10).for_each(|nth| votes.add(true, nth == 0));
        assert_eq!(votes, Votes { cast: 10, upholding: 10, dissenting: 1, reversed: 0 });
        assert_eq!(votes.flags(&COURT, LIMITS), [Flag::FavoursClaimants]);
    }
}
