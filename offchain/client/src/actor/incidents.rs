//! The three ways to open a case on an incident, and the approval of a repeated one.

use super::{Actor, Papers, scope_of_claim, scope_of_conflict};
use crate::{AccountId, Result};
use assize_primitives::{AgreementId, CaseId, Circumstances, Hash, Incident, Interaction, Moment, Subject};
use assize_runtime::disputes::Call;
use assize_vault::Scope;

/// An incident, and all else that its reporter says of it.
#[derive(Clone)]
pub struct Allegation {
    /// Its type and severity.
    pub incident: Incident,
    /// When it happened. If absent, the party whose logs are asked for dates it.
    pub occurred_at: Option<Moment>,
    /// The harm is going on, so that interim relief may be needed.
    pub is_ongoing: bool,
    /// What happened, and why the logs are needed.
    pub statement: Option<String>,
    /// The hash and document of a finding of the reporter's own, in place of an investigation.
    pub own_finding: Option<(Hash, Vec<u8>)>,
}

impl From<Incident> for Allegation {
    fn from(incident: Incident) -> Self {
        Self { incident, occurred_at: None, is_ongoing: false, statement: None, own_finding: None }
    }
}

impl Actor {
    /// Challenges an agreement's score, and returns the new case once an investigator has been drawn.
    pub async fn challenge(
        &self,
        agreement: AgreementId,
        allegation: impl Into<Allegation>,
    ) -> Result<CaseId> {
        let call = |incident, circumstances| Call::challenge { agreement, incident, circumstances };
        self.claim_on(Interaction::Agreement(agreement), allegation.into(), call).await
    }

    /// Opens a claim on an interaction that has ended.
    pub async fn complain(
        &self,
        interaction: Interaction,
        allegation: impl Into<Allegation>,
    ) -> Result<CaseId> {
        let call = |incident, circumstances| Call::complain { interaction, incident, circumstances };
        self.claim_on(interaction, allegation.into(), call).await
    }

    /// Has an incident investigated with no claim to follow. It needs a statement.
    pub async fn report(&self, target: AccountId, allegation: Allegation) -> Result<CaseId> {
        let parties = [self.account(), target.clone()];
        let call = |incident, circumstances| Call::report { target, incident, circumstances };
        self.allege(allegation, |statement| scope_of_conflict(&parties, statement), call).await
    }

    /// Allows or refuses a repeated investigation, as the adjudicator.
    pub async fn approve(&self, case: CaseId, is_granted: bool) -> Result<()> {
        self.step(case, Call::approve { case, is_granted }).await
    }

    async fn claim_on(
        &self,
        interaction: Interaction,
        allegation: Allegation,
        call: impl FnOnce(Incident, Circumstances) -> Call<assize_runtime::Runtime>,
    ) -> Result<CaseId> {
        let scope = scope_of_claim(interaction, &self.account(), Subject::Incident(allegation.incident.kind));
        self.allege(allegation, |_| scope, call).await
    }

    async fn allege(
        &self,
        Allegation { incident, occurred_at, is_ongoing, statement, own_finding }: Allegation,
        scope: impl FnOnce(Option<Hash>) -> Scope,
        call: impl FnOnce(Incident, Circumstances) -> Call<assize_runtime::Runtime>,
    ) -> Result<CaseId> {
        let mut papers = Papers::new(&self.signer, &self.client.state().await?, Scope::default());
        let statement = statement.map(|statement| papers.store_text(&statement, &[]));
        let own_finding = own_finding.map(|(hash, document)| (hash, papers.store(document, &[])));
        papers.scope = scope(statement);
        let call = call(incident, Circumstances { occurred_at, is_ongoing, statement, own_finding });
        let id = self.opened(self.act_with(papers, call).await?).await?;

        // Only now is it known who the readers are.
        let mut draft = self.draft(id).await?;
        draft
            .papers
            .share(statement.into_iter().chain(own_finding.map(|(_, document)| document)), &draft.sides);
        draft.brief_investigator(id).await?;
        draft.papers.write(&self.vault).await?;
        self.hand_over_if_keeper(id).await.map(|()| id)
    }
}
