//! Reads a respondent's log for an excuse (AJP §6.7).

use assize_client::words::timestamp;
use assize_client::{
    Actor, CaseId, Error, Moment,
    runtime::{
        Disputes,
        disputes::{Excuse, RESPONDENT},
    },
};
use assize_forensics::{Availability, Log, availability};

/// This many failed connections in the time to respond are poor connectivity.
const CONNECTION_FAILURES: usize = 3;

pub async fn examine(actor: &Actor, id: CaseId) -> Result<String, Error> {
    let state = actor.client().state().await?;
    let case = state.case(id).await?;
    let (plea, respond_by) =
        case.plea.as_ref().zip(case.respond_by).ok_or(Error::NotFound(format!("plea in case {id}")))?;
    let bytes = actor.read_in(&case, plea.log)?;
    // The log goes by the wall clock, on which the deadline falls later after a halt.
    let lag = state.timestamp().await? - state.time().await?;
    let response = Disputes::windows_of(&case, RESPONDENT).response;
    let window = timestamp(respond_by.saturating_sub(response))..timestamp(respond_by + lag);
    let shown = tokio::task::spawn_blocking(move || availability(Log::new("plea", &bytes), window).ok());
    let Availability { downtime, connection_failures } = shown.await.ok().flatten().unwrap_or_default();
    let excuse = match downtime.as_millis().try_into().unwrap_or(Moment::MAX) {
        0 => (connection_failures >= CONNECTION_FAILURES).then_some(Excuse::PoorConnectivity),
        length => Some(Excuse::Downtime(length)),
    };
    actor.examine_plea(id, excuse).await?;
    Ok(format!("found {} in the respondent's log", if excuse.is_some() { "an excuse" } else { "no excuse" }))
}
