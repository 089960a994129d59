//! Adding one decider's signature to a resolution that others may have signed (DCP-07 §6.1).

use crate::{
    Error, Kind, Result, canonical,
    check::read_one,
    signature::{self, OWN_HASH},
    verify::{as_of_record, ensure_agrees, history_of, verify_record},
};
use assize_client::Actor;
use serde_json::Value;

/// The resolution with `signer`'s signature too, if the chain bears it out and `signer` can confirm its texts.
pub async fn cosign(signer: &Actor, bytes: &[u8]) -> Result<Value> {
    let given = read_one(bytes)?;
    let mut record = canonical::without(&given, &format!("/{OWN_HASH}"));
    if Kind::of_dcp_record(&record) != Some(Kind::Resolution) {
        return Err(Error::CannotCosign("only an arbitration_resolution takes several signatures"));
    }
    let (history, account) = (history_of(signer.client(), &record).await?, signer.account());
    let verified = verify_record(&history, Kind::Resolution, &given, bytes, &[]).await?;
    if verified.signers.contains(&account) {
        return Err(Error::CannotCosign("this account has signed it"));
    }
    if !verified.yet_to_sign.contains(&account) {
        return Err(Error::CannotCosign("this account is not among those who decided so"));
    }
    let (_, own) = as_of_record(&history, &record, Kind::Resolution, Some(signer)).await?;
    // The file may lack a text that this account can read, but have none that it cannot.
    match ensure_agrees(&signature::payload(&own.body), &signature::payload(&record), "") {
        Err(Error::Contradicted(pointer)) => return Err(Error::UnconfirmedText(pointer)),
        agreed => agreed?,
    }
    signature::sign(&mut record, signer.signer()).map(|()| record)
}
