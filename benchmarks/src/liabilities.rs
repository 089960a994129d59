//! Bonds and debts.

use crate::setup::*;
use assize_runtime::{
    Escrow, Liabilities,
    liabilities::{self, Rank},
    traits::{Escrow as _, Liabilities as _, Stake},
};

stand_in!(liabilities);

/// The number of the first debt or notice.
const FIRST: u64 = 1;

fn bonded() -> AccountId {
    Liabilities::bond(by(&provider()), TOKEN).unwrap();
    provider()
}

fn unbonding() -> AccountId {
    Liabilities::unbond(by(&bonded())).unwrap();
    provider()
}

/// It owes more than its bond.
fn indebted() -> AccountId {
    Liabilities::record_debt(1, &bonded(), &client(), PAYMENT, true);
    provider()
}

fn has_notice() -> bool {
    liabilities::Notices::<Runtime>::contains_key(FIRST)
}

#[benchmarks]
mod benchmarks {
    use super::*;

    /// It takes back a notice.
    #[benchmark]
    fn bond() {
        let who = unbonding();
        #[extrinsic_call]
        _(by(&who), TOKEN);
        assert!(!has_notice());
    }

    #[benchmark]
    fn unbond() {
        let who = bonded();
        #[extrinsic_call]
        _(by(&who));
        assert!(has_notice());
    }

    #[benchmark]
    fn pay() {
        let who = indebted();
        #[extrinsic_call]
        _(by(&who), FIRST);
        assert!(!liabilities::Debts::<Runtime>::contains_key(FIRST));
    }

    /// The bond pays a part, and the rest goes on the debtor's records.
    #[benchmark]
    fn on_due() {
        indebted();
        wait(DEBT_NOTICE);
        #[block]
        {
            fire(Timer::Debt(FIRST));
        }
        let debt = liabilities::Debts::<Runtime>::get(FIRST).unwrap();
        assert_eq!((debt.rank, debt.amount), (Rank::Overdue, PAYMENT - TOKEN));
    }

    /// The bond comes back, which takes more than to look again tomorrow.
    #[benchmark]
    fn on_notice() {
        let who = unbonding();
        wait(DEBT_NOTICE);
        #[block]
        {
            fire(Timer::Unbonding(FIRST));
        }
        assert_eq!(Escrow::held(Stake::LiabilityBond, &who), 0);
    }

    impl_benchmark_test_suite!(Pallet, world(), Runtime);
}
