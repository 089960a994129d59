//! What the author puts at the head of each block: the time, and its VRF.

use crate::{clock::Clock, service::Client};
use assize_runtime::{AuthoringApi, OpaqueBlock, beacon, parameters::SLOT};
use codec::Encode;
use sp_api::ProvideRuntimeApi;
use sp_consensus_aura::{AuraApi, sr25519::AuthorityId};
use sp_core::{H256, crypto::key_types::AURA};
use sp_inherents::{CreateInherentDataProviders, InherentData, InherentDataProvider, InherentIdentifier};
use sp_keystore::KeystorePtr;
use std::{error::Error, sync::Arc};

pub struct Inherents {
    pub client: Arc<Client>,
    pub clock: Arc<Clock>,
    pub keystore: KeystorePtr,
}

#[async_trait::async_trait]
impl CreateInherentDataProviders<OpaqueBlock, ()> for Inherents {
    type InherentDataProviders = (sp_timestamp::InherentDataProvider, Vrf);

    async fn create_inherent_data_providers(
        &self,
        parent: H256,
        (): (),
    ) -> Result<Self::InherentDataProviders, Box<dyn Error + Send + Sync>> {
        let api = self.client.runtime_api();
        let last = api.authoring(parent)?;
        let time = self.clock.after(last.time);
        let slot = time / SLOT;
        let validators: Vec<AuthorityId> = api.authorities(parent)?;
        let author = assize_runtime::author_of(slot, &validators).ok_or("the chain has no validator")?;
        let vrf = self
            .keystore
            .sr25519_vrf_sign(AURA, &author, &beacon::message(last.seed, slot))?
            .ok_or("the keystore does not hold the validator's key")?;
        Ok((sp_timestamp::InherentDataProvider::new(time.into()), Vrf(vrf.encode()[..].try_into()?)))
    }
}

pub struct Vrf(beacon::Contribution);

#[async_trait::async_trait]
impl InherentDataProvider for Vrf {
    async fn provide_inherent_data(&self, data: &mut InherentData) -> Result<(), sp_inherents::Error> {
        data.put_data(beacon::INHERENT_IDENTIFIER, &self.0)
    }

    async fn try_handle_error(
        &self,
        _: &InherentIdentifier,
        _: &[u8],
    ) -> Option<Result<(), sp_inherents::Error>> {
        None
    }
}
