//! One account at work: each step puts what it must in the vault, then submits its call.

mod agreements;
mod cases;
mod governance;
mod papers;
mod votes;

pub use agreements::Offer;
pub use votes::Opinion;

use crate::{AccountId, Client, Error, Result, RuntimeCall, RuntimeEvent, Signer, Vault};
use assize_primitives::{Balance, Hash};
use assize_runtime::agents;
use papers::Papers;

/// A key, with the node and the vault that it uses.
#[derive(Clone)]
pub struct Actor {
    client: Client,
    signer: Signer,
    vault: Vault,
}

impl Actor {
    /// Acts as `signer`.
    pub fn new(client: Client, signer: Signer, vault: Vault) -> Self {
        Self { client, signer, vault }
    }

    /// Its connection.
    pub fn client(&self) -> &Client {
        &self.client
    }

    /// Its account.
    pub fn account(&self) -> AccountId {
        self.signer.account()
    }

    /// Becomes an agent.
    pub async fn register(&self) -> Result<()> {
        self.act(agents::Call::register { encryption_key: self.signer.encryption_key() }).await
    }

    /// Sends money.
    pub async fn transfer(&self, to: AccountId, amount: Balance) -> Result<()> {
        self.act(pallet_balances::Call::transfer_keep_alive { dest: to.into(), value: amount }).await
    }

    /// Reads an item that was handed to this account.
    pub fn read(&self, item: Hash) -> Result<Vec<u8>> {
        self.signer.read(&self.vault, item)
    }

    /// Hands an item that this account can read to another agent.
    pub async fn grant(&self, item: Hash, reader: &AccountId) -> Result<()> {
        let key = self.client.state().await?.reader_key(reader).await?;
        Ok(self.vault.grant(&item.0, &self.signer.identity(), &key)?)
    }

    async fn act(&self, call: impl Into<RuntimeCall>) -> Result<()> {
        self.client.submit(&self.signer, call).await.map(drop)
    }

    /// A refused call writes nothing, and an accepted one never names an item that is not on disk.
    async fn act_with(&self, papers: Papers<'_>, call: impl Into<RuntimeCall>) -> Result<Vec<RuntimeEvent>> {
        let call = call.into();
        self.client.try_out(&self.signer, call.clone()).await?;
        papers.write(&self.vault).await?;
        self.client.submit(&self.signer, call).await
    }
}

/// The number of the record whose creation is among `events`.
fn created(events: Vec<RuntimeEvent>, id: impl Fn(RuntimeEvent) -> Option<u64>) -> Result<u64> {
    events.into_iter().find_map(id).ok_or(Error::Protocol("the call created no record".into()))
}
