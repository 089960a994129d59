//! The genesis of a network.

use crate::{AccountId, Balance, Error, Result, Tokens};
use assize_runtime::{
    RuntimeGenesisConfig,
    governance::MIN_VALIDATORS,
    offices::{ValidatorKeys, are_distinct},
    parameters::{EXISTENTIAL_DEPOSIT, LONGEST_GAP, MAX_COUNCIL, MAX_VALIDATORS},
};
use codec::{Decode, Encode};
use sp_runtime::traits::{BlakeTwo256, Hash as _};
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
    let bytes = sp_core::bytes::from_hex(text.trim()).unwrap_or_default();
    let keys = ValidatorKeys::decode(&mut &bytes[..]).ok().filter(|keys| with_checksum(keys) == bytes);
    keys.ok_or(Error::Invalid(
        "these are not keys as `assize-node keys` prints them: one is mistyped or cut short".into(),
    ))
}

/// Writes them so.
pub fn keys_in_hex(keys: &ValidatorKeys) -> String {
    sp_core::bytes::to_hex(&with_checksum(keys), false)
}

/// A mistyped key is a validator that can never vote.
fn with_checksum(keys: &ValidatorKeys) -> Vec<u8> {
    [&keys.encode(), &BlakeTwo256::hash_of(keys)[..4]].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_one_wrong_digit_in_a_validators_keys_is_noticed() {
        let keys = crate::dev::validator_keys("bob");
        let text = keys_in_hex(&keys);
        assert_eq!(validator_keys(&text.to_uppercase()[2..]).unwrap(), keys);
        for place in 2..text.len() {
            let digit = if &text[place..=place] == "7" { "1" } else { "7" };
            assert!(validator_keys(&[&text[..place], digit, &text[place + 1..]].concat()).is_err());
        }
        assert!(validator_keys(&text[..130]).is_err());
    }
}
