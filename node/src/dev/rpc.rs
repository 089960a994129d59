//! The RPC methods that only a dev chain has.

use super::sealer::{Error, Sealer};
use jsonrpsee::{
    RpcModule,
    core::RpcResult,
    types::{ErrorObject, ErrorObjectOwned, error::CALL_EXECUTION_FAILED_CODE},
};
use std::sync::Arc;

pub fn methods(sealer: Arc<Sealer>) -> Result<RpcModule<()>, Error> {
    let mut module = RpcModule::new(sealer);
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
    Ok(module.remove_context())
}

fn failure(error: Error) -> ErrorObjectOwned {
    ErrorObject::owned(CALL_EXECUTION_FAILED_CODE, error.to_string(), None::<()>)
}
