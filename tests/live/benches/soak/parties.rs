//! The two parties to the attended cases. They take each step through the SDK, as a user's program would.

use crate::{
    POLL, Soak,
    plan::{ATTENDED, key},
};
use anyhow::Result;
use assize_client::{Actor, CaseId, Moment, Pleading, Reach, TOKEN, Vault};
use assize_runtime::{disputes::Stage, investigations};
use std::convert::Infallible;

/// When the example's run failed.
const OCCURRED_AT: Moment = 1_772_443_800_000;

/// The provider's log. Each case's differs, so that damage to one spares the others.
pub fn log(case: CaseId) -> Vec<u8> {
    [include_bytes!("../../../../examples/failed-run.otlp.json").as_slice(), &b"\n".repeat(case as usize)]
        .concat()
}

pub async fn run(soak: &Soak<'_>) -> Result<Infallible> {
    let cases = soak.plan.attended_cases().map(async |case| {
        tokio::time::sleep(soak.plan.delay(case)).await;
        // After an error the next look at the chain shows whether the step is still to take.
        while !step(soak, case).await.unwrap_or(false) {
            tokio::time::sleep(2 * POLL).await;
        }
    });
    futures::future::join_all(cases).await;
    std::future::pending().await
}

/// Takes the step that the case waits for, and says whether it has closed.
async fn step(soak: &Soak<'_>, id: CaseId) -> Result<bool> {
    // Through different nodes, so that one account's calls race for their nonces.
    let node = soak.validators.any_from(id as usize).await?;
    let [client, provider] = [ATTENDED.client, ATTENDED.provider]
        .map(|name| Actor::new(node.clone(), key(name), Vault::at(soak.workers.vault())));
    let state = node.state().await?;
    let (case, investigation) = futures::try_join!(state.case(id), state.investigation(id))?;
    match case.stage {
        _ if investigation.is_some_and(|it| it.stage == investigations::Stage::AwaitingEvidence) => {
            provider.submit_logs(id, &[&log(id)], OCCURRED_AT, Reach::USUAL).await?
        }
        Stage::AwaitingClaim => {
            let statement = Some("The report is unusable.".into());
            client.file(id, Pleading { amount: Some(50 * TOKEN), statement, ..Pleading::default() }).await?
        }
        Stage::AwaitingResponse => provider.contest(id, Some("It is as agreed."), false).await?,
        Stage::Ruled => {
            let waivers =
                [client, provider].into_iter().zip(&case.parties).filter(|(_, party)| !party.has_waived);
            futures::future::try_join_all(waivers.map(async |(actor, _)| actor.waive(id).await)).await?;
        }
        _ => {}
    }
    Ok(case.stage == Stage::Closed)
}
