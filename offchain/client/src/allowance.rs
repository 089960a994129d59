//! A limit on the money that a key commits.

use crate::{AccountId, Result, RuntimeCall, State};
use assize_primitives::{Balance, CaseId};
use assize_runtime::{
    agreements::Call as Agreements,
    disputes::{Call as Disputes, Response},
};

/// Asked before each call of a [`Signer`](crate::Signer) that it limits.
pub trait Allowance: Send + Sync {
    /// Counts `amount` as committed, or refuses with [`Error::OverLimit`](crate::Error::OverLimit).
    ///
    /// It is what the call takes from the free balance, fees apart, and what it agrees to give up later.
    fn spend(&self, amount: Balance) -> Result<()>;
}

impl State {
    /// What a call lets another party take later, with no further signature from `who`.
    pub(crate) async fn promised(&self, who: &AccountId, call: &RuntimeCall) -> Result<Balance> {
        // Costs fall on the respondent too, unless the parties settle for a sum.
        let if_respondent = async |id: CaseId, award: Option<Balance>, is_settlement: bool| {
            let case = self.case(id).await?;
            let offered = case.offer.map_or(0, |offer| offer.terms.decision.award);
            let award = award.unwrap_or(if is_settlement { offered } else { case.claimed() });
            let costs = if is_settlement && !case.is_before_principals() { 0 } else { case.costs };
            Result::Ok(case.party_of(who).is_some_and(|place| place > 0).then(|| award.saturating_add(costs)))
        };
        let promised = match call {
            // The other party's signature then holds the collateral.
            RuntimeCall::Agreements(Agreements::propose { provider, terms, .. }) => {
                (provider == who).then_some(terms.collateral)
            }
            RuntimeCall::Agreements(Agreements::counter { agreement, terms, .. }) => {
                (self.agreement(*agreement).await?.provider == *who).then_some(terms.collateral)
            }
            RuntimeCall::Disputes(Disputes::respond { case, response: Response::Accept }) => {
                if_respondent(*case, None, false).await?
            }
            RuntimeCall::Disputes(Disputes::offer { case, terms }) => {
                if_respondent(*case, Some(terms.decision.award), true).await?
            }
            RuntimeCall::Disputes(Disputes::answer_offer { case, is_accepted: true, .. }) => {
                if_respondent(*case, None, true).await?
            }
            _ => None,
        };
        Ok(promised.unwrap_or(0))
    }
}
