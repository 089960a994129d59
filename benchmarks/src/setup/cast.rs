//! Accounts and agents.

use super::*;
use assize_runtime::{
    Agents, Balances, agents,
    traits::{Maintenance, Standing},
};
use frame_support::traits::fungible::Mutate;

/// What each account starts with.
pub const ENDOWMENT: Balance = 100_000_000 * TOKEN;
/// The base point of X25519.
pub const ENCRYPTION_KEY: EncryptionKey = {
    let mut key = [0; 32];
    key[0] = 9;
    EncryptionKey(key)
};

/// The origin of a transaction by `who`.
pub fn by(who: &AccountId) -> RuntimeOrigin {
    RuntimeOrigin::signed(who.clone())
}

/// The origin that governs, and registers.
pub fn root() -> RuntimeOrigin {
    RuntimeOrigin::root()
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
