//! The development chain: its cast, whose keys are well known, and its genesis.

use crate::{AccountId, Error, Result, Signer, genesis::make_network};
use assize_primitives::{Balance, DAY, Hash, Moment, TOKEN};
use assize_runtime::{
    RuntimeGenesisConfig, agents::Agent, investigations::Role, offices::ValidatorKeys, traits::Standing,
};
use codec::Encode;
use sp_core::{
    DeriveJunction, Pair as _,
    crypto::DEV_PHRASE,
    ed25519,
    sr25519::{Pair, Public},
};
use std::{collections::HashMap, sync::LazyLock};

/// Validates, governs, and plays the client.
pub const CLIENT: &str = "alice";
/// Plays the provider.
pub const PROVIDER: &str = "bob";
/// Plays the evaluator.
pub const EVALUATOR: &str = "charlie";
/// The appointed adjudicator.
pub const ADJUDICATOR: &str = "eve";
/// The one admitted investigator, whose key the worker uses.
pub const INVESTIGATOR: &str = "ferdie";
/// The one admitted reviewer.
pub const REVIEWER: &str = "reviewer";
/// Each of these agents, and its principal.
pub const PRINCIPALS: [(&str, &str); 4] =
    [(CLIENT, "principal1"), (PROVIDER, "principal2"), (EVALUATOR, "principal3"), ("dave", "principal4")];
/// The pool is `arbitrator1` to `arbitrator60`.
pub const ARBITRATORS: usize = 60;
/// The admitted evaluators, whose keys the dev chain's workers use.
pub const EVALUATORS: [&str; 5] = ["evaluator1", "evaluator2", "evaluator3", "evaluator4", "evaluator5"];
/// The validators of the local network. The first three are its council.
pub const VALIDATORS: [&str; 4] = [CLIENT, PROVIDER, EVALUATOR, "dave"];
/// What each account starts with, its deposit and bond included.
pub const ENDOWMENT: Balance = 1_000_000 * TOKEN;

const AGENTS: [&str; 5] = [CLIENT, PROVIDER, EVALUATOR, "dave", INVESTIGATOR];
const PEOPLE: [&str; 6] =
    [ADJUDICATOR, REVIEWER, PRINCIPALS[0].1, PRINCIPALS[1].1, PRINCIPALS[2].1, PRINCIPALS[3].1];
/// Enough that the pool starts fully qualified.
const ARBITRATIONS: u32 = 5;
const BOND: Balance = 1_000 * TOKEN;
/// 2026-01-01. A fixed date keeps the genesis block the same on every start.
const YOUNGEST: Moment = 1_767_225_600_000;

static CAST: LazyLock<Vec<(String, Signer)>> = LazyLock::new(|| {
    let (root, _) = Pair::from_phrase(DEV_PHRASE, None).expect("the SDK's own phrase is valid");
    let arbitrators = (1..=ARBITRATORS).map(|number| format!("arbitrator{number}"));
    let derive = |name: String| {
        let path = DeriveJunction::hard(junction(&name));
        let Ok((pair, _)) = root.derive([path].into_iter(), None) else {
            unreachable!("sr25519 derives any path")
        };
        (name, Signer::from(pair))
    };
    AGENTS
        .into_iter()
        .chain(PEOPLE)
        .map(String::from)
        .chain(arbitrators)
        .chain(EVALUATORS.map(String::from))
        .map(derive)
        .collect()
});

/// The cast's keys, and the others that the SDK's tools offer.
static WELL_KNOWN: LazyLock<HashMap<Vec<u8>, String>> = LazyLock::new(|| {
    let sdk = ["Alice", "Bob", "Charlie", "Dave", "Eve", "Ferdie", "One", "Two"];
    let paths = sdk
        .iter()
        .flat_map(|name| [format!("//{name}"), format!("//{name}//stash")])
        .chain([DEV_PHRASE.into()]);
    let of_sdk = paths.flat_map(|path| {
        [public_at::<Pair>(&path).to_vec(), public_at::<ed25519::Pair>(&path).to_vec()]
            .map(|key| (key, path.clone()))
    });
    let of_cast =
        CAST.iter().map(|(name, signer)| (signer.account().encode(), format!("//{}", junction(name))));
    of_sdk.chain(of_cast).collect()
});

/// What follows `//` in a member's derivation path.
pub fn junction(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..]
}

/// The account that an SS58 address or the name of a member of the cast stands for.
pub fn account(text: &str) -> Option<AccountId> {
    let named = || CAST.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim_start_matches('/')));
    text.parse().ok().or_else(|| named().map(|(_, signer)| signer.account()))
}

/// The key of a member of the cast, by address or name: `alice` is the SDK's `//Alice`, `arbitrator7` is `//Arbitrator7`.
pub fn signer(name: &str) -> Result<Signer> {
    account(name).as_ref().and_then(member).map(|(_, signer)| signer.clone()).ok_or_else(|| {
        let agents = [AGENTS.join(", "), PEOPLE.join(", "), EVALUATORS.join(", ")].join(", ");
        Error::Invalid(format!(
            "{name:?} is not a dev account; they are {agents} and arbitrator1 to arbitrator{ARBITRATORS}"
        ))
    })
}

/// The account's name, if it is in the cast.
pub fn name(account: &AccountId) -> Option<&'static str> {
    member(account).map(|(name, _)| name.as_str())
}

fn member(account: &AccountId) -> Option<&'static (String, Signer)> {
    CAST.iter().find(|(_, signer)| signer.account() == *account)
}

/// Whether a chain of this `ChainType` is for real money. Only the two types that say otherwise are not.
pub fn is_live(chain_type: impl serde::Serialize) -> bool {
    !matches!(serde_json::json!(chain_type).as_str(), Some("Development" | "Local"))
}

/// Every member's name and key.
pub fn cast() -> &'static [(String, Signer)] {
    &CAST
}

/// The arbitrators' keys.
pub fn arbitrators() -> impl Iterator<Item = &'static Signer> {
    CAST[AGENTS.len() + PEOPLE.len()..][..ARBITRATORS].iter().map(|(_, signer)| signer)
}

/// Funded agents with an operator each, and a full pool whose ages and scores differ.
pub fn genesis() -> RuntimeGenesisConfig {
    let key = |name| signer(name).expect("every role is in the cast");
    let mut genesis = RuntimeGenesisConfig::default();
    for (place, (name, signer)) in (0u8..).zip(CAST.iter()) {
        let standing = Standing {
            operator: Some(Hash::from_low_u64_be(u64::from(place) + 1)),
            compliance: 100 - place % 21,
            is_human: PEOPLE.contains(&name.as_str()),
            principal: PRINCIPALS.iter().find(|(agent, _)| agent == name).map(|(_, it)| key(it).account()),
            ..Standing::new(YOUNGEST - Moment::from(place) * 10 * DAY)
        };
        let agent =
            Agent { encryption_key: signer.encryption_key(), signing_key: signer.signing_key(), standing };
        genesis.balances.balances.push((signer.account(), ENDOWMENT));
        genesis.agents.agents.push((signer.account(), agent));
    }
    genesis.aura.authorities = vec![Public::from(<[u8; 32]>::from(key(CLIENT).account())).into()];
    genesis.sudo.key = Some(key(CLIENT).account());
    genesis.council.members = vec![key(CLIENT).account()];
    genesis.governance.registrars = vec![key(CLIENT).account()];
    genesis.investigations.admitted =
        vec![(Role::Investigator, key(INVESTIGATOR).account()), (Role::Reviewer, key(REVIEWER).account())];
    genesis.court.arbitrators = arbitrators().map(|signer| (signer.account(), BOND, ARBITRATIONS)).collect();
    genesis.evaluators.admitted = EVALUATORS.map(|name| (key(name).account(), TOKEN)).into();
    genesis.disputes.adjudicator = Some(key(ADJUDICATOR).account());
    genesis
}

/// The same cast on a network: four validators, a council of three, and no sudo key.
pub fn network_genesis() -> RuntimeGenesisConfig {
    let mut genesis = genesis();
    let council = VALIDATORS[..3].iter().map(|name| signer(name).expect("they are in the cast").account());
    make_network(&mut genesis, VALIDATORS.map(validator_keys).into(), council.collect());
    genesis
}

/// The keys that the node's `--alice`, and the like, give a validator.
pub fn validator_keys(name: &str) -> ValidatorKeys {
    let path = format!("//{}", junction(name));
    ValidatorKeys { aura: public_at::<Pair>(&path).into(), grandpa: public_at::<ed25519::Pair>(&path).into() }
}

/// The derivation path of a well-known key that stands anywhere in `bytes`.
pub fn well_known_key_in(bytes: &[u8]) -> Option<&'static str> {
    bytes.windows(32).find_map(|window| WELL_KNOWN.get(window)).map(String::as_str)
}

fn public_at<P: sp_core::Pair>(path: &str) -> P::Public {
    P::from_string(path, None).expect("the path has only hard steps").public()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_is_live_unless_its_type_says_otherwise() {
        assert_eq!(["Development", "Local", "Live"].map(is_live), [false, false, true]);
        assert!(is_live(serde_json::json!({"Custom": "Local"})));
    }

    #[test]
    fn names_are_the_sdks_derivation_paths() {
        for (name, path) in [("alice", "//Alice"), ("Arbitrator60", "//Arbitrator60")] {
            assert_eq!(
                signer(name).unwrap().account(),
                Pair::from_string(path, None).unwrap().public().into()
            );
        }
        assert!(signer("arbitrator61").is_err());
    }

    #[test]
    fn any_address_is_an_account_but_only_a_members_has_a_key() {
        let (bob, stranger) = (account("//Bob").unwrap(), Signer::generate().0.account());
        assert_eq!(signer(&bob.to_string()).unwrap().account(), bob);
        assert!(signer(&stranger.to_string()).is_err());
        assert_eq!((account(&stranger.to_string()), account("nobody")), (Some(stranger), None));
    }
}
