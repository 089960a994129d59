//! Whether a chain that makes no blocks is idle or stalled.

use crate::{Client, Result};
use jsonrpsee::rpc_params;

impl Client {
    /// Whether the node is a dev chain's, which makes no block while nothing waits.
    pub async fn seals_on_demand(&self) -> Result<bool> {
        #[derive(serde::Deserialize)]
        struct Offered {
            methods: Vec<String>,
        }
        let Offered { methods } = self.request("rpc_methods", rpc_params![]).await?;
        Ok(methods.iter().any(|it| it == "dev_seal"))
    }
}
