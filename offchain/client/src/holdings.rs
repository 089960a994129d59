//! The texts behind a precedent, which anyone can read once they have been published.

use crate::{
    AccountId, Forum, Hash, Label, Precedent, Result, Vault, VaultError, Vote, texts::MAX_SALT_BYTES,
    unsalted,
};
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

    /// The label of its stored text, unless that was written as something else than the precedent names it as.
    pub fn label(&self, precedent: &Precedent, stored: &[u8]) -> Option<Label> {
        let is_agreed = self.kind == HoldingKind::Holding
            && matches!(
                precedent.ruling.forum,
                Forum::Settlement | Forum::DirectNegotiation | Forum::HumanAppeal
            );
        Label::of(stored).filter(|label| match (label, self.kind == HoldingKind::Objection) {
            (Label::Objection(party), true) => self.author.as_ref() == Some(party),
            (Label::Terms, false) => is_agreed,
            // A later ruling that names a seat's reasons stands in the list in their place.
            (Label::Reasons(judge), false) => {
                self.author.as_ref() == Some(judge)
                    || precedent.votes.iter().any(|it| it.arbitrator == *judge && it.reasoning == self.text)
            }
            _ => false,
        })
    }
}

/// A longer text is left out, since it would go into the brief of every later panel that finds the precedent.
const MAX_PUBLISHED_BYTES: usize = 256 << 10;

/// Those of a precedent's texts that have been published in this vault.
pub fn published_texts(vault: &Vault, precedent: &Precedent) -> Result<Vec<Holding>> {
    let (anyone, mut published) = (Identity::anyone(), Vec::new());
    let most = (MAX_PUBLISHED_BYTES + MAX_SALT_BYTES) as u64;
    for holding in Holding::all_of(precedent) {
        let stored = match vault.get_at_most(most, &holding.text.0, None, &anyone) {
            Err(error @ VaultError::Io { .. }) => return Err(error.into()),
            stored => stored.unwrap_or_default(),
        };
        let text = holding.label(precedent, &stored).and(unsalted(&stored));
        let text = text.filter(|text| text.len() <= MAX_PUBLISHED_BYTES);
        published.extend(text.map(|text| Holding {
            kind: holding.kind,
            author: holding.author,
            text: text.into(),
        }));
    }
    Ok(published)
}
