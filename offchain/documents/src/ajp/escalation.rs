//! The package that a claim takes to Tier 3 (AJP §6.4).

use super::{VERSION, claim, decision::arbitrator, response, review};
use crate::{
    History, Result,
    blocks::Block,
    canonical::with_own_hash,
    history::Step,
    names::{self, Ids, agent, hex, time},
    texts::Texts,
};
use assize_client::{
    AccountId, Case, Finding, Hash, Interaction, Panel, Precedent, PrecedentId, RuntimeEvent,
    runtime::{
        court::Seat,
        disputes::{Event, Stage},
        investigations,
    },
};
use assize_forensics::protocol_kind;
use serde_json::{Value, json};

/// The provenance of what a party says of itself (AJP §4.2.3).
const SELF_REPORTED: u8 = 4;
/// That of what is on a chain.
const ANCHORED: u8 = 1;

pub async fn escalation(history: &History, texts: &Texts<'_>) -> Result<Option<Value>> {
    let escalated = history.events().rev().find_map(|(step, event)| match event {
        Event::Entered { stage: Stage::Escalated(cause), .. } => Some((step, cause)),
        _ => None,
    });
    let Some((step, cause)) = escalated else { return Ok(None) };
    let (Block { state, case, panel, .. }, finding) = (&*step.block, texts.finding()?);
    let precedents = state.precedents_for(case).await?;
    let mut corpus = evidence(&history.until(step), texts)?;
    corpus.extend(interaction(history).await?);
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

/// The logs and the manifests of exhibits (AJP §4.2.2). Neither a log nor an exhibit is ever read.
pub fn evidence(history: &History, texts: &Texts) -> Result<Vec<Value>> {
    let (mut corpus, finding) = (Vec::new(), texts.finding()?);
    let mut add = |step: &Step, kind: &str, item: Hash, content: Option<Value>| {
        let mut sources = finding["evidence_summary"]["sources"].as_array().into_iter().flatten();
        let source = sources.find(|it| it["chain_of_custody"][0]["integrity_hash"] == json!(hex(item)));
        let format = source.and_then(|it| it["format"].as_str());
        let known = format.map(|format| protocol_kind(format).unwrap_or((kind, "custom")));
        corpus.push(json!({
            "evidence_id": history.ids.of("evidence", corpus.len()),
            "evidence_type": known.map_or(kind, |(kind, _)| kind),
            "provenance_tier": source.and_then(tier).unwrap_or(SELF_REPORTED),
            "source": {
                "agent_id": step.entry["agent_id"],
                "system": known.map(|(_, system)| system),
                "timestamp": time(step.block.time),
                "anchor_proof": null,
            },
            "content_hash": hex(item),
            "content": content,
            "chain_of_custody": source.map(|it| &it["chain_of_custody"]),
        }));
    };
    for step in &history.steps {
        match &step.event {
            RuntimeEvent::Investigations(investigations::Event::EvidenceSubmitted { evidence, .. }) => {
                evidence.iter().for_each(|&log| add(step, "interaction_log", log, None));
            }
            RuntimeEvent::Disputes(Event::EvidenceSubmitted { item, .. }) => {
                add(step, "self_report", *item, texts.manifest(*item)?);
            }
            _ => {}
        }
    }
    Ok(corpus)
}

/// The agreement or receipt that the claim stands on, as the opening block left it.
async fn interaction(history: &History) -> Result<Option<Value>> {
    let Block { state, case, number, .. } = &*history.steps[0].block;
    let document = match case.grounds.as_ref().map(|grounds| grounds.interaction) {
        Some(Interaction::Agreement(id)) => state.agreement(id).await?.terms.document,
        Some(Interaction::Receipt(id)) => state.receipt(id).await?.document,
        None => return Ok(None),
    };
    Ok(Some(json!({
        "evidence_id": history.ids.interaction(),
        "evidence_type": "transaction_receipt",
        "provenance_tier": ANCHORED,
        "source": {
            "agent_id": null,
            "system": "custom",
            "timestamp": time(case.opened_at),
            "anchor_proof": { "chain": hex(history.ids.chain), "block": number, "block_hash": hex(state.hash()) },
        },
        "content_hash": hex(document),
        "content": null,
        "chain_of_custody": null,
    })))
}

/// The best tier that all of a log's records have earned, if that is not the last.
fn tier(source: &Value) -> Option<u8> {
    let covers_all = |(_, kind): &(u8, &str)| source["provenance"][kind] == source["records"];
    (1..).zip(["anchored", "attested", "corroborated"]).find(covers_all).map(|(tier, _)| tier)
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
