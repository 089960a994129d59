//! The decision (AJP §6.6).

use super::VERSION;
use crate::{
    History, Result,
    blocks::Block,
    canonical::with_own_hash,
    history::Step,
    names::{agent, hex, money, time},
    texts::Texts,
};
use assize_client::{
    AccountId, Ballot, CaseId, Forum, Panel, Ruling, RuntimeEvent, Vote,
    reputation::Dimension,
    runtime::{
        court::Seat,
        disputes::{Event, Stage},
        jurisprudence, reputation,
    },
};
use serde_json::{Value, json};

/// A seat's ArbWeight is in units of 2^-32.
const ARBWEIGHT_UNIT: f64 = assize_client::arbweight::UNIT as f64;

pub fn decisions(history: &History, texts: &Texts) -> Result<Vec<Value>> {
    let records = history.events().filter_map(|(step, event)| match event {
        Event::Ruled { ruling, .. } => Some(decision(history, texts, step, *ruling)),
        _ => None,
    });
    records.collect()
}

fn decision(history: &History, texts: &Texts, step: &Step, ruling: Ruling) -> Result<Value> {
    let (Ruling { forum, decision, .. }, case, ids) = (ruling, &step.block.case, history.ids);
    let panel = step.block.panel.as_ref().filter(|_| forum == Forum::PeerArbitration);
    let arbitrators = match panel {
        Some(panel) => panel.judges().map(arbitrator).collect(),
        None => Vec::from_iter(case.author.iter().map(
            |judge| json!({ "agent_id": agent(judge), "arbweight_at_decision": null, "vote": decision.vote }),
        )),
    };
    let lapses = |party: usize| {
        let lapses = case.lapses(party, ruling);
        json!({ "count": lapses.count, "no_response": lapses.no_response })
    };
    let ending = history.ending_by(step);
    let is_as_filed = matches!(forum, Forum::Acceptance | Forum::Default);
    let ordered_in = if is_as_filed { case.claimant_statement() } else { Some(decision.reasoning) };
    let mut compensation = money(decision.award);
    // No channel of the protocol's is this chain, which pays by itself.
    compensation["payment_channel"] = if decision.award > 0 { "assize" } else { "none" }.into();
    let mut record = json!({
        "version": VERSION,
        "decision_id": ids.of("decision", step.at),
        "dispute_id": ids.dispute(),
        "claim_id": ids.of("claim", 0),
        "timestamp": time(ruling.decided_at),
        "resolution_tier": forum.is_judgement().then_some(forum),
        "resolution_type": if forum.is_judgement() { json!("judgement") } else { json!(forum) },
        "is_final": ending.is_some(),
        "arbitrators": arbitrators,
        "findings_of_fact": facts(forum, decision, texts)?,
        "fault_determination": {
            "claimant_fault_pct": decision.fault.claimant,
            "respondent_fault_pct": decision.fault.respondent,
            "no_fault_pct": decision.fault.no_fault,
            "basis": texts.get(decision.reasoning)?,
            "basis_hash": hex(decision.reasoning),
        },
        "remediation": {
            "type": decision.remedy,
            "details": texts.specifics(ordered_in)?.details,
            "compensation": compensation,
            "reputation_impact": ending.map(|ending| reputation_impact(&ending.block, ids.case)),
        },
        "adverse_inferences": { "claimant": lapses(0), "respondent": lapses(1) },
        "precedent_tags": case.tags,
        "dissenting_opinions": dissents(panel, decision, texts)?,
        "appeal_window": (case.stage == Stage::Ruled).then(|| json!({
            "expires": time(case.deadline),
            "escalation_tier": match forum {
                Forum::Automated => Some(Forum::PeerArbitration),
                Forum::PeerArbitration => Some(Forum::HumanEscalation),
                // A default is reopened by an answer, and the tier is chosen then.
                _ => None,
            },
        })),
    });
    if let Some(part) = partial_settlement(history, step) {
        record["remediation"]["settled_earlier"] = part;
    }
    Ok(with_own_hash(record, "decision_hash"))
}

/// What was agreed for part of the claim before the ruling of `step`, whose award comes on top of it.
fn partial_settlement(history: &History, step: &Step) -> Option<Value> {
    let mut earlier = history.events().rev().filter(|(it, _)| it.at < step.at);
    let mut part = earlier.find_map(|(_, event)| match event {
        Event::PartlySettled { award, .. } => Some(money(*award)),
        _ => None,
    })?;
    let offer = earlier.find(|(_, event)| matches!(event, Event::Offered { .. }));
    part["offer_id"] = json!(offer.map(|(it, _)| history.ids.of("offer", it.at)));
    Some(part)
}

/// Those that the judge stated. Tier 1 has no judge, and stands on the cause that the reviewer or the chain found.
fn facts(forum: Forum, decision: Ballot, texts: &Texts) -> Result<Option<Vec<Value>>> {
    if forum == Forum::Automated {
        let ground = if decision.reasoning.is_zero() { texts.finding()? } else { &texts.review()? };
        return Ok(ground.pointer("/causal_analysis/proximate_cause").map(|cause| {
            vec![json!({
                "statement": cause["description"],
                "evidence_ids": cause["evidence_ids"],
                "confidence": cause["confidence"],
            })]
        }));
    }
    let stated = texts.specifics(decision.reasoning)?.facts.into_iter().map(|fact| {
        json!({
            "statement": fact.statement,
            "evidence_ids": fact.evidence_ids,
            "confidence": f64::from(fact.confidence) / 100.0,
        })
    });
    Ok(Some(Vec::from_iter(stated)).filter(|facts| !facts.is_empty()))
}

pub fn arbitrator(seat: &Seat<AccountId>) -> Value {
    json!({
        "agent_id": agent(&seat.arbitrator),
        "arbweight_at_decision": seat.arbweight as f64 / ARBWEIGHT_UNIT,
        "vote": seat.ballot().map(|ballot| ballot.vote),
    })
}

fn dissents(panel: Option<&Panel>, decision: Ballot, texts: &Texts) -> Result<Vec<Value>> {
    let ballots = panel.into_iter().flat_map(Panel::judges).filter_map(|seat| Some((seat, seat.ballot()?)));
    let dissent = |(seat, ballot): (&Seat<_>, Ballot)| {
        Ok(json!({
            "arbitrator_id": agent(&seat.arbitrator),
            "dissent": texts.get(ballot.reasoning)?,
            "dissent_hash": hex(ballot.reasoning),
        }))
    };
    ballots.filter(|(_, it)| ![decision.vote, Vote::Abstain].contains(&it.vote)).map(dissent).collect()
}

/// What the chain did to the parties' scores, after every cap, in the block that ended the case.
fn reputation_impact(block: &Block, id: CaseId) -> Value {
    // An adjustment names no case, but those of a ruling come right before its precedent.
    let is_own_precedent = |event: &RuntimeEvent| matches!(event, RuntimeEvent::Jurisprudence(jurisprudence::Event::Registered { case, .. }) if *case == id);
    let before = &block.events[..block.events.iter().position(is_own_precedent).unwrap_or(0)];
    let adjustments = Vec::from_iter(before.iter().rev().map_while(|event| match event {
        RuntimeEvent::Reputation(reputation::Event::Adjusted { agent, dimension, points }) => {
            Some((agent, *dimension, *points))
        }
        _ => None,
    }));
    let sum = |party, wanted: &[Dimension]| -> i16 {
        let own =
            adjustments.iter().filter(|(agent, dimension, _)| *agent == party && wanted.contains(dimension));
        own.map(|(.., points)| points).sum()
    };
    let parties = [block.case.claimant(), block.case.respondent()];
    let points = Dimension::ALL.map(|dimension| (dimension, parties.map(|party| sum(party, &[dimension]))));
    let affected = points.iter().filter(|(_, points)| *points != [0, 0]);
    json!({
        "claimant_adjustment": sum(parties[0], &Dimension::ALL),
        "respondent_adjustment": sum(parties[1], &Dimension::ALL),
        "dimensions_affected": Vec::from_iter(affected.clone().map(|(dimension, _)| dimension)),
        "by_dimension": Vec::from_iter(affected.map(|(dimension, [claimant, respondent])| {
            json!({ "dimension": dimension, "claimant": claimant, "respondent": respondent })
        })),
    })
}
