//! The steps of a case, for its parties and its investigator.

use super::{Actor, Papers, created};
use crate::{Case, Error, Result, RuntimeEvent, State};
use assize_primitives::{AgreementId, Balance, CaseId, Finding, Hash, Incident};
use assize_runtime::{
    disputes::{Call, Event, Response},
    investigations::{self, MAX_LOGS},
};

impl Actor {
    /// Challenges an agreement's score, and returns the new case once an investigator has been drawn.
    pub async fn challenge(&self, agreement: AgreementId, incident: Incident) -> Result<CaseId> {
        let opened = |event| {
            if let RuntimeEvent::Disputes(Event::Opened { case, .. }) = event { Some(case) } else { None }
        };
        let case = created(
            self.client.submit(&self.signer, Call::challenge { agreement, incident }).await?,
            opened,
        )?;
        self.await_timers(case).await?;
        Ok(case)
    }

    /// Hands the provider's logs to the investigator. The other party never gets them.
    pub async fn submit_evidence(&self, case: CaseId, logs: &[&[u8]]) -> Result<()> {
        let state = self.client.state().await?;
        let investigator = state.investigation(case).await?.investigator;
        let mut papers = Papers::new(&self.signer, &state);
        let evidence: Vec<_> =
            logs.iter().map(|log| papers.store(*log, investigator.as_ref().as_slice())).collect();
        let evidence = evidence
            .try_into()
            .map_err(|_| Error::Invalid(format!("a case takes at most {MAX_LOGS} logs")))?;
        self.act_with(papers, investigations::Call::submit_evidence { case, evidence }).await.map(drop)
    }

    /// Hands a finding to both parties, and anchors it.
    pub async fn anchor_finding(
        &self,
        case: CaseId,
        finding_hash: Hash,
        document: &[u8],
        confidence: u8,
    ) -> Result<()> {
        let state = self.client.state().await?;
        let involved = state.case(case).await?.involved;
        let mut papers = Papers::new(&self.signer, &state);
        let document = papers.store(document, &[&involved.claimant, &involved.respondent]);
        self.act_with(
            papers,
            investigations::Call::anchor_finding { case, finding_hash, document, confidence },
        )
        .await
        .map(drop)
    }

    /// Reports that the provider's evidence cannot be read.
    pub async fn report_unreadable(&self, case: CaseId) -> Result<()> {
        self.act(investigations::Call::report_unreadable { case }).await
    }

    /// Claims `amount`, or else all that is contested, on the case's finding.
    pub async fn file(&self, case: CaseId, amount: Option<Balance>, statement: Option<&str>) -> Result<()> {
        let state = self.client.state().await?;
        let record = state.case(case).await?;
        let (papers, statement) = self.plead(&state, &record, statement).await?;
        let finding_hash = record.finding.and_then(|finding| finding.hash());
        let amount = amount.unwrap_or(record.contested);
        self.act_with(papers, Call::file { case, finding_hash, amount, statement }).await.map(drop)
    }

    /// Accepts the claim, which is paid at once.
    pub async fn accept(&self, case: CaseId) -> Result<()> {
        self.act(Call::respond { case, response: Response::Accept }).await
    }

    /// Contests the claim, and returns once a panel has been drawn or the case escalated.
    pub async fn contest(&self, case: CaseId, statement: Option<&str>) -> Result<()> {
        let state = self.client.state().await?;
        let (papers, statement) = self.plead(&state, &state.case(case).await?, statement).await?;
        self.act_with(papers, Call::respond { case, response: Response::Contest { statement } }).await?;
        self.await_timers(case).await
    }

    /// Takes the panel's ruling to the adjudicator.
    pub async fn appeal(&self, case: CaseId) -> Result<()> {
        self.act(Call::appeal { case }).await
    }

    /// Hands all that this account holds of a case to those who are judging it now, and counts them.
    pub async fn hand_over(&self, case: CaseId) -> Result<usize> {
        let state = self.client.state().await?;
        let judges = state.judges(case).await?;
        if !judges.is_empty() {
            let mut papers = Papers::new(&self.signer, &state);
            let items = state.case_file(case).await?.into_iter().map(|(_, item)| item);
            papers.share(items, &judges.iter().collect::<Vec<_>>());
            papers.write(&self.vault).await?;
        }
        Ok(judges.len())
    }

    /// Stores a statement for both parties. The investigator, who hands the file to the judges, gets
    /// it too, along with the agreement's document and the work.
    async fn plead<'a>(
        &'a self,
        state: &'a State,
        case: &Case,
        statement: Option<&str>,
    ) -> Result<(Papers<'a>, Option<Hash>)> {
        let agreement = state.agreement(case.agreement).await?;
        let mut papers = Papers::new(&self.signer, state);
        let exhibits = agreement.deliverable.into_iter().chain([agreement.terms.document]);
        papers.share(exhibits, case.investigator.as_ref().as_slice());
        let readers: Vec<_> = [&case.involved.claimant, &case.involved.respondent]
            .into_iter()
            .chain(&case.investigator)
            .collect();
        let statement = statement.map(|statement| papers.store_text(statement, &readers));
        Ok((papers, statement))
    }

    /// Waits while the case's next step is a draw or a count, which a later block does by itself.
    pub(super) async fn await_timers(&self, case: CaseId) -> Result<()> {
        let is_settled = async |state: State| {
            let next_block = state.time().await? + 1;
            let deadlines = [
                state.investigation(case).await?.deadline,
                state.panel(case).await?.and_then(|panel| panel.deadline),
            ];
            Ok(deadlines.into_iter().flatten().all(|deadline| deadline > next_block).then_some(()))
        };
        self.client.wait_for(is_settled).await
    }
}

impl State {
    /// The vault items of a case, each with what it is.
    pub async fn case_file(&self, id: CaseId) -> Result<Vec<(&'static str, Hash)>> {
        let case = self.case(id).await?;
        let agreement = match self.agreement(case.agreement).await {
            Err(Error::NotFound(_)) => None,
            found => Some(found?),
        };
        let finding =
            if let Some(Finding::Anchored { document, .. }) = case.finding { Some(document) } else { None };
        let answer = if let Some(Response::Contest { statement }) = case.response { statement } else { None };
        let papers = [
            ("agreement", agreement.as_ref().map(|agreement| agreement.terms.document)),
            ("deliverable", agreement.and_then(|agreement| agreement.deliverable)),
            ("finding", finding),
            ("claim", case.claim.and_then(|claim| claim.statement)),
            ("response", answer),
        ];
        let logs = self.investigation(id).await?.evidence.into_iter().map(|log| ("log", log));
        Ok(papers.into_iter().filter_map(|(kind, item)| Some((kind, item?))).chain(logs).collect())
    }
}
