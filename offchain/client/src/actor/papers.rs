//! What a step puts in the vault. It is written only once the chain is known to allow the step.

use crate::{AccountId, Error, Result, Signer, State, Vault, VaultError};
use assize_primitives::Hash;
use assize_vault::PublicKey;
use std::borrow::Cow;

/// Items to store and to hand on, each with its readers.
pub(super) struct Papers<'a> {
    owner: &'a Signer,
    state: &'a State,
    new: Vec<(Cow<'a, [u8]>, Vec<AccountId>)>,
    shared: Vec<(Vec<Hash>, Vec<AccountId>)>,
}

impl<'a> Papers<'a> {
    pub fn new(owner: &'a Signer, state: &'a State) -> Self {
        Self { owner, state, new: Vec::new(), shared: Vec::new() }
    }

    /// Stores `content` for its owner and `readers`.
    pub fn store(&mut self, content: impl Into<Cow<'a, [u8]>>, readers: &[&AccountId]) -> Hash {
        let content = content.into();
        let address = assize_vault::address(&content).into();
        self.new.push((content, readers.iter().copied().cloned().collect()));
        address
    }

    /// Stores text with a salt, since a short text could be guessed from its public hash.
    pub fn store_text(&mut self, text: &str, readers: &[&AccountId]) -> Hash {
        let salt = self.owner.derive_secret((b"assize/salt", self.state.block, text));
        self.store(format!("{text}\n\nsalt: {salt:x}\n").into_bytes(), readers)
    }

    /// Hands `readers` those of `items` that the owner holds.
    pub fn share(&mut self, items: impl IntoIterator<Item = Hash>, readers: &[&AccountId]) {
        self.shared.push((items.into_iter().collect(), readers.iter().copied().cloned().collect()));
    }

    pub async fn write(self, vault: &Vault) -> Result<()> {
        let owner = self.owner.identity();
        for (content, readers) in &self.new {
            let keys = self.keys(readers).await?;
            vault.put(content, &[&keys[..], &[owner.public()]].concat())?;
        }
        for (items, readers) in &self.shared {
            for key in self.keys(readers).await? {
                for item in items {
                    match vault.grant(&item.0, &owner, &key) {
                        // What another party never handed over must not stop this one from acting in time.
                        Err(VaultError::Missing(_) | VaultError::NotGranted(_) | VaultError::Damaged(_)) => {}
                        granted => granted?,
                    }
                }
            }
        }
        Ok(())
    }

    async fn keys(&self, readers: &[AccountId]) -> Result<Vec<PublicKey>> {
        futures::future::try_join_all(readers.iter().map(|reader| self.state.reader_key(reader))).await
    }
}

impl State {
    pub(super) async fn reader_key(&self, who: &AccountId) -> Result<PublicKey> {
        let agent =
            self.agent(who).await?.ok_or_else(|| Error::NotFound(format!("registered agent {who}")))?;
        Ok(PublicKey(agent.encryption_key.0))
    }
}
