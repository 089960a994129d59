//! The queue of timers, apart from what each one wakes.

use crate::setup::*;
use assize_runtime::{Agreements, Deadlines, deadlines, escrow, traits::Stake};
use frame_support::{traits::Hooks, weights::WeightMeter};

stand_in!(deadlines);

#[benchmarks]
mod benchmarks {
    use super::*;

    /// `t` timers fail at once, so each is queued again. The next is not due.
    #[benchmark]
    fn on_poll(t: Linear<0, 30>) {
        for receipt in 1..=u64::from(t) {
            Agreements::issue_receipt(by(&client()), provider(), HASH).unwrap();
            escrow::Ledger::<Runtime>::insert(client(), Stake::ReceiptDeposit(receipt), ENDOWMENT);
        }
        wait(DAY);
        Agreements::issue_receipt(by(&client()), provider(), HASH).unwrap();
        #[block]
        {
            Deadlines::on_poll(1, &mut WeightMeter::new());
        }
        let retries = deadlines::Queue::<Runtime>::iter_keys()
            .filter(|(due, _)| *due == (now() + TIMER_RETRY).to_be_bytes());
        assert_eq!(retries.count() as u32, t);
    }

    impl_benchmark_test_suite!(Pallet, world(), Runtime);
}
