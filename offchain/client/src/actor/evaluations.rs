//! What an evaluator does.

use super::{Actor, Papers, refusal, scope_of_dealings, scope_of_work};
use crate::{Agreement, Assignment, Error, Result, Signer, State, Vault};
use assize_asa::Visibility;
use assize_primitives::{AgreementId, Assessment, Balance, Hash, Occasion, Scorecard, Service};
use assize_runtime::{
    Runtime,
    evaluators::{self, Call, Phase, Refusal, SeatState, Services},
};
use assize_vault::Identity;

/// What an evaluator made of the work.
pub struct Grading {
    /// One for each dimension.
    pub scores: Scorecard,
    /// Whether every gate holds.
    pub passes_gates: bool,
    /// Whether every objective is met.
    pub meets_objectives: bool,
    /// The verification result (ASA §5.2), with the evidence.
    pub result: Vec<u8>,
}

impl Actor {
    /// Offers to score these services for this fee, or with none stops.
    pub async fn enrol(&self, services: &[Service], fee: Balance) -> Result<()> {
        let services = Service::ALL.into_iter().filter(|it| services.contains(it)).collect();
        self.act(Call::enrol { services: Services::truncate_from(services), fee }).await
    }

    /// The evaluation in which this account is now to score.
    pub async fn seat(&self, state: &State, id: AgreementId) -> Result<Assignment> {
        use evaluators::Error::*;
        let assignment = state.assignment(id).await?.ok_or(refusal(NotDelivered::<Runtime>))?;
        match assignment.seat(&self.account()).map(|seat| &seat.state) {
            Some(SeatState::Seated) => Ok(assignment),
            Some(SeatState::Committed(_) | SeatState::Scored(_)) => Err(refusal(AlreadyScored::<Runtime>)),
            Some(SeatState::Silent) => Err(refusal(DeadlinePassed::<Runtime>)),
            _ => Err(refusal(NotTheEvaluator::<Runtime>)),
        }
    }

    /// The work that was handed to this account under an agreement. It has the hash that was delivered.
    pub fn work(&self, id: AgreementId, assignment: &Assignment) -> Result<Vec<u8>> {
        Ok(self.vault.get(&assignment.deliverable.0, Some(scope_of_work(id)), &self.signer.identity())?)
    }

    /// Gives a result. One of several evaluators commits to it, and reveals once all have.
    pub async fn score(&self, id: AgreementId, grading: Grading) -> Result<()> {
        let state = self.client.state().await?;
        let (agreement, assignment) = futures::try_join!(state.agreement(id), self.seat(&state, id))?;
        let mut papers =
            Papers::new(&self.signer, &state, scope_of_dealings([&agreement.client, &agreement.provider]));
        let Grading { scores, passes_gates, meets_objectives, result } = grading;
        let assessment =
            Assessment { scores, passes_gates, meets_objectives, result: papers.store(result, &[]) };
        if !assignment.is_blind() {
            return self.publish(id, &agreement, papers, assessment, None).await;
        }
        // The chain can check the scores only when it is too late to mend them.
        if agreement.terms.rubric.composite(&assessment.scores).is_none() {
            return Err(refusal(evaluators::Error::<Runtime>::InvalidScores));
        }
        let pledge = self.signer.pledge(self.client.genesis, Occasion::Assessment(id), &assessment);
        self.act_with(papers, Call::commit { agreement: id, pledge }).await.map(drop)
    }

    /// Opens the result that this account committed to.
    pub async fn reveal_score(&self, id: AgreementId) -> Result<()> {
        let state = self.client.state().await?;
        let (agreement, assignment) = futures::try_join!(state.agreement(id), state.assignment(id))?;
        let seat = assignment.as_ref().and_then(|it| Some((it.phase, &it.seat(&self.account())?.state)));
        let Some((phase, SeatState::Committed(pledge))) = seat else { return Err(Error::NothingToReveal) };
        if phase != Phase::Revealing {
            return Err(refusal(evaluators::Error::<Runtime>::NotRevealing));
        }
        let (assessment, nonce) = self.signer.open(self.client.genesis, Occasion::Assessment(id), pledge)?;
        let papers =
            Papers::new(&self.signer, &state, scope_of_dealings([&agreement.client, &agreement.provider]));
        self.publish(id, &agreement, papers, assessment, Some(nonce)).await
    }

    /// Gives up a seat with no penalty.
    pub async fn decline(&self, agreement: AgreementId, refusal: Refusal) -> Result<()> {
        self.act(Call::decline { agreement, refusal }).await?;
        self.await_appraisal(agreement).await
    }

    /// The client has the work, and both parties the result, before the scores count.
    async fn publish(
        &self,
        id: AgreementId,
        agreement: &Agreement,
        mut papers: Papers<'_>,
        assessment: Assessment,
        nonce: Option<Hash>,
    ) -> Result<()> {
        let parties = [agreement.client.clone(), agreement.provider.clone()];
        papers.share([assessment.result], &parties);
        papers.share_from(scope_of_work(id), agreement.deliverable, &parties[..1]);
        if self.document(agreement)?.verification.visibility == Visibility::Public {
            papers.publish(assessment.result);
        }
        let deliverable = agreement.deliverable.unwrap_or_default();
        self.act_with(papers, Call::score { agreement: id, deliverable, assessment, nonce }).await?;
        self.await_appraisal(id).await
    }
}

/// Reads a verification result that is public, or that was handed to `reader`.
pub fn read_result(vault: &Vault, assessment: &Assessment, reader: Option<&Signer>) -> Result<Vec<u8>> {
    let public = vault.get(&assessment.result.0, None, &Identity::anyone());
    match reader {
        Some(reader) if public.is_err() => reader.read(vault, assessment.result),
        _ => Ok(public?),
    }
}
