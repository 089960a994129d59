//! Accounts and agents.

use super::*;
use assize_primitives::risk::{KEPT_ENTRIES, Lapses, Mark, Outcome, TREND_SPAN, WINDOW, day_of};
use assize_runtime::{
    Agents, Balances, agents, governance, reputation, risk,
    traits::{Maintenance, Standing},
};
use frame_support::traits::fungible::Mutate;

/// What each account starts with.
pub const ENDOWMENT: Balance = 100_000_000 * TOKEN;
/// The base point of X25519.
pub const ENCRYPTION_KEY: EncryptionKey = {
    let mut key = [0; 32];
    key[0] = 9;
    sp_core::H256(key)
};

/// The origin of a transaction by `who`.
pub fn by(who: &AccountId) -> RuntimeOrigin {
    RuntimeOrigin::signed(who.clone())
}

/// The origin that governs.
pub fn root() -> RuntimeOrigin {
    RuntimeOrigin::root()
}

/// The origin of a registrar.
pub fn registrar() -> RuntimeOrigin {
    let who = funded("registrar", 0);
    governance::Registrars::<Runtime>::insert(&who, ());
    by(&who)
}

/// The account of this name and number, which is funded on first use.
pub fn funded(name: &'static str, number: u32) -> AccountId {
    let who = frame_benchmarking::account(name, number, 0);
    if !frame_system::Account::<Runtime>::contains_key(&who) {
        Balances::set_balance(&who, ENDOWMENT);
    }
    who
}

/// Likewise an agent with no principal: two years old, compliant, and with an operator of its own.
pub fn person(name: &'static str, number: u32) -> AccountId {
    enlist(funded(name, number), || None)
}

/// Likewise an agent whose record is as long as one can be, so with a principal of its own.
pub fn agent(name: &'static str, number: u32) -> AccountId {
    enlist(funded(name, number), || Some(person(name, u32::MAX - number)))
}

/// The agent's principal.
pub fn principal_of(agent: &AccountId) -> AccountId {
    agents::Agents::<Runtime>::get(agent).and_then(|it| it.standing.principal).expect("it has a principal")
}

/// Pays for the work.
pub fn client() -> AccountId {
    agent("client", 0)
}

/// Does the work.
pub fn provider() -> AccountId {
    agent("provider", 0)
}

/// Gives an agent the longest risk history and reputation. Its next mark moves it in the queue.
pub fn veteran(who: &AccountId) {
    let today = day_of(now());
    let ruling = |number: u32| {
        Mark::Ruling(Outcome {
            case: number.into(),
            kind: Some(IncidentType::ServiceFailure),
            severity: Severity::High,
            fault: 50,
            lapses: Lapses { count: 1, no_response: true },
            is_ordered: true,
            duration: DAY,
            loss: TOKEN * Balance::from(hash(number)[0]) + 1,
        })
    };
    risk::Histories::<Runtime>::mutate(who, |history| {
        for day in today + 1 - WINDOW - TREND_SPAN..=today {
            history.add_interactions(day, 1);
            history.add(day, ruling(day));
        }
        (0..KEPT_ENTRIES).for_each(|number| history.add(today, ruling(number)));
    });
    let schedule = risk::Schedule { due: today + WINDOW, active_on: today - 1 };
    risk::Schedules::<Runtime>::insert(who, schedule);
    risk::Queue::<Runtime>::insert(schedule.due.to_be_bytes(), who, ());
    reputation::Records::<Runtime>::mutate(who, |record| {
        (0..=390).rev().for_each(|days| record.add_rating(now() - days * DAY, [100; 5], 1));
    });
}

fn enlist(who: AccountId, principal: impl FnOnce() -> Option<AccountId>) -> AccountId {
    if !agents::Agents::<Runtime>::contains_key(&who) {
        let (since, principal) = (START - 730 * DAY, principal());
        let standing = Standing {
            operator: Some(<[u8; 32]>::from(who.clone()).into()),
            compliance: 100,
            is_human: principal.is_none(),
            principal,
            vitality: Some(1_000),
            maintenance: Some(Maintenance { announced_at: since, from: since, until: since }),
            ..Standing::new(since)
        };
        Agents::register(by(&who), ENCRYPTION_KEY, HASH).unwrap();
        agents::Agents::<Runtime>::mutate_extant(&who, |agent| agent.standing = standing);
    }
    who
}
