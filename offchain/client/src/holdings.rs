//! The texts behind a precedent, which anyone can read once they have been published.

use crate::{AccountId, Hash, Precedent, Result, Vault, VaultError, Vote, unsalted};
use assize_vault::Identity;
use serde::Serialize;

/// What a text is to its precedent.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum HoldingKind {
    /// The ruling's reasons, or the terms that were agreed.
    Holding,
    /// The reasons of another arbitrator who voted the same way.
    Concurrence,
    /// Those of one who voted another way.
    Dissent,
    /// Those of one who abstained.
    Abstention,
    /// A party's grounds against the ruling.
    Objection,
}

/// One of a precedent's texts, as its address or in words.
#[derive(Clone, Debug, Serialize)]
pub struct Holding<Text = String> {
    /// What it is.
    pub kind: HoldingKind,
    /// Who wrote it. Terms that the parties agreed have no author.
    pub author: Option<AccountId>,
    /// The text.
    pub text: Text,
}

impl Holding<Hash> {
    /// All that a precedent names, the ruling's first.
    pub fn all_of(precedent: &Precedent) -> Vec<Self> {
        let decision = precedent.ruling.decision;
        let ruling =
            Self { kind: HoldingKind::Holding, author: precedent.author.clone(), text: decision.reasoning };
        let others = precedent.votes.iter().filter(|it| it.reasoning != decision.reasoning).map(|it| Self {
            kind: match it.vote {
                Vote::Abstain => HoldingKind::Abstention,
                vote if vote == decision.vote => HoldingKind::Concurrence,
                _ => HoldingKind::Dissent,
            },
            author: Some(it.arbitrator.clone()),
            text: it.reasoning,
        });
        let objections = precedent.objections.iter().map(|it| Self {
            kind: HoldingKind::Objection,
            author: precedent.parties.get(usize::from(it.party)).cloned(),
            text: it.grounds,
        });
        [ruling].into_iter().chain(others).chain(objections).collect()
    }
}

/// A longer text is left out, since it would go into the brief of every later panel that finds the precedent.
const MAX_PUBLISHED_BYTES: usize = 256 << 10;

/// Those of a precedent's texts that have been published in this vault.
pub fn published_texts(vault: &Vault, precedent: &Precedent) -> Result<Vec<Holding>> {
    let (anyone, mut published) = (Identity::anyone(), Vec::new());
    for Holding { kind, author, text } in Holding::all_of(precedent) {
        let stored = match vault.get(&text.0, None, &anyone) {
            Err(error @ VaultError::Io { .. }) => return Err(error.into()),
            stored => stored.unwrap_or_default(),
        };
        let text = unsalted(&stored).filter(|text| text.len() <= MAX_PUBLISHED_BYTES);
        published.extend(text.map(|text| Holding { kind, author, text: text.into() }));
    }
    Ok(published)
}
