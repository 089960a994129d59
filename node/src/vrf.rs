//! The VRF that an author puts at the head of its block.

use crate::service::Client;
use assize_runtime::{AuthoringApi, beacon};
use codec::Encode;
use sp_api::ProvideRuntimeApi;
use sp_consensus_aura::{AuraApi, sr25519::AuthorityId};
use sp_core::{H256, crypto::key_types::AURA};
use sp_inherents::{InherentData, InherentDataProvider, InherentIdentifier};
use sp_keystore::KeystorePtr;
use std::{error::Error, sync::Arc};

/// Signs only when it is asked for its data, since Aura builds one in every slot, whoever's that is.
pub struct Vrf {
    pub client: Arc<Client>,
    pub keystore: KeystorePtr,
    pub parent: H256,
    pub slot: u64,
}

impl Vrf {
    fn sign(&self) -> Result<beacon::Contribution, Box<dyn Error + Send + Sync>> {
        let api = self.client.runtime_api();
        let validators: Vec<AuthorityId> = api.authorities(self.parent)?;
        let author = assize_runtime::author_of(self.slot, &validators).ok_or("the chain has no validator")?;
        let message = beacon::message(api.authoring(self.parent)?.seed, self.slot);
        let vrf = self.keystore.sr25519_vrf_sign(AURA, &author, &message)?;
        Ok(vrf.ok_or("the keystore does not hold the validator's key")?.encode()[..].try_into()?)
    }
}

#[async_trait::async_trait]
impl InherentDataProvider for Vrf {
    async fn provide_inherent_data(&self, data: &mut InherentData) -> Result<(), sp_inherents::Error> {
        data.put_data(beacon::INHERENT_IDENTIFIER, &self.sign()?)
    }

    async fn try_handle_error(
        &self,
        _: &InherentIdentifier,
        _: &[u8],
    ) -> Option<Result<(), sp_inherents::Error>> {
        None
    }
}
