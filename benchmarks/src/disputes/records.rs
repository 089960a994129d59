//! What claims and conflicts share: their cast, their records at full length, and their timers.

use crate::setup::*;
use assize_runtime::{
    Escrow,
    disputes::{self, Appeal, Cases, Filer, Filers, Offer, Pattern},
    traits::{Escrow as _, Stake},
};

pub type Case = disputes::Case<AccountId>;

/// A decision that fits any case, and has every party to a conflict do something.
pub const ORDER: Ballot = Ballot {
    vote: Vote::Split,
    fault: FaultSplit { claimant: 40, respondent: 60, no_fault: 0 },
    remedy: Remedy::BehavioralRestriction,
    award: 0,
    reasoning: HASH,
    citations: Citations { follows: [1, 2, 3], overrules: 4 },
    orders: Orders::NONE,
};

/// One that finds the claimant alone at fault.
pub const DISMISSAL: Ballot = Ballot {
    vote: Vote::ForRespondent,
    fault: FaultSplit { claimant: 100, respondent: 0, no_fault: 0 },
    remedy: Remedy::NoAction,
    ..ORDER
};

/// Adds to the world the parties to a conflict, and the adjudicator.
pub fn populate() {
    (2..MAX_PARTIES).for_each(|number| veteran(&party(number)));
    disputes::Adjudicator::<Runtime>::put(adjudicator());
}

/// The client, the provider, and then others.
pub fn party(number: u32) -> AccountId {
    match number {
        0 => client(),
        1 => provider(),
        _ => agent("party", number),
    }
}

pub fn adjudicator() -> AccountId {
    person("adjudicator", 0)
}

pub fn case(id: CaseId) -> Case {
    Cases::<Runtime>::get(id).expect("the case exists")
}

pub fn amend(id: CaseId, change: impl FnOnce(&mut Case)) {
    Cases::<Runtime>::mutate_extant(id, change);
}

pub fn last_case() -> CaseId {
    disputes::LastId::<Runtime>::get()
}

/// The most tags, at their longest.
pub fn tags() -> Tags {
    full(tag)
}

/// Terms that settle all of a case.
pub fn whole(decision: Ballot) -> disputes::Terms {
    disputes::Terms { decision, remaining: 0, pattern: Pattern::Other, is_confidential: false }
}

/// An offer that is no longer on the table.
pub fn closed_offer() -> Option<Offer> {
    Some(Offer { number: 1, party: 0, terms: whole(ORDER), is_open: false })
}

/// The client, with the longest list of earlier filings.
pub fn frequent_filer() -> AccountId {
    Filers::<Runtime>::insert(client(), Filer { recent: full(|_| 0), losses: 1 });
    client()
}

/// Has the respondent's principal post a bond that `decision` forfeits.
pub fn post_losing_appeal(id: CaseId, decision: Ballot) {
    let payer = principal_of(&provider());
    Escrow::hold(Stake::AppealBond(id), &payer, case(id).rules.prices.appeal_bond).unwrap();
    amend(id, |case| {
        case.appeal = Some(Appeal { party: 1, payer, against: Some(decision), was_pursued: false })
    });
}

/// The case, with its deadline come.
pub fn due(id: CaseId) -> CaseId {
    wait_for(case(id).deadline);
    id
}

/// The case, after its deadline has moved it on.
pub fn lapsed(id: CaseId) -> CaseId {
    fire(Timer::Case(due(id)));
    id
}
