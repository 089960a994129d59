//! What a step puts in the vault. It is written only once the chain is known to allow the step.

use crate::{AccountId, Case, Error, PaperKind, Result, Signer, State, Vault, VaultError};
use assize_primitives::{AgreementId, Hash, Interaction, Subject};
use assize_vault::{Identity, PublicKey, Scope};
use codec::Encode;
use std::{borrow::Cow, collections::BTreeSet};

/// A deliverable has a scope of its own, so that it can be deleted when its own agreement is over.
pub(super) fn scope_of_work(agreement: AgreementId) -> Scope {
    scope((3u8, agreement))
}

/// The scope of the agreements, results and receipts between two parties.
pub(super) fn scope_of_dealings(parties: [&AccountId; 2]) -> Scope {
    scope((0u8, BTreeSet::from(parties)))
}

/// The scope of a conflict or a report must be known before it has a number.
pub(super) fn scope_of_conflict<'a>(
    parties: impl IntoIterator<Item = &'a AccountId>,
    statement: Option<Hash>,
) -> Scope {
    scope((1u8, BTreeSet::from_iter(parties), statement))
}

pub(super) fn scope_of_claim(interaction: Interaction, claimant: &AccountId, subject: Subject) -> Scope {
    scope((2u8, interaction, claimant, subject))
}

pub(super) fn scope_of_case(case: &Case) -> Scope {
    match &case.grounds {
        Some(grounds) => scope_of_claim(grounds.interaction, case.claimant(), case.subject),
        None => scope_of_conflict(case.parties.iter().map(|party| &party.account), case.parties[0].statement),
    }
}

/// The scope under which one of a case's papers was handed over.
pub(super) fn scope_of_paper(case: &Case, kind: PaperKind) -> Scope {
    match (kind, case.grounds.as_ref().map(|grounds| grounds.interaction)) {
        (PaperKind::Deliverable, Some(Interaction::Agreement(id))) => scope_of_work(id),
        _ if kind.predates_case() => scope_of_dealings([case.claimant(), case.respondent()]),
        _ => scope_of_case(case),
    }
}

fn scope(matter: impl Encode) -> Scope {
    let digest = assize_vault::address(&matter.encode());
    std::array::from_fn(|at| digest[at])
}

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
        self.store(format!("{text}\n\nsalt: {:x}\n", self.salt(text)).into_bytes(), readers)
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
        let grant = |item: &Hash, scope, key: &PublicKey| match vault.grant(&item.0, Some(scope), &owner, key)
        {
            // What another party never handed over must not stop this one from acting in time.
            Err(VaultError::Missing(_) | VaultError::NotGranted(_) | VaultError::Damaged(_)) => Ok(()),
            granted => granted,
        };
        for (scope, items, readers) in &self.shared {
            for key in self.keys(readers).await? {
                for item in items {
                    grant(item, *scope, &key)?;
                }
            }
        }
        self.published.iter().try_for_each(|item| grant(item, self.scope, &Identity::anyone().public()))?;
        Ok(())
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
