//! The steps of an investigation, its review, and a plea of downtime.

use super::{Actor, Draft, bounded};
use crate::{AccountId, Error, Result};
use assize_primitives::{CaseId, FaultSplit, Hash, Review};
use assize_runtime::{
    disputes::{self, Excuse},
    investigations::Call,
};

impl Actor {
    /// Hands the provider's logs to the investigator. The other party never gets them.
    pub async fn submit_logs(&self, case: CaseId, logs: &[&[u8]]) -> Result<()> {
        let Draft { state, mut papers, .. } = self.draft(case).await?;
        let investigator = state.investigation(case).await?.and_then(|it| it.investigator);
        let evidence = logs.iter().map(|log| papers.store(*log, investigator.as_slice())).collect();
        self.act_with(papers, Call::submit_evidence { case, evidence: bounded(evidence, "logs")? })
            .await
            .map(drop)
    }

    /// Hands a finding to both parties, and anchors it.
    pub async fn anchor_finding(
        &self,
        case: CaseId,
        finding_hash: Hash,
        document: &[u8],
        confidence: u8,
    ) -> Result<()> {
        let Draft { mut papers, sides, .. } = self.draft(case).await?;
        let document = papers.store(document, &sides);
        self.act_with(papers, Call::anchor_finding { case, finding_hash, document, confidence })
            .await
            .map(drop)
    }

    /// Reports that the provider's evidence cannot be read.
    pub async fn report_unreadable(&self, case: CaseId) -> Result<()> {
        self.act(Call::report_unreadable { case }).await
    }

    /// Has a person review the finding, as the claimant.
    pub async fn request_review(&self, case: CaseId) -> Result<()> {
        let mut draft = self.draft(case).await?;
        draft.state_case(case, None).await?;
        self.step_with(case, draft.papers, disputes::Call::request_review { case }).await
    }

    /// Signs a conclusion on the finding, as its reviewer.
    pub async fn review(
        &self,
        case: CaseId,
        fault: FaultSplit,
        confidence: u8,
        is_clear_breach: bool,
        analysis: &str,
    ) -> Result<()> {
        let Draft { mut papers, court, .. } = self.draft(case).await?;
        let review =
            Review { fault, confidence, is_clear_breach, document: papers.store_text(analysis, &court) };
        self.act_with(papers, Call::review { case, review }).await.map(drop)
    }

    /// Hands the respondent's Chain of Consciousness to an examiner, to show that it could not answer.
    pub async fn plead(&self, case: CaseId, log: &[u8]) -> Result<()> {
        let Draft { state, mut papers, .. } = self.draft(case).await?;
        let examiner: Option<AccountId> = state.call("CaseApi_examiner", case).await?;
        let log = papers.store(log, examiner.as_slice());
        self.act_with(papers, disputes::Call::plead { case, log }).await.map(drop)
    }

    /// Says what that log shows, as its examiner.
    pub async fn examine_plea(&self, case: CaseId, excuse: Option<Excuse>) -> Result<()> {
        self.act(disputes::Call::examine_plea { case, excuse }).await
    }

    /// Reads an item that was handed to this account for this case.
    pub fn read_in(&self, case: &crate::Case, item: Hash) -> Result<Vec<u8>> {
        self.vault
            .get(&item.0, Some(super::scope_of_case(case)), &self.signer.identity())
            .map_err(Error::from)
    }
}
