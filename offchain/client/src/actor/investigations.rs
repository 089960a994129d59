//! The steps of an investigation, its review, and a plea of downtime.

use super::{Actor, Draft, bounded};
use crate::{AccountId, Result};
use assize_primitives::{CaseId, Hash, Head, Moment, Reach, Review};
use assize_runtime::{
    Runtime, anchors,
    disputes::{self, Excuse},
    investigations::{Call, Evidence},
};

impl Actor {
    /// Fixes the head of one of this account's logs on the chain.
    pub async fn anchor(&self, head: Head) -> Result<()> {
        self.act(anchors::Call::anchor { head }).await
    }

    /// Takes back the deposits of its oldest anchors.
    pub async fn release_anchors(&self) -> Result<()> {
        self.act(anchors::Call::release {}).await
    }

    /// Hands the logs that are asked for to the investigator as they are, for this window. The other party never gets them.
    pub async fn submit_logs(
        &self,
        case: CaseId,
        logs: &[&[u8]],
        occurred_at: Moment,
        reach: Reach,
    ) -> Result<()> {
        self.hand_to_investigator(case, logs, |evidence| Call::submit_evidence {
            case,
            evidence,
            occurred_at,
            reach,
        })
        .await
    }

    /// Shows it and their owner the hashes of the other party's records, end to end.
    pub async fn corroborate(&self, case: CaseId, hashes: &[u8]) -> Result<()> {
        let mut draft = self.draft(case).await?;
        let readers = Vec::from_iter(draft.brief_investigator(case).await?.into_iter().chain(draft.sides));
        let hashes = draft.papers.store(hashes, &readers);
        self.act_with(draft.papers, Call::corroborate { case, hashes }).await.map(drop)
    }

    /// Hands it those logs with nothing redacted.
    pub async fn submit_originals(&self, case: CaseId, logs: &[&[u8]]) -> Result<()> {
        self.hand_to_investigator(case, logs, |originals| Call::submit_originals { case, originals }).await
    }

    async fn hand_to_investigator(
        &self,
        case: CaseId,
        logs: &[&[u8]],
        call: impl FnOnce(Evidence) -> Call<Runtime>,
    ) -> Result<()> {
        let mut draft = self.draft(case).await?;
        let investigator = draft.brief_investigator(case).await?;
        let items = logs.iter().map(|log| draft.papers.store(*log, investigator.as_slice())).collect();
        self.act_with(draft.papers, call(bounded(items, "logs and attestations")?)).await.map(drop)
    }

    /// Asks for logs from a wider window, as the investigator.
    pub async fn widen(&self, case: CaseId, reach: Reach, justification: &str) -> Result<()> {
        let Draft { mut papers, sides, .. } = self.draft(case).await?;
        let justification = papers.store_text(justification, &sides);
        self.act_with(papers, Call::widen { case, reach, justification }).await.map(drop)
    }

    /// Hands a preliminary finding to both parties, and anchors it.
    pub async fn anchor_preliminary(&self, case: CaseId, document: &[u8]) -> Result<()> {
        let Draft { mut papers, sides, .. } = self.draft(case).await?;
        let document = papers.store(document, &sides);
        self.act_with(papers, Call::anchor_preliminary { case, document }).await.map(drop)
    }

    /// Hands a finding to both parties, and anchors it.
    pub async fn anchor_finding(
        &self,
        case: CaseId,
        finding_hash: Hash,
        document: &[u8],
        confidence: u8,
        redactions: u32,
    ) -> Result<()> {
        let Draft { mut papers, sides, .. } = self.draft(case).await?;
        let document = papers.store(document, &sides);
        self.act_with(papers, Call::anchor_finding { case, finding_hash, document, confidence, redactions })
            .await
            .map(drop)
    }

    /// Has the investigator look at what the other party redacted.
    pub async fn challenge_redactions(&self, case: CaseId) -> Result<()> {
        self.act(disputes::Call::challenge_redactions { case }).await
    }

    /// Says how many redactions were unjustified, as the investigator.
    pub async fn rule_on_redactions(&self, case: CaseId, unjustified: u32, reasons: &str) -> Result<()> {
        let Draft { mut papers, court, .. } = self.draft(case).await?;
        let reasons = papers.store_text(reasons, &court);
        self.act_with(papers, Call::rule_on_redactions { case, unjustified, reasons }).await.map(drop)
    }

    /// Reports that the evidence cannot be read.
    pub async fn report_unreadable(&self, case: CaseId) -> Result<()> {
        self.act(Call::report_unreadable { case }).await
    }

    /// Has a person review the finding, as the claimant.
    pub async fn request_review(&self, case: CaseId) -> Result<()> {
        let mut draft = self.draft(case).await?;
        draft.store_statement(case, None).await?;
        self.step_with(case, draft.papers, disputes::Call::request_review { case }).await
    }

    /// Stores a review's document, and signs the conclusion that names it, as the reviewer.
    pub async fn review(
        &self,
        case: CaseId,
        document: &[u8],
        conclusion: impl FnOnce(Hash) -> Review,
    ) -> Result<()> {
        let Draft { mut papers, court, .. } = self.draft(case).await?;
        let review = conclusion(papers.store(document, &court));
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
}
