//! What an investigation asks for (AJP §5.7), and tells a Chain of Consciousness (AJP §5.10).

use super::{VERSION, events::event};
use crate::{
    History, Kind, Result,
    canonical::with_own_hash,
    names::{Ids, agent, time},
    texts::Texts,
};
use assize_client::{
    Case, CaseId, FaultSplit, Finding, HOUR, Hash, Investigation, Moment, Panel, Purpose,
    runtime::disputes::Approval,
};
use serde_json::{Value, json};

/// The ids of a case's incident and of its investigation.
pub fn inquiry_ids(chain: Hash, case: CaseId) -> [String; 2] {
    ["incident", "investigation"].map(|kind| Ids { chain, case }.of(kind, 0))
}

/// The incident id of the first case with the same root cause, unless case `id` is that one (AJP §8.3).
pub fn root_cause_group(chain: Hash, id: CaseId, case: &Case) -> Option<String> {
    case.group.filter(|first| *first != id).map(|case| Ids { chain, case }.of("incident", 0))
}

/// The authority that allowed a repeated investigation, and its members who were for it (AJP §5.7).
async fn approval(history: &History) -> Result<Option<(String, Vec<String>)>> {
    let granting = history.blocks.iter().find(|block| block.case.approval == Some(Approval::Granted));
    let Some(block) = granting else { return Ok(None) };
    // Once it is granted, the case no longer says who was asked.
    let before = history.client.state_after(block.number - 1).await?;
    if let Some(Approval::BeforeAdjudicator(adjudicator)) = before.case(history.ids.case).await?.approval {
        return Ok(Some((agent(&adjudicator), vec![agent(&adjudicator)])));
    }
    let panel = block.state.panel(Purpose::Approval.of(history.ids.case)).await?;
    let judges = panel.iter().flat_map(Panel::judges);
    let in_favour = judges.filter(|seat| seat.ballot().is_some_and(|it| it.vote.upholds()));
    let approvers = Vec::from_iter(in_favour.map(|seat| agent(&seat.arbitrator)));
    Ok(Some((format!("panel:{}", history.ids.of("approval", 0)), approvers)))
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
    let (authority, approvers) = approval(history).await?.unzip();
    let request = json!({
        "version": VERSION,
        "investigation_id": inquiry_ids(history.ids.chain, history.ids.case)[1],
        "target_agent": agent(&investigation.target),
        "time_window": time_window,
        "evidence_types_requested": ["chain_entry", "interaction_log", "telemetry", "communication"],
        "incident_relevance": texts.get(history.steps[0].block.case.claimant_statement())?,
        "approved_by": authority.or_else(|| investigation.investigator.as_ref().map(agent)),
        "approvers": approvers.unwrap_or_default(),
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
