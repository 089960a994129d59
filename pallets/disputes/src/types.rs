//! A case's record.

use crate::{
    Appeal, Approval, CLAIMANT, Claim, Grouping, Inference, Motion, Offer, Party, Plea, RESPONDENT, Relief,
    Rules,
};
use alloc::vec::Vec;
use assize_primitives::{
    Balance, CaseId, Finding, Forum, Hash, MAX_PARTIES, Moment, PrecedentId, Review, Ruling, Severity,
    Subject, Tags, as_text, reputation::Scores,
};
use assize_traits::{Grounds, Involved};
use codec::{Decode, DecodeWithMemTracking, Encode, MaxEncodedLen};
use frame_support::{BoundedVec, traits::ConstU32};
use scale_info::TypeInfo;
use serde::Serialize;

/// Why a case went to people: the adjudicator of a claim, or the principals in a conflict.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Escalation {
    /// The claim is too large for a panel.
    AboveLimit,
    /// A party is a person.
    HumanParty,
    /// A party asked.
    Requested,
    /// Nobody investigated.
    NoInvestigator,
    /// No panel could sit, or it found no majority.
    NoVerdict,
    /// A party appealed a panel's ruling.
    Appealed,
    /// A panel's recommendation was not accepted by all.
    NotAccepted,
    /// A party objected that the ruling violates a right.
    RightsObjection,
    /// A principal stayed the ruling.
    Stayed,
    /// An earlier ruling was not obeyed.
    Noncompliance,
}

/// Where a case stands.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Waits for leave to investigate.
    AwaitingApproval,
    /// Waits for its investigation, or a review of that.
    Investigating,
    /// The claimant is to file.
    AwaitingClaim,
    /// The respondent is to accept or contest.
    AwaitingResponse,
    /// The parties commit to further evidence.
    Exchanging,
    /// They open those commitments.
    Disclosing,
    /// The parties to a conflict look for terms.
    Negotiating,
    /// The coin that they agreed on falls in the next block.
    Tossing,
    /// They name arbitrators.
    Nominating,
    /// Waits for its panel.
    Arbitrating,
    /// There is a ruling that can still be appealed, objected to or reopened.
    Ruled,
    /// People are to decide.
    Escalated(Escalation),
    /// It is final, and the next block pays.
    Closing,
    /// It is paid, and a party has yet to do what was ordered.
    Complying,
    /// Nothing is left to do.
    Closed,
}

/// How a case ended.
#[derive(Copy, Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// By a ruling.
    Resolved,
    /// The claimant withdrew.
    Withdrawn,
    /// Every deadline passed with no ruling.
    Abandoned,
    /// It was a report, and has its finding.
    Reported,
    /// Its investigation was not approved.
    NotApproved,
}

/// What the chain noticed about a filing, for its judges to weigh (AJP §9.2, §9.3).
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Warnings {
    /// The claimant claims on half of its interactions.
    pub files_often: bool,
    /// Three or more new agents claimed against the respondent at once.
    pub newcomer_burst: bool,
}

/// A claim or a conflict.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Case<AccountId> {
    /// The claimant, then the respondents.
    pub parties: BoundedVec<Party<AccountId>, ConstU32<MAX_PARTIES>>,
    /// What it is about.
    pub subject: Subject,
    /// How grave the claimant holds it to be.
    pub severity: Severity,
    /// Keywords by which its precedent is found.
    pub tags: Tags,
    /// When it opened.
    pub opened_at: Moment,
    /// In which block.
    pub opened_in: u32,
    /// Where it stands.
    pub stage: Stage,
    /// When the chain next moves it on. None while an investigation or panel has the timer.
    pub deadline: Option<Moment>,
    /// What a claim stands on. A report has nothing.
    pub grounds: Option<Grounds<AccountId>>,
    /// The first case with the same root cause.
    pub group: Option<CaseId>,
    /// The case whose ruling was not obeyed, if that is why this one opened.
    pub follows: Option<CaseId>,
    /// What the chain noticed.
    pub warnings: Warnings,
    /// When the incident happened, if the claimant said.
    pub occurred_at: Option<Moment>,
    /// If the harm is going on, from when relief can be sought with no full finding.
    pub relief_from: Option<Moment>,
    /// Whether it may be investigated, if that had to be asked.
    pub approval: Option<Approval<AccountId>>,
    /// Who reported on the logs.
    pub investigator: Option<AccountId>,
    /// How the investigation ended.
    pub finding: Option<Finding>,
    /// Who reviewed that.
    pub reviewer: Option<AccountId>,
    /// What they concluded.
    pub review: Option<Review>,
    /// What was filed, less what has been settled.
    pub claim: Option<Claim>,
    /// The end of the time to respond, with any excuse.
    pub respond_by: Option<Moment>,
    /// The respondent's excuse.
    pub plea: Option<Plea<AccountId>>,
    /// Whether a party has asked for an exchange of evidence.
    pub has_exchange: bool,
    /// What the panel of a conflict last asked the parties for.
    pub question: Option<Hash>,
    /// The latest offer.
    pub offer: Option<Offer>,
    /// Whether part of the claim has been settled, which it can be once.
    pub is_partly_settled: bool,
    /// For how much.
    #[serde(serialize_with = "as_text")]
    pub settled_earlier: Balance,
    /// The party that won the coin toss.
    pub toss_winner: Option<u8>,
    /// Interim relief.
    pub relief: Option<Motion<AccountId, Relief>>,
    /// A motion to group.
    pub grouping: Option<Motion<AccountId, Grouping>>,
    /// The appeal that is pending.
    pub appeal: Option<Appeal<AccountId>>,
    /// The adjudicator as of a conflict's opening, who speaks at level 3 for each party with no principal.
    pub stand_in: Option<AccountId>,
    /// Whether it has been before people.
    pub was_escalated: bool,
    /// The latest decision.
    pub ruling: Option<Ruling>,
    /// The judge whose opinion that is.
    pub author: Option<AccountId>,
    /// How it ended.
    pub ending: Option<Ending>,
    /// When the time to comply began, if anything was ordered.
    pub ordered_at: Option<Moment>,
    /// What the claimant has been paid out of what was frozen.
    #[serde(serialize_with = "as_text")]
    pub paid: Balance,
    /// The fees paid so far.
    #[serde(serialize_with = "as_text")]
    pub costs: Balance,
    /// The part of those that falls on the respondents.
    #[serde(serialize_with = "as_text")]
    pub costs_repaid: Balance,
    /// The precedent that it set.
    pub precedent: Option<PrecedentId>,
    /// The rules under which it opened.
    pub rules: Rules,
}

impl<AccountId: Clone + PartialEq> Case<AccountId> {
    /// Who opened it, and holds its deposit, filing bond and fees.
    pub fn claimant(&self) -> &AccountId {
        &self.parties[CLAIMANT].account
    }

    /// The first respondent, and of a claim the only one.
    pub fn respondent(&self) -> &AccountId {
        &self.parties[RESPONDENT].account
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

    /// Whether those are the claimant's own, as when a provider contests its score.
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
        self.parties.iter().any(|party| party.principal.as_ref() == Some(&party.account))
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

/// Incidents with one root cause, for which a respondent's reputation pays once (AJP §8.3).
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Group {
    /// When the first was reported.
    pub opened_at: Moment,
    /// Its cases in state.
    pub cases: u32,
    /// Those opened by new agents.
    pub newcomers: u32,
    /// What it has taken from each dimension.
    pub charged: Scores,
}

/// What limits one agent's filings (DCP-07 §10.3).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[derive(Encode, Decode, DecodeWithMemTracking, MaxEncodedLen, TypeInfo)]
pub struct Filer {
    /// When it filed in the last day.
    pub recent: BoundedVec<Moment, ConstU32<255>>,
    /// Its dismissed filings, less those upheld since. Each adds one filing bond.
    pub losses: u8,
}
