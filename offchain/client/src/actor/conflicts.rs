//! The steps that only a conflict has. Unlike in a claim, all parties read all evidence.

use super::{Actor, Draft, Papers, bounded, scope_of_conflict};
use crate::{AccountId, Error, Label, Result, Tokens, words::missing_principals};
use assize_primitives::{CaseId, ConflictType, ObjectionType, Severity, Tag};
use assize_runtime::disputes::{Call, Complaint, Stage};

/// What opens a conflict.
pub struct Conflict {
    /// What it is about.
    pub kind: ConflictType,
    /// How urgent it is.
    pub severity: Severity,
    /// With whom.
    pub respondents: Vec<AccountId>,
    /// Its subject in words.
    pub statement: String,
    /// What backs it.
    pub evidence: Vec<Vec<u8>>,
    /// Keywords by which its precedent is found.
    pub tags: Vec<Tag>,
    /// A larger panel.
    pub seats: Option<u8>,
    /// Whether a critical one skips to level 3.
    pub starts_with_principals: bool,
}

impl Actor {
    /// Opens a conflict.
    pub async fn open_conflict(&self, conflict: Conflict) -> Result<CaseId> {
        let Conflict {
            kind,
            severity,
            respondents,
            statement,
            evidence,
            tags,
            seats,
            starts_with_principals,
        } = conflict;
        let state = self.client.state().await?;
        let mut sides = [&respondents[..], &[self.account()]].concat();
        let parties = sides.clone();
        for party in &parties {
            sides.extend(state.agent(party).await?.and_then(|agent| agent.standing.principal));
        }
        let mut papers = Papers::new(&self.signer, &state, Default::default());
        let statement = papers.store_text(&statement, &sides);
        papers.scope = scope_of_conflict(&parties, Some(statement));
        let complaint = Complaint {
            kind,
            severity,
            respondents: bounded(respondents, "respondents")?,
            statement,
            evidence: bounded(
                evidence.into_iter().map(|item| papers.store(item, &sides)).collect(),
                "items of evidence",
            )?,
            tags: bounded(tags, "tags")?,
            seats,
            starts_with_principals,
        };
        self.opened(self.act_with(papers, Call::open_conflict { complaint }).await?).await
    }

    /// Takes note of a conflict, as a respondent.
    pub async fn acknowledge(&self, case: CaseId, statement: Option<&str>) -> Result<()> {
        let Draft { mut papers, court, .. } = self.draft(case).await?;
        let statement = statement.map(|statement| papers.store_text(statement, &court));
        self.act_with(papers, Call::acknowledge { case, statement }).await.map(drop)
    }

    /// Puts an item in evidence.
    pub async fn submit_evidence(&self, case: CaseId, content: &[u8]) -> Result<()> {
        let Draft { mut papers, court, .. } = self.draft(case).await?;
        let item = papers.store(content, &court);
        self.act_with(papers, Call::submit_evidence { case, item }).await.map(drop)
    }

    /// Asks the parties for more evidence, as an arbitrator.
    pub async fn request_evidence(&self, case: CaseId, question: &str) -> Result<()> {
        let Draft { mut papers, court, .. } = self.draft(case).await?;
        let question = papers.store_text(question, &court);
        self.act_with(papers, Call::request_evidence { case, question }).await.map(drop)
    }

    /// Names an arbitrator for this party's side, or with none passes.
    pub async fn nominate(&self, case: CaseId, nominee: Option<AccountId>) -> Result<()> {
        self.step(case, Call::nominate { case, nominee }).await?;
        self.hand_over_if_keeper(case).await
    }

    /// Objects to the ruling.
    pub async fn object(&self, case: CaseId, kind: ObjectionType, grounds: &str) -> Result<()> {
        let Draft { mut papers, court, case: record, .. } = self.draft(case).await?;
        let goes_up = kind == ObjectionType::Rights && record.stage == Stage::Ruled;
        let advice = |cause: &str| {
            format!(
                "An objection on rights goes to the principals, for a bond of {}, but {cause}. \
                 One of another type is recorded with no bond.",
                Tokens(record.rules.prices.appeal_bond)
            )
        };
        if let Some(cause) = missing_principals(&record).filter(|_| goes_up) {
            return Err(Error::Invalid(advice(&cause)));
        }
        let party =
            record.party_of(&self.account()).map_or(self.account(), |at| record.parties[at].account.clone());
        let grounds = papers.store_labelled(grounds, &Label::Objection(party), &court);
        match self.act_with(papers, Call::object { case, kind, grounds }).await {
            Err(Error::Refused { name, reason }) if goes_up => {
                let reason = match name.as_str() {
                    "Escrow.InsufficientFunds" => advice("this account has too little free money"),
                    "Disputes.NotOpenToAppeal" => advice("this party has accepted the ruling"),
                    _ => reason,
                };
                Err(Error::Refused { name, reason })
            }
            outcome => outcome.map(drop),
        }
    }

    /// Suspends the ruling while the principals review it, as one of them.
    pub async fn stay(&self, case: CaseId) -> Result<()> {
        self.ensure_principals(case).await?;
        self.act(Call::stay { case }).await
    }

    /// The chain would hold a bond for a level that can decide nothing.
    pub(super) async fn ensure_principals(&self, case: CaseId) -> Result<()> {
        let cause = match self.client.state().await?.case(case).await {
            // The chain has its own words for that.
            Err(Error::NotFound(_)) => None,
            case => missing_principals(&case?),
        };
        cause.map_or(Ok(()), |cause| Err(Error::Invalid(cause)))
    }
}
