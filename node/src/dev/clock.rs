//! A clock that runs with the wall clock, and can be moved ahead of it.

use assize_client::{DAY, Moment};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Beyond this, dates stop being printable.
const MAX_LEAD: Moment = 1_000 * 365 * DAY;

pub struct Clock {
    lead: AtomicU64,
}

impl Clock {
    /// Carries on from the last block, however far ahead that was.
    pub fn resume(last_block: Moment) -> Self {
        Self { lead: last_block.saturating_sub(wall()).into() }
    }

    /// The time that a child of a block at `parent` would get now.
    pub fn after(&self, parent: Moment) -> Moment {
        (wall() + self.lead.load(Relaxed)).max(parent + 1)
    }

    pub fn advance(&self, by: Moment) -> Result<(), &'static str> {
        self.lead
            .fetch_update(Relaxed, Relaxed, |lead| lead.checked_add(by).filter(|&lead| lead <= MAX_LEAD))
            .map(drop)
            .map_err(|_| "the clock cannot run more than 1,000 years ahead")
    }
}

fn wall() -> Moment {
    sp_timestamp::Timestamp::current().as_millis()
}
