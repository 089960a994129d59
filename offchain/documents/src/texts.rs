//! What the exporting account may put into a record from the vault.

use crate::{Error, Gist, History, Result, ajp, names::hex};
use assize_client::{
    Actor, Case, Hash, Label, RuntimeEvent, Specifics, VaultError,
    runtime::{disputes, investigations},
    unsalted,
};
use assize_forensics::Review;
use serde::Deserialize;
use serde_json::Value;
use std::sync::OnceLock;

/// The vault as one export sees it.
pub struct Texts<'a> {
    reader: Option<&'a Actor>,
    case: &'a Case,
    /// Kept out even if the reader holds them.
    barred: Vec<Hash>,
    /// The finding, if the chain issued it. It is in no vault.
    observed: Option<Value>,
    /// It can be large, and several records cite it.
    finding: OnceLock<Value>,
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
        Self { reader, case, barred, observed: None, finding: OnceLock::new() }
    }

    /// Likewise, with the finding that the chain issued, if it did.
    pub async fn with_observed(history: &'a History, reader: Option<&'a Actor>) -> Result<Self> {
        let opening = &history.steps[0].block;
        let observed = ajp::observed(history.ids, &opening.state, &opening.case).await?;
        Ok(Self { observed, ..Self::new(history, reader) })
    }

    /// A statement, an opinion or terms. Anything that was not stored as a text stays out.
    pub fn get(&self, item: impl Into<Option<Hash>>) -> Result<Option<String>> {
        let item = item.into();
        // A Tier 1 ruling gives the review as its reasons.
        if self.case.review.is_some_and(|review| item == Some(review.document)) {
            let review = self.review()?;
            return Ok(review["causal_analysis"]["proximate_cause"]["description"]
                .as_str()
                .map(String::from));
        }
        Ok(self.parts(item)?.0)
    }

    /// Such a text with its particulars still after it.
    pub fn whole(&self, item: Option<Hash>) -> Result<Option<String>> {
        Ok(self.read(item)?.and_then(|bytes| unsalted(&bytes).map(String::from)))
    }

    /// What such a text states field by field.
    pub fn specifics(&self, item: impl Into<Option<Hash>>) -> Result<Specifics> {
        Ok(self.parts(item.into())?.1)
    }

    fn parts(&self, item: Option<Hash>) -> Result<(Option<String>, Specifics)> {
        Ok(self.read(item)?.and_then(|bytes| unsalted(&bytes).map(Specifics::parts)).unwrap_or_default())
    }

    /// The reviewer's document, or null. One that is not a review of this case's finding stays out.
    pub fn review(&self) -> Result<Value> {
        let bytes = self.read(self.case.review.map(|review| review.document))?;
        let reviewed = self.case.finding.and_then(|finding| finding.hash());
        let is_own = |it: &Value| Review::deserialize(it).is_ok_and(|it| Some(it.finding_hash) == reviewed);
        Ok(bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).filter(is_own).unwrap_or_default())
    }

    /// The hashes and summaries that a manifest lists.
    pub fn manifest(&self, item: Hash) -> Result<Option<Value>> {
        let listing = self.read(Some(item))?.and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
        Ok(listing.and_then(|mut listing| listing.get_mut("exhibits").map(Value::take)))
    }

    /// The finding's own hash, which anyone can know.
    pub fn finding_hash(&self) -> Option<String> {
        match &self.observed {
            Some(finding) => finding["finding_hash"].as_str().map(String::from),
            None => hex(self.case.finding.and_then(|finding| finding.hash())),
        }
    }

    /// The finding, or null.
    pub fn finding(&self) -> Result<&Value> {
        match self.finding.get() {
            Some(finding) => Ok(finding),
            None => self.read_finding().map(|finding| self.finding.get_or_init(|| finding)),
        }
    }

    fn read_finding(&self) -> Result<Value> {
        let Some((hash, document)) = self.case.finding.and_then(|finding| finding.paper()) else {
            return Ok(self.observed.clone().unwrap_or_default());
        };
        let Some(bytes) = self.read(Some(document))? else { return Ok(Value::Null) };
        let is_anchored = Gist::read(&bytes).is_ok_and(|gist| gist.hash() == hash);
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        serde_json::from_slice(json).ok().filter(|_| is_anchored).ok_or(Error::WrongFinding)
    }

    fn read(&self, item: Option<Hash>) -> Result<Option<Vec<u8>>> {
        let item = item.filter(|item| !item.is_zero());
        let Some((reader, item)) = self.reader.zip(item) else { return Ok(None) };
        match reader.read_in(self.case, item) {
            Err(error @ assize_client::Error::Vault(VaultError::Io { .. })) => Err(error.into()),
            // No party can keep a judge's reasons out by naming them as its log or its terms.
            content => Ok(content.ok().filter(|it| {
                !self.barred.contains(&item) || matches!(Label::of(it), Some(Label::Reasons(_)))
            })),
        }
    }
}
