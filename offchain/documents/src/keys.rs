//! Public keys, and an account's two secret ones for documents.

use crate::{Error, Result};
use assize_client::{Hash, Signer};
use base64::prelude::{BASE64_STANDARD, Engine};
use fips204::{
    ml_dsa_65,
    traits::{KeyGen, SerDes, Signer as _, Verifier},
};
use serde::{Serialize, Serializer};
use sha2::{Digest, Sha256};
use sp_core::{Pair as _, ed25519};
use std::{fmt, str::FromStr};

const KID_BYTES: usize = 16;

/// The two halves of DCP's composite signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    Ed25519,
    MlDsa65,
}

impl Algorithm {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ed25519 => "ed25519",
            Self::MlDsa65 => "ml-dsa-65",
        }
    }

    fn key_bytes(self) -> usize {
        match self {
            Self::Ed25519 => Hash::len_bytes(),
            Self::MlDsa65 => ml_dsa_65::PK_LEN,
        }
    }
}

/// An Ed25519 or ML-DSA-65 key, written `ed25519:BASE64` or `ml-dsa-65:BASE64`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicKey {
    pub(crate) algorithm: Algorithm,
    bytes: Vec<u8>,
}

impl PublicKey {
    /// The one that an account registers as its `signing_key`.
    pub fn registered(signing_key: Hash) -> Self {
        Self { algorithm: Algorithm::Ed25519, bytes: signing_key.as_bytes().into() }
    }

    /// Both of those with which `signer` signs documents.
    pub fn both_of(signer: &Signer) -> [Self; 2] {
        let bytes = post_quantum_pair(signer).0.into_bytes().into();
        [Self::registered(signer.signing_key()), Self { algorithm: Algorithm::MlDsa65, bytes }]
    }

    /// The id by which a DCP signature names it.
    pub fn kid(&self) -> String {
        let digest = Sha256::digest([self.algorithm.name().as_bytes(), &[0], &self.bytes].concat());
        const_hex::encode(&digest[..KID_BYTES])
    }

    pub(crate) fn decode(algorithm: Algorithm, base64: &str) -> Result<Self> {
        let (name, length) = (algorithm.name(), algorithm.key_bytes());
        let bytes = BASE64_STANDARD.decode(base64).ok().filter(|bytes| bytes.len() == length);
        let bytes =
            bytes.ok_or_else(|| Error::BadKey(format!("an {name} key is {length} bytes in base64")))?;
        Ok(Self { algorithm, bytes })
    }

    pub(crate) fn base64(&self) -> String {
        BASE64_STANDARD.encode(&self.bytes)
    }

    pub(crate) fn has_signed(&self, message: &[u8], signature: &[u8]) -> bool {
        let key = &self.bytes[..];
        let verify = || match self.algorithm {
            Algorithm::Ed25519 => {
                Some(ed25519::Pair::verify(&signature.try_into().ok()?, message, &key.try_into().ok()?))
            }
            Algorithm::MlDsa65 => {
                let key = ml_dsa_65::PublicKey::try_from_bytes(key.try_into().ok()?).ok()?;
                Some(key.verify(message, signature.try_into().ok()?, &[]))
            }
        };
        verify().unwrap_or(false)
    }
}

impl FromStr for PublicKey {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, base64) = text.trim().split_once(':').unwrap_or_default();
        let is_named = |it: &Algorithm| it.name().eq_ignore_ascii_case(&name.replace('_', "-"));
        let algorithm = [Algorithm::Ed25519, Algorithm::MlDsa65].into_iter().find(is_named);
        let unknown = || Error::BadKey("write a key as ed25519:BASE64 or ml-dsa-65:BASE64".into());
        Self::decode(algorithm.ok_or_else(unknown)?, base64)
    }
}

impl fmt::Display for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.algorithm.name(), self.base64())
    }
}

impl Serialize for PublicKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

fn post_quantum_pair(signer: &Signer) -> (ml_dsa_65::PublicKey, ml_dsa_65::PrivateKey) {
    ml_dsa_65::KG::keygen_from_seed(&signer.derive_secret(b"assize/ml-dsa-65-key").0)
}

/// The deterministic variant of FIPS 204, whose randomness is zero, with an empty context.
pub fn sign_post_quantum(signer: &Signer, message: &[u8]) -> [u8; ml_dsa_65::SIG_LEN] {
    post_quantum_pair(signer).1.try_sign_with_seed(&[0; 32], message, &[]).expect("the context is short")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vectors;

    #[test]
    fn a_key_is_read_as_it_is_written_and_only_at_its_own_length() {
        for key in PublicKey::both_of(&Signer::generate().0) {
            let shouted = format!(" {}:{}\r\n", key.algorithm.name().to_uppercase(), key.base64());
            assert_eq!(
                [key.to_string(), shouted].map(|it| it.parse::<PublicKey>().unwrap()),
                [(); 2].map(|()| key.clone())
            );
            for text in
                [key.base64(), format!("rsa:{}", key.base64()), format!("{}:AAAA", key.algorithm.name())]
            {
                assert!(text.parse::<PublicKey>().is_err());
            }
        }
    }

    #[test]
    fn ed25519_is_that_of_rfc_8032() {
        let Some(rfc) = vectors::json("dcp/vectors/ed25519_rfc8032.json") else { return };
        for vector in rfc["test_vectors"].as_array().unwrap() {
            let bytes = |field: &str| const_hex::decode(vector[field].as_str().unwrap()).unwrap();
            let key = PublicKey::registered(Hash::from_slice(&bytes("public_key_hex")));
            assert!(key.has_signed(&bytes("message_hex"), &bytes("signature_hex")));
            assert!(!key.has_signed(b"other", &bytes("signature_hex")));
        }
    }

    #[test]
    fn key_ids_are_those_of_the_published_vectors() {
        let Some(interop) = vectors::json("dcp/vectors/interop_vectors.json") else { return };
        for vector in interop["kid_derivation"].as_object().unwrap().values() {
            assert_eq!(vectors::key(vector).kid(), vector["expected_kid"]);
        }
    }
}
