//! JSON that an account has signed, which anyone can check with no chain.

use crate::{AccountId, Error, Result, Signer};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use sp_core::{Pair as _, sr25519};

/// The record's type, a zero byte, and the RFC 8785 form of all but the signature.
fn message(record_type: &str, record: &Value) -> Result<Vec<u8>> {
    let canonical =
        serde_json_canonicalizer::to_string(record).map_err(|cause| Error::Invalid(cause.to_string()))?;
    Ok(format!("assize/{record_type}\0{canonical}").into())
}

impl Signer {
    /// `content`, which is an object, with its type and this account's signature.
    pub fn sign_record(&self, record_type: &str, content: &impl Serialize) -> Result<Value> {
        let mut record = json!(content);
        record["record_type"] = record_type.into();
        let signature = BASE64_STANDARD.encode(self.sign(&message(record_type, &record)?)?);
        record["signature"] = json!({ "alg": "sr25519", "account": self.account(), "sig_b64": signature });
        Ok(record)
    }
}

/// Who signed a record of this type, and its content.
pub fn open_record<T: DeserializeOwned>(record_type: &str, json: &[u8]) -> Result<(AccountId, T)> {
    let other_type = || Error::Invalid(format!("it is not a signed {}", record_type.replace('_', " ")));
    let mut record: Value = serde_json::from_slice(json.strip_prefix(b"\xef\xbb\xbf").unwrap_or(json))
        .map_err(|_| other_type())?;
    let signature = record.as_object_mut().and_then(|members| members.remove("signature"));
    let signature = signature.filter(|_| record["record_type"] == record_type).ok_or_else(other_type)?;
    let message = message(record_type, &record)?;
    let signer = || {
        let account: AccountId = signature["account"].as_str()?.parse().ok()?;
        let bytes: [u8; 64] = BASE64_STANDARD.decode(signature["sig_b64"].as_str()?).ok()?.try_into().ok()?;
        sr25519::Pair::verify(&bytes.into(), &message, &<[u8; 32]>::from(account.clone()).into())
            .then_some(account)
    };
    let signer = signer().ok_or_else(|| Error::Invalid("its signature does not hold".into()))?;
    Ok((signer, serde_json::from_value(record).map_err(|_| other_type())?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_opens_however_it_is_laid_out_and_not_once_it_is_changed() {
        let signer = Signer::generate().0;
        let record = signer.sign_record("note", &json!({ "share": 0.5 })).unwrap();
        let open =
            |kind, record: &Value| open_record::<Value>(kind, format!("\u{feff}{record:#}").as_bytes());
        assert_eq!(open("note", &record).unwrap().0, signer.account());
        assert!(open("review", &record).is_err());
        let stranger = json!(Signer::generate().0.account());
        for (pointer, value) in [("/share", json!(0.6)), ("/signature/account", stranger)] {
            let mut changed = record.clone();
            *changed.pointer_mut(pointer).unwrap() = value;
            assert_eq!(open("note", &changed).unwrap_err().to_string(), "its signature does not hold");
        }
    }
}
