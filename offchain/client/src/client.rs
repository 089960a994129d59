//! The connection to a node.

use crate::{Error, Result, State, connection::Connection, duty::Turns};
use assize_primitives::{CaseId, Hash, Moment};
use assize_runtime::{
    VERSION,
    traits::{Task, Timer},
};
use jsonrpsee::{core::params::ArrayParams, rpc_params};
use serde::{Deserialize, de::DeserializeOwned};
use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

/// A connection to a node. Clones share it.
///
/// While the node is away, everything fails with [`Error::Disconnected`]. Once it is back, everything works again.
#[derive(Clone)]
pub struct Client {
    pub(crate) connection: Arc<Connection>,
    pub(crate) genesis: Hash,
    pub(crate) sent: Arc<AtomicU32>,
    pub(crate) duty: Option<(Timer, Task)>,
    pub(crate) turns: Arc<Turns>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Version {
    spec_name: String,
    pub spec_version: u32,
    transaction_version: u32,
}

impl Client {
    /// Connects to a `ws://` or `wss://` address, and checks that the node speaks these types.
    pub async fn connect(url: &str) -> Result<Self> {
        let connection = Arc::new(Connection::open(url).await?);
        let client = Self {
            genesis: connection.genesis,
            connection,
            sent: Arc::default(),
            duty: None,
            turns: Arc::default(),
        };
        client.version().await?;
        Ok(client)
    }

    /// The hash of the chain's first block.
    pub fn genesis(&self) -> Hash {
        self.genesis
    }

    /// The same connection, on which nothing has yet been sent.
    pub fn afresh(&self) -> Self {
        Self { sent: Arc::default(), ..self.clone() }
    }

    /// Whether a transaction that it or a clone submitted may have had an effect. If not, a failed step can be repeated.
    pub fn has_sent(&self) -> bool {
        self.sent.load(Ordering::Relaxed) > 0
    }

    /// The latest finalized state.
    pub async fn state(&self) -> Result<State> {
        Ok(self.state_at(self.request("chain_getFinalizedHead", rpc_params![]).await?))
    }

    /// The state after the node's best block, which may yet be retracted.
    pub async fn best_state(&self) -> Result<State> {
        Ok(self.state_at(self.request("chain_getBlockHash", rpc_params![]).await?))
    }

    /// The state after a block.
    pub fn state_at(&self, block: Hash) -> State {
        State { client: self.clone(), block }
    }

    /// Waits for a finalized state in which `check` finds something.
    pub async fn wait_for<T>(&self, check: impl AsyncFn(State) -> Result<Option<T>>) -> Result<T> {
        let mut heads = self.connection.finalized_heads().await?;
        loop {
            heads.next().await?;
            // A subscription can skip a head, so the latest is read afresh.
            if let Some(found) = check(self.state().await?).await? {
                return Ok(found);
            }
        }
    }

    /// The state after block `number`, which must be finalized.
    pub async fn state_after(&self, number: u32) -> Result<State> {
        Ok(self.state_at(self.request("chain_getBlockHash", rpc_params![number]).await?))
    }

    /// The number and state of every finalized block with an event of a case, oldest first, even once it is deleted.
    ///
    /// A node that lacks one of them, or may, refuses.
    pub async fn blocks_of(&self, case: CaseId) -> Result<Vec<(u32, State)>> {
        let blocks: Vec<(u32, Hash)> = self.request("assize_caseBlocks", rpc_params![case]).await?;
        if blocks.is_empty() {
            return Err(Error::NotFound(format!("case {case}")));
        }
        Ok(blocks.into_iter().map(|(number, hash)| (number, self.state_at(hash))).collect())
    }

    /// Moves a dev chain's clock, lets the timers that are then due fire, and returns its time.
    pub async fn advance_time(&self, by: Moment) -> Result<Moment> {
        match self.request("dev_advanceTime", rpc_params![by]).await {
            Err(Error::Node { code: jsonrpsee::types::error::METHOD_NOT_FOUND_CODE, .. }) => {
                Err(Error::Invalid("only a dev chain's clock can be moved".into()))
            }
            outcome => outcome,
        }
    }

    /// Stops or resumes a dev chain's sealing on demand.
    pub async fn set_auto_seal(&self, is_on: bool) -> Result<()> {
        self.request("dev_setAutoSeal", rpc_params![is_on]).await
    }

    /// Has a dev chain seal one block.
    pub async fn seal(&self) -> Result<State> {
        Ok(self.state_at(self.request("dev_seal", rpc_params![]).await?))
    }

    pub(crate) async fn request<T: DeserializeOwned>(&self, method: &str, params: ArrayParams) -> Result<T> {
        self.connection.request(method, params).await
    }

    pub(crate) async fn version(&self) -> Result<Version> {
        let version: Version = self.request("state_getRuntimeVersion", rpc_params![]).await?;
        let found = format!("{} version {}", version.spec_name, version.transaction_version);
        let expected = format!("{} version {}", VERSION.spec_name, VERSION.transaction_version);
        if found == expected { Ok(version) } else { Err(Error::WrongRuntime { found, expected }) }
    }
}
