//! The RPC method that answers from the index.

use super::CaseIndex;
use jsonrpsee::{
    RpcModule,
    core::RegisterMethodError,
    types::{ErrorObject, error::CALL_EXECUTION_FAILED_CODE},
};

pub fn methods(index: CaseIndex) -> Result<RpcModule<()>, RegisterMethodError> {
    let mut module = RpcModule::new(index);
    module.register_async_method("assize_caseBlocks", |params, index, _| async move {
        let case = params.one()?;
        let blocks = index.blocks_of(case).await;
        blocks.map_err(|error| ErrorObject::owned(CALL_EXECUTION_FAILED_CODE, error.to_string(), None::<()>))
    })?;
    Ok(module.remove_context())
}
