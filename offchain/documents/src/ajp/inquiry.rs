//! What an investigation asks for (AJP §5.7), and tells a Chain of Consciousness (AJP §5.10).

use super::{VERSION, events::event};
use crate::{
    History, Kind, Result,
    canonical::with_own_hash,
    names::{Ids, agent, time},
    texts::Texts,
};
use assize_client::{CaseId, FaultSplit, Finding, HOUR, Hash, Investigation, Moment};
use serde_json::{Value, json};

/// The ids of a case's incident and of its investigation.
pub fn inquiry_ids(chain: Hash, case: CaseId) -> [String; 2] {
    ["incident", "investigation"].map(|kind| Ids { chain, case }.of(kind, 0))
}

async fn investigation(history: &History) -> Result<Option<Investigation>> {
    Ok(history.latest().block.state.investigation(history.ids.case).await?)
}

/// Its ends are null until someone has dated the incident.
fn window(investigation: &Investigation) -> Value {
    let (middle, reach) =
        (investigation.request.occurred_at, Moment::from(investigation.request.reach.hours()) * HOUR);
    json!({ "start": time(middle.map(|it| it.saturating_sub(reach))), "end": time(middle.map(|it| it.saturating_add(reach))) })
}

pub async fn request(history: &History, texts: &Texts<'_>) -> Result<Option<Value>> {
    let Some(investigation) = investigation(history).await? else { return Ok(None) };
    let mut time_window = window(&investigation);
    time_window["justification"] = texts.get(investigation.request.justification)?.into();
    let request = json!({
        "version": VERSION,
        "investigation_id": inquiry_ids(history.ids.chain, history.ids.case)[1],
        "target_agent": agent(&investigation.target),
        "time_window": time_window,
        "evidence_types_requested": ["chain_entry", "interaction_log", "telemetry", "communication"],
        "incident_relevance": texts.get(history.steps[0].block.case.parties[0].statement)?,
        "approved_by": investigation.investigator.as_ref().map(agent),
    });
    Ok(Some(json!({ "evidence_request": with_own_hash(request, "request_hash") })))
}

pub async fn initiated(history: &History) -> Result<Option<Value>> {
    let [incident_id, investigation_id] = inquiry_ids(history.ids.chain, history.ids.case);
    Ok(investigation(history).await?.map(|investigation| {
        let data = json!({
            "investigation_id": investigation_id,
            "incident_id": incident_id,
            "subjects": [agent(&investigation.target)],
            "initiator": agent(history.case().claimant()),
            "scope": window(&investigation),
        });
        event(Kind::Initiated, data)
    }))
}

/// Fault is stated only once a person has concluded it, or if the chain saw the breach.
pub fn found(history: &History, texts: &Texts) -> Result<Option<Value>> {
    let case = history.case();
    let Some(hash) = texts.finding_hash() else { return Ok(None) };
    let seen = matches!(case.finding, Some(Finding::Observed(_))).then_some(FaultSplit::RESPONDENT);
    let fault = case.review.map(|review| review.fault).or(seen);
    let fault = fault.map(|it| format!("claimant {}%, respondent {}%", it.claimant, it.respondent));
    let data = json!({
        "investigation_id": inquiry_ids(history.ids.chain, history.ids.case)[1],
        "finding_id": texts.finding()?["finding_id"],
        "finding_hash": hash,
        "severity": case.severity,
        "fault_allocation_summary": fault.unwrap_or("not reviewed".into()),
    });
    Ok(Some(event(Kind::Found, data)))
}
