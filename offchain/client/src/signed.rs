//! An agreement's document with its status and signatures, and the check of those (ASA §4.1, §4.2).

use crate::{AccountId, Agreement, Error, Result, State, terms::terms_of};
use assize_asa::Document;
use assize_runtime::agreements::{Ending, Signature, Stage};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use sp_core::{Pair as _, ed25519};

const ROLES: [&str; 2] = ["client", "provider"];
const ALGORITHM: &str = "ed25519";

/// The agreement's state by the protocol's name.
pub fn status(agreement: &Agreement) -> &'static str {
    match agreement.stage {
        Stage::Proposed if agreement.negotiation.round == 0 => "proposed",
        Stage::Proposed => "negotiating",
        Stage::Signed | Stage::Funded => "active",
        Stage::Delivered => "delivered",
        Stage::Verified => "verified",
        Stage::Disputed => "disputed",
        Stage::Undelivered | Stage::Closed(Ending::Expired | Ending::NotDelivered) => "expired",
        Stage::Closed(Ending::Rejected) => "rejected",
        Stage::Closed(Ending::Completed) => "closed",
    }
}

/// The whole document, as the protocol writes it.
pub fn signed_form(document: &Document, agreement: &Agreement) -> Value {
    let written = ROLES.into_iter().zip(agreement.signatures).filter_map(|(role, signature)| {
        Some((role, json!({"scheme": ALGORITHM, "value": BASE64_STANDARD.encode(signature?)})))
    });
    let mut whole = document.json().clone();
    (whole["status"], whole["signatures"]) = (status(agreement).into(), written.collect());
    whole
}

impl State {
    /// Checks that both parties signed this document with their registered keys, and returns the two.
    pub async fn check_agreement(&self, whole: &Value) -> Result<[AccountId; 2]> {
        let document = Document::from_json(whole.clone())?;
        let (parties, _) = terms_of(&document, self.client.genesis)?;
        for (side, role) in ROLES.into_iter().enumerate() {
            let written = Some(&whole["signatures"][role]).filter(|it| it["scheme"] == ALGORITHM);
            let signature =
                written.and_then(|it| BASE64_STANDARD.decode(it["value"].as_str()?).ok()?.try_into().ok());
            self.check_signature(&document, side, &parties[side], signature).await?;
        }
        Ok(parties)
    }

    pub(crate) async fn check_signature(
        &self,
        document: &Document,
        side: usize,
        party: &AccountId,
        signature: Option<Signature>,
    ) -> Result<()> {
        let key = self.agent(party).await?.map(|agent| agent.signing_key.0.into());
        match key.zip(signature) {
            Some((key, it)) if ed25519::Pair::verify(&it.into(), document.signed_bytes(), &key) => Ok(()),
            _ => Err(Error::Invalid(format!(
                "the {}'s signature is missing, or is not on this document",
                ROLES[side]
            ))),
        }
    }
}
