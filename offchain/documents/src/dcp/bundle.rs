//! The `jurisprudence_bundle` (DCP-07 §7.2).

use crate::{
    History, Kind, Result,
    audit::Link,
    export::Record,
    names::{sha256, time},
    signature,
    texts::Texts,
};
use assize_client::{Forum, Hash, Precedent, RuntimeEvent, Topic, Vote};
use serde_json::{Value, json};

pub async fn bundle(history: &History, texts: &Texts<'_>) -> Result<Option<Record>> {
    let Some(ending) = history.ending() else { return Ok(None) };
    let amended = history.steps.iter().rfind(|step| matches!(step.event, RuntimeEvent::Jurisprudence(_)));
    let (latest, case, ids) = (amended.unwrap_or(ending), &ending.block.case, history.ids);
    let Some((id, precedent)) = case.precedent.zip(latest.block.precedent.as_ref()) else { return Ok(None) };
    let forum = precedent.ruling.forum;

    // The public forms, so that the hashes do not depend on who exports.
    let at_ending = history.until(ending);
    let no_texts = Texts::new(&at_ending, None);
    let dispute = super::dispute(&at_ending, &no_texts).await?;
    let resolution =
        super::resolutions(&at_ending, &no_texts)?.into_iter().find(|it| ending.link.precedes(&it.body));

    let agreed = case.offer.filter(|_| forum != Forum::ContextualArbitration);
    let (facts, topic) = super::stated::<Topic>(texts, case.claimant_statement())?;
    let body = json!({
        "jurisprudence_id": ids.precedent(id),
        "resolution_id": super::resolution::id_at(history, ending),
        "classification": {
            "dispute_type": precedent.subject,
            "resource_category": topic.resource_category,
            "resolution_pattern": agreed.map(|offer| offer.terms.pattern),
            "tags": precedent.tags,
        },
        "summary": summary(texts, (facts, case.claimant_statement()), precedent)?,
        "applicability": {
            "applicable_dispute_types": [precedent.subject],
            "applicable_conditions": precedent.tags,
            "inapplicable_conditions": precedent.exceptions,
        },
        "supersedes": Vec::from_iter(precedent.supersedes.map(|it| ids.precedent(it))),
        "superseded_by": precedent.superseded_by.map(|it| ids.precedent(it)),
        "authority_level": forum,
        "created_at": time(ending.block.time),
        "dispute_record_hash": hash_of(&dispute)?,
        "resolution_record_hash": resolution.as_ref().map(hash_of).transpose()?,
        "objections": Vec::from_iter(super::objection::ids(history)),
        "timestamp": time(latest.block.time),
    });
    // Terms that the parties agreed have no one author.
    let owners = precedent.author.clone().map_or_else(|| precedent.parties.to_vec(), |author| vec![author]);
    Ok(Some(super::record(history, Kind::Bundle, latest, owners, body)))
}

fn hash_of(record: &Record) -> Result<String> {
    let Link([sha256, _]) = Link::to(&signature::payload(&record.body))?;
    Ok(sha256)
}

fn summary(
    texts: &Texts,
    (facts, facts_item): (Option<String>, Option<Hash>),
    precedent: &Precedent,
) -> Result<Value> {
    let decision = precedent.ruling.decision;
    let rationale = (precedent.ruling.forum == Forum::ContextualArbitration).then_some(decision.reasoning);
    let dissents = precedent.votes.iter().filter(|it| ![decision.vote, Vote::Abstain].contains(&it.vote));
    let dissents = Some(Vec::from_iter(dissents.map(|it| it.reasoning))).filter(|it| !it.is_empty());
    // Some of the dissents must not pass for all of them.
    let in_words: Option<Vec<_>> =
        dissents.iter().flatten().map(|&it| texts.get(it)).collect::<Result<_>>()?;
    Ok(json!({
        "facts": facts,
        "facts_hash": sha256(facts_item),
        "holding": texts.get(decision.reasoning)?,
        "holding_hash": sha256(decision.reasoning),
        "rationale": texts.get(rationale)?,
        "rationale_hash": sha256(rationale),
        "dissent": dissents.as_ref().and(in_words).map(|texts| texts.join("\n\n")),
        "dissent_hashes": dissents.map(|items| Vec::from_iter(items.into_iter().map(sha256))),
    }))
}
