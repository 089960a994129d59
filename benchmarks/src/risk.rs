//! Publishing and classing the profile of the longest history.

use crate::setup::*;
use assize_primitives::risk::{Class, Day, Move, Moves, Profile, day_of};
use assize_runtime::{Risk, risk, traits::RiskRecord};
use frame_support::{pallet_prelude::TransactionSource, traits::Authorize};

stand_in!(risk);

fn class(number: u32) -> Class {
    let tag = Some(tag(number));
    Class { kind: tag, model: tag, domain: tag }
}

fn authorized() -> RuntimeOrigin {
    frame_system::RawOrigin::Authorized.into()
}

/// The day and the profile that are due for [`client`], whose published score is another.
fn due() -> (Day, Option<Profile>) {
    let (who, today) = (client(), day_of(now()));
    let profile = || risk::Histories::<Runtime>::get(&who).profile(today);
    Risk::classify(by(&who), class(0)).unwrap();
    Risk::publish(authorized(), who.clone(), today, profile().map(|it| Profile { overall: 0, ..it }))
        .unwrap();
    risk::Movements::<Runtime>::insert(&who, Moves(full(|day| Move { day, score: day as u16 })));
    Risk::note_noncompliance(&who);
    (today, profile())
}

#[benchmarks]
mod benchmarks {
    use super::*;

    /// The score changes, so the census and the class do.
    #[benchmark]
    fn publish() {
        let (day, profile) = due();
        #[extrinsic_call]
        _(authorized(), client(), day, profile);
        assert_eq!(risk::Census::<Runtime>::get(profile.unwrap().overall), 1);
        assert_eq!(risk::Census::<Runtime>::get(0), 0);
    }

    #[benchmark]
    fn authorize_publish() {
        let (day, profile) = due();
        let call = risk::Call::<Runtime>::publish { agent: client(), day, profile };
        let validity;
        #[block]
        {
            validity = call.authorize(TransactionSource::InBlock);
        }
        assert!(matches!(validity, Some(Ok(_))));
    }

    /// A published score moves from one class to another.
    #[benchmark]
    fn classify() {
        let who = client();
        due();
        #[extrinsic_call]
        _(by(&who), class(1));
        assert_eq!([0, 1].map(|it| risk::ClassScores::<Runtime>::get(class(it)).size), [0, 1]);
    }

    impl_benchmark_test_suite!(Pallet, world(), Runtime);
}
