//! Typed reads of one block's state.

use crate::{AccountId, Client, Error, Result, RuntimeEvent};
use assize_primitives::{
    AgreementId, Balance, CaseId, Hash, Moment, Precedent, PrecedentId, as_text, risk::Profile,
};
use assize_runtime::{
    Header, OpaqueBlock, Runtime, agents, agreements, court, disputes, investigations, jurisprudence, risk,
};
use codec::{Decode, DecodeAll, Encode};
use frame_support::{StoragePrefixedMap, storage::storage_prefix};
use frame_system::{AccountInfo, EventRecord};
use jsonrpsee::rpc_params;
use sp_core::Bytes;
use sp_runtime::generic::SignedBlock;

/// An agreement's record.
pub type Agreement = agreements::Agreement<AccountId>;
/// A case's record.
pub type Case = disputes::Case<AccountId>;
/// An investigation's record.
pub type Investigation = investigations::Investigation<AccountId>;
/// A panel's record.
pub type Panel = court::Panel<AccountId>;

/// An account's money.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Funds {
    /// What it can spend.
    #[serde(serialize_with = "as_text")]
    pub free: Balance,
    /// What it has in escrow, bonds and deposits.
    #[serde(serialize_with = "as_text")]
    pub held: Balance,
}

/// The chain after one block. Reads from it agree with one another.
#[derive(Clone)]
pub struct State {
    pub(crate) client: Client,
    pub(crate) block: Hash,
}

impl State {
    /// The block's time.
    pub async fn time(&self) -> Result<Moment> {
        Ok(self.read(&pallet_timestamp::Now::<Runtime>::hashed_key()).await?.unwrap_or_default())
    }

    /// An account's money.
    pub async fn funds(&self, who: &AccountId) -> Result<Funds> {
        let account: Option<AccountInfo<u32, pallet_balances::AccountData<Balance>>> =
            self.read(&frame_system::Account::<Runtime>::hashed_key_for(who)).await?;
        Ok(account.map_or_else(Funds::default, |account| Funds {
            free: account.data.free,
            held: account.data.reserved,
        }))
    }

    /// An agent's record, if the account has registered.
    pub async fn agent(&self, who: &AccountId) -> Result<Option<agents::Agent>> {
        self.read(&agents::Agents::<Runtime>::hashed_key_for(who)).await
    }

    /// An arbitrator's record, if the account has ever joined.
    pub async fn arbitrator(&self, who: &AccountId) -> Result<Option<court::Arbitrator>> {
        self.read(&court::Arbitrators::<Runtime>::hashed_key_for(who)).await
    }

    /// Whether the account is in the pool of investigators.
    pub async fn is_investigator(&self, who: &AccountId) -> Result<bool> {
        Ok(self.read::<u32>(&investigations::PoolLeaves::<Runtime>::hashed_key_for(who)).await?.is_some())
    }

    /// Who decides escalated cases.
    pub async fn adjudicator(&self) -> Result<Option<AccountId>> {
        self.read(&disputes::Adjudicator::<Runtime>::hashed_key()).await
    }

    /// An agent's published risk profile, unless it is unrated.
    pub async fn risk(&self, who: &AccountId) -> Result<Option<Profile>> {
        self.read(&risk::Profiles::<Runtime>::hashed_key_for(who)).await
    }

    /// Whether the agent's history is newer than its published profile.
    pub async fn is_risk_due(&self, who: &AccountId) -> Result<bool> {
        Ok(self.read::<()>(&risk::Due::<Runtime>::hashed_key_for(who)).await?.is_some())
    }

    /// An agreement that is open, or closed and not yet deleted.
    pub async fn agreement(&self, id: AgreementId) -> Result<Agreement> {
        self.record("agreement", id, agreements::Agreements::<Runtime>::hashed_key_for(id)).await
    }

    /// A case that is open, or closed and not yet deleted.
    pub async fn case(&self, id: CaseId) -> Result<Case> {
        self.record("case", id, disputes::Cases::<Runtime>::hashed_key_for(id)).await
    }

    /// A case's investigation.
    pub async fn investigation(&self, case: CaseId) -> Result<Investigation> {
        self.record("case", case, investigations::Investigations::<Runtime>::hashed_key_for(case)).await
    }

    /// A case's panel, if one was convened.
    pub async fn panel(&self, case: CaseId) -> Result<Option<Panel>> {
        self.read(&court::Panels::<Runtime>::hashed_key_for(case)).await
    }

    /// A precedent.
    pub async fn precedent(&self, id: PrecedentId) -> Result<Precedent> {
        self.record("precedent", id, jurisprudence::Precedents::<Runtime>::hashed_key_for(id)).await
    }

    /// Who is judging the case now, and so may read its evidence.
    pub async fn judges(&self, case: CaseId) -> Result<Vec<AccountId>> {
        self.call("CaseApi_judges", case).await
    }

    /// Every case in state, oldest first.
    pub async fn case_ids(&self) -> Result<Vec<CaseId>> {
        const PAGE: usize = 1_000;
        let prefix = Bytes(disputes::Cases::<Runtime>::final_prefix().into());
        let (mut ids, mut last) = (Vec::new(), None);
        loop {
            let params = rpc_params![&prefix, PAGE, &last, self.block];
            let mut keys: Vec<Bytes> = self.client.request("state_getKeysPaged", params).await?;
            ids.extend(keys.iter().filter_map(|key| key.last_chunk().copied().map(CaseId::from_le_bytes)));
            last = keys.pop();
            if last.is_none() {
                ids.sort_unstable();
                return Ok(ids);
            }
        }
    }

    /// What happened in the block.
    pub async fn events(&self) -> Result<Vec<RuntimeEvent>> {
        Ok(self.event_records().await?.into_iter().map(|record| record.event).collect())
    }

    pub(crate) async fn event_records(&self) -> Result<Vec<EventRecord<RuntimeEvent, Hash>>> {
        Ok(self.read(&storage_prefix(b"System", b"Events")).await?.unwrap_or_default())
    }

    pub(crate) async fn header(&self) -> Result<Header> {
        self.client.request("chain_getHeader", rpc_params![self.block]).await
    }

    /// The block itself.
    pub async fn block(&self) -> Result<OpaqueBlock> {
        let signed: SignedBlock<OpaqueBlock> =
            self.client.request("chain_getBlock", rpc_params![self.block]).await?;
        Ok(signed.block)
    }

    /// Calls a runtime API, named as `Trait_method`, on this state.
    pub async fn call<T: Decode>(&self, api: &str, arguments: impl Encode) -> Result<T> {
        let answer: Bytes = self
            .client
            .request("state_call", rpc_params![api, Bytes(arguments.encode()), self.block])
            .await?;
        Ok(T::decode_all(&mut &answer[..])?)
    }

    async fn record<T: Decode>(&self, kind: &str, id: u64, key: Vec<u8>) -> Result<T> {
        self.read(&key).await?.ok_or_else(|| Error::NotFound(format!("{kind} {id}")))
    }

    async fn read<T: Decode>(&self, key: &[u8]) -> Result<Option<T>> {
        let value: Option<Bytes> =
            self.client.request("state_getStorage", rpc_params![Bytes(key.into()), self.block]).await?;
        Ok(value.map(|value| T::decode_all(&mut &value[..])).transpose()?)
    }
}
