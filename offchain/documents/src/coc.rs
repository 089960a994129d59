//! A case, or an agreement's results, as a whole Chain of Consciousness, in the form of the `chain-of-consciousness` package.

use crate::{History, Kind, Result, canonical, check::read_one, history::Step, names, texts::Texts};
use assize_client::{
    Actor, AgreementId, RuntimeEvent, Signer, State, Vault, read_result,
    runtime::disputes::{Event, Stage},
};
use futures::future::try_join_all;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

/// The agent of whatever no account did.
const CHAIN: &str = "assize";
/// The field of the first entry's data that says how many entries were written.
pub const LENGTH: &str = "assize_entries";

/// Every audit entry, and after it any event of AJP §5.10, §6.8 and §8.3 that it gives rise to.
pub async fn export_coc(history: &History, exporter: Option<&Actor>) -> Result<Vec<Value>> {
    let of_step = |step: &Step| {
        let entry = &step.entry;
        (
            step.at,
            json!({ "event_type": entry["event_type"], "agent_id": entry["agent_id"], "data": entry["details"] }),
        )
    };
    let mut events = Vec::from_iter(history.steps.iter().map(of_step));
    let kinds = [Kind::Initiated, Kind::Found, Kind::Filed, Kind::Decided, Kind::Outcome];
    let texts = Texts::with_observed(history, exporter).await?;
    let of_claim = kinds.into_iter().filter(|_| !history.case().is_conflict());
    let all = try_join_all(of_claim.map(|kind| kind.records_with(history, &texts))).await?;
    for (kind, records) in kinds.into_iter().zip(all) {
        // Both parties' outcomes follow the one ending.
        let causes = history.steps.iter().filter(|step| gives_rise_to(kind, step)).cycle();
        events.extend(causes.zip(records).map(|(step, record)| (step.at, record.body)));
    }
    events.sort_by_key(|(at, _)| *at);

    let about = json!({ "dispute_id": history.ids.dispute(), LENGTH: events.len() + 1 });
    events.insert(0, (0, json!({ "event_type": "genesis", "data": about })));
    Ok(link(events.iter().map(|(at, event)| (&history.steps[*at].entry["timestamp"], event))))
}

/// Each evaluator's result for an agreement (ASA §9.1), entered as of `state`.
pub async fn export_results_coc(
    state: &State,
    vault: &Vault,
    reader: Option<&Signer>,
    id: AgreementId,
) -> Result<Vec<Value>> {
    let (assignment, now) = futures::try_join!(state.assignment(id), state.timestamp())?;
    let mut events = Vec::new();
    for (seat, assessment) in assignment.iter().flat_map(|it| it.assessments()) {
        let (agent, result) =
            (names::agent(&seat.evaluator), read_one(&read_result(vault, assessment, reader)?)?);
        events.push(json!({ "event_type": "verification_result", "agent_id": agent, "data": result }));
    }
    if events.is_empty() {
        return Err(assize_client::Error::NotFound(format!("result for agreement {id}")).into());
    }
    let about = json!({ "agreement": id, LENGTH: events.len() + 1 });
    events.insert(0, json!({ "event_type": "genesis", "data": about }));
    let now = json!(names::time(now));
    Ok(link(events.iter().map(|event| (&now, event))))
}

fn gives_rise_to(kind: Kind, step: &Step) -> bool {
    // A claim that the chain files has its finding from the start, and never waits to be filed.
    if kind == Kind::Found && step.block.case.is_automatic() {
        return matches!(step.dispute_event(), Some(Event::Opened { .. }));
    }
    matches!(
        (kind, &step.event),
        (Kind::Initiated, RuntimeEvent::Disputes(Event::Opened { .. }))
            | (Kind::Found, RuntimeEvent::Disputes(Event::Entered { stage: Stage::AwaitingClaim, .. }))
            | (Kind::Filed, RuntimeEvent::Disputes(Event::Filed { .. }))
            | (Kind::Decided, RuntimeEvent::Disputes(Event::Ruled { .. }))
            | (Kind::Outcome, RuntimeEvent::Disputes(Event::Ended { .. }))
    )
}

/// The package's optional `schema_version` is left out, since no hash would cover it.
fn link<'a>(events: impl Iterator<Item = (&'a Value, &'a Value)>) -> Vec<Value> {
    let hash = |text: &str| const_hex::encode(Sha256::digest(text));
    let mut head = const_hex::encode([0; 32]);
    let entries = events.enumerate().map(|(seq, (time, event))| {
        let ts = time.as_str().unwrap_or_default().replace('Z', "+00:00");
        let kind = event["event_type"].as_str().unwrap_or_default().to_lowercase();
        let (agent, data) = (event["agent_id"].as_str().unwrap_or(CHAIN), canonical::python(&event["data"]));
        let data_hash = hash(&data);
        let entry_hash = hash(&format!("{seq}|{ts}|{kind}|{agent}|{data_hash}|{head}"));
        let prev_hash = std::mem::replace(&mut head, entry_hash);
        json!({
            "seq": seq,
            "ts": ts,
            "type": kind,
            "agent": agent,
            "data": data,
            "data_hash": data_hash,
            "prev_hash": prev_hash,
            "entry_hash": head,
        })
    });
    entries.collect()
}
