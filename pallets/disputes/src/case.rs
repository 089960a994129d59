//! What follows from a case's record alone, with no storage or clock.

use crate::{CLAIMANT, Case, Inference, Party, RESPONDENT, Stage};
use alloc::vec::Vec;
use assize_primitives::{Balance, Forum, Hash, Subject};
use assize_traits::Involved;
use frame_support::BoundedVec;

impl<AccountId: Clone + PartialEq> Case<AccountId> {
    /// Who opened it, and holds its deposit, filing bond and fees.
    pub fn claimant(&self) -> &AccountId {
        &self.parties[CLAIMANT].account
    }

    /// The first respondent, and of a claim the only one.
    pub fn respondent(&self) -> &AccountId {
        &self.parties[RESPONDENT].account
    }

    /// The hash of the claimant's case in words, if it gave one.
    pub fn claimant_statement(&self) -> Option<Hash> {
        self.parties[CLAIMANT].statement
    }

    /// Whether it follows DCP-07, and not AJP.
    pub fn is_conflict(&self) -> bool {
        matches!(self.subject, Subject::Conflict(_))
    }

    /// Whether it is an incident that anyone reported, which no claim can follow.
    pub fn is_report(&self) -> bool {
        !self.is_conflict() && self.grounds.is_none()
    }

    /// Whose logs an investigation reads.
    pub fn target(&self) -> &AccountId {
        self.grounds.as_ref().map_or(self.respondent(), |grounds| &grounds.target)
    }

    /// Whether `who` can confirm that the panel has the evidence: its investigator, or in a claim the logs' owner.
    pub fn is_custodian(&self, who: &AccountId) -> bool {
        self.investigator.as_ref() == Some(who) || self.grounds.as_ref().is_some_and(|it| it.target == *who)
    }

    /// Whether the logs are the claimant's own, as when a provider contests its score.
    pub(crate) fn reads_claimants_logs(&self) -> bool {
        self.target() == self.claimant()
    }

    /// What may be held against the party whose logs they are.
    pub(crate) fn inference_against_target(&mut self) -> &mut Inference {
        let target = if self.reads_claimants_logs() { CLAIMANT } else { RESPONDENT };
        &mut self.parties[target].inference
    }

    /// Whether the chain filed it.
    pub fn is_automatic(&self) -> bool {
        self.grounds.as_ref().is_some_and(|grounds| grounds.is_automatic)
    }

    /// The amount claimed; 0 before filing.
    pub fn claimed(&self) -> Balance {
        self.claim.map_or(0, |claim| claim.amount)
    }

    /// What is still frozen for it.
    pub fn frozen(&self) -> Balance {
        let spent = self.paid.saturating_add(if self.is_automatic() { self.costs } else { 0 });
        self.grounds.as_ref().filter(|_| !self.is_final()).map_or(0, |it| it.frozen.saturating_sub(spent))
    }

    /// Whether everything has been paid.
    pub fn is_final(&self) -> bool {
        matches!(self.stage, Stage::Complying | Stage::Closed)
    }

    /// The place of the party that `who` is, or else acts for.
    pub fn party_of(&self, who: &AccountId) -> Option<usize> {
        let own = self.parties.iter().position(|party| party.account == *who);
        own.or_else(|| self.parties.iter().position(|party| party.principal.as_ref() == Some(who)))
    }

    /// The parties, and their principals.
    pub fn sides(&self) -> impl Iterator<Item = &AccountId> {
        self.parties.iter().flat_map(|party| [&party.account].into_iter().chain(&party.principal))
    }

    /// Whether it is a conflict that the principals are to decide.
    pub fn is_before_principals(&self) -> bool {
        self.is_conflict() && matches!(self.stage, Stage::Escalated(_))
    }

    /// Who speaks at level 3 for the party in this place.
    pub fn spokesman(&self, party: usize) -> Option<&AccountId> {
        self.parties.get(party)?.principal.as_ref().or(self.stand_in.as_ref())
    }

    /// The places of the parties for which `who` does.
    pub(crate) fn wards(&self, who: &AccountId) -> Vec<usize> {
        (0..self.parties.len()).filter(|&at| self.spokesman(at) == Some(who)).collect()
    }

    /// The place from which `who` makes and answers offers.
    pub(crate) fn bargainer(&self, who: &AccountId) -> Option<usize> {
        self.party_of(who)
            .or_else(|| self.wards(who).first().copied().filter(|_| self.is_before_principals()))
    }

    /// Whether it is a conflict in which some party has nobody to speak for it at level 3.
    pub fn lacks_spokesman(&self) -> bool {
        self.is_conflict() && (0..self.parties.len()).any(|at| self.spokesman(at).is_none())
    }

    /// Whether it has been filed, and nothing has been decided or is being decided for good.
    pub(crate) fn is_pending(&self) -> bool {
        use Stage::*;
        matches!(
            self.stage,
            AwaitingResponse
                | Exchanging
                | Disclosing
                | Negotiating
                | Nominating
                | Arbitrating
                | Escalated(_)
        )
    }

    /// Whether it was granted for want of an answer, and an answer can still reopen it.
    pub(crate) fn is_in_default(&self) -> bool {
        self.stage == Stage::Ruled && self.ruling.is_some_and(|ruling| ruling.forum == Forum::Default)
    }

    pub(crate) fn is_open_to_appeal_by(&self, party: usize) -> bool {
        self.stage == Stage::Ruled && !self.is_in_default() && !self.parties[party].has_waived
    }

    /// Whether a party has posted the bond for a person to decide, before any ruling.
    pub(crate) fn has_request_for_human(&self) -> bool {
        self.appeal.as_ref().is_some_and(|appeal| appeal.against.is_none())
    }

    pub(crate) fn has_human_party(&self) -> bool {
        self.parties.iter().any(Party::is_person)
    }

    /// What the claim could cost the respondent's liability bond, while it is open.
    pub(crate) fn exposure(&self) -> Option<Balance> {
        let beyond = if self.is_automatic() { 0 } else { self.claimed().saturating_sub(self.frozen()) };
        (self.grounds.is_some() && !self.is_final()).then_some(beyond)
    }

    /// For each party, whether it takes part in the conflict while that is open.
    pub(crate) fn quarrelling(&self) -> Vec<bool> {
        self.parties
            .iter()
            .map(|party| self.is_conflict() && !self.is_final() && party.has_answered)
            .collect()
    }

    /// Whether its ruling is a judgement by others than the parties' own forum or principals.
    pub(crate) fn is_judged_impartially(&self) -> bool {
        let forum = self.grounds.as_ref().and_then(|grounds| grounds.forum.as_ref());
        self.ruling.is_some_and(|ruling| match ruling.forum {
            Forum::HumanAppeal => false,
            Forum::HumanEscalation => self.author.as_ref() != forum,
            other => other.is_judgement(),
        })
    }

    pub(crate) fn involved(&self) -> Involved<AccountId> {
        let evaluator = self.grounds.iter().flat_map(|grounds| &grounds.evaluators);
        let principals = self.parties.iter().flat_map(|party| &party.principal).chain(&self.stand_in);
        let witnesses: Vec<_> =
            evaluator.chain(&self.investigator).chain(&self.reviewer).chain(principals).cloned().collect();
        Involved {
            parties: BoundedVec::truncate_from(
                self.parties.iter().map(|party| party.account.clone()).collect(),
            ),
            witnesses: BoundedVec::truncate_from(witnesses),
        }
    }

    /// The dockets that list it: each side's, and everyone's.
    pub fn dockets(&self) -> impl Iterator<Item = Option<AccountId>> {
        self.sides().cloned().map(Some).chain([None])
    }

    /// Everyone who can have it on their agenda.
    pub(crate) fn watchers(&self) -> impl Iterator<Item = &AccountId> {
        let forum = self.grounds.iter().flat_map(|grounds| &grounds.forum).chain(&self.stand_in);
        self.sides().chain(&self.investigator).chain(forum).chain(self.plea.iter().map(|plea| &plea.examiner))
    }
}
