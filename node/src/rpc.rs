//! The RPC methods that Assize adds to the SDK's.

use crate::{
    sealer::{Error, Sealer},
    service::{Client, Pool},
};
use assize_runtime::{AccountId, Nonce, OpaqueBlock};
use jsonrpsee::{
    RpcModule,
    core::RpcResult,
    types::{ErrorObject, ErrorObjectOwned, error::CALL_EXECUTION_FAILED_CODE},
};
use sp_core::H256;
use std::sync::Arc;
use substrate_frame_rpc_system::{System, SystemApiServer};

pub fn methods(
    client: Arc<Client>,
    pool: Arc<Pool>,
    sealer: Arc<Sealer>,
) -> Result<RpcModule<Arc<Sealer>>, Error> {
    let mut module = RpcModule::new(sealer);
    let system = System::<_, _, OpaqueBlock>::new(client, pool);
    module.merge(SystemApiServer::<H256, AccountId, Nonce>::into_rpc(system))?;
    module.register_async_method("dev_advanceTime", |params, sealer, _| async move {
        sealer.advance(params.one()?).await.map_err(failure)
    })?;
    module.register_async_method("dev_seal", |_, sealer, _| async move {
        sealer.seal().await.map_err(failure)
    })?;
    module.register_method("dev_setAutoSeal", |params, sealer, _| -> RpcResult<()> {
        sealer.set_automatic(params.one()?);
        Ok(())
    })?;
    Ok(module)
}

fn failure(error: Error) -> ErrorObjectOwned {
    ErrorObject::owned(CALL_EXECUTION_FAILED_CODE, error.to_string(), None::<()>)
}
