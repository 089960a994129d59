//! What the parties do under a signed agreement.

use super::{Actor, Papers, bounded, scope_of_dealings, scope_of_work};
use crate::{AccountId, Agreement, Error, Result, State};
use assize_primitives::AgreementId;
use assize_runtime::{
    agreements::{Call, Stage},
    evaluators::Phase,
};

impl Actor {
    /// Puts the payment and the evaluators' fees in escrow.
    pub async fn fund(&self, agreement: AgreementId) -> Result<()> {
        let state = self.client.state().await?;
        self.checked_document(&state, &state.agreement(agreement).await?).await?;
        self.act(Call::fund { agreement }).await
    }

    /// Proposes evaluators to the other party, best first.
    pub async fn nominate_evaluators(&self, agreement: AgreementId, nominees: Vec<AccountId>) -> Result<()> {
        self.act(Call::nominate { agreement, nominees: bounded(nominees, "nominees")? }).await
    }

    /// Hands in the work, and gives it to its evaluators once they are found. The client gets it with the score.
    pub async fn deliver(&self, agreement: AgreementId, work: &[u8]) -> Result<()> {
        let mut papers = Papers::new(&self.signer, &self.client.state().await?, scope_of_work(agreement));
        let deliverable = papers.store(work, &[]);
        self.act_with(papers, Call::deliver { agreement, deliverable }).await?;
        let is_drawn = async |state: State| {
            Ok(state.assignment(agreement).await?.filter(|it| it.phase != Phase::Drawing))
        };
        self.client.wait_for(is_drawn).await?;
        self.hand_over_work(agreement).await?;
        self.await_appraisal(agreement).await
    }

    /// Gives the work and its terms to its evaluators and backups, or to the client if it earned pay unscored.
    pub async fn hand_over_work(&self, id: AgreementId) -> Result<()> {
        let state = self.client.state().await?;
        let agreement = state.agreement(id).await?;
        if agreement.provider != self.account() || agreement.deliverable.is_none() {
            return Err(Error::Invalid(
                "only the provider hands the work over, once it has delivered".into(),
            ));
        }
        let readers = state.readers_of_work(id, &agreement).await?;
        let mut papers = Papers::new(&self.signer, &state, scope_of_work(id));
        papers.share(agreement.deliverable, &readers);
        let dealings = scope_of_dealings([&agreement.client, &agreement.provider]);
        papers.share_from(dealings, [agreement.terms.document], &readers);
        papers.write(&self.vault).await
    }

    /// Deletes each of this account's deliverables that no claim can need any more, and returns their agreements.
    pub async fn delete_spent_work(&self) -> Result<Vec<AgreementId>> {
        let state = self.client.state().await?;
        let (now, mut deleted) = (state.time().await?, Vec::new());
        for (id, agreement) in state.agreements_of(&self.account()).await? {
            let is_over =
                matches!(agreement.stage, Stage::Closed(_)) && agreement.claims_close_at <= Some(now);
            let Some(work) = agreement.deliverable.filter(|_| is_over) else { continue };
            if !state.has_open_case(&agreement).await? && self.vault.remove(&work.0, scope_of_work(id))? {
                deleted.push(id);
            }
        }
        Ok(deleted)
    }

    pub(super) async fn owes_work(&self, id: AgreementId) -> Result<bool> {
        let state = self.client.state().await?;
        let agreement = state.agreement(id).await?;
        for reader in state.readers_of_work(id, &agreement).await? {
            let key = state.reader_key(&reader).await?;
            if let Some(work) = agreement.deliverable
                && !self.vault.has_grant(&work.0, scope_of_work(id), &key)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Waits while the evaluation's next step is one that a later block takes by itself.
    pub(super) async fn await_appraisal(&self, id: AgreementId) -> Result<()> {
        let is_settled = async |state: State| {
            let (time, assignment) = futures::try_join!(state.time(), state.assignment(id))?;
            Ok(assignment.and_then(|it| it.deadline).is_none_or(|deadline| deadline > time + 1).then_some(()))
        };
        self.client.wait_for(is_settled).await
    }
}

impl State {
    async fn readers_of_work(&self, id: AgreementId, agreement: &Agreement) -> Result<Vec<AccountId>> {
        if agreement.stage != Stage::Delivered {
            return Ok(Vec::from_iter(
                (agreement.provider_share.amount > 0).then(|| agreement.client.clone()),
            ));
        }
        Ok(self
            .assignment(id)
            .await?
            .into_iter()
            .flat_map(|it| it.seats)
            .map(|seat| seat.evaluator)
            .collect())
    }

    async fn has_open_case(&self, agreement: &Agreement) -> Result<bool> {
        for &id in &agreement.cases {
            match self.case(id).await {
                Ok(case) if !case.is_final() => return Ok(true),
                Ok(_) | Err(Error::NotFound(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(false)
    }
}
