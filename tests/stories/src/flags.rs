//! What the votes kept with precedents show of arbitrators who side together, or with a party (AJP §9.2, §9.3).

use crate::{chain::*, steps::*};
use assize_client::{
    AccountId, Precedent, dev,
    oversight::{Pairing, blocs, favourites},
};
use assize_runtime::{Court, Runtime, jurisprudence::Precedents, parameters::CaseRules};

const POOL: [&str; 3] = ["arbitrator1", "arbitrator2", "arbitrator3"];

/// A chain on which every panel is [`POOL`].
fn story_of_one_panel(test: impl FnOnce()) {
    story(|| {
        let mut rules = CaseRules::get();
        rules.panel.min_pool = 3;
        CaseRules::set(&rules);
        (4..=dev::ARBITRATORS).for_each(|number| Court::leave(by(&arbitrator(number))).unwrap());
        test();
    });
}

/// Has a claim of alice's upheld for good, over the vote of any `dissenter`.
fn uphold(dissenter: Option<&str>) {
    let id = contested();
    let ballots = drawn(id).into_iter().map(|name| ballot(if Some(name) == dissenter { 0 } else { 50 }));
    vote(id, &Vec::from_iter(ballots));
    all_waive(id);
}

fn precedents() -> Vec<Precedent> {
    Precedents::<Runtime>::iter_values().collect()
}

fn pairing([arbitrator, with]: [AccountId; 2], together: u32, panels: u32) -> Pairing {
    Pairing { arbitrator, with, together, panels }
}

#[test]
fn two_who_outvote_the_third_on_five_divided_panels_are_a_bloc_and_the_third_favours_a_party() {
    story_of_one_panel(|| {
        uphold(None);
        (0..4).for_each(|_| uphold(Some(POOL[2])));
        assert!(blocs(&precedents()).is_empty(), "a unanimous panel shows no bloc");

        uphold(Some(POOL[2]));
        let mut pair = [POOL[0], POOL[1]].map(account);
        pair.sort();
        assert_eq!(blocs(&precedents()), [pairing(pair, 5, 5)]);
        assert_eq!(favourites(&precedents()), [pairing([POOL[2], "bob"].map(account), 5, 6)]);
    });
}

#[test]
fn three_who_dissent_in_turn_raise_no_flag() {
    story_of_one_panel(|| {
        POOL.repeat(2).into_iter().for_each(|dissenter| uphold(Some(dissenter)));
        let precedents = precedents();
        assert_eq!(Vec::from_iter(precedents.iter().map(|it| it.votes.len())), [3; 6]);
        assert_eq!((blocs(&precedents), favourites(&precedents)), (vec![], vec![]));
    });
}
