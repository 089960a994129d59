//! The `dispute_record` (DCP-07 §4).

use super::if_any;
use crate::{
    History, Kind, Result,
    export::Record,
    history::Step,
    names::{self, Ids, agent, sha256, time},
    texts::Texts,
};
use assize_client::{
    AccountId, Case, EvidenceKind, Forum, Moment, State, Topic,
    runtime::disputes::{Ending, Event, Party, Stage},
};
use futures::future::try_join_all;
use serde_json::{Value, json};
use std::collections::BTreeMap;

pub async fn dispute(history: &History, texts: &Texts<'_>) -> Result<Record> {
    let (case, opening) = (history.case(), &history.steps[0].block.state);
    let parties = try_join_all(case.parties.iter().map(|it| party(opening, it))).await?;
    let statement = case.claimant_statement();
    let (description, topic) = super::stated::<Topic>(texts, statement)?;
    let moment = |step: &Step| {
        let entry = &step.entry;
        json!({ "event": entry["event_type"], "timestamp": entry["timestamp"], "actor": entry["agent_id"] })
    };
    let mut body = json!({
        "dispute_type": case.subject,
        "severity": case.severity,
        "status": status(case),
        "current_escalation_level": level(history),
        "complainant": parties[0],
        "respondents": parties[1..],
        "subject": {
            "description": description,
            "description_hash": sha256(statement),
            "resource_identifiers": if_any(topic.resource_identifiers),
            "related_intent_ids": if_any(topic.related_intent_ids),
            "related_policy_ids": if_any(topic.related_policy_ids),
            "related_audit_entries": if_any(topic.related_audit_entries),
        },
        "evidence": evidence(history, texts)?,
        "precedents_cited": precedents_cited(history, texts)?,
        "timeline": Vec::from_iter(history.steps.iter().map(moment)),
        "objections": Vec::from_iter(super::objection::ids(history)),
        "escalation_deadline": time(deadline(history.latest())),
        "opened_at": time(case.opened_at),
    });
    if let Some(earlier) = case.follows {
        body["follows"] = Ids { case: earlier, ..history.ids }.dcp_dispute().into();
    }
    Ok(super::record(history, Kind::Dispute, history.latest(), vec![case.claimant().clone()], body))
}

async fn party(state: &State, party: &Party<AccountId>) -> Result<Value> {
    let operator = state.agent(&party.account).await?.and_then(|agent| agent.standing.operator);
    Ok(json!({
        "agent_id": agent(&party.account),
        "principal_id": party.principal.as_ref().map(names::principal),
        "organization_id": operator.map(|operator| format!("org:{operator:x}")),
    }))
}

/// A ruling that can still be objected to or appealed has not yet resolved the conflict.
fn status(case: &Case) -> &'static str {
    let has_begun = case.offer.is_some() || case.parties[1..].iter().any(|party| party.has_answered);
    match (case.ending, case.stage) {
        (Some(Ending::Withdrawn), _) => "withdrawn",
        (Some(Ending::Abandoned | Ending::Reported | Ending::NotApproved), _) => "abandoned",
        (Some(Ending::Resolved), _) => "resolved",
        (None, Stage::Closing) if case.ruling.is_some() => "resolved",
        (None, Stage::Closing) => "abandoned",
        (None, Stage::Escalated(_)) => "appealing",
        (None, Stage::Arbitrating | Stage::Ruled) => "arbitrating",
        (None, Stage::Nominating) => "escalated",
        (None, _) if has_begun => "negotiating",
        (None, _) => "open",
    }
}

/// The level that the conflict is at, or was last at.
fn level(history: &History) -> Option<Forum> {
    let entered = history.events().rev().filter_map(|(_, event)| match event {
        Event::Entered { stage, .. } => Some(*stage),
        _ => None,
    });
    [history.case().stage].into_iter().chain(entered).find_map(|stage| match stage {
        Stage::Negotiating | Stage::Tossing => Some(Forum::DirectNegotiation),
        Stage::Nominating | Stage::Arbitrating => Some(Forum::ContextualArbitration),
        Stage::Escalated(_) => Some(Forum::HumanAppeal),
        _ => None,
    })
}

fn deadline(Step { block, .. }: &Step) -> Option<Moment> {
    match block.case.stage {
        Stage::Arbitrating => block.panel.as_ref()?.deadline,
        Stage::Closing | Stage::Complying | Stage::Closed => None,
        _ => block.case.deadline,
    }
}

fn evidence(history: &History, texts: &Texts) -> Result<Vec<Value>> {
    let mut items = Vec::new();
    for (step, event) in history.events() {
        let Event::EvidenceSubmitted { party, item, label, .. } = event else { continue };
        let (description, EvidenceKind { evidence_type }) = super::stated::<EvidenceKind>(texts, *label)?;
        items.push(json!({
            "evidence_id": format!("evd:{}", history.ids.of("evidence", step.at)),
            "submitted_by": agent(party),
            "evidence_type": evidence_type,
            "reference": step.entry["event_id"],
            "description": description.filter(|text| !text.is_empty()),
            "description_hash": sha256(*label),
            "content_hash": sha256(*item),
            "submitted_at": time(step.block.time),
        }));
    }
    Ok(items)
}

/// A party cites a precedent by resting a proposal on it. The first that says why gives its relevance.
fn precedents_cited(history: &History, texts: &Texts) -> Result<Vec<Value>> {
    let mut cited = BTreeMap::<_, Option<String>>::new();
    for (_, event) in history.events() {
        let Event::Offered { offer, .. } = event else { continue };
        let decision = offer.terms.decision;
        for id in decision.citations.followed() {
            let relevance = cited.entry(id).or_default();
            if relevance.is_none() {
                *relevance = texts.specifics(decision.reasoning)?.relevance.remove(&id);
            }
        }
    }
    let citation =
        |(id, relevance)| json!({ "jurisprudence_id": history.ids.precedent(id), "relevance": relevance });
    Ok(cited.into_iter().map(citation).collect())
}
