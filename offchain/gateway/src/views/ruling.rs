//! Ballots, rulings and precedents.

use crate::values::{Account, Amount, Time, name_of};
use assize_client::{
    AccountId, Ballot, CaseId, Holding, Precedent, PrecedentId, Result, Ruling, Vault, published_texts,
    words::Decision,
};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Ballot")]
pub struct BallotView {
    summary: String,
    vote: String,
    remedy: String,
    award: Amount,
    claimant_fault: u8,
    respondent_fault: u8,
    /// The paper that holds its reasons.
    reasons: String,
    follows: Vec<PrecedentId>,
    overrules: Option<PrecedentId>,
    /// In a conflict, who is to act by when. The actions are in the reasons.
    orders: Vec<TimeToAct>,
    /// How long the resolution holds, if not for good.
    expires_after_days: Option<u16>,
}

#[derive(Serialize, JsonSchema)]
struct TimeToAct {
    party: Account,
    /// From when the decision is final.
    within_hours: u16,
}

impl BallotView {
    pub fn new(ballot: Ballot, parties: &[AccountId]) -> Self {
        let named = parties.iter().zip(ballot.orders.hours).filter(|&(_, hours)| hours > 0);
        Self {
            summary: Decision(ballot).to_string(),
            vote: name_of(ballot.vote),
            remedy: name_of(ballot.remedy),
            award: ballot.award.into(),
            claimant_fault: ballot.fault.claimant,
            respondent_fault: ballot.fault.respondent,
            reasons: name_of(ballot.reasoning),
            follows: ballot.citations.followed().collect(),
            overrules: Some(ballot.citations.overrules).filter(|&id| id > 0),
            orders: named
                .map(|(party, within_hours)| TimeToAct { party: party.into(), within_hours })
                .collect(),
            expires_after_days: Some(ballot.orders.expires_after_days).filter(|&days| days > 0),
        }
    }
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Ruling")]
pub struct RulingView {
    /// Who decided, such as peer_arbitration or settlement.
    forum: String,
    is_binding: bool,
    decided_at: Time,
    #[serde(flatten)]
    decision: BallotView,
}

impl RulingView {
    pub fn new(Ruling { forum, decision, is_binding, decided_at }: Ruling, parties: &[AccountId]) -> Self {
        let decision = BallotView::new(decision, parties);
        Self { forum: name_of(forum), is_binding, decided_at: decided_at.into(), decision }
    }
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Precedent")]
pub struct PrecedentView {
    id: PrecedentId,
    case: CaseId,
    parties: Vec<Account>,
    subject: String,
    severity: String,
    tags: Vec<String>,
    /// Tags to which it does not apply.
    exceptions: Vec<String>,
    claimed: Amount,
    ruling: RulingView,
    votes: Vec<VoteView>,
    objections: Vec<ObjectionView>,
    times_followed: u32,
    supersedes: Option<PrecedentId>,
    superseded_by: Option<PrecedentId>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Vote")]
struct VoteView {
    arbitrator: Account,
    vote: String,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Objection")]
struct ObjectionView {
    party: Option<Account>,
    objection_type: String,
    filed_at: Time,
}

/// A precedent, with those of its texts that have been published.
#[derive(Serialize, JsonSchema)]
pub struct WholePrecedent {
    #[serde(flatten)]
    record: PrecedentView,
    published: Vec<PublishedText>,
}

/// A judge or a party wrote it.
#[derive(Serialize, JsonSchema)]
struct PublishedText {
    /// holding, concurrence, dissent, abstention or objection.
    kind: String,
    author: Option<Account>,
    text: String,
}

impl WholePrecedent {
    pub fn read(vault: &Vault, id: PrecedentId, record: Precedent) -> Result<Self> {
        let published = published_texts(vault, &record)?.into_iter().map(|Holding { kind, author, text }| {
            PublishedText { kind: name_of(kind), author: author.as_ref().map(Account::from), text }
        });
        Ok(Self { published: published.collect(), record: (id, record).into() })
    }
}

impl From<(PrecedentId, Precedent)> for PrecedentView {
    fn from((id, it): (PrecedentId, Precedent)) -> Self {
        let votes = it
            .votes
            .iter()
            .map(|it| VoteView { arbitrator: (&it.arbitrator).into(), vote: name_of(it.vote) });
        let objections = it.objections.iter().map(|objection| ObjectionView {
            party: it.parties.get(usize::from(objection.party)).map(Account::from),
            objection_type: name_of(objection.kind),
            filed_at: objection.filed_at.into(),
        });
        Self {
            id,
            case: it.case,
            parties: it.parties.iter().map(Account::from).collect(),
            subject: name_of(it.subject),
            severity: name_of(it.severity),
            tags: it.tags.iter().map(name_of).collect(),
            exceptions: it.exceptions.iter().map(name_of).collect(),
            claimed: it.claimed.into(),
            ruling: RulingView::new(it.ruling, &it.parties),
            votes: votes.collect(),
            objections: objections.collect(),
            times_followed: it.times_followed,
            supersedes: it.supersedes,
            superseded_by: it.superseded_by,
        }
    }
}
