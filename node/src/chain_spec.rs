//! The development chain's specification.

use assize_client::{DECIMALS, SYMBOL, dev};
use sc_service::{ChainSpec, ChainType, GenericChainSpec, Properties};
use sp_core::storage::well_known_keys::CODE;
use sp_runtime::BuildStorage;

const RUNTIME: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/runtime.wasm"));

pub fn development() -> Result<Box<dyn ChainSpec>, String> {
    let properties =
        [("tokenSymbol", SYMBOL.into()), ("tokenDecimals", DECIMALS.into()), ("ss58Format", 42.into())];
    let mut spec: GenericChainSpec = GenericChainSpec::builder(RUNTIME, None)
        .with_name("Assize Development")
        .with_id("assize-dev")
        .with_chain_type(ChainType::Development)
        .with_properties(Properties::from_iter(properties.map(|(key, value)| (key.to_owned(), value))))
        .build();
    // Built natively: the SDK would compile the Wasm a second time just for this.
    let mut storage = dev::genesis().build_storage()?;
    storage.top.insert(CODE.into(), RUNTIME.into());
    spec.set_storage(storage);
    Ok(Box::new(spec))
}
