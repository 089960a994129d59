//! A person's conclusions on a case's finding (AJP §5.2), in the members that §5.3 has for them.

use super::VERSION;
use crate::{
    History, Result,
    canonical::with_own_hash,
    names::{agent, hex, time},
    texts::Texts,
};
use assize_client::{RuntimeEvent, runtime::investigations::Event};
use serde_json::{Value, json};

/// The figures are the chain's. The words are null for an exporter who cannot read them.
pub fn review(history: &History, texts: &Texts) -> Result<Option<Value>> {
    let case = history.case();
    let Some(review) = case.review else { return Ok(None) };
    let mut steps = history.steps.iter();
    let signed =
        steps.find(|step| matches!(step.event, RuntimeEvent::Investigations(Event::Reviewed { .. })));
    let document = texts.review()?;
    let record = json!({
        "version": VERSION,
        "review_id": history.ids.of("review", 0),
        "dispute_id": history.ids.dispute(),
        "timestamp": time(signed.map(|step| step.block.time)),
        "finding_hash": texts.finding_hash(),
        "reviewer_id": case.reviewer.as_ref().map(agent),
        "claimant_fault_pct": review.fault.claimant,
        "respondent_fault_pct": review.fault.respondent,
        "no_fault_pct": review.fault.no_fault,
        "confidence": f64::from(review.confidence) / 100.0,
        "is_clear_breach": review.is_clear_breach,
        "causal_analysis": document["causal_analysis"],
        "attribution": document["attribution"],
        "document_hash": hex(review.document),
    });
    Ok(Some(with_own_hash(record, "review_hash")))
}
