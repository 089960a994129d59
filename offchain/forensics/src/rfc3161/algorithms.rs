//! Tells a signature that cannot be checked from one that is false.

use der::asn1::ObjectIdentifier;
use ring::digest::{Algorithm, SHA512};
use std::ops::RangeInclusive;
use x509_cert::spki::SubjectPublicKeyInfoOwned;

const RSA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.1");
const ED25519: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.101.112");
const P256: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.3.1.7");
const P384: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.132.0.34");
/// The length in DER of a key of 2048 to 8192 bits.
const RSA_KEY_BYTES: RangeInclusive<usize> = 268..=1040;

/// The algorithm's name, if `ring` lacks it.
pub fn unsupported(key: &SubjectPublicKeyInfoOwned, hash: &Algorithm) -> Option<String> {
    let curve = key.algorithm.parameters.as_ref().and_then(|it| it.decode_as::<ObjectIdentifier>().ok());
    let kind = curve.unwrap_or(key.algorithm.oid);
    if kind == RSA {
        let is_usual = RSA_KEY_BYTES.contains(&key.subject_public_key.raw_bytes().len());
        (!is_usual).then(|| "RSA of under 2048 or over 8192 bits".to_owned())
    } else if kind == P256 || kind == P384 {
        let curve = if kind == P256 { "P-256" } else { "P-384" };
        (*hash == SHA512).then(|| format!("ECDSA on {curve} with SHA-512"))
    } else {
        (kind != ED25519).then(|| format!("the key type or curve {kind}"))
    }
}
