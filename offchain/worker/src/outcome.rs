//! Results that others work out, read once they are there: a finding, and a risk profile.

use crate::{dossier::read_any_finding, invalid};
use assize_client::{
    AccountId, Actor, CaseId, Client, Result, State,
    risk::day_of,
    runtime::investigations::Stage,
    words::{Name, finding_in_words},
};
use assize_documents::{Gist, agent_reference, observed_finding};
use assize_risk::Assessment;
use std::time::Duration;

/// How long a step that needs the finding waits for an investigator that is at it.
const PATIENCE: Duration = Duration::from_secs(30);
/// How long a profile that is due is waited for. Only its place among others depends on that.
const PUBLICATION_DELAY: Duration = Duration::from_secs(3);

/// Waits a little while the investigator is reading the logs.
pub async fn await_finding(client: &Client, case: CaseId) -> Result<()> {
    let reported = client.wait_for(async |state| {
        Ok(state.investigation(case).await?.is_none_or(|it| it.stage != Stage::Analysing).then_some(()))
    });
    let waited = tokio::time::timeout(PATIENCE, reported).await;
    waited.map_err(|_| invalid(format!("the investigator of case {case} has not reported yet")))?
}

/// The full finding's document and its gist, or until there is one the preliminary finding's.
pub async fn latest_finding(actor: &Actor, id: CaseId) -> Result<(Vec<u8>, Gist)> {
    let preliminary = actor.client().state().await?.investigation(id).await?.and_then(|it| it.preliminary);
    if preliminary.is_none() {
        await_finding(actor.client(), id).await?;
    }
    let case = actor.client().state().await?.case(id).await?;
    let document = match (case.finding.and_then(|finding| finding.paper()), preliminary) {
        (Some(_), _) => return read_any_finding(actor, id, &case),
        (None, Some(document)) => actor.read_in(&case, document)?,
        (None, None) => {
            let absent = || invalid(format!("case {id} has no finding: {}", finding_in_words(case.finding)));
            observed_finding(actor.client(), id, &case).await?.ok_or_else(absent)?.to_string().into_bytes()
        }
    };
    Gist::read(&document).map(|gist| (document, gist)).map_err(invalid)
}

/// An agent's risk on the chain.
pub async fn risk(client: &Client, agent: &AccountId) -> Result<Assessment> {
    let is_published = async |state: State| {
        let (due, time) = futures::try_join!(state.risk_due(agent), state.timestamp())?;
        Ok(due.is_none_or(|due| due > day_of(time)).then_some(()))
    };
    tokio::time::timeout(PUBLICATION_DELAY, client.wait_for(is_published)).await.unwrap_or(Ok(()))?;
    let state = client.state().await?;
    let (time, report, reference) =
        futures::try_join!(state.timestamp(), state.risk(agent), agent_reference(&state, agent))?;
    let mut assessment = Assessment::reported(format!("agent:{agent}"), time, report);
    assessment.name = Some(Name(agent).public());
    assessment.reference = Some(reference);
    Ok(assessment)
}
