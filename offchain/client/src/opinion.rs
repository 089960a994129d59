//! A ballot as a person or a program states it.

use crate::{Case, Error, Fact, Order, Result, Specifics, Tokens, order::orders_in};
use assize_primitives::{Balance, Ballot, Citations, FaultSplit, Hash, Orders, PrecedentId, Remedy, Vote};
use serde::Deserialize;
use std::collections::BTreeMap;

/// A ballot with its reasons still in words, and what goes without saying left out.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opinion {
    /// Whom it finds for.
    pub vote: Vote,
    /// Unless given, the whole claim with a vote for the claimant, and else nothing.
    pub award: Option<Tokens>,
    /// Unless given, compensation if there is an award, and else what was asked.
    pub remedy: Option<Remedy>,
    /// In percent.
    pub respondent_fault: u8,
    /// In percent. What is left of 100 is nobody's.
    #[serde(default)]
    pub claimant_fault: u8,
    /// Why. The parties can read it once the ballot is public.
    pub reasons: String,
    /// What it finds to be so. They are kept with the reasons.
    #[serde(default)]
    pub facts: Vec<Fact>,
    /// The remedy in detail, such as what is restricted. Likewise.
    pub details: Option<String>,
    /// Up to three precedents that it applies.
    #[serde(default)]
    pub follows: Vec<PrecedentId>,
    /// One that it replaces.
    pub overrules: Option<PrecedentId>,
    /// Why each that it follows applies.
    #[serde(default)]
    pub relevance: BTreeMap<PrecedentId, String>,
    /// In a conflict, what each party is to do. With none, the vote and the remedy say who acts.
    #[serde(default)]
    pub orders: Vec<Order>,
    /// In a conflict, how long the resolution holds once it is final.
    pub expires_after_days: Option<u16>,
}

impl Opinion {
    /// An opinion with everything else left out.
    pub fn new(vote: Vote, respondent_fault: u8, reasons: impl Into<String>) -> Self {
        let reasons = reasons.into();
        Self {
            vote,
            award: None,
            remedy: None,
            respondent_fault,
            claimant_fault: 0,
            reasons,
            facts: Vec::new(),
            details: None,
            follows: Vec::new(),
            overrules: None,
            relevance: BTreeMap::new(),
            orders: Vec::new(),
            expires_after_days: None,
        }
    }

    /// Terms of settlement that admit no fault. Unless stated, they award nothing, and split if they give anything.
    pub fn offered(
        case: &Case,
        vote: Option<Vote>,
        award: Option<Tokens>,
        remedy: Option<Remedy>,
        terms: String,
    ) -> Self {
        let award = award.unwrap_or(Tokens(0));
        let gives = case.is_conflict() || remedy.is_some() || award.0 > 0;
        let vote = vote.unwrap_or(if gives { Vote::Split } else { Vote::ForRespondent });
        Self { award: Some(award), remedy, ..Self::new(vote, 0, terms) }
    }

    /// All that it says in words.
    pub(crate) fn text(&self) -> Result<String> {
        let (facts, details) = (self.facts.clone(), self.details.clone());
        if let Some(stray) = self.relevance.keys().find(|id| !self.follows.contains(id)) {
            return Err(Error::Invalid(format!("precedent {stray} has a relevance, but is not followed")));
        }
        let actions = self.orders.iter().map(|it| (it.party.clone(), it.action.clone())).collect();
        let relevance = self.relevance.clone();
        let specifics = Specifics { facts, details, actions, relevance, ..Specifics::default() };
        Ok(specifics.with_text(Some(self.reasons.clone()))?.unwrap_or_default())
    }

    /// The ballot on this case, with its reasons at this address.
    pub fn ballot_in(&self, case: &Case, reasoning: Hash) -> Result<Ballot> {
        let asked = case.claim.map_or(Remedy::BehavioralRestriction, |claim| claim.remedy);
        let orders = orders_in(case, &self.orders, self.expires_after_days)?;
        let ballot = Ballot { orders, ..self.ballot(asked, case.claimed(), reasoning)? };
        ballot.check_orders(case.parties_to_order())?;
        Ok(ballot)
    }

    /// The ballot on a claim for `asked` and `claimed`, checked as the chain will check it.
    pub fn ballot(&self, asked: Remedy, claimed: Balance, reasoning: Hash) -> Result<Ballot> {
        let invalid = |cause: &str| Error::Invalid(cause.into());
        let fault = fault_split(self.claimant_fault, self.respondent_fault)?;
        let award =
            self.award.map_or(if self.vote == Vote::ForClaimant { claimed } else { 0 }, |award| award.0);
        let usual = match (self.vote.upholds(), award) {
            (false, _) => Remedy::NoAction,
            (true, 0) => asked,
            (true, _) if asked.is_an_act() && self.vote == Vote::ForClaimant => asked,
            (true, _) => Remedy::Compensation,
        };
        let mut citations = Citations { overrules: self.overrules.unwrap_or(0), ..Citations::default() };
        let follows = citations.follows.get_mut(..self.follows.len());
        follows
            .ok_or_else(|| invalid("an opinion follows at most 3 precedents"))?
            .copy_from_slice(&self.follows);
        let ballot = Ballot {
            vote: self.vote,
            fault,
            remedy: self.remedy.unwrap_or(usual),
            award,
            reasoning,
            citations,
            orders: Orders::NONE,
        };
        ballot.check(claimed)?;
        Ok(ballot)
    }
}

/// The parties' shares of fault in percent. What is left of 100 is nobody's.
pub fn fault_split(claimant: u8, respondent: u8) -> Result<FaultSplit> {
    FaultSplit::between(claimant, respondent)
        .ok_or_else(|| Error::Invalid("the shares of fault sum to more than 100".into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use assize_primitives::TOKEN;

    fn outcome(json: &str, asked: Remedy, claimed: Balance) -> Option<(Remedy, Balance)> {
        let opinion: Opinion =
            serde_json::from_str(&format!(r#"{{"respondent_fault": 50, "reasons": "", {json}}}"#)).ok()?;
        opinion.ballot(asked, claimed, Hash::zero()).ok().map(|ballot| (ballot.remedy, ballot.award))
    }

    #[test]
    fn what_is_left_out_follows_from_the_vote_and_the_claim() {
        use Remedy::*;
        for (json, asked, claimed, expected) in [
            (r#""vote": "for_claimant""#, Compensation, TOKEN, Some((Compensation, TOKEN))),
            (r#""vote": "for_claimant""#, Apology, TOKEN, Some((Apology, TOKEN))),
            (r#""vote": "for_respondent""#, Compensation, TOKEN, Some((NoAction, 0))),
            (r#""vote": "split", "award": 0.5"#, Compensation, TOKEN, Some((Compensation, TOKEN / 2))),
            (r#""vote": "split", "award": "0.5""#, Compensation, TOKEN, Some((Compensation, TOKEN / 2))),
            (r#""vote": "split""#, BehavioralRestriction, 0, Some((BehavioralRestriction, 0))),
            (r#""vote": "split""#, Compensation, TOKEN, None),
            (r#""vote": "for_claimant", "awrad": 0.5"#, Compensation, TOKEN, None),
            (r#""vote": "for_claimant", "follows": [1, 2, 3, 4]"#, Compensation, TOKEN, None),
        ] {
            assert_eq!(outcome(json, asked, claimed), expected, "{json}");
        }
    }
}
