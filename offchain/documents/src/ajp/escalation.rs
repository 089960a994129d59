//! The package that a claim takes to Tier 3 (AJP §6.4).

use super::{VERSION, claim, corpus, decision::arbitrator, response, review};
use crate::{
    History, Result,
    blocks::Block,
    canonical::with_own_hash,
    names::{self, Ids, agent, hex, time},
    texts::Texts,
};
use assize_client::{
    AccountId, CanaryRecord, Case, Finding, Panel, Precedent, PrecedentId,
    asa::json::Points,
    runtime::{
        court::Seat,
        disputes::{Event, Stage},
    },
};
use serde_json::{Value, json};

pub async fn escalation(history: &History, texts: &Texts<'_>) -> Result<Option<Value>> {
    let escalated = history.events().rev().find_map(|(step, event)| match event {
        Event::Entered { stage: Stage::Escalated(cause), .. } => Some((step, cause)),
        _ => None,
    });
    let Some((step, cause)) = escalated else { return Ok(None) };
    let (Block { state, case, panel, .. }, finding) = (&*step.block, texts.finding()?);
    let precedents = state.precedents_for(case).await?;
    let canary_records = state.canary_records(case).await?;
    let corpus = corpus::whole(&history.until(step), texts).await?;
    let package = json!({
        "version": VERSION,
        "dispute_id": history.ids.dispute(),
        "timestamp": time(step.block.time),
        "cause": cause,
        "claim": claim(history, texts).await?,
        "response": response(history, texts).await?,
        "forensic_finding": if finding.is_null() { on_chain(case.finding) } else { finding.clone() },
        "review": review(history, texts)?,
        "evidence_corpus": corpus,
        "canary_records": Vec::from_iter(canary_records.iter().map(canary_record)),
        "reconstructed_timeline": finding["timeline"],
        "tier_2_decisions": panel.as_ref().map(|panel| votes(panel, texts)).transpose()?,
        "precedent_references": Vec::from_iter(precedents.iter().map(|it| precedent(history.ids, it))),
        "recommended_resolution": recommendation(case, finding),
    });
    Ok(Some(json!({ "escalation_package": with_own_hash(package, "package_hash") })))
}

/// What stands for a finding that has no document, or one that the exporter cannot read.
fn on_chain(finding: Option<Finding>) -> Value {
    match finding {
        Some(Finding::Anchored { hash, confidence, .. }) => {
            json!({ "finding_hash": hex(hash), "confidence": f64::from(confidence) / 100.0 })
        }
        Some(Finding::SelfHosted { hash, .. }) => {
            json!({ "finding_hash": hex(hash), "outcome": "self_hosted" })
        }
        other => json!({ "finding_hash": null, "outcome": other }),
    }
}

fn canary_record(CanaryRecord { evaluator, calibration }: &CanaryRecord) -> Value {
    json!({
        "agent_id": agent(evaluator),
        "canaries": calibration.map_or(0, |it| it.canaries),
        "reliability": calibration.map(|it| Points(it.reliability)),
        "deviation": calibration.map(|it| Points(it.deviation)),
    })
}

fn votes(panel: &Panel, texts: &Texts) -> Result<Vec<Value>> {
    let vote = |seat: &Seat<AccountId>| {
        let mut vote = arbitrator(seat);
        vote["decision"] = json!(seat.ballot().as_ref().map(names::decision));
        vote["reasoning"] = json!(texts.get(seat.ballot().map(|ballot| ballot.reasoning))?);
        Ok(vote)
    };
    panel.judges().map(vote).collect()
}

fn precedent(ids: Ids, (id, precedent): &(PrecedentId, Precedent)) -> Value {
    json!({
        "precedent": id,
        "dispute_id": Ids { case: precedent.case, ..ids }.dispute(),
        "forum": precedent.ruling.forum,
        "severity": precedent.severity,
        "precedent_tags": precedent.tags,
        "decision": names::decision(&precedent.ruling.decision),
        "superseded_by": precedent.superseded_by,
    })
}

/// The most considered opinion that the case has had. It binds nobody.
fn recommendation(case: &Case, finding: &Value) -> Value {
    if let Some(ruling) = case.ruling {
        json!({ "basis": ruling.forum, "decision": names::decision(&ruling.decision) })
    } else if let Some(review) = case.review {
        let shares = [(case.claimant(), review.fault.claimant), (case.respondent(), review.fault.respondent)];
        let shares =
            shares.map(|(party, share)| json!({ "agent_id": agent(party), "fault_percentage": share }));
        json!({ "basis": "review", "fault_allocation": shares })
    } else if let Some(shares) = finding["attribution"].get("fault_allocation") {
        json!({ "basis": "finding", "fault_allocation": shares })
    } else {
        Value::Null
    }
}
