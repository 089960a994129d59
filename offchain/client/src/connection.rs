//! A WebSocket to a node, which is opened again when it is next needed after a loss.

use crate::{Error, Result, dev};
use assize_primitives::Hash;
use assize_runtime::Header;
use futures::{
    FutureExt,
    future::{BoxFuture, Shared, ready},
};
use jsonrpsee::{
    core::{
        ClientError,
        client::{ClientT, Subscription, SubscriptionClientT},
        params::ArrayParams,
    },
    rpc_params,
    ws_client::{PingConfig, WsClient, WsClientBuilder},
};
use serde::de::DeserializeOwned;
use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

/// The node's own limit. A full block in hex is more than the library's.
const MAX_MESSAGE_BYTES: u32 = 15 << 20;
/// The node drops a subscription that falls behind and does not say so, so no wait rests on one alone.
const LONGEST_WAIT: Duration = Duration::from_secs(3);

/// The latest attempt to connect. Whoever needs it drives it, so no caller can hold up another.
type Attempt = Shared<BoxFuture<'static, Option<Link>>>;

/// A socket, and the chain behind it.
#[derive(Clone)]
struct Link {
    socket: Arc<WsClient>,
    genesis: Hash,
    is_live: bool,
}

pub(crate) struct Connection {
    url: String,
    pub genesis: Hash,
    /// Whether the chain is for real money.
    pub is_live: bool,
    attempt: Mutex<Attempt>,
}

/// Wakes whoever waits for the chain to move.
pub(crate) struct Heads(Subscription<Header>);

impl Connection {
    pub async fn open(url: &str) -> Result<Self> {
        let link = dial(url).await?;
        let Link { genesis, is_live, .. } = link;
        let attempt = ready(Some(link)).boxed().shared();
        Ok(Self { url: url.into(), genesis, is_live, attempt: Mutex::new(attempt) })
    }

    pub async fn request<T: DeserializeOwned>(&self, method: &str, params: ArrayParams) -> Result<T> {
        self.socket().await?.request(method, params).await.map_err(failure)
    }

    pub async fn subscribe<T: DeserializeOwned>(
        &self,
        [start, stop]: [&str; 2],
        params: ArrayParams,
    ) -> Result<Subscription<T>> {
        self.socket().await?.subscribe(start, params, stop).await.map_err(failure)
    }

    pub async fn finalized_heads(&self) -> Result<Heads> {
        let methods = ["chain_subscribeFinalizedHeads", "chain_unsubscribeFinalizedHeads"];
        self.subscribe(methods, rpc_params![]).await.map(Heads)
    }

    async fn socket(&self) -> Result<Arc<WsClient>> {
        let Link { socket, genesis, .. } = self.attempt().await.ok_or(Error::Disconnected)?;
        if genesis != self.genesis {
            let [found, expected] = [genesis, self.genesis].map(|hash| format!("chain {hash:?}"));
            return Err(Error::WrongRuntime { found, expected });
        }
        Ok(socket)
    }

    /// A new one, if the last has failed or its socket has closed.
    fn attempt(&self) -> Attempt {
        let mut attempt = self.attempt.lock().expect("nothing panics while it holds the attempt");
        if attempt.peek().is_some_and(|ended| ended.as_ref().is_none_or(|link| !link.socket.is_connected())) {
            let url = self.url.clone();
            *attempt = async move { dial(&url).await.ok() }.boxed().shared();
        }
        attempt.clone()
    }
}

impl Heads {
    /// Returns when the head may have moved. The first call returns at once.
    pub async fn next(&mut self) -> Result<()> {
        match tokio::time::timeout(LONGEST_WAIT, self.0.next()).await {
            Ok(None) => Err(Error::Disconnected),
            _ => Ok(()),
        }
    }
}

async fn dial(url: &str) -> Result<Link> {
    // Without pings, a node that hangs or is cut off would never count as lost.
    let builder = WsClientBuilder::new().enable_ws_ping(PingConfig::new().max_failures(2));
    let socket = builder.max_request_size(MAX_MESSAGE_BYTES).max_response_size(MAX_MESSAGE_BYTES).build(url);
    let socket = socket.await.map_err(|cause| Error::NoNode { url: url.into(), cause: cause.to_string() })?;
    let (genesis, chain_type) = futures::try_join!(
        socket.request::<Hash, _>("chain_getBlockHash", rpc_params![0]),
        socket.request::<serde_json::Value, _>("system_chainType", rpc_params![]),
    )
    .map_err(failure)?;
    Ok(Link { socket: Arc::new(socket), genesis, is_live: dev::is_live(chain_type) })
}

fn failure(error: ClientError) -> Error {
    if matches!(error, ClientError::RequestTimeout) { Error::Disconnected } else { error.into() }
}
