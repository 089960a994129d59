//! DCP's version 1 bundle, whose audit chain its conformance vectors use (DCP-03).

use super::{
    inquest::{Inquest, ensure_is},
    malformed,
};
use crate::{Error, Result, canonical, keys::Algorithm::Ed25519};
use serde_json::Value;
use sha2::{Digest, Sha256, digest::Output};

pub fn check(inquest: &mut Inquest, signed: &Value) -> Result<&'static str> {
    let (bundle, written, at) = (&signed["bundle"], &signed["signature"], "/signature");
    let bytes = canonical::rfc8785(bundle)?;
    ensure_is(at, written, "alg", Ed25519.name())?;
    inquest.carry(at, Ed25519, written["signer"].get("public_key_b64"))?;
    inquest.signature(at, (Ed25519, None), &written["sig_b64"], &bytes)?;

    let entries = bundle["audit_entries"].as_array().map_or(&[][..], Vec::as_slice);
    let intent = const_hex::encode(Sha256::digest(canonical::rfc8785(&bundle["intent"])?));
    let (mut previous, mut leaves) = ("GENESIS".to_owned(), Vec::new());
    for (nth, entry) in entries.iter().enumerate() {
        if entry["prev_hash"] != previous || entry["intent_hash"] != intent {
            return Err(Error::BrokenLink(nth + 1));
        }
        leaves.push(Sha256::digest(canonical::rfc8785(entry)?));
        previous = const_hex::encode(leaves[nth]);
    }
    let root =
        merkle_root::<Sha256>(leaves).ok_or_else(|| malformed("/bundle/audit_entries", "some entries"))?;
    let [whole, root] = [Sha256::digest(bytes), root].map(|it| format!("sha256:{}", const_hex::encode(it)));
    inquest.hash(signed, "/signature/bundle_hash", &whole, "the SHA-256 of the bundle")?;
    inquest.hash(
        signed,
        "/signature/merkle_root",
        &root,
        "over audit entries that link up and cite the intent",
    )?;
    let covered = ["/alg", "/sig_b64", "/bundle_hash", "/merkle_root", "/signer/public_key_b64"];
    inquest.leave_out(at, written, &covered);
    inquest.leave_out("", signed, &["/bundle", at]);
    inquest.note("the signatures on records inside the bundle are covered, but were not checked themselves");
    Ok("citizenship bundle")
}

/// An odd node pairs with itself.
fn merkle_root<D: Digest>(mut level: Vec<Output<D>>) -> Option<Output<D>> {
    while level.len() > 1 {
        let parent =
            |pair: &[Output<D>]| D::new_with_prefix(&pair[0]).chain_update(&pair[pair.len() - 1]).finalize();
        level = level.chunks(2).map(parent).collect();
    }
    level.pop()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vectors;
    use sha3::Sha3_256;

    #[test]
    fn hashes_and_roots_are_those_of_the_published_vectors() {
        let Some(golden) = vectors::json("dcp/vectors/golden_vectors.json") else { return };
        let signed = vectors::json("dcp/examples/citizenship_bundle.signed.json").unwrap();
        fn assert_holds<D: Digest>(golden: &Value, entries: &Value, name: &str) {
            let (dual, hex) = (&golden["dual_hash_vectors"], const_hex::encode::<&Output<D>>);
            let hash = |entry| D::digest(canonical::rfc8785(entry).unwrap());
            let leaves = Vec::from_iter(entries.as_array().unwrap().iter().map(hash));
            (0..2).for_each(|at| assert_eq!(hex(&leaves[at]), dual["audit_entry_dual_hashes"][at][name]));
            assert_eq!(
                const_hex::encode(merkle_root::<D>(leaves.clone()).unwrap()),
                dual["dual_merkle_roots"][name]
            );
            let of_input =
                |vector: &Value| const_hex::encode(D::digest(vector["input_utf8"].as_str().unwrap()));
            assert_eq!(of_input(&dual["raw_dual_hash"]), dual["raw_dual_hash"][name]);
            for vector in ["hello", "empty"].map(|it| &golden["hash_vectors"][format!("{name}_{it}")]) {
                assert_eq!(of_input(vector), vector["expected_hex"]);
            }
        }
        assert_holds::<Sha256>(&golden, &signed["bundle"]["audit_entries"], "sha256");
        assert_holds::<Sha3_256>(&golden, &signed["bundle"]["audit_entries"], "sha3_256");
    }
}
