//! A case's evidence as records (AJP §4.2.2). Neither a log nor an exhibit is ever read.

use crate::{
    History, Result,
    blocks::Block,
    canonical::rfc8785,
    history::Step,
    names::{Ids, agent, hex, time},
    texts::Texts,
};
use assize_client::{
    AccountId, Hash, Interaction, Ratings, RuntimeEvent,
    reputation::Dimension,
    runtime::{disputes, investigations, reputation::Rating},
};
use assize_forensics::protocol_kind;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

/// Provenance tiers (AJP §4.2.3).
const ANCHORED: u8 = 1;
const ATTESTED: u8 = 2;
const BILATERAL: u8 = 3;
const SELF_REPORTED: u8 = 4;

/// What the parties submitted, their ratings of each other, and last the agreement or receipt.
pub async fn whole(history: &History, texts: &Texts<'_>) -> Result<Vec<Value>> {
    let (mut corpus, ids) = (submitted(history, texts)?, history.ids);
    let (opening, latest): (&Block, &Block) = (&history.steps[0].block, &history.latest().block);
    let Some(interaction) = opening.case.grounds.as_ref().map(|grounds| grounds.interaction) else {
        return Ok(corpus);
    };
    // The chain drops a pair of ratings once the interaction can no longer be rated, which a case can outlast.
    for block in [latest, opening] {
        let Some(pair) = block.state.ratings(interaction).await? else { continue };
        for (nth, (rater, content)) in revealed(&pair).into_iter().enumerate() {
            let hash = <[u8; 32]>::from(Sha256::digest(rfc8785(&content)?)).into();
            let mut record = on_chain(ids, block, ids.of("rating", nth), "rating_record", hash);
            record["source"]["agent_id"] = agent(rater).into();
            record["content"] = content;
            corpus.push(record);
        }
        break;
    }
    let document = match interaction {
        Interaction::Agreement(id) => opening.state.agreement(id).await?.terms.document,
        Interaction::Receipt(id) => opening.state.receipt(id).await?.document,
    };
    corpus.push(on_chain(ids, opening, ids.interaction(), "transaction_receipt", document));
    Ok(corpus)
}

/// The logs, the witnesses' attestations and the manifests of exhibits.
pub fn submitted(history: &History, texts: &Texts) -> Result<Vec<Value>> {
    let (mut corpus, finding) = (Vec::new(), texts.finding()?);
    for step in &history.steps {
        match &step.event {
            RuntimeEvent::Investigations(investigations::Event::EvidenceSubmitted { evidence, .. }) => {
                for &item in evidence.iter() {
                    let mut record = stated(history.ids, corpus.len(), step, "interaction_log", item);
                    add_findings(&mut record, item, finding);
                    corpus.push(record);
                }
            }
            RuntimeEvent::Disputes(disputes::Event::EvidenceSubmitted { item, .. }) => {
                let mut record = stated(history.ids, corpus.len(), step, "self_report", *item);
                record["content"] = json!(texts.manifest(*item)?);
                corpus.push(record);
            }
            _ => {}
        }
    }
    Ok(corpus)
}

/// An item with only its submitter's word behind it.
fn stated(ids: Ids, nth: usize, step: &Step, kind: &str, item: Hash) -> Value {
    let submitter = &step.entry["agent_id"];
    json!({
        "evidence_id": ids.of("evidence", nth),
        "evidence_type": kind,
        "provenance_tier": SELF_REPORTED,
        "source": { "agent_id": submitter, "system": null, "timestamp": time(step.block.time), "anchor_proof": null },
        "submitted_by": submitter,
        "content_hash": hex(item),
        "content": null,
        "chain_of_custody": null,
    })
}

/// What the investigation made of an item, if the finding knows it as a log, an attestation or a timestamp.
fn add_findings(record: &mut Value, item: Hash, finding: &Value) {
    let mut logs = finding["evidence_summary"]["sources"].as_array().into_iter().flatten();
    let mut seals = finding["basis"]["seals"].as_array().into_iter().flatten();
    if let Some(log) = logs.find(|it| it["chain_of_custody"][0]["integrity_hash"] == json!(hex(item))) {
        let (kind, system) =
            log["format"].as_str().and_then(protocol_kind).unwrap_or(("interaction_log", "custom"));
        record["evidence_type"] = kind.into();
        record["provenance_tier"] = tier(log).into();
        record["source"]["system"] = system.into();
        record["source"]["anchor_proof"] = log["anchor_proof"].clone();
        record["chain_of_custody"] = log["chain_of_custody"].clone();
    } else if let Some(seal) = seals.find(|it| it["document"] == json!(item)) {
        let witness = seal["by"].as_str().and_then(|it| it.parse::<AccountId>().ok());
        record["evidence_type"] = "external_attestation".into();
        record["provenance_tier"] = json!(if seal["kind"] == "timestamp" { ANCHORED } else { ATTESTED });
        record["source"]["agent_id"] = json!(witness.as_ref().map(agent));
        record["source"]["system"] = "custom".into();
        record["source"]["timestamp"] = seal["at"].clone();
        record["content"] = json!({ "head": seal["head"] });
    }
}

/// The best tier that all of a log's records have earned.
fn tier(log: &Value) -> u8 {
    let tiers = [("anchored", ANCHORED), ("attested", ATTESTED), ("corroborated", BILATERAL)];
    let earned = tiers.into_iter().find(|(kind, _)| log["provenance"][kind] == log["records"]);
    earned.map_or(SELF_REPORTED, |(_, tier)| tier)
}

/// Each rating that has been opened, with who gave it.
fn revealed(Ratings { parties, ratings, .. }: &Ratings) -> Vec<(&AccountId, Value)> {
    let content = |side: usize| {
        let Rating::Revealed(scores) = &ratings[side] else { return None };
        let scores =
            Dimension::ALL.iter().zip(scores).map(|(it, score)| json!({ "dimension": it, "score": score }));
        Some((
            &parties[side],
            json!({ "rated": agent(&parties[1 - side]), "scores": Vec::from_iter(scores) }),
        ))
    };
    (0..parties.len()).filter_map(content).collect()
}

/// Something that `block` holds, dated by that block.
fn on_chain(ids: Ids, block: &Block, id: String, kind: &str, content_hash: Hash) -> Value {
    let proof =
        json!({ "chain": hex(ids.chain), "block": block.number, "block_hash": hex(block.state.hash()) });
    json!({
        "evidence_id": id,
        "evidence_type": kind,
        "provenance_tier": ANCHORED,
        "source": { "agent_id": null, "system": "custom", "timestamp": time(block.time), "anchor_proof": proof },
        "content_hash": hex(content_hash),
        "content": null,
        "chain_of_custody": null,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use assize_client::runtime::reputation::Phase;
    use assize_forensics::{Basis, Custody, Handling, Log, Seal, SealKind, head};

    #[test]
    fn a_log_has_its_anchor_and_an_attestation_its_witness() {
        let log = Log::new("run", include_bytes!("../../../../examples/failed-run.otlp.json"));
        let (witness, attestation) = (AccountId::from([7; 32]), Hash::repeat_byte(9));
        let (at, head) = ("2030-01-01T00:00:00Z".parse().unwrap(), head(log).unwrap());
        let anchor = Seal { kind: SealKind::Anchor, by: "bob".into(), at, head, document: None };
        let seen = Seal {
            kind: SealKind::Attestation,
            by: witness.to_string(),
            at,
            head,
            document: Some(attestation),
        };
        let custody = vec![Handling { custodian: "bob".into(), received: at, action: Custody::Stored }];
        let basis = Basis { seals: vec![anchor.clone(), seen], custody, ..Basis::default() };
        let mut finding = Vec::new();
        basis.investigate(&[log], &Default::default(), &|_| ()).unwrap().write_json(&mut finding).unwrap();
        let record = |item: Hash| {
            let mut record = json!({});
            add_findings(&mut record, item, &serde_json::from_slice(&finding).unwrap());
            record
        };

        let log = record(<[u8; 32]>::from(Sha256::digest(log.bytes)).into());
        assert_eq!(json!([log["provenance_tier"], log["source"]["anchor_proof"]]), json!([1, anchor]));
        let seen = record(attestation);
        assert_eq!(
            json!([
                seen["evidence_type"],
                seen["provenance_tier"],
                seen["source"]["agent_id"],
                seen["content"]["head"]
            ]),
            json!(["external_attestation", 2, agent(&witness), head])
        );
        assert_eq!(record(Hash::repeat_byte(1)), json!({}));
    }

    #[test]
    fn only_an_opened_rating_is_evidence() {
        let [alice, bob] = [1u8, 2].map(|byte| AccountId::from([byte; 32]));
        let pair = Ratings {
            parties: [alice.clone(), bob.clone()],
            ratings: [Rating::Absent, Rating::Revealed([10, 20, 30, 40, 50])],
            phase: Phase::Done,
            deadline: None,
            closes_at: 0,
            window: 0,
        };
        let [(rater, content)] = &revealed(&pair)[..] else { panic!("one rating was opened") };
        assert_eq!((*rater, &content["rated"]), (&bob, &json!(agent(&alice))));
        assert_eq!(content["scores"][1], json!({ "dimension": "accuracy", "score": 20 }));
    }
}
