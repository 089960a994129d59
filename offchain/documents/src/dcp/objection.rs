//! The `objection_record` (DCP-07 §8.2).

use super::if_any;
use crate::{
    History, Kind, Result,
    export::Record,
    history::Step,
    names::{self, agent, sha256, time},
    texts::Texts,
};
use assize_client::{Grievance, Objection, runtime::disputes::Event};
use serde_json::json;

fn filed(history: &History) -> impl Iterator<Item = (String, &Step, Objection)> {
    history.events().filter_map(|(step, event)| {
        let Event::Objected { objection, .. } = event else { return None };
        Some((format!("obj:{}", history.ids.of("objection", step.at)), step, *objection))
    })
}

pub fn ids(history: &History) -> impl Iterator<Item = String> {
    filed(history).map(|(id, ..)| id)
}

pub fn objections(history: &History, texts: &Texts) -> Result<Vec<Record>> {
    let record = |(id, step, objection): (String, &Step, Objection)| {
        let party = &step.block.case.parties[usize::from(objection.party)];
        let (reasoning, stated) = super::stated::<Grievance>(texts, Some(objection.grounds))?;
        let precedents = stated.precedent_references.iter().map(|&it| history.ids.precedent(it));
        let remedy = (stated.remedy_type.is_some() || stated.remedy_description.is_some())
            .then(|| json!({ "type": stated.remedy_type, "description": stated.remedy_description }));
        let body = json!({
            "objection_id": id,
            "resolution_id": super::resolution::id_at(history, step),
            "objecting_party": {
                "agent_id": agent(&party.account),
                "principal_id": party.principal.as_ref().map(names::principal),
            },
            "objection_type": objection.kind,
            "grounds": {
                "summary": stated.summary,
                "detailed_reasoning": reasoning,
                "detailed_reasoning_hash": sha256(objection.grounds),
                "evidence_references": if_any(stated.evidence_references),
                "precedent_references": if_any(Vec::from_iter(precedents)),
            },
            "requested_remedy": remedy,
            "status": "filed",
            "filed_at": time(objection.filed_at),
            "timestamp": time(objection.filed_at),
        });
        Ok(super::record(history, Kind::Objection, step, vec![party.account.clone()], body))
    };
    filed(history).map(record).collect()
}
