//! What a council enacts.

use crate::setup::*;
use alloc::boxed::Box;
use assize_runtime::{
    Council, Governance, Grandpa, RuntimeCall, council,
    governance::{self, Offices},
    offices::ValidatorKeys,
};
use codec::{Decode, Encode};
use frame_support::traits::Hooks;

stand_in!(governance);

fn councillor(number: u32) -> AccountId {
    frame_benchmarking::account("councillor", number, 0)
}

fn appointment(number: u32) -> Box<RuntimeCall> {
    Box::new(governance::Call::set_registrar { who: councillor(number), is_registrar: true }.into())
}

fn keys(number: u32) -> ValidatorKeys {
    ValidatorKeys::decode(&mut &[hash(number); 2].encode()[..]).unwrap()
}

#[benchmarks]
mod benchmarks {
    use super::*;

    /// A motion adds its own weight, so this is the lightest that leaves a trace.
    #[benchmark]
    fn enact() {
        #[extrinsic_call]
        _(council::RawOrigin::<AccountId, ()>::Members(2, 3), appointment(0));
        assert!(governance::Registrars::<Runtime>::contains_key(councillor(0)));
    }

    /// Every member has voted on as many motions as can be open, and one leaves.
    #[benchmark]
    fn set_council() {
        Governance::set_council(root(), full(councillor)).unwrap();
        let members = Vec::from_iter((0..MAX_COUNCIL).map(councillor));
        for index in 0..MAX_MOTIONS {
            Council::propose(
                by(&members[index as usize % members.len()]),
                MAX_COUNCIL,
                appointment(index),
                u32::MAX,
            )
            .unwrap();
            let motion = council::Proposals::<Runtime>::get()[index as usize];
            members.iter().for_each(|who| _ = Council::vote(by(who), motion, index, true).unwrap());
        }
        #[extrinsic_call]
        _(root(), full(|number| councillor(number + 1)));
        assert!(!Council::is_member(&members[0]));
    }

    #[benchmark]
    fn set_registrar() {
        #[extrinsic_call]
        _(root(), client(), true);
        assert!(governance::Registrars::<Runtime>::contains_key(client()));
    }

    /// One of a full set is replaced, with GRANDPA's change of set, for which the SDK declares no weight.
    #[benchmark]
    fn change_validator() {
        Runtime::seat_validators((1..=MAX_VALIDATORS).map(keys).collect()).unwrap();
        Grandpa::on_finalize(0);
        let (leaver, newcomer) = (keys(MAX_VALIDATORS), keys(0));
        #[block]
        {
            Governance::change_validator(root(), Some(leaver), Some(newcomer)).unwrap();
            Grandpa::on_finalize(1);
        }
        assert_eq!(Runtime::validators().last(), Some(&keys(0)));
    }

    #[benchmark]
    fn set_rules() {
        let mut rules = CASE_RULES;
        rules.panel.seats += 2;
        #[extrinsic_call]
        _(root(), Box::new(rules));
        assert_eq!(CaseRules::get(), rules);
    }

    impl_benchmark_test_suite!(Pallet, world(), Runtime);
}
