//! Other people's documents, whole and with each leaf changed. The live tests do the same to every export.

use super::*;
use crate::{signature, vectors};
use assize_client::Signer;
use serde_json::json;

fn check_value(document: &Value, keys: &[PublicKey]) -> Result<Checked> {
    check(format!("{document:#}").as_bytes(), keys)
}

fn leaves(value: &Value, at: &str) -> Vec<String> {
    match value {
        Value::Object(members) if !members.is_empty() => {
            members.iter().flat_map(|(key, it)| leaves(it, &format!("{at}/{key}"))).collect()
        }
        Value::Array(items) if !items.is_empty() => {
            items.iter().enumerate().flat_map(|(nth, it)| leaves(it, &format!("{at}/{nth}"))).collect()
        }
        _ => vec![at.into()],
    }
}

/// The report must be exact: a change goes unnoticed where it says so, and nowhere else.
#[track_caller]
fn assert_covers_what_it_says(name: &str, document: &Value, keys: &[PublicKey]) -> Checked {
    let checked = check_value(document, keys).unwrap_or_else(|error| panic!("{name}: {error}"));
    for leaf in leaves(document, "") {
        let mut changed = document.clone();
        let value = changed.pointer_mut(&leaf).unwrap();
        *value = match &*value {
            Value::String(text) if text.starts_with('a') => format!("b{}", &text[1..]).into(),
            Value::String(text) => String::from_iter(['a'].into_iter().chain(text.chars().skip(1))).into(),
            _ => json!(77_777),
        };
        let is_under = |place: &String| {
            place.split('/').zip(leaf.split('/')).all(|(listed, step)| listed == step || listed == "*")
        };
        assert_eq!(
            check_value(&changed, keys).is_ok(),
            checked.not_covered.iter().any(is_under),
            "{name}{leaf}"
        );
    }
    checked
}

fn signed_files() -> impl Iterator<Item = (String, Value, Vec<PublicKey>)> {
    vectors::files("dcp/signed", &["json"]).into_iter().map(|(name, bytes)| {
        let file = read_one(&bytes).unwrap();
        let keys = file["public_keys"].as_array().unwrap().iter().map(vectors::key).collect();
        (name, file, keys)
    })
}

#[test]
fn the_sdks_records_hold_by_carried_keys_and_by_given_ones() {
    for (name, file, keys) in signed_files() {
        let sources = |checked: &Checked| Vec::from_iter(checked.signatures.iter().map(|it| it.key_source));
        let whole = assert_covers_what_it_says(&name, &file, &[]);
        let labels = ["/note", "/schema", "/schema_valid"];
        assert!(whole.not_covered.iter().all(|it| labels.contains(&it.as_str())), "{name}");
        assert_eq!(sources(&whole), vec![KeySource::Carried; keys.len()]);
        assert_eq!(format!("{}.schema.json", whole.record_type), file["schema"]);

        let bare = assert_covers_what_it_says(&name, &file["document"], &keys);
        assert_eq!((sources(&bare), bare.not_covered.len()), (vec![KeySource::Given; keys.len()], 0));
        assert!(matches!(check_value(&file["document"], &keys[1..]), Err(Error::NoKey { .. })));
        let stranger = PublicKey::both_of(&Signer::generate().0);
        assert!(matches!(check_value(&file, &stranger), Err(Error::DidNotSign { .. })));
    }
}

#[test]
fn half_of_a_composite_signature_is_not_enough() {
    for (name, file, keys) in signed_files().filter(|(.., keys)| keys.len() == 2) {
        assert!(matches!(check_value(&file["document"], &keys[..1]), Err(Error::NoKey { .. })));
        for half in ["classical", "pq"] {
            for binding in ["pq_over_classical", "classical_only"] {
                let mut stripped = file.clone();
                let composite = &mut stripped["document"][COMPOSITE];
                (composite[half], composite["binding"]) = (Value::Null, binding.into());
                assert!(check_value(&stripped, &[]).is_err(), "{name} {half} {binding}");
                assert!(check_value(&stripped["document"], &keys).is_err(), "{name} {half} {binding}");
            }
        }
    }
}

#[test]
fn the_published_composite_signatures_and_bundle_hold() {
    let Some(interop) = vectors::json("dcp/vectors/interop_vectors.json") else { return };
    let keys = ["ed25519", "ml_dsa_65"].map(|it| vectors::key(&interop["test_keys"][it]));
    for (group, keys) in [("composite_signatures", &keys[..]), ("classical_only_signatures", &keys[..1])] {
        for (name, vector) in interop[group].as_object().unwrap() {
            let mut document =
                interop["canonicalization"][vector["payload_key"].as_str().unwrap()]["input"].clone();
            document[COMPOSITE] = vector[COMPOSITE].clone();
            assert!(check_value(&document, keys).is_err(), "{name} is not under the tag of disputes");
            assert_covers_what_it_says(
                name,
                &json!({ "context": vector["context"], "document": document }),
                keys,
            );
        }
    }
    let bundle = vectors::json("dcp/examples/citizenship_bundle.signed.json").unwrap();
    assert_eq!(assert_covers_what_it_says("bundle", &bundle, &[]).hashes.len(), 2);
    for (name, bytes) in vectors::files("dcp/examples", &["json"]) {
        assert_eq!(check(&bytes, &[]).is_ok(), name.contains("signed"), "the others have placeholders");
    }
}

#[test]
fn the_packages_documents_hold_as_far_as_their_hashes_reach() {
    for (name, bytes) in vectors::files("reference", &["json"]) {
        match name.as_str() {
            "formulas.json" => assert!(matches!(check(&bytes, &[]), Err(Error::Unrecognised))),
            _ => _ = assert_covers_what_it_says(&name, &read_one(&bytes).unwrap(), &[]),
        }
    }
}

#[test]
fn a_chain_of_consciousness_passes_if_it_is_intact() {
    let Some(expected) = vectors::json("coc/expected.json") else { return };
    for (name, verdict) in expected["files"].as_object().unwrap() {
        let found = check(&vectors::bytes(&format!("coc/{name}")).unwrap(), &[]);
        assert_eq!(found.is_ok(), verdict["intact"], "{name}: {found:?}");
    }
    let export = vectors::json("coc/valid_export.json").unwrap();
    assert!(
        assert_covers_what_it_says("export", &export, &[]).not_covered.contains(&"/*/schema_version".into())
    );
}

#[test]
fn joint_signatures_hold_side_by_side_and_each_given_key_must_be_among_them() {
    let signers = [Signer::generate().0, Signer::generate().0];
    let keys = signers.each_ref().map(|signer| PublicKey::registered(signer.signing_key()));
    let mut record = json!({ "record_type": "arbitration_resolution", "votes": 2, "signatures": [] });
    assert!(matches!(check_value(&record, &[]), Err(Error::Unsigned)));
    signers.iter().for_each(|signer| signature::sign(&mut record, signer).unwrap());
    let checked = assert_covers_what_it_says("resolution", &record, &keys[..1]);
    assert!(checked.not_covered.is_empty());
    assert_eq!([0, 1].map(|at| checked.signatures[at].key_source), [KeySource::Given, KeySource::Carried]);

    record["signatures"][1] = record["signatures"][0].clone();
    assert!(check_value(&record, &[]).unwrap_err().to_string().contains("signs twice"));
    record["signatures"].as_array_mut().unwrap().pop();
    assert!(matches!(check_value(&record, &keys), Err(Error::DidNotSign { .. })));
}

#[test]
fn nothing_passes_for_want_of_anything_to_check() {
    let texts =
        ["{}", "[]", "null", "[[]]", r#"{"entry_hash":1}"#, r#"{"claim_hash":null}"#, r#"{"bundle":{}}"#];
    let more =
        [r#"{"composite_sig":{}}"#, r#"{"record_type":"audit_chain"}"#, r#"{"offer_hash":"","n":1e999}"#];
    for text in texts.into_iter().chain(more) {
        assert!(check(text.as_bytes(), &[]).is_err(), "{text}");
    }
    let hashed = crate::canonical::with_own_hash(json!({ "votes": 2 }), "decision_hash");
    assert!(check_value(&hashed, &[]).is_ok());
    assert!(check_value(&hashed, &PublicKey::both_of(&Signer::generate().0)).is_err());
}
