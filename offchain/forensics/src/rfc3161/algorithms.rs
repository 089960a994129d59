//! The signatures that can be checked, on a token and on its certificates.

use der::asn1::ObjectIdentifier;
use p256::ecdsa::signature::{self, hazmat::PrehashVerifier};
use rustls_pki_types::{AlgorithmIdentifier, InvalidSignature, SignatureVerificationAlgorithm, alg_id};
use sha2::{Digest, Sha512};
use std::ops::RangeInclusive;
use x509_cert::spki::SubjectPublicKeyInfoOwned;

const RSA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.1");
const ED25519: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.101.112");
const P256: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.3.1.7");
const P384: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.132.0.34");
/// The length in DER of a key of 2048 to 8192 bits.
const RSA_KEY_BYTES: RangeInclusive<usize> = 268..=1040;

/// Each of them is strong.
pub fn supported() -> Vec<&'static dyn SignatureVerificationAlgorithm> {
    let mut algorithms = webpki::ALL_VERIFICATION_ALGS.to_vec();
    algorithms.push(&EcdsaWithSha512::P256);
    algorithms.push(&EcdsaWithSha512::P384);
    algorithms
}

/// The kind of key, if none of those takes it. This tells a signature that cannot be checked from a false one.
pub fn unsupported(key: &SubjectPublicKeyInfoOwned) -> Option<String> {
    let curve = key.algorithm.parameters.as_ref().and_then(|it| it.decode_as::<ObjectIdentifier>().ok());
    let kind = curve.unwrap_or(key.algorithm.oid);
    if kind == RSA {
        let is_usual = RSA_KEY_BYTES.contains(&key.subject_public_key.raw_bytes().len());
        (!is_usual).then(|| "RSA of under 2048 or over 8192 bits".to_owned())
    } else {
        (![P256, P384, ED25519].contains(&kind)).then(|| format!("the key type or curve {kind}"))
    }
}

/// The pairings of curve and hash that `ring` lacks.
#[derive(Debug)]
enum EcdsaWithSha512 {
    P256,
    P384,
}

impl EcdsaWithSha512 {
    fn verify(&self, key: &[u8], hash: &[u8], signature: &[u8]) -> Result<(), signature::Error> {
        match self {
            Self::P256 => p256::ecdsa::VerifyingKey::from_sec1_bytes(key)?
                .verify_prehash(hash, &p256::ecdsa::Signature::from_der(signature)?),
            Self::P384 => p384::ecdsa::VerifyingKey::from_sec1_bytes(key)?
                .verify_prehash(hash, &p384::ecdsa::Signature::from_der(signature)?),
        }
    }
}

impl SignatureVerificationAlgorithm for EcdsaWithSha512 {
    fn verify_signature(&self, key: &[u8], message: &[u8], signature: &[u8]) -> Result<(), InvalidSignature> {
        self.verify(key, &Sha512::digest(message), signature).map_err(|_| InvalidSignature)
    }

    fn public_key_alg_id(&self) -> AlgorithmIdentifier {
        match self {
            Self::P256 => alg_id::ECDSA_P256,
            Self::P384 => alg_id::ECDSA_P384,
        }
    }

    fn signature_alg_id(&self) -> AlgorithmIdentifier {
        alg_id::ECDSA_SHA512
    }
}
