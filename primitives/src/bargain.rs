//! What keeps a negotiation fair: limits on change, market prices and budgets (ASA §7).

use crate::Balance;
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use scale_info::TypeInfo;
use serde::{Deserialize, Serialize};
use sp_arithmetic::Percent;

/// The kinds of service, each with its template, market and pool of evaluators (ASA §4.4).
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Service {
    /// Research and synthesis.
    Research,
    /// Software.
    CodeGeneration,
    /// Analysis of data.
    DataAnalysis,
    /// Translation.
    Translation,
    /// Review of another's work.
    Review,
    /// Anything else.
    General,
}

impl Service {
    /// Every kind.
    pub const ALL: [Self; 6] = [
        Self::Research,
        Self::CodeGeneration,
        Self::DataAnalysis,
        Self::Translation,
        Self::Review,
        Self::General,
    ];
}

/// Why a party counters. A code, so that nobody's words reach the other party's model.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Rationale {
    /// Better work needs more time.
    ExtendedTimelineForHigherQuality,
    /// The price is not the market's.
    MarketRate,
    /// The party cannot afford the terms.
    BudgetConstraint,
    /// The provider cannot reach the objectives.
    CapabilityLimit,
    /// The client needs better work, or needs it sooner.
    QualityRequirement,
    /// The other party's record calls for other terms.
    CounterpartyRisk,
    /// It meets the other party on the way.
    Compromise,
}

/// The limits of one negotiation, which its first proposal sets.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(default)]
pub struct Bargaining {
    /// How many counter-offers there can be.
    pub max_rounds: u8,
    /// How far one of them can move any number.
    pub max_change_percent: u8,
    /// A price under this percentage of the market's median is flagged.
    pub price_floor_percent: u16,
    /// And one over this.
    pub price_ceiling_percent: u16,
}

impl Default for Bargaining {
    fn default() -> Self {
        Self { max_rounds: 5, max_change_percent: 25, price_floor_percent: 50, price_ceiling_percent: 300 }
    }
}

/// How a price stands out.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum PriceFlag {
    /// It is under the floor.
    BelowMarket,
    /// It is over the ceiling.
    AboveMarket,
}

impl Bargaining {
    /// Whether the change is a percentage, and the price bounds lie either side of the median.
    pub fn is_valid(&self) -> bool {
        self.max_change_percent <= 100
            && (self.price_floor_percent..=self.price_ceiling_percent).contains(&100)
    }

    /// Whether one round may take a number from `before` to `after`.
    pub fn allows(&self, before: u128, after: u128) -> bool {
        before.abs_diff(after) <= Percent::from_percent(self.max_change_percent).mul_floor(before)
    }

    /// How `price` stands out from the market's median, if it does.
    pub fn flag(&self, price: Balance, median: Balance) -> Option<PriceFlag> {
        let (price, bound) =
            (price.saturating_mul(100), |percent: u16| median.saturating_mul(percent.into()));
        let below = (price < bound(self.price_floor_percent)).then_some(PriceFlag::BelowMarket);
        below.or((price > bound(self.price_ceiling_percent)).then_some(PriceFlag::AboveMarket))
    }
}

/// What a provider may use. `None` is no limit.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Budget {
    /// A model's tokens.
    pub tokens: Option<u64>,
    /// Calls to other services.
    pub api_calls: Option<u64>,
    /// Millionths of a dollar.
    pub micro_usd: Option<u64>,
    /// Seconds. Delegated work can run side by side, so these are not used up.
    pub seconds: Option<u64>,
}

impl Budget {
    /// What is left after delegating `part`, unless that is more than there is.
    pub fn less(self, part: Self) -> Option<Self> {
        let less = |own: Option<u64>, part: Option<u64>| {
            own.map_or(Some(None), |own| own.checked_sub(part?).map(Some))
        };
        less(self.seconds, part.seconds)?;
        Some(Self {
            tokens: less(self.tokens, part.tokens)?,
            api_calls: less(self.api_calls, part.api_calls)?,
            micro_usd: less(self.micro_usd, part.micro_usd)?,
            seconds: self.seconds,
        })
    }

    /// Undoes [`Self::less`].
    pub fn plus(self, part: Self) -> Self {
        let plus = |own: Option<u64>, part: Option<u64>| own.map(|own| own.saturating_add(part.unwrap_or(0)));
        Self {
            tokens: plus(self.tokens, part.tokens),
            api_calls: plus(self.api_calls, part.api_calls),
            micro_usd: plus(self.micro_usd, part.micro_usd),
            seconds: self.seconds,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_moves_a_number_by_a_quarter_at_most() {
        let moves = [(100, 125), (100, 75), (0, 0), (100, 126), (100, 74), (3600, 7200), (0, 1)];
        let allowed = moves.map(|(before, after)| Bargaining::default().allows(before, after));
        assert_eq!(allowed, [true, true, true, false, false, false, false]);
    }

    #[test]
    fn a_price_is_flagged_outside_half_to_three_times_the_median() {
        let flags = [49, 50, 300, 301].map(|price| Bargaining::default().flag(price, 100));
        assert_eq!(flags, [Some(PriceFlag::BelowMarket), None, None, Some(PriceFlag::AboveMarket)]);
    }

    #[test]
    fn what_is_limited_can_be_delegated_only_in_limited_parts() {
        let budget = |tokens, seconds| Budget { tokens, seconds, ..Budget::default() };
        let whole = budget(Some(10), Some(60));
        let left = whole.less(budget(Some(7), Some(60))).unwrap();
        assert_eq!((left, left.plus(budget(Some(7), Some(60)))), (budget(Some(3), Some(60)), whole));
        for part in [budget(Some(4), Some(1)), budget(None, Some(1)), budget(Some(1), Some(61))] {
            assert_eq!(left.less(part), None);
        }
    }

    #[test]
    fn limits_are_a_percentage_and_a_range_around_the_median() {
        let is_valid = |max_change_percent, price_floor_percent, price_ceiling_percent| {
            Bargaining { max_rounds: 5, max_change_percent, price_floor_percent, price_ceiling_percent }
                .is_valid()
        };
        assert!(is_valid(100, 100, 100));
        assert!(!is_valid(101, 50, 300) && !is_valid(25, 101, 300) && !is_valid(25, 50, 99));
    }
}
