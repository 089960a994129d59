//! The `objection_record` (DCP-07 §8.2).

use crate::{
    History, Kind, Result,
    export::Record,
    history::Step,
    names::{self, agent, sha256, time},
    texts::Texts,
};
use assize_client::{Objection, runtime::disputes::Event};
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
        let body = json!({
            "objection_id": id,
            "resolution_id": super::resolution::id_at(history, step),
            "objecting_party": {
                "agent_id": agent(&party.account),
                "principal_id": party.principal.as_ref().map(names::principal),
            },
            "objection_type": objection.kind,
            "grounds": {
                "summary": null,
                "detailed_reasoning": texts.get(objection.grounds)?,
                "detailed_reasoning_hash": sha256(objection.grounds),
                "evidence_references": null,
                "precedent_references": null,
            },
            "requested_remedy": null,
            "status": "filed",
            "filed_at": time(objection.filed_at),
            "timestamp": time(objection.filed_at),
        });
        Ok(super::record(history, Kind::Objection, step, vec![party.account.clone()], body))
    };
    filed(history).map(record).collect()
}
