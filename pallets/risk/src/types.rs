//! When profiles are refreshed (AJP §7.6).

use assize_primitives::risk::Day;
use frame_support::pallet_prelude::*;

/// Due before any day, so ahead of every routine refresh.
pub const AT_ONCE: Day = 0;

/// How often profiles are refreshed. Lengths are in days.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Encode, Decode, TypeInfo)]
pub struct Cadence {
    /// For an active agent.
    pub active: Day,
    /// For an idle one.
    pub idle: Day,
    /// How long after its last interaction or ruling an agent is idle.
    pub idle_after: Day,
    /// The most profiles that one run of the worker submits. Their block starts the next run.
    pub per_block: u32,
}

/// One agent's place in the queue.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Encode, Decode, MaxEncodedLen, TypeInfo)]
pub struct Schedule {
    /// When its profile is due.
    pub due: Day,
    /// When its history last changed.
    pub active_on: Day,
}
