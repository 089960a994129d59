//! The `arbitration_resolution` (DCP-07 §6.1).

use crate::{
    History, Kind, Result,
    audit::SPLIT,
    export::Record,
    history::Step,
    names::{self, agent, sha256, time},
    texts::Texts,
};
use assize_client::{
    AccountId, Forum, Panel, Ruling, Vote,
    runtime::{court::Seat, disputes::Event},
};
use serde_json::{Value, json};

/// Each ruling, and with none each panel that split.
fn decisions(history: &History) -> impl DoubleEndedIterator<Item = (&Step, Option<Ruling>)> {
    history.events().filter_map(|(step, event)| match event {
        Event::Ruled { ruling, .. } => Some((step, Some(*ruling))),
        _ => (step.entry["event_type"] == SPLIT).then_some((step, None)),
    })
}

/// The id of the ruling that was in force at `step`.
pub fn id_at(history: &History, step: &Step) -> Option<String> {
    let (ruled, _) = decisions(history).rfind(|(it, ruling)| it.at <= step.at && ruling.is_some())?;
    Some(history.ids.resolution(ruled.at))
}

pub fn resolutions(history: &History, texts: &Texts) -> Result<Vec<Record>> {
    decisions(history).map(|(step, ruling)| resolution(history, texts, step, ruling)).collect()
}

fn resolution(history: &History, texts: &Texts, step: &Step, ruling: Option<Ruling>) -> Result<Record> {
    let ending = history.ending_by(step);
    // A recommendation binds once all have accepted it.
    let ruling = ending.and_then(|ending| ending.block.case.ruling).or(ruling);
    let level = ruling.map_or(Forum::ContextualArbitration, |ruling| ruling.forum);
    let panel = step.block.panel.as_ref().filter(|_| level == Forum::ContextualArbitration);
    let reasons = panel.and(ruling).map(|ruling| ruling.decision.reasoning);
    let applied = ruling.iter().flat_map(|ruling| ruling.decision.citations.followed());
    let relevance = texts.specifics(ruling.map(|ruling| ruling.decision.reasoning))?.relevance;
    let applied = applied.map(
        |id| json!({ "jurisprudence_id": history.ids.precedent(id), "applicability": relevance.get(&id) }),
    );
    let effective_at = ending.filter(|_| ruling.is_some_and(|it| it.is_binding)).map(|it| it.block.time);
    let lifetime = ruling.and_then(|ruling| ruling.decision.orders.lifetime());
    let body = json!({
        "resolution_id": history.ids.resolution(step.at),
        "resolution_level": level,
        "resolution_type": match ruling {
            Some(Ruling { is_binding: true, .. }) => "binding_resolution",
            Some(_) => "recommended_resolution",
            None => "split_decision",
        },
        "outcome": ruling.map(|ruling| outcome(texts, step, ruling, ending)).transpose()?,
        "reasoning": texts.get(reasons)?,
        "reasoning_hash": sha256(reasons),
        "precedents_applied": Vec::from_iter(applied),
        "panel": panel.map(|panel| votes(panel, ruling.map(|ruling| ruling.decision.vote))),
        "effective_at": time(effective_at),
        "expires_at": time(effective_at.zip(lifetime).map(|(start, length)| start + length)),
        "timestamp": time(step.block.time),
    });
    let owners = ruling.map(|ruling| deciders(step, ruling)).unwrap_or_default();
    Ok(super::record(history, Kind::Resolution, ending.unwrap_or(step), owners, body))
}

/// Who is to act, and by when, is settled only by the `ending`.
fn outcome(
    texts: &Texts,
    step: &Step,
    Ruling { decision, .. }: Ruling,
    ending: Option<&Step>,
) -> Result<Value> {
    let last = ending.map(|ending| &ending.block.case);
    let (stated, is_named) = (texts.specifics(decision.reasoning)?.actions, decision.orders.name_anyone());
    let orders_acts = is_named || decision.remedy.is_an_act();
    let actions = last.map(|case| {
        // The chain says who is bound, so words about any other party require nothing.
        Vec::from_iter(case.parties.iter().enumerate().filter_map(|(at, party)| {
            let deadline = time(case.comply_by(at))?;
            let action = if is_named { json!(stated.get(&party.account)) } else { json!(decision.remedy) };
            Some(json!({ "agent_id": agent(&party.account), "action": action, "deadline": deadline }))
        }))
    });
    let last_deadline =
        last.and_then(|case| (0..case.parties.len()).filter_map(|at| case.comply_by(at)).max());
    let case = &step.block.case;
    Ok(json!({
        "description": texts.get(decision.reasoning)?,
        "description_hash": sha256(decision.reasoning),
        "decision": names::decision(&decision),
        "coin_toss_winner": case.toss_winner.map(|at| agent(&case.parties[usize::from(at)].account)),
        "actions_required": actions,
        "compliance_verification_method": orders_acts.then_some("counterparty_review"),
        "compliance_deadline": time(last_deadline),
    }))
}

/// With no `outcome` there is nothing to approve or dissent from, and only the positions are given.
fn votes(panel: &Panel, outcome: Option<Vote>) -> Value {
    let stance = |seat: &Seat<AccountId>| match (seat.ballot()?.vote, outcome?) {
        (Vote::Abstain, _) => Some("abstain"),
        (vote, outcome) => Some(if vote == outcome { "approve" } else { "dissent" }),
    };
    let count = |wanted| outcome.map(|_| panel.judges().filter(|seat| stance(seat) == Some(wanted)).count());
    let member = |seat: &Seat<AccountId>| {
        json!({
            "agent_id": agent(&seat.arbitrator),
            "vote": stance(seat),
            "position": seat.ballot().map(|ballot| ballot.vote),
            "reasoning_hash": sha256(seat.ballot().map(|ballot| ballot.reasoning)),
        })
    };
    let seats = panel.summons.rules.seats;
    json!({
        "members": Vec::from_iter(panel.judges().map(member)),
        "threshold": { "m": assize_client::majority(seats.into()), "n": seats },
        "votes_for": count("approve"),
        "votes_against": count("dissent"),
    })
}

fn deciders(Step { block, .. }: &Step, ruling: Ruling) -> Vec<AccountId> {
    let parties = block.case.parties.iter();
    match ruling.forum {
        Forum::ContextualArbitration => {
            let approves = |seat: &&Seat<_>| seat.ballot().is_some_and(|it| it.vote == ruling.decision.vote);
            block
                .panel
                .iter()
                .flat_map(Panel::judges)
                .filter(approves)
                .map(|it| it.arbitrator.clone())
                .collect()
        }
        Forum::HumanAppeal => {
            let principals = (0..parties.len()).filter_map(|at| block.case.spokesman(at).cloned());
            std::collections::BTreeSet::from_iter(principals).into_iter().collect()
        }
        _ => parties.map(|party| party.account.clone()).collect(),
    }
}
