//! An agent's risk on the chain.

use super::Name;
use assize_client::{AccountId, Client, Result, State, risk::day_of};
use assize_risk::Assessment;
use std::time::Duration;

/// How long a profile that is due is waited for. Only its place among others depends on that.
const PUBLICATION_DELAY: Duration = Duration::from_secs(3);

pub async fn risk(client: &Client, agent: &AccountId) -> Result<Assessment> {
    let is_published = async |state: State| {
        let (due, time) = futures::try_join!(state.risk_due(agent), state.time())?;
        Ok(due.is_none_or(|due| due > day_of(time)).then_some(()))
    };
    tokio::time::timeout(PUBLICATION_DELAY, client.wait_for(is_published)).await.unwrap_or(Ok(()))?;
    let state = client.state().await?;
    let (time, report) = futures::try_join!(state.time(), state.risk(agent))?;
    let mut assessment = Assessment::reported(format!("agent:{agent}"), time, report);
    assessment.name = Some(Name(agent).to_string());
    Ok(assessment)
}
