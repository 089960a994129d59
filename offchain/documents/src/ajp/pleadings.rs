//! What the parties file: the claim, the response, and offers (AJP §6.2, §6.3).

use super::{VERSION, agent::reference, corpus::submitted};
use crate::{
    History, Result,
    canonical::with_own_hash,
    history::Step,
    names::{self, hex, money, time},
    texts::Texts,
};
use assize_client::{
    AccountId, Forum, Interaction, Specifics,
    runtime::disputes::{Event, Response},
};
use serde_json::{Value, json};

pub async fn claim(history: &History, texts: &Texts<'_>) -> Result<Option<Value>> {
    let filed = history.events().find_map(|(step, event)| match event {
        Event::Filed { claim, .. } => Some((step, claim)),
        _ => None,
    });
    let Some((step, claim)) = filed else { return Ok(None) };
    let (block, case, ids, finding) = (&step.block, &step.block.case, history.ids, texts.finding()?);
    let (claimant, respondent) = futures::try_join!(
        reference(&block.state, case.claimant()),
        reference(&block.state, case.respondent())
    )?;
    let interaction = case.grounds.as_ref().map(|grounds| grounds.interaction);
    let interaction_id = interaction.map(|interaction| match interaction {
        Interaction::Agreement(id) => names::uuid(ids.chain, "agreement", id, 0),
        Interaction::Receipt(id) => names::uuid(ids.chain, "receipt", id, 0),
    });
    let agreement = match interaction {
        // It may have been deleted since the case opened.
        Some(Interaction::Agreement(id)) => Some(history.steps[0].block.state.agreement(id).await?),
        _ => None,
    };
    let (statement, mut value) = (case.claimant_statement(), money(claim.amount));
    let Specifics { clauses, basis, details, .. } = texts.specifics(statement)?;
    value["basis"] = basis.into();
    let record = json!({
        "version": VERSION,
        "claim_id": ids.of("claim", 0),
        "dispute_id": ids.dispute(),
        "timestamp": time(block.time),
        "claimant": claimant,
        "respondent": respondent,
        "finding_id": finding["finding_id"],
        "finding_hash": texts.finding_hash(),
        "incident_id": finding["incident"]["incident_id"],
        "interaction_id": interaction_id,
        "harm": {
            "type": claim.harm,
            "description": texts.get(statement)?,
            "description_hash": hex(statement),
            "quantified_value": value,
        },
        "requested_remediation": { "type": claim.remedy, "details": details },
        "supporting_evidence": finding["evidence_summary"]["key_evidence"],
        "agreement_reference": agreement.map(|agreement| json!({
            "asa_id": interaction_id,
            "terms_hash": hex(agreement.terms.document),
            "breached_clauses": (!clauses.is_empty()).then_some(&clauses),
        })),
    });
    Ok(Some(with_own_hash(record, "claim_hash")))
}

pub async fn response(history: &History, texts: &Texts<'_>) -> Result<Option<Value>> {
    let given = history.events().find_map(|(step, event)| match event {
        Event::Responded { response, .. } => Some((step, Some(*response))),
        _ => None,
    });
    // An excuse lifts the inference, and with it the default.
    let is_silent = |step: &&Step| step.block.case.parties[1].inference.no_response;
    let silence = history.steps.iter().find(is_silent).filter(|_| is_silent(&history.latest()));
    let Some((step, response)) = given.or(silence.map(|step| (step, None))) else { return Ok(None) };
    let party = step.block.case.respondent();
    let (response_type, statement) = match response {
        Some(Response::Accept) => ("accept", None),
        Some(Response::Contest { statement, .. }) => ("contest", statement),
        None => ("default", None),
    };
    let record = json!({
        "version": VERSION,
        "response_id": history.ids.of("response", 0),
        "dispute_id": history.ids.dispute(),
        "respondent": reference(&step.block.state, party).await?,
        "response_type": response_type,
        "counter_evidence_ids": evidence_ids(&history.until(step), texts, party)?,
        "proposed_remediation": texts.specifics(statement)?.details,
        "explanation": texts.get(statement)?,
        "explanation_hash": hex(statement),
        "timestamp": time(step.block.time),
    });
    Ok(Some(with_own_hash(record, "response_hash")))
}

fn evidence_ids(history: &History, texts: &Texts, party: &AccountId) -> Result<Vec<Value>> {
    let own = submitted(history, texts)?.into_iter().filter(|it| it["submitted_by"] == names::agent(party));
    Ok(own.map(|item| item["evidence_id"].clone()).collect())
}

pub async fn offers(history: &History, texts: &Texts<'_>) -> Result<Vec<Value>> {
    let mut records = Vec::new();
    for (step, event) in history.events() {
        let Event::Offered { offer, .. } = event else { continue };
        let (terms, decision) = (offer.terms, offer.terms.decision);
        let proposer = &step.block.case.parties[usize::from(offer.party)].account;
        let record = json!({
            "version": VERSION,
            "offer_id": history.ids.of("offer", step.at),
            "dispute_id": history.ids.dispute(),
            "proposer": reference(&step.block.state, proposer).await?,
            "terms": texts.get(decision.reasoning)?,
            "terms_hash": hex(decision.reasoning),
            "remedy": decision.remedy,
            "compensation": money(decision.award),
            "remaining_claim": money(terms.remaining),
            "includes_reputation_impact": decision.fault.claimant > 0 || decision.fault.respondent > 0,
            "confidential_terms": terms.is_confidential,
            "timestamp": time(step.block.time),
            "status": status(&history.steps[step.at + 1..]),
        });
        records.push(with_own_hash(record, "offer_hash"));
    }
    Ok(records)
}

/// What became of an offer, by the steps that came `after` it.
fn status(after: &[Step]) -> &'static str {
    let fate = after.iter().filter_map(Step::dispute_event).find_map(|event| match event {
        Event::Ruled { ruling, .. } if ruling.forum == Forum::Settlement => Some("accepted"),
        Event::PartlySettled { .. } => Some("accepted"),
        Event::OfferAnswered { is_accepted: false, .. } => Some("rejected"),
        Event::Offered { .. } => Some("countered"),
        Event::Ruled { .. } | Event::Ended { .. } => Some("lapsed"),
        _ => None,
    });
    fate.unwrap_or("pending")
}
