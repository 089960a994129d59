//! The specifications that the node can make: the dev chain, the local network and a live one.

use assize_client::{AccountId, Balance, DECIMALS, SYMBOL, Tokens, dev, genesis};
use assize_runtime::{RuntimeGenesisConfig, offices::ValidatorKeys};
use sc_network::config::MultiaddrWithPeerId;
use sc_service::{ChainSpec, ChainType, GenericChainSpec, Properties};
use sp_core::storage::well_known_keys::CODE;
use sp_runtime::BuildStorage;

pub const RUNTIME: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/runtime.wasm"));

pub type Spec = Box<dyn ChainSpec>;

pub fn development() -> Result<Spec, String> {
    spec("Assize Development", ChainType::Development, dev::genesis(), Vec::new(), "assize-dev")
}

pub fn local() -> Result<Spec, String> {
    spec("Assize Local", ChainType::Local, dev::network_genesis(), Vec::new(), "assize-local")
}

#[derive(clap::Args)]
pub struct Live {
    /// The chain's name, such as "Acme Court"
    #[arg(long)]
    name: String,
    /// A validator's keys, as `assize-node keys` prints them; give four or more
    #[arg(long, value_name = "KEYS", required = true, value_parser = genesis::validator_keys)]
    validator: Vec<ValidatorKeys>,
    /// A member of the council
    #[arg(long, value_name = "ADDRESS", required = true)]
    council: Vec<AccountId>,
    /// An account's first money; no more is ever made
    #[arg(long, value_name = "ADDRESS=TOKENS", required = true, value_parser = funding)]
    fund: Vec<(AccountId, Balance)>,
    /// Where a new node finds the others, such as /dns/HOST/tcp/30333/p2p/PEER_ID
    #[arg(long, value_name = "MULTIADDR")]
    boot_node: Vec<MultiaddrWithPeerId>,
}

impl Live {
    pub fn spec(self) -> Result<Spec, String> {
        // The id names a folder.
        let id = self.name.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "-");
        if id.trim_matches('-').is_empty() {
            return Err("the name needs a letter or a digit".into());
        }
        let genesis = genesis::live(self.validator, self.council, self.fund).map_err(|it| it.to_string())?;
        spec(&self.name, ChainType::Live, genesis, self.boot_node, &id)
    }
}

fn funding(text: &str) -> Result<(AccountId, Balance), String> {
    let (address, amount) = text.split_once('=').ok_or("write it as ADDRESS=TOKENS")?;
    let Tokens(amount) = amount.parse().map_err(|error| format!("{error}"))?;
    Ok((address.trim().parse()?, amount))
}

fn spec(
    name: &str,
    kind: ChainType,
    genesis: RuntimeGenesisConfig,
    boot_nodes: Vec<MultiaddrWithPeerId>,
    id: &str,
) -> Result<Spec, String> {
    let properties =
        [("tokenSymbol", SYMBOL.into()), ("tokenDecimals", DECIMALS.into()), ("ss58Format", 42.into())];
    let mut spec: GenericChainSpec = GenericChainSpec::builder(RUNTIME, None)
        .with_name(name)
        .with_id(id)
        .with_chain_type(kind)
        .with_boot_nodes(boot_nodes)
        .with_properties(Properties::from_iter(properties.map(|(key, value)| (key.to_owned(), value))))
        .build();
    // Built natively: the SDK would compile the Wasm a second time just for this.
    let mut storage = genesis.build_storage()?;
    storage.top.insert(CODE.into(), RUNTIME.into());
    spec.set_storage(storage);
    Ok(Box::new(spec))
}
