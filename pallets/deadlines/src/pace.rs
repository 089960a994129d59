//! The protocol's clock, which does not count the time for which the chain stood still.

use assize_primitives::Moment;
use frame_support::pallet_prelude::*;

/// The clock makes up for a halt by this fraction of the time that passes.
const CATCH_UP: Moment = 10;

/// How far the protocol's clock is behind the blocks' timestamps.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Encode, Decode, MaxEncodedLen, TypeInfo)]
pub struct Pace {
    /// A longer gap between two blocks is a halt.
    pub longest_gap: Moment,
    /// The last block's timestamp, or 0 before the first.
    pub last_block: Moment,
    /// The halts that are not yet made up for.
    pub lag: Moment,
}

impl Pace {
    /// The pace after a block with this timestamp.
    pub(crate) fn after(self, timestamp: Moment) -> Self {
        let gap = timestamp.saturating_sub(self.last_block);
        let lag = if self.last_block > 0 && gap > self.longest_gap {
            // The clock must still rise, since a timer that is set for "a later block" waits for that.
            self.lag.saturating_add(gap - 1)
        } else {
            self.lag.saturating_sub(gap / CATCH_UP)
        };
        Self { last_block: timestamp, lag, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock_at(timestamps: impl IntoIterator<Item = Moment>) -> Vec<Moment> {
        let mut pace = Pace { longest_gap: 1_000, last_block: 0, lag: 0 };
        let read = |timestamp| {
            pace = pace.after(timestamp);
            timestamp - pace.lag
        };
        timestamps.into_iter().map(read).collect()
    }

    #[test]
    fn the_wait_for_the_first_block_is_no_halt() {
        assert_eq!(clock_at([50_000, 51_000]), [50_000, 51_000]);
    }

    #[test]
    fn a_halt_is_not_counted_and_is_made_up_for_by_a_tenth() {
        assert_eq!(clock_at([1_000, 2_001, 3_001, 4_001]), [1_000, 1_001, 2_101, 3_201]);
    }

    #[test]
    fn the_clock_never_passes_the_timestamp() {
        let timestamps = [1_000].into_iter().chain((3..40).map(|second| second * 1_000));
        assert_eq!(clock_at(timestamps).last(), Some(&39_000));
    }
}
