//! One evaluation: from the work in the vault to scores on the chain.

use assize_client::{
    Actor, AgreementId, Error, Grading, SCHEME, SECOND, VaultError, asa::Identity,
    runtime::evaluators::Refusal,
};
use assize_verifier::{Request, Verifier};
use futures::future::OptionFuture;
use std::{sync::Arc, time::Duration};

/// The provider hands the work over just after the draw, so it is looked for this often at first, this far apart.
const LOOKS: u32 = 10;
const LOOK_AGAIN: Duration = Duration::from_millis(25);

/// Why work got no result.
#[derive(Debug, thiserror::Error)]
pub enum Trouble {
    /// The chain or the vault.
    #[error(transparent)]
    Client(#[from] Error),
    /// The measuring.
    #[error(transparent)]
    Verifier(#[from] assize_verifier::Error),
}

/// Verifies the work that `actor` is to score, and gives the chain the result. `given` is what it measured by hand.
pub async fn evaluate(
    actor: &Actor,
    id: AgreementId,
    verifier: Arc<Verifier>,
    given: Vec<(String, String)>,
) -> Result<(), Trouble> {
    let state = actor.client().state().await?;
    let (agreement, assignment) = futures::try_join!(state.agreement(id), actor.seat(&state, id))?;
    let (document, work) = (actor.document(&agreement)?, actor.work(id, &assignment)?);
    let agreed = Request::under(&document);
    let took =
        OptionFuture::from(agreement.funded_at.map(|start| state.time_between(start, assignment.opened_at)))
            .await;
    let request = Request {
        release: agreement.release,
        has_moving_tiers: agreement.terms.has_noise,
        expected_hash: Some(assignment.deliverable),
        delivery_seconds: took.transpose()?.map(|took| took.div_ceil(SECOND)),
        max_duration_seconds: agreed.max_duration_seconds.or(Some(agreement.terms.windows.delivery / SECOND)),
        evaluator: Some(Identity { scheme: SCHEME.into(), value: actor.account().to_string() }),
        // A try that starts halfway through the window must still leave time to decline.
        budget: Some(
            Duration::from_millis(assignment.commission.window / 3)
                .min(agreed.budget.unwrap_or(Duration::MAX)),
        ),
        given,
        ..agreed
    };
    // One deliverable must not take down a worker that has others to score.
    let verification = tokio::task::spawn_blocking(move || verifier.verify(&request, &work)).await;
    let verification = verification.map_err(|_| Error::Invalid("the verifier crashed".into()))??;
    let grading = Grading {
        scores: verification.scores(),
        passes_gates: verification.passes_gates(),
        meets_objectives: verification.meets_objectives(),
        result: serde_json::to_vec(&verification).map_err(Error::from)?,
    };
    Ok(actor.score(id, grading).await?)
}

/// Scores unattended. What cannot be scored is declined in time, so that a backup gets its turn.
pub(crate) async fn attend(
    actor: &Actor,
    id: AgreementId,
    verifier: &Arc<Verifier>,
) -> Result<String, Error> {
    let mut looks = 0..LOOKS;
    let trouble = loop {
        match evaluate(actor, id, verifier.clone(), Vec::new()).await {
            Ok(()) => return Ok("scored the work".into()),
            Err(Trouble::Client(Error::Vault(VaultError::NotGranted(_)))) if looks.next().is_some() => {
                tokio::time::sleep(LOOK_AGAIN).await;
            }
            Err(trouble) => break trouble,
        }
    };
    let state = actor.client().state().await?;
    let assignment = actor.seat(&state, id).await?;
    // An idle dev chain makes no blocks, and its windows run on. A network's stop with its blocks.
    let idle =
        jiff::Timestamp::now().as_millisecond().unsigned_abs().saturating_sub(state.timestamp().await?);
    let now = state.time().await? + if actor.client().seals_on_demand().await? { idle } else { 0 };
    let next_try = now + crate::DECISION_RETRY.as_millis() as u64;
    let patience_ends = assignment.deadline.unwrap_or(0).saturating_sub(assignment.commission.window / 2);
    let (refusal, may_pass) = match &trouble {
        Trouble::Client(Error::Vault(VaultError::Io { .. })) => (Refusal::Unable, true),
        Trouble::Client(Error::Vault(_)) => (Refusal::NotReceived, true),
        Trouble::Client(error) => (Refusal::Unable, !matches!(error, Error::Invalid(_) | Error::Document(_))),
        Trouble::Verifier(error) => (Refusal::Unable, error.is_transient()),
    };
    match trouble {
        Trouble::Client(error) if may_pass && now < patience_ends => Err(error),
        Trouble::Verifier(error) if may_pass && next_try < patience_ends => {
            Err(Error::Invalid(error.to_string()))
        }
        trouble => actor.decline(id, refusal).await.map(|()| format!("declined: {trouble}")),
    }
}
