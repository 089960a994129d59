//! The genesis of a network.

use crate::{AccountId, Balance, Error, Result, Tokens};
use assize_runtime::{
    RuntimeGenesisConfig,
    governance::MIN_VALIDATORS,
    offices::{ValidatorKeys, are_distinct},
    parameters::{EXISTENTIAL_DEPOSIT, LONGEST_GAP, MAX_COUNCIL, MAX_VALIDATORS},
};
use codec::{DecodeAll, Encode};
use std::collections::BTreeSet;

/// A network that starts with nothing but these validators, this council and this money.
pub fn live(
    validators: Vec<ValidatorKeys>,
    council: Vec<AccountId>,
    balances: Vec<(AccountId, Balance)>,
) -> Result<RuntimeGenesisConfig> {
    let (funded, members): (BTreeSet<_>, BTreeSet<_>) =
        (balances.iter().map(|(who, _)| who).collect(), council.iter().collect());
    let supply = balances.iter().try_fold(0, |sum: Balance, (_, amount)| sum.checked_add(*amount));
    let needs = [
        (
            (MIN_VALIDATORS..=MAX_VALIDATORS as usize).contains(&validators.len()),
            format!("a network needs from {MIN_VALIDATORS} to {MAX_VALIDATORS} validators"),
        ),
        (are_distinct(&validators), "two validators have the same key".into()),
        (
            (1..=MAX_COUNCIL as usize).contains(&council.len()),
            format!("a council needs from 1 to {MAX_COUNCIL} members"),
        ),
        (members.len() == council.len(), "a member of the council is named twice".into()),
        (members.is_subset(&funded), "every member of the council needs funds, to pay its fees".into()),
        (funded.len() == balances.len(), "an account is funded twice".into()),
        (
            balances.iter().all(|(_, amount)| *amount >= EXISTENTIAL_DEPOSIT),
            format!("an account needs at least {}", Tokens(EXISTENTIAL_DEPOSIT)),
        ),
        (supply.is_some(), "the funds add up to more than the chain can count".into()),
    ];
    if let Some((_, cause)) = needs.into_iter().find(|(is_met, _)| !is_met) {
        return Err(Error::Invalid(cause));
    }
    let mut genesis = RuntimeGenesisConfig::default();
    genesis.balances.balances = balances;
    make_network(&mut genesis, validators, council);
    Ok(genesis)
}

pub(crate) fn make_network(
    genesis: &mut RuntimeGenesisConfig,
    validators: Vec<ValidatorKeys>,
    council: Vec<AccountId>,
) {
    (genesis.aura.authorities, genesis.grandpa.authorities) =
        validators.into_iter().map(|keys| (keys.aura, (keys.grandpa, 1))).unzip();
    genesis.council.members = council;
    genesis.sudo.key = None;
    genesis.deadlines.longest_gap = Some(LONGEST_GAP);
}

/// Reads a validator's public keys from the hex that `assize-node keys` prints.
pub fn validator_keys(text: &str) -> Result<ValidatorKeys> {
    let keys = sp_core::bytes::from_hex(text.trim())
        .ok()
        .and_then(|bytes| ValidatorKeys::decode_all(&mut &bytes[..]).ok());
    keys.ok_or(Error::Invalid(
        "a validator's keys are the 128 hex digits that `assize-node keys` prints".into(),
    ))
}

/// Writes them so.
pub fn keys_in_hex(keys: &ValidatorKeys) -> String {
    sp_core::bytes::to_hex(&keys.encode(), false)
}
