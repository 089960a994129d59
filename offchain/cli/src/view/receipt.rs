//! A receipt.

use super::{Name, Time, by, row};
use assize_client::{Receipt, ReceiptId, Result, State};
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

#[derive(Serialize)]
pub struct ReceiptView {
    id: ReceiptId,
    #[serde(flatten)]
    record: Receipt,
}

impl ReceiptView {
    pub async fn read(state: &State, id: ReceiptId) -> Result<Self> {
        Ok(Self { id, record: state.receipt(id).await? })
    }
}

impl Display for ReceiptView {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Receipt { parties: [issuer, other], document, claims_close_at, deadline } = &self.record;
        match claims_close_at {
            Some(end) => writeln!(
                f,
                "Receipt {}: signed, and open to claims and ratings until {}",
                self.id,
                Time(*end)
            ),
            None => writeln!(f, "Receipt {}: waits for {} to sign{}", self.id, Name(other), by(*deadline)),
        }?;
        row(f, "Parties", format!("{} and {}", Name(issuer), Name(other)))?;
        row(f, "Document", format!("{document:?}"))
    }
}
