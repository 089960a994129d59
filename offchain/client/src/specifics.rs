//! The fields of a claim's records, or of a resolution, that a party or a judge states beside its prose.

use crate::{AccountId, Error, Particulars, PrecedentId, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The fields of a claim, a response or a decision that are words, and so go with its text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Specifics {
    /// What a judge found to be so (AJP §6.6).
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub facts: Vec<Fact>,
    /// The clauses of the agreement that a claimant holds to be broken (AJP §6.3).
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clauses: Vec<String>,
    /// How a claimant arrived at its amount.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub basis: Option<String>,
    /// The remedy in detail: as a claimant asks, a respondent proposes or a judge orders it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub details: Option<String>,
    /// What each party that is ordered to act is to do (DCP-07 §6.1).
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub actions: BTreeMap<AccountId, String>,
    /// Why each precedent that is followed applies (DCP-07 §4.1, §6.1).
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub relevance: BTreeMap<PrecedentId, String>,
}

/// A finding of fact.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fact {
    /// What is so.
    pub statement: String,
    /// How sure the judge is, in percent.
    pub confidence: u8,
    /// What shows it, by the ids that the finding or the escalation package gives.
    #[serde(default)]
    pub evidence_ids: Vec<String>,
}

impl Particulars for Specifics {}

impl Specifics {
    /// Whether it states nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// `text` with these after it, once they are checked. They can stand with no text.
    pub(crate) fn with_text(&self, text: Option<String>) -> Result<Option<String>> {
        let of_facts = self.facts.iter().flat_map(|it| it.evidence_ids.iter().chain([&it.statement]));
        let mut texts = of_facts.chain(&self.clauses).chain(&self.basis).chain(&self.details);
        if texts.any(|text| text.trim().is_empty()) {
            Err(Error::Invalid("a fact, an evidence id, a clause, a basis or a detail is blank".into()))
        } else if self.actions.values().chain(self.relevance.values()).any(|text| text.trim().is_empty()) {
            Err(Error::Invalid("an order's action or a precedent's relevance is blank".into()))
        } else if self.facts.iter().any(|fact| fact.confidence > 100) {
            Err(Error::Invalid("the confidence in a fact is a percentage, at most 100".into()))
        } else {
            Ok(text.or((!self.is_empty()).then(String::new)).map(|text| self.after(text)))
        }
    }

    /// The text of `whole`, if it has any, and what is stated after that.
    pub fn parts(whole: &str) -> (Option<String>, Self) {
        let (text, specifics) = Self::split(whole);
        ((!text.is_empty() || specifics.is_empty()).then(|| text.into()), specifics)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Topic;

    fn finding(statement: &str, confidence: u8) -> Specifics {
        let facts = vec![Fact { statement: statement.into(), confidence, evidence_ids: vec!["e1".into()] }];
        Specifics { facts, ..Specifics::default() }
    }

    #[test]
    fn they_read_back_with_a_text_or_with_none() {
        let specifics = finding("It\n\nparticulars: {}", 100);
        for text in [None, Some("Late.".to_owned())] {
            let whole = specifics.with_text(text.clone()).unwrap().unwrap();
            assert_eq!(Specifics::parts(&whole), (text, specifics.clone()));
        }
    }

    #[test]
    fn a_plain_text_is_stored_and_read_as_it_is_and_so_is_one_with_a_conflicts_fields() {
        let topic = Topic { resource_category: Some("gpu".into()), ..Topic::default() };
        for text in [Some("Late.".to_owned()), Some(String::new()), Some(topic.after("Mine.".into()))] {
            let whole = Specifics::default().with_text(text.clone()).unwrap().unwrap();
            assert_eq!(Some(&whole), text.as_ref());
            assert_eq!(Specifics::parts(&whole), (text, Specifics::default()));
        }
    }

    #[test]
    fn reasons_that_end_by_quoting_facts_state_none() {
        let quoting = finding("It rained.", 90).with_text(Some("They said:".into())).unwrap();
        let whole = Specifics::default().with_text(quoting.clone()).unwrap().unwrap();
        assert_eq!(Specifics::parts(&whole), (quoting, Specifics::default()));
    }

    #[test]
    fn a_blank_fact_and_a_confidence_over_100_are_refused() {
        let refusal = |specifics: Specifics| specifics.with_text(None).unwrap_err().to_string();
        assert!(refusal(finding(" ", 90)).contains("is blank"));
        assert!(refusal(finding("It rained.", 101)).contains("at most 100"));
    }
}
