//! A validator's secret keys, which are made before its chain is.

use assize_client::genesis::keys_in_hex;
use assize_runtime::offices::ValidatorKeys;
use sc_cli::Result;
use sc_network::config::{NodeKeyConfig, Secret};
use sc_service::{KeystoreContainer, config::KeystoreConfig};
use sp_core::crypto::key_types::{AURA, GRANDPA};
use std::{
    fs::DirBuilder,
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
};

/// The keys that sign blocks and votes.
pub fn keystore_in(base: &Path) -> PathBuf {
    base.join("keys/validator")
}

/// The key by which peers know the node.
pub fn network_key_in(base: &Path) -> PathBuf {
    base.join("keys/network")
}

/// Makes whichever keys are missing, and returns the public ones.
pub fn ensure(base: &Path) -> Result<serde_json::Value> {
    let path = keystore_in(base);
    DirBuilder::new().recursive(true).mode(0o700).create(&path)?;
    let keystore = KeystoreContainer::new(&KeystoreConfig::Path { path, password: None })?.keystore();
    let failure = |error: sp_keystore::Error| sc_cli::Error::Application(error.into());
    let aura = keystore
        .sr25519_public_keys(AURA)
        .pop()
        .map_or_else(|| keystore.sr25519_generate_new(AURA, None), Ok);
    let grandpa = keystore
        .ed25519_public_keys(GRANDPA)
        .pop()
        .map_or_else(|| keystore.ed25519_generate_new(GRANDPA, None), Ok);
    let keys =
        ValidatorKeys { aura: aura.map_err(failure)?.into(), grandpa: grandpa.map_err(failure)?.into() };
    let peer =
        NodeKeyConfig::Ed25519(Secret::File(network_key_in(base))).into_keypair()?.public().to_peer_id();
    Ok(serde_json::json!({"keys": keys_in_hex(&keys), "peer_id": peer.to_string()}))
}
