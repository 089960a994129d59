//! The steps that only a conflict has. Unlike in a claim, all parties read all evidence.

use super::{Actor, Draft, Papers, bounded, scope_of_conflict};
use crate::{AccountId, Error, EvidenceKind, Label, Particulars, Result, Tokens, words::Name};
use assize_primitives::{CaseId, ConflictType, Hash, ObjectionType, Severity, Tag};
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
    pub evidence: Vec<Submission>,
    /// Keywords by which its precedent is found.
    pub tags: Vec<Tag>,
    /// A larger panel.
    pub seats: Option<u8>,
    /// Whether a critical one skips to level 3.
    pub starts_with_principals: bool,
}

/// An item of evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Submission {
    /// The item itself.
    pub content: Vec<u8>,
    /// What kind of thing it is, such as `intent_declaration`.
    pub evidence_type: Option<String>,
    /// What it shows.
    pub description: Option<String>,
}

impl From<Vec<u8>> for Submission {
    fn from(content: Vec<u8>) -> Self {
        Self { content, evidence_type: None, description: None }
    }
}

impl Submission {
    /// The addresses of the item and of its label. They are apart, so that the item keeps its own hash.
    fn store(self, papers: &mut Papers, readers: &[AccountId]) -> Result<(Hash, Option<Hash>)> {
        let Self { content, evidence_type, description } = self;
        if evidence_type.iter().chain(&description).any(|text| text.trim().is_empty()) {
            return Err(Error::Invalid("the type or description of an item of evidence is blank".into()));
        }
        let label = EvidenceKind { evidence_type }.after(description.unwrap_or_default());
        Ok((papers.store(content, readers), (!label.is_empty()).then(|| papers.store_text(&label, readers))))
    }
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
        let stored = evidence.into_iter().map(|item| item.store(&mut papers, &sides));
        let (evidence, labels): (Vec<_>, Vec<_>) = stored.collect::<Result<_>>()?;
        let complaint = Complaint {
            kind,
            severity,
            respondents: bounded(respondents, "respondents")?,
            statement,
            evidence: bounded(evidence, "items of evidence")?,
            labels: bounded(labels, "items of evidence")?,
            tags: bounded(tags, "tags")?,
            seats,
            starts_with_principals,
        };
        let case = self.opened(self.act_with(papers, Call::open_conflict { complaint }).await?).await?;
        if starts_with_principals {
            self.brief_stand_in(case).await?;
        }
        Ok(case)
    }

    /// Takes note of a conflict, as a respondent.
    pub async fn acknowledge(&self, case: CaseId, statement: Option<&str>) -> Result<()> {
        let Draft { mut papers, court, .. } = self.draft(case).await?;
        let statement = statement.map(|statement| papers.store_text(statement, &court));
        self.act_with(papers, Call::acknowledge { case, statement }).await.map(drop)
    }

    /// Puts an item in evidence.
    pub async fn submit_evidence(&self, case: CaseId, submission: Submission) -> Result<()> {
        let Draft { mut papers, court, .. } = self.draft(case).await?;
        let (item, label) = submission.store(&mut papers, &court)?;
        self.act_with(papers, Call::submit_evidence { case, item, label }).await.map(drop)
    }

    /// Asks the parties for more evidence, as an arbitrator.
    pub async fn request_evidence(&self, case: CaseId, question: &str) -> Result<()> {
        let Draft { mut papers, court, .. } = self.draft(case).await?;
        let question = papers.store_text(question, &court);
        self.act_with(papers, Call::request_evidence { case, question }).await.map(drop)
    }

    /// Names an arbitrator from the pool for this party's side, or with none passes (DCP-07 §5.2).
    pub async fn nominate(&self, case: CaseId, nominee: Option<AccountId>) -> Result<()> {
        // The chain would take the nomination, and then draw the seat.
        if let Some(nominee) = &nominee
            && !self.client().state().await?.is_arbitrator(nominee).await?
        {
            return Err(Error::Invalid(format!(
                "{} is not in the pool of arbitrators; nominate one who is, or pass",
                Name(nominee)
            )));
        }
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
        let party =
            record.party_of(&self.account()).map_or(self.account(), |at| record.parties[at].account.clone());
        let grounds = papers.store_labelled(grounds, &Label::Objection(party), &court);
        match self.act_with(papers, Call::object { case, kind, grounds }).await {
            Err(Error::Refused { name, reason }) if goes_up => {
                let reason = match name.as_str() {
                    "Escrow.InsufficientFunds" => advice("this account has too little free money"),
                    "Disputes.NotOpenToAppeal" => advice("this party has accepted the ruling"),
                    "Disputes.NobodyToDecide" => advice("a party has no principal, and nobody stands in"),
                    _ => reason,
                };
                Err(Error::Refused { name, reason })
            }
            Ok(_) if goes_up => self.brief_stand_in(case).await,
            outcome => outcome.map(drop),
        }
    }

    /// Suspends the ruling while the principals review it, as one of them.
    pub async fn stay(&self, case: CaseId) -> Result<()> {
        self.act(Call::stay { case }).await?;
        self.brief_stand_in(case).await
    }

    /// Principals hold the file from the start, but a stand-in gets it only once the case reaches level 3.
    pub(super) async fn brief_stand_in(&self, case: CaseId) -> Result<()> {
        if self.client.state().await?.case(case).await?.stand_in.is_some() {
            self.hand_over(case).await?;
        }
        Ok(())
    }
}
