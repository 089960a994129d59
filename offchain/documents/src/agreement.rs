//! An agreement with what it takes to check it offline, and its results (ASA §4.1, §5.2).

use crate::{PublicKey, Result, canonical::with_own_hash, check::read_one, export::place};
use assize_client::{Actor, AgreementId, Signer, State, Vault, read_result, signed_form};
use serde_json::Value;

pub const ROLES: [&str; 2] = ["client", "provider"];

/// The signed document, with its signers' keys and a hash that covers its status too.
pub async fn export_agreement(reader: &Actor, id: AgreementId) -> Result<Value> {
    let state = reader.client().state().await?;
    let record = state.agreement(id).await?;
    let mut whole = signed_form(&reader.document(&record)?, &record);
    for (role, party) in ROLES.into_iter().zip([&record.client, &record.provider]) {
        if let Some((signature, agent)) = whole["signatures"].get_mut(role).zip(state.agent(party).await?) {
            signature["public_key_b64"] = PublicKey::registered(agent.signing_key).base64().into();
        }
    }
    Ok(with_own_hash(whole, "agreement_hash"))
}

/// One evaluator's result. `number` counts from 1; without it, the last.
pub async fn export_result(
    state: &State,
    vault: &Vault,
    reader: Option<&Signer>,
    id: AgreementId,
    number: Option<usize>,
) -> Result<Value> {
    let assignment = state.assignment(id).await?;
    let all = Vec::from_iter(assignment.iter().flat_map(|it| it.assessments()));
    let absent = || assize_client::Error::NotFound(format!("result for agreement {id}"));
    let last = all.len().checked_sub(1).ok_or_else(absent)?;
    let (_, assessment) = all[place(number, all.len())?.unwrap_or(last)];
    read_one(&read_result(vault, assessment, reader)?)
}
