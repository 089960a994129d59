//! The finding that the chain issues for a breach that it saw for itself (AJP §5.3).

use super::{VERSION, agent::reference, inquiry_ids, root_cause_group};
use crate::{
    canonical::with_own_hash,
    names::{Ids, time},
};
use assize_client::{Breach, Case, CaseId, Client, Finding, Interaction, Result, State};
use serde_json::{Value, json};

/// The finding of case `id`, if the chain issued it. Everyone gets the same, from public state alone.
pub async fn observed_finding(client: &Client, id: CaseId, case: &Case) -> Result<Option<Value>> {
    if !matches!(case.finding, Some(Finding::Observed(_))) {
        return Ok(None);
    }
    let opening = client.state_after(case.opened_in).await?;
    observed(Ids { chain: client.genesis(), case: id }, &opening, &opening.case(id).await?).await
}

/// Likewise, from the state and the case as the opening block left them. A change here changes its hash.
pub async fn observed(ids: Ids, opening: &State, case: &Case) -> Result<Option<Value>> {
    let interaction = case.grounds.as_ref().map(|grounds| grounds.interaction);
    let (Some(Finding::Observed(breach)), Some(Interaction::Agreement(number))) = (case.finding, interaction)
    else {
        return Ok(None);
    };
    let (client, provider) =
        futures::try_join!(reference(opening, case.claimant()), reference(opening, case.respondent()))?;
    let agreement = opening.agreement(number).await?;
    let score = agreement.grade().map(|grade| format!(" It scored {}, unchallenged.", grade.score));
    let (action, fault) = match breach {
        Breach::MissedDeadline if agreement.deliverable.is_none() => {
            ("missed the deadline", "was not delivered in time")
        }
        Breach::MissedDeadline => ("withheld the work", "was never handed to its evaluators"),
        Breach::LowScore => ("delivered", "earned less than its price"),
        Breach::FailedGate => ("delivered", "failed a quality gate"),
    };
    let description = format!("The work of agreement {number} {fault}.{}", score.unwrap_or_default());
    let ([incident_id, investigation_id], evidence) = (inquiry_ids(ids.chain, ids.case), [ids.interaction()]);
    let entry = |sequence: u8, at, agent: &Value, action: &str, notes: &str| {
        json!({
            "sequence": sequence,
            "timestamp": time(at),
            "agent_id": agent["agent_id"],
            "action": action,
            "evidence_ids": evidence,
            "confidence": 1,
            "notes": notes,
        })
    };
    let record = json!({
        "version": VERSION,
        "finding_id": ids.of("finding", 0),
        "investigation_id": investigation_id,
        "timestamp": time(case.opened_at),
        "incident": {
            "incident_id": incident_id,
            "incident_type": case.subject,
            "severity": case.severity,
            "reported_by": client,
            "reported_at": time(case.opened_at),
            "description": description,
            "root_cause_group_id": root_cause_group(ids.chain, ids.case, case),
        },
        "parties": { "subjects": [provider], "reporters": [client], "witnesses": [] },
        "timeline": [
            entry(1, agreement.funded_at, &client, "funded the agreement", ""),
            entry(2, Some(case.opened_at), &provider, action, "Dated by the opening of the case."),
        ],
        "causal_indicators": { "automated_flags": [], "note": "No logs were read." },
        "causal_analysis": {
            "reviewer": "automated_future",
            "reviewer_id": "assize-chain",
            "proximate_cause": {
                "description": description,
                "agent_id": provider["agent_id"],
                "evidence_ids": evidence,
                "confidence": 1,
            },
            "contributing_causes": [],
            "root_causes": [],
            "counterfactual": null,
        },
        "attribution": {
            "fault_allocation": [{
                "agent_id": provider["agent_id"],
                "fault_percentage": 100,
                // The terms hold whatever the cause was.
                "basis": "strict_liability",
                "evidence_summary": description,
            }],
            "no_fault_factors": [],
        },
        "evidence_summary": {
            "total_evidence_items": 1,
            "by_tier": {
                "tier_1_cryptographic": 1,
                "tier_2_attested": 0,
                "tier_3_bilateral": 0,
                "tier_4_self_reported": 0,
            },
            "key_evidence": evidence,
        },
        "recommendations": [],
    });
    Ok(Some(with_own_hash(record, "finding_hash")))
}
