//! What the exporting account may put into a record from the vault.

use crate::{Error, History, Result};
use assize_client::{
    Actor, Case, Hash, RuntimeEvent, VaultError,
    runtime::{disputes, investigations},
};
use assize_forensics::Summary;
use serde_json::Value;

/// The vault as one export sees it.
pub struct Texts<'a> {
    reader: Option<&'a Actor>,
    case: &'a Case,
    /// Kept out even if the reader holds them.
    barred: Vec<Hash>,
}

impl<'a> Texts<'a> {
    pub fn new(history: &'a History, reader: Option<&'a Actor>) -> Self {
        let case = history.case();
        let is_party = reader.is_some_and(|reader| case.party_of(&reader.account()).is_some());
        let mut barred = Vec::new();
        for step in &history.steps {
            match &step.event {
                // A party could name a log as its statement, to have a judge publish it.
                RuntimeEvent::Investigations(investigations::Event::EvidenceSubmitted {
                    evidence, ..
                }) => {
                    barred.extend(evidence.iter());
                }
                RuntimeEvent::Disputes(disputes::Event::Offered { offer, .. })
                    if offer.terms.is_confidential && !is_party =>
                {
                    barred.push(offer.terms.decision.reasoning);
                }
                _ => {}
            }
        }
        Self { reader, case, barred }
    }

    /// A statement, an opinion or terms. Anything that was not stored as a text stays out.
    pub fn get(&self, item: impl Into<Option<Hash>>) -> Result<Option<String>> {
        let item = item.into();
        let text = |bytes: Vec<u8>| match self.case.review {
            // A Tier 1 ruling gives the review as its reasons.
            Some(review) if item == Some(review.document) => {
                let review = serde_json::from_slice::<Value>(&bytes).ok()?;
                review.pointer("/causal_analysis/proximate_cause/description")?.as_str().map(String::from)
            }
            _ => unsalted(&bytes).map(String::from),
        };
        Ok(self.read(item)?.and_then(text))
    }

    /// The hashes and summaries that a manifest lists.
    pub fn manifest(&self, item: Hash) -> Result<Option<Value>> {
        let listing = self.read(Some(item))?.and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
        Ok(listing.and_then(|mut listing| listing.get_mut("exhibits").map(Value::take)))
    }

    /// The investigator's finding, or null.
    pub fn finding(&self) -> Result<Value> {
        let Some((hash, document)) = self.case.finding.and_then(|finding| finding.paper()) else {
            return Ok(Value::Null);
        };
        let Some(bytes) = self.read(Some(document))? else { return Ok(Value::Null) };
        let is_anchored = Summary::from_json(&bytes).is_ok_and(|summary| summary.hash == hash.0);
        serde_json::from_slice(&bytes).ok().filter(|_| is_anchored).ok_or(Error::WrongFinding)
    }

    fn read(&self, item: Option<Hash>) -> Result<Option<Vec<u8>>> {
        let item = item.filter(|item| !item.is_zero() && !self.barred.contains(item));
        let Some((reader, item)) = self.reader.zip(item) else { return Ok(None) };
        match reader.read_in(self.case, item) {
            Err(error @ assize_client::Error::Vault(VaultError::Io { .. })) => Err(error.into()),
            content => Ok(content.ok()),
        }
    }
}

fn unsalted(stored: &[u8]) -> Option<&str> {
    let (text, salt) = str::from_utf8(stored).ok()?.rsplit_once("\n\nsalt: ")?;
    const_hex::check(salt.strip_suffix('\n')?).ok().map(|()| text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_line_is_salt_and_only_salted_items_are_texts() {
        assert_eq!(unsalted(b"Add\n\nsalt: 00\n\n\nsalt: ab12\n"), Some("Add\n\nsalt: 00\n"));
        assert_eq!(unsalted(b"Add\n\nsalt: to taste\n"), None);
        assert_eq!(unsalted(b"{\"seq\":0}\n"), None);
    }
}
