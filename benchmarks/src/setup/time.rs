//! The clock and its timers.

use super::*;
use assize_runtime::{
    Deadlines, beacon, deadlines,
    traits::{Deadlines as _, OnDeadline},
};
use frame_support::{traits::Hooks, weights::WeightMeter};

/// 2027-01-01.
pub const START: Moment = 1_798_761_600_000;

/// The chain's time.
pub fn now() -> Moment {
    Deadlines::now()
}

/// Moves the clock on, and fires nothing.
pub fn wait(by: Moment) {
    pallet_timestamp::Now::<Runtime>::mutate(|now| *now += by);
    beacon::Seed::<Runtime>::put(hash(now()));
}

/// Moves the clock on, and fires every timer that is then due.
pub fn pass(by: Moment) {
    wait(by);
    while Deadlines::next_due().is_some_and(|due| due <= now()) {
        Deadlines::on_poll(0, &mut WeightMeter::new());
    }
}

/// Moves the clock to a record's deadline, and fires nothing.
pub fn wait_for(deadline: Option<Moment>) {
    wait(deadline.expect("the record has a deadline").saturating_sub(now()));
}

/// Weighs a timer and wakes its record, as a block does.
pub fn fire(timer: Timer) {
    type Owners = <Runtime as deadlines::Config>::OnDeadline;
    core::hint::black_box(Owners::weight(timer));
    Owners::on_deadline(timer).expect("the timer succeeds");
}
