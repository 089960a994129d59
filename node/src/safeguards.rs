//! What a network refuses to start with.

use assize_client::dev;
use assize_runtime::{Runtime, deadlines};
use sc_service::{ChainSpec, Configuration};
use sp_core::{
    crypto::key_types::{AURA, GRANDPA},
    storage::well_known_keys::CODE,
};
use sp_keystore::KeystorePtr;

pub fn is_live(spec: &dyn ChainSpec) -> bool {
    dev::is_live(spec.chain_type())
}

pub fn check_genesis(spec: &dyn ChainSpec) -> Result<(), String> {
    let storage = spec.as_storage_builder().build_storage()?.top;
    if !storage.contains_key(&deadlines::CurrentPace::<Runtime>::hashed_key()[..]) {
        return Err("this is a dev chain's genesis, whose clock its author can move; `assize-node spec` makes a network's".into());
    }
    if !is_live(spec) {
        return Ok(());
    }
    if storage.contains_key(&assize_runtime::sudo::Key::<Runtime>::hashed_key()[..]) {
        return Err("a live chain cannot have a sudo key".into());
    }
    let mut entries = storage.iter().filter(|(key, _)| *key != CODE).flat_map(|(key, value)| [key, value]);
    refuse(entries.find_map(|bytes| dev::well_known_key_in(bytes)), "genesis")
}

pub fn check_keys(config: &Configuration, keystore: &KeystorePtr) -> Result<(), String> {
    if !is_live(&*config.chain_spec) {
        return Ok(());
    }
    refuse(config.dev_key_seed.as_deref(), "node")?;
    for kind in [AURA, GRANDPA] {
        let keys = keystore.keys(kind).map_err(|error| error.to_string())?;
        refuse(keys.iter().find_map(|key| dev::well_known_key_in(key)), "keystore")?;
    }
    Ok(())
}

fn refuse(key: Option<&str>, place: &str) -> Result<(), String> {
    key.map_or(Ok(()), |key| {
        Err(format!("a live chain's {place} cannot hold the key {key}, which anyone can use"))
    })
}
