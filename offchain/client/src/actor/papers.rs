//! What a step puts in the vault. It is written only once the chain is known to allow the step.

use crate::{AccountId, Error, Label, Result, Signer, State, Vault, texts::salted};
use assize_primitives::Hash;
use assize_vault::{Identity, PublicKey, Scope};
use codec::Encode;
use std::{borrow::Cow, collections::BTreeSet};

/// Items to store and to hand on, each with its readers.
pub(super) struct Papers<'a> {
    owner: &'a Signer,
    state: State,
    pub scope: Scope,
    new: Vec<(Cow<'a, [u8]>, Vec<AccountId>)>,
    shared: Vec<(Scope, Vec<Hash>, Vec<AccountId>)>,
    published: Option<Hash>,
}

impl<'a> Papers<'a> {
    pub fn new(owner: &'a Signer, state: &State, scope: Scope) -> Self {
        Self { owner, state: state.clone(), scope, new: Vec::new(), shared: Vec::new(), published: None }
    }

    /// Stores `content` for its owner and `readers`.
    pub fn store(&mut self, content: impl Into<Cow<'a, [u8]>>, readers: &[AccountId]) -> Hash {
        let content = content.into();
        let address = assize_vault::address(&content).into();
        self.new.push((content, readers.into()));
        address
    }

    /// Stores text with a salt, since a short text could be guessed from its public hash.
    pub fn store_text(&mut self, text: &str, readers: &[AccountId]) -> Hash {
        self.store(salted(text, self.salt(text), None), readers)
    }

    /// Likewise, a text that may later be published as what `label` says.
    pub fn store_labelled(&mut self, text: &str, label: &Label, readers: &[AccountId]) -> Hash {
        self.store(salted(text, self.salt(text), Some(label)), readers)
    }

    pub fn salt(&self, content: impl Encode) -> Hash {
        self.owner.derive_secret((b"assize/salt", self.state.block, content))
    }

    /// Hands `readers` those of `items` that the owner holds in this scope.
    pub fn share(&mut self, items: impl IntoIterator<Item = Hash>, readers: &[AccountId]) {
        self.share_from(self.scope, items, readers);
    }

    /// Likewise, in another.
    pub fn share_from(&mut self, scope: Scope, items: impl IntoIterator<Item = Hash>, readers: &[AccountId]) {
        self.shared.push((scope, items.into_iter().collect(), readers.into()));
    }

    /// Lets anyone read an item of this scope.
    pub fn publish(&mut self, item: Hash) {
        self.published = Some(item);
    }

    pub async fn write(self, vault: &Vault) -> Result<()> {
        let owner = self.owner.identity();
        for (content, readers) in &self.new {
            let keys = self.keys(readers).await?;
            vault.put(content, self.scope, &[&keys[..], &[owner.public()]].concat())?;
        }
        let keys = self.shared.iter().map(|(.., readers)| self.keys(readers));
        let keys = futures::future::try_join_all(keys).await?;
        let mut grants =
            Vec::from_iter(self.published.map(|it| (it.0, self.scope, Identity::anyone().public())));
        for ((scope, items, _), keys) in self.shared.iter().zip(keys) {
            grants.extend(items.iter().flat_map(|item| keys.iter().map(move |key| (item.0, *scope, *key))));
        }
        // What another party never handed over must not stop this one from acting in time.
        Ok(vault.grant_what_is_held(&grants, &owner)?)
    }

    async fn keys(&self, readers: &[AccountId]) -> Result<Vec<PublicKey>> {
        let others =
            BTreeSet::from_iter(readers).into_iter().filter(|&reader| *reader != self.owner.account());
        futures::future::try_join_all(others.map(|reader| self.state.reader_key(reader))).await
    }
}

impl State {
    pub(super) async fn reader_key(&self, who: &AccountId) -> Result<PublicKey> {
        let agent =
            self.agent(who).await?.ok_or_else(|| Error::NotFound(format!("registered agent {who}")))?;
        Ok(PublicKey(agent.encryption_key.0))
    }
}
