//! From delivery to a score.

use super::agreements::{OfAgreement, agreement_step};
use crate::{
    caller::Caller,
    operation::Operation,
    problem::{Problem, Result},
    values::{Account, Document, Measures, Nothing, Word},
    views::Page,
};
use assize_client::{
    AgreementId, State, read_result,
    runtime::{agreements::Stage, evaluators::Refusal},
};
use assize_worker::Trouble;
use schemars::JsonSchema;
use serde::Deserialize;
use std::time::Duration;

/// How long a party's request waits for the evaluators.
const PATIENCE: Duration = Duration::from_secs(20);

pub fn all() -> Vec<Operation> {
    vec![
        agreement_step(
            "nominate_evaluators",
            "POST /agreements/{id}/nominate",
            "Propose evaluators to the other party",
            async |caller, id, it: Nominees| {
                let nominees = it.nominees.iter().map(Account::id).collect::<Result<_>>()?;
                Ok(caller.actor()?.nominate_evaluators(id, nominees).await?)
            },
        ),
        agreement_step(
            "hand_over_work",
            "POST /agreements/{id}/hand-over",
            "Give the evaluators the work, if delivering was cut short",
            async |caller, id, Nothing {}| Ok(caller.actor()?.hand_over_work(id).await?),
        ),
        agreement_step(
            "verify_delivery",
            "POST /agreements/{id}/verify",
            "Score the work, as its evaluator; as a party, wait for the score",
            verify,
        ),
        agreement_step(
            "reveal_score",
            "POST /agreements/{id}/reveal",
            "Open your score, as one of several evaluators",
            async |caller, id, Nothing {}| Ok(caller.actor()?.reveal_score(id).await?),
        ),
        agreement_step(
            "decline_to_score",
            "POST /agreements/{id}/decline",
            "Give up your seat as evaluator, with no penalty",
            async |caller, id, Declining { because }| {
                Ok(caller.actor()?.decline(id, because.map_or(Refusal::Unable, |it| it.0)).await?)
            },
        ),
        Operation::new(
            "get_results",
            "GET /agreements/{id}/results",
            "Each evaluator's verification result",
            results,
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Nominees {
    /// Best first.
    #[schemars(length(min = 1, max = 5))]
    nominees: Vec<Account>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Declining {
    /// If absent, unable.
    because: Option<Word<Refusal>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Scoring {
    /// What you judged yourself, by the name of a dimension, shadow metric or gate, such as {"accuracy": 88}.
    #[serde(default)]
    scores: Measures,
}

async fn verify(caller: &Caller, id: AgreementId, Scoring { scores }: Scoring) -> Result<()> {
    let (actor, scores) = (caller.actor()?, scores.into_texts());
    let record = caller.state().await?.agreement(id).await?;
    if record.counterparty(&actor.account()).is_some() && record.deliverable.is_some() && scores.is_empty() {
        let is_scored =
            async |state: State| Ok((state.agreement(id).await?.stage != Stage::Delivered).then_some(()));
        return Ok(tokio::time::timeout(PATIENCE, caller.client().wait_for(is_scored))
            .await
            .unwrap_or(Ok(()))?);
    }
    assize_worker::evaluate(actor, id, caller.verifier(), scores).await.map_err(|trouble| match trouble {
        Trouble::Client(error) => error.into(),
        Trouble::Verifier(error) => Problem::unusable(error),
    })
}

async fn results(caller: &Caller, it: OfAgreement, _: Nothing) -> Result<Page<Document>> {
    let (state, id) = (caller.state().await?, it.number(caller).await?);
    let (_, assignment) = futures::try_join!(state.agreement(id), state.assignment(id))?;
    let (vault, reader) =
        (&caller.gateway.settings.vault, caller.optional_actor().map(|actor| actor.signer()));
    let assessments = assignment.iter().flat_map(|it| it.assessments());
    let results =
        assessments.map(|(_, assessment)| Document::from_bytes(&read_result(vault, assessment, reader)?));
    results.collect::<Result<Vec<_>>>().map(Page::whole)
}
