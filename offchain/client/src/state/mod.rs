//! Typed reads of one block's state.

mod agents;
mod agreements;
mod canaries;
mod cases;
mod evidence;
mod governance;
mod halts;
mod pulse;

pub use canaries::CanaryRecord;
pub use governance::Motion;

use crate::{AccountId, Client, Error, Result, RuntimeEvent};
use assize_primitives::{Balance, Hash, Moment, as_text};
use assize_runtime::{self as runtime, Header, OpaqueBlock, Runtime, deadlines};
use codec::{Decode, DecodeAll, Encode};
use frame_system::EventRecord;
use jsonrpsee::rpc_params;
use sp_core::Bytes;
use sp_runtime::generic::SignedBlock;

/// How many reads are in flight at once.
const WIDTH: usize = 64;

/// An agent's record.
pub type Agent = runtime::agents::Agent<AccountId>;
/// An agreement's record.
pub type Agreement = runtime::agreements::Agreement<AccountId>;
/// The record of its evaluation.
pub type Assignment = runtime::evaluators::Assignment<AccountId>;
/// A receipt's record.
pub type Receipt = runtime::agreements::Receipt<AccountId>;
/// A case's record.
pub type Case = runtime::disputes::Case<AccountId>;
/// An investigation's record.
pub type Investigation = runtime::investigations::Investigation<AccountId>;
/// A panel's record.
pub type Panel = runtime::court::Panel<AccountId>;
/// A final ruling.
pub type Precedent = assize_primitives::Precedent<AccountId>;
/// A pair of ratings.
pub type Ratings = runtime::reputation::Ratings<AccountId>;
/// A debt's record.
pub type Debt = runtime::liabilities::Debt<AccountId>;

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
    /// The time by which deadlines go. After a halt of the chain, it is behind the timestamp for a while.
    pub async fn time(&self) -> Result<Moment> {
        let key = deadlines::CurrentPace::<Runtime>::hashed_key();
        let (timestamp, pace) = futures::try_join!(self.timestamp(), self.read::<deadlines::Pace>(&key))?;
        Ok(timestamp - pace.map_or(0, |it| it.lag))
    }

    /// When the block was made.
    pub async fn timestamp(&self) -> Result<Moment> {
        Ok(self.read(&pallet_timestamp::Now::<Runtime>::hashed_key()).await?.unwrap_or_default())
    }

    /// The block's hash.
    pub fn hash(&self) -> Hash {
        self.block
    }

    /// The block's number.
    pub async fn number(&self) -> Result<u32> {
        Ok(self.header().await?.number)
    }

    /// What happened in the block.
    pub async fn events(&self) -> Result<Vec<RuntimeEvent>> {
        Ok(self.event_records().await?.into_iter().map(|record| record.event).collect())
    }

    pub(crate) async fn event_records(&self) -> Result<Vec<EventRecord<RuntimeEvent, Hash>>> {
        Ok(self.read(&runtime::concerns::events_key()).await?.unwrap_or_default())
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

    /// The value at a storage key.
    pub async fn read<T: Decode>(&self, key: &[u8]) -> Result<Option<T>> {
        let value: Option<Bytes> =
            self.client.request("state_getStorage", rpc_params![Bytes(key.into()), self.block]).await?;
        Ok(value.map(|value| T::decode_all(&mut &value[..])).transpose()?)
    }
}
