//! The council, and what it can and cannot do to a network.

use crate::{chain::*, steps::*};
use assize_client::*;
use assize_runtime::{
    Agents, Council, Governance, Grandpa, Runtime, RuntimeOrigin, System, council,
    governance::{self, Error, Offices},
    offices::{ValidatorKeys, majority_of},
    parameters::CaseRules,
    settings::{flaw_in, settings},
};
use frame_support::{assert_noop, assert_ok, traits::EnsureOrigin, weights::Weight};
use sp_runtime::{
    BuildStorage,
    DispatchError::BadOrigin,
    DispatchResult,
    traits::{BlakeTwo256, Hash as _},
};

/// Four validators and a council of three, inside a block that is alice's to author.
fn on_network(test: impl FnOnce()) {
    story_from(dev::network_genesis().build_storage().unwrap(), test);
}

/// Proposes `motion` as needing just these votes, casts them, and returns what came of it.
fn carried_by(members: &[&str], motion: impl Into<RuntimeCall>) -> DispatchResult {
    let proposal: RuntimeCall = governance::Call::enact { motion: Box::new(motion.into()) }.into();
    let (hash, index) = (BlakeTwo256::hash_of(&proposal), council::ProposalCount::<Runtime>::get());
    assert_ok!(Council::propose(by(members[0]), members.len() as u32, Box::new(proposal), u32::MAX));
    if members.len() > 1 {
        members.iter().for_each(|member| _ = Council::vote(by(member), hash, index, true).unwrap());
        assert_ok!(Council::close(by("eve"), hash, index, Weight::MAX, u32::MAX));
    }
    match System::events().pop().unwrap().event {
        RuntimeEvent::Council(council::Event::Executed { result, .. }) => result,
        other => panic!("{other:?}"),
    }
}

fn root() -> RuntimeOrigin {
    RuntimeOrigin::root()
}

#[test]
fn two_of_three_enact_and_one_cannot() {
    on_network(|| {
        let appoint = || governance::Call::set_registrar { who: account("dave"), is_registrar: true };
        assert_eq!(carried_by(&["alice"], appoint()), Err(BadOrigin));
        assert_eq!(send("alice", appoint()), Err(BadOrigin));
        assert!(!governance::Registrars::<Runtime>::contains_key(account("dave")));
        assert_ok!(carried_by(&["alice", "charlie"], appoint()));
        assert!(governance::Registrars::<Runtime>::contains_key(account("dave")));
    });
}

#[test]
fn the_sdk_asks_for_just_the_votes_that_the_chain_needs() {
    let is_enough = |ayes, members| {
        let origin = RuntimeOrigin::from(council::RawOrigin::Members(ayes, members));
        <<Runtime as governance::Config>::Majority as EnsureOrigin<RuntimeOrigin>>::try_origin(origin).is_ok()
    };
    for members in 1..=32 {
        assert!(is_enough(majority_of(members), members) && !is_enough(majority_of(members) - 1, members));
    }
}

#[test]
fn a_registrar_attests_until_dismissed_and_does_nothing_else() {
    story(|| {
        let attest = || Agents::attest(by("dave"), account("bob"), FINDING, None, 90, false);
        assert_noop!(attest(), BadOrigin);
        assert_ok!(Governance::set_registrar(root(), account("dave"), true));
        assert_ok!(attest());
        assert_noop!(assize_runtime::Disputes::appoint_adjudicator(by("dave"), account("dave")), BadOrigin);
        assert_ok!(Governance::set_registrar(root(), account("dave"), false));
        assert_noop!(attest(), BadOrigin);
    });
}

#[test]
fn the_council_can_be_replaced_and_never_emptied() {
    on_network(|| {
        let seat = |names: &[&str]| {
            Governance::set_council(
                root(),
                names.iter().map(|it| account(it)).collect::<Vec<_>>().try_into().unwrap(),
            )
        };
        assert_noop!(seat(&[]), Error::<Runtime>::InvalidCouncil);
        assert_noop!(seat(&["eve", "dave", "eve"]), Error::<Runtime>::InvalidCouncil);
        assert_noop!(Council::set_members(root(), vec![], None, 3), BadOrigin);
        assert_ok!(seat(&["eve"]));
        assert_eq!(council::Members::<Runtime>::get(), [account("eve")]);
    });
}

#[test]
fn validators_change_one_at_a_time_and_stay_four_or_more() {
    on_network(|| {
        let [alice, eve, ferdie] = ["alice", "eve", "ferdie"].map(dev::validator_keys);
        let set = |keys: &ValidatorKeys, is_in: bool| {
            Governance::change_validator(root(), (!is_in).then(|| keys.clone()), is_in.then(|| keys.clone()))
        };
        assert_noop!(set(&alice, false), Error::<Runtime>::TooFewValidators);
        assert_noop!(set(&eve, false), Error::<Runtime>::NotValidator);
        assert_noop!(
            set(&ValidatorKeys { aura: alice.aura, ..eve.clone() }, true),
            Error::<Runtime>::KeyInUse
        );
        assert_noop!(
            set(&ValidatorKeys { grandpa: alice.grandpa, ..eve.clone() }, true),
            Error::<Runtime>::KeyInUse
        );
        assert_ok!(set(&eve, true));
        assert!(set(&ferdie, true).is_err());
        open_next_block(assize_runtime::parameters::SLOT);
        let five = ["alice", "bob", "charlie", "dave", "eve"].map(dev::validator_keys);
        assert_eq!((Runtime::validators(), Grandpa::current_set_id()), (five.into(), 1));
    });
}

#[test]
fn a_dev_chain_keeps_its_one_validator() {
    story(|| {
        let bob = dev::validator_keys("bob");
        assert_noop!(
            Governance::change_validator(root(), None, Some(bob)),
            Error::<Runtime>::TooFewValidators
        );
    });
}

#[test]
#[should_panic(expected = "Slot must increase")]
fn an_author_gets_one_block_and_so_one_seed_in_its_slot() {
    on_network(|| pass(1));
}

#[test]
fn new_rules_bind_new_cases_alone() {
    story(|| {
        let (old, mut rules) = (filed(PAYMENT), RULES);
        rules.panel.seats = 5;
        assert_ok!(Governance::set_rules(root(), Box::new(rules)));
        let new = filed(PAYMENT);
        [old, new].into_iter().for_each(contest);
        assert_eq!([old, new].map(|id| drawn(id).len()), [3, 5]);
    });
}

#[test]
fn rules_under_which_no_case_could_run_are_refused() {
    type Change = fn(&mut assize_runtime::disputes::Rules);
    let flaws: [(&str, Change); 7] = [
        ("panel.seats", |it| it.panel.seats = 4),
        ("panel.reveal_window", |it| it.panel.reveal_window = 0),
        ("conflict.levels.low", |it| it.conflict.levels[3] = Moment::MAX),
        ("prices.filing_bond", |it| it.prices.filing_bond = Balance::MAX),
        ("panel.no_reveal_penalty", |it| it.panel.no_reveal_penalty = 101),
        ("panel.seat_stake", |it| it.panel.seat_stake = 1_000_000 * TOKEN),
        ("scrutiny.per_target", |it| it.scrutiny.per_target = 9),
    ];
    story(|| {
        assert_eq!(flaw_in(&RULES), None);
        for (name, change) in flaws {
            let mut rules = RULES;
            change(&mut rules);
            assert_eq!(flaw_in(&rules).map(|(rule, _)| rule), Some(name));
            assert_noop!(Governance::set_rules(root(), Box::new(rules)), Error::<Runtime>::UnsoundRules);
        }
        assert_eq!(CaseRules::get(), RULES);
    });
}

#[test]
fn every_rule_has_a_name_by_which_it_is_set() {
    use assize_runtime::settings::Setting::*;
    let size = |(_, setting)| match setting {
        Money(_) => 16,
        Time(_) => 8,
        Large(_) => 4,
        Small(_) => 1,
    };
    let mut rules = RULES;
    assert_eq!(
        settings(&mut rules).into_iter().map(size).sum::<usize>(),
        codec::Encode::encoded_size(&RULES)
    );
}

#[test]
fn one_member_can_neither_fill_the_agenda_nor_spoil_a_motion() {
    on_network(|| {
        let propose = |member, threshold, number: u8| {
            let motion = governance::Call::set_registrar { who: [number; 32].into(), is_registrar: true };
            let proposal = Box::new(governance::Call::enact { motion: Box::new(motion.into()) }.into());
            send(member, council::Call::propose { threshold, proposal, length_bound: u32::MAX })
        };
        for threshold in [1, 3, 9] {
            assert_noop!(propose("alice", threshold, 0), frame_system::Error::<Runtime>::CallFiltered);
        }
        (0..21).for_each(|number| propose("alice", 2, number).unwrap());
        assert_noop!(propose("alice", 2, 21), Error::<Runtime>::TooManyMotions);
        assert_ok!(propose("bob", 2, 21));
        assert_ok!(Council::disapprove_proposal(root(), council::Proposals::<Runtime>::get()[0]));
        assert_ok!(propose("alice", 2, 0));
    });
}
