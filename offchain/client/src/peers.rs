//! How other nodes reach this one.

use crate::{Client, Error, Result};
use jsonrpsee::rpc_params;

impl Client {
    /// An address that another node can be given with `--bootnodes` or `--reserved-nodes`.
    pub async fn peer_address(&self) -> Result<String> {
        let addresses: Vec<String> = self.request("system_localListenAddresses", rpc_params![]).await?;
        addresses
            .into_iter()
            .next()
            .ok_or(Error::NotFound("address on which the node listens for peers".into()))
    }
}
