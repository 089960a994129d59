//! A step in a case before it is sent: the case as it stands, who may read what, and what goes in the vault.

use super::{Actor, Papers, scope_of_case, scope_of_paper, scope_of_work};
use crate::{AccountId, Case, Label, Opinion, PaperKind, Result, State};
use assize_primitives::{Ballot, CaseId, Finding, Hash, Interaction};
use assize_runtime::traits::Access;

pub(super) struct Draft<'a> {
    pub state: State,
    pub case: Case,
    pub papers: Papers<'a>,
    /// The parties and their principals.
    pub sides: Vec<AccountId>,
    /// Those, the investigator who keeps the file, and whoever is judging on the whole of it now.
    pub court: Vec<AccountId>,
}

impl Actor {
    pub(super) async fn draft(&self, id: CaseId) -> Result<Draft<'_>> {
        let state = self.client.state().await?;
        let (case, judges) = futures::try_join!(state.case(id), state.judges(id))?;
        let sides: Vec<_> = case.sides().cloned().collect();
        let deciders =
            judges.into_iter().filter(|(_, access)| *access == Access::Everything).map(|(judge, _)| judge);
        let court = sides.iter().cloned().chain(case.investigator.clone()).chain(deciders).collect();
        Ok(Draft {
            papers: Papers::new(&self.signer, &state, scope_of_case(&case)),
            state,
            case,
            sides,
            court,
        })
    }
}

impl Draft<'_> {
    /// Gives the investigator, if one has been drawn, the terms and the account of the incident. Returns who it is.
    pub async fn brief_investigator(&mut self, id: CaseId) -> Result<Option<AccountId>> {
        let (investigation, file) =
            futures::try_join!(self.state.investigation(id), self.state.case_file(id))?;
        let investigator = investigation.and_then(|it| it.investigator);
        for paper in
            file.into_iter().filter(|it| matches!(it.kind, PaperKind::Agreement | PaperKind::Statement))
        {
            self.papers.share_from(
                scope_of_paper(&self.case, paper.kind),
                [paper.item],
                investigator.as_slice(),
            );
        }
        Ok(investigator)
    }

    /// No evaluator gave the client the work, so the provider or a judge does before a ruling can pay for it.
    pub async fn give_client_unscored_work(&mut self) -> Result<()> {
        let interaction = self.case.grounds.as_ref().map(|grounds| grounds.interaction);
        if let (Some(Finding::NeverScored), Some(Interaction::Agreement(id))) =
            (self.case.finding, interaction)
        {
            let agreement = self.state.agreement(id).await?;
            self.papers.share_from(scope_of_work(id), agreement.deliverable, &[agreement.client]);
        }
        Ok(())
    }

    /// Stores a party's statement, and gives the investigator the agreement and the work for the file.
    pub async fn store_statement(&mut self, id: CaseId, statement: Option<&str>) -> Result<Option<Hash>> {
        for paper in self.state.case_file(id).await?.into_iter().filter(|paper| paper.kind.predates_case()) {
            self.papers.share_from(
                scope_of_paper(&self.case, paper.kind),
                [paper.item],
                self.case.investigator.as_slice(),
            );
        }
        Ok(statement.map(|statement| self.papers.store_text(statement, &self.court)))
    }

    /// Turns an opinion into a ballot, and stores its reasons for `readers`.
    pub async fn ballot(&mut self, opinion: &Opinion, label: Label, readers: &[AccountId]) -> Result<Ballot> {
        for &precedent in opinion.follows.iter().chain(&opinion.overrules) {
            self.state.precedent(precedent).await?;
        }
        opinion.ballot_in(&self.case, self.papers.store_labelled(&opinion.text()?, &label, readers))
    }
}
