//! How parties bring any case to an end: terms, withdrawal, appeal, waiver and compliance.

use super::{Actor, Draft};
use crate::{AccountId, Error, Label, Opinion, Result};
use assize_primitives::{Balance, CaseId};
use assize_runtime::disputes::{Call, Pattern, Terms};

/// Terms as a party or a principal states them.
pub struct Proposal {
    /// What is to happen. Its reasons are the text of the terms.
    pub outcome: Opinion,
    /// What of the claim is still to be judged; 0 settles all.
    pub remaining: Balance,
    /// Its shape.
    pub pattern: Pattern,
    /// Whether its text is kept from everyone but the parties.
    pub is_confidential: bool,
}

impl Actor {
    /// Proposes terms, in place of any on the table.
    pub async fn offer(&self, case: CaseId, proposal: Proposal) -> Result<()> {
        let Proposal { outcome, remaining, pattern, is_confidential } = proposal;
        let mut draft = self.draft(case).await?;
        if outcome.overrules.is_some() && !draft.case.is_before_principals() {
            let cause = "a settlement overrules no precedent; only judges and the principals at level 3 can";
            return Err(Error::Invalid(cause.into()));
        }
        // A stand-in must be able to read what it is asked to accept.
        let is_for_sides = is_confidential && !draft.case.is_before_principals();
        let readers = if is_for_sides { draft.sides.clone() } else { draft.court.clone() };
        let decision = draft.ballot(&outcome, Label::Terms, &readers).await?;
        let terms = Terms { decision, remaining, pattern, is_confidential };
        self.step_with(case, draft.papers, Call::offer { case, terms }).await
    }

    /// Accepts or rejects the offer with this number.
    pub async fn answer_offer(&self, case: CaseId, offer: u32, is_accepted: bool) -> Result<()> {
        self.step(case, Call::answer_offer { case, offer, is_accepted }).await
    }

    /// Drops the case, as its claimant.
    pub async fn withdraw(&self, case: CaseId) -> Result<()> {
        self.step(case, Call::withdraw { case }).await
    }

    /// Asks for people to decide, before there is a ruling.
    pub async fn escalate(&self, case: CaseId) -> Result<()> {
        self.act(Call::escalate { case }).await?;
        self.brief_stand_in(case).await
    }

    /// Takes the ruling one tier or level up.
    pub async fn appeal(&self, case: CaseId) -> Result<()> {
        self.step(case, Call::appeal { case }).await?;
        self.hand_over_if_keeper(case).await
    }

    /// Accepts the ruling. Once all have, it is paid.
    pub async fn waive(&self, case: CaseId) -> Result<()> {
        self.step(case, Call::waive { case }).await
    }

    /// Says that this party has done what was ordered, and shows the others how.
    pub async fn report_compliance(&self, case: CaseId, evidence: &str) -> Result<()> {
        let Draft { mut papers, sides, .. } = self.draft(case).await?;
        let evidence = papers.store_text(evidence, &sides);
        self.act_with(papers, Call::report_compliance { case, evidence }).await.map(drop)
    }

    /// Says whether a party on the other side has.
    pub async fn check_compliance(&self, case: CaseId, party: AccountId, is_met: bool) -> Result<()> {
        self.step(case, Call::check_compliance { case, party, is_met }).await
    }
}
