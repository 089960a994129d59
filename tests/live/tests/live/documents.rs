//! Every kind of export, checked with no node: as it is, and with each of its leaves changed in turn.

use assize_live::{Dev, json_of, program};
use serde_json::{Value, json};
use std::{fs, process::Output};

/// Runs with no node to be found.
fn verify(document: &Value, keys: &[Value]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("document.json");
    fs::write(&file, format!("{document:#}")).unwrap();
    let mut assize = program("assize");
    assize.args(["document", "verify", "--json", "--node=none", "--home"]).arg(folder.path()).arg(file);
    assize.args(keys.iter().flat_map(|key| ["--public-key", key.as_str().unwrap()])).output().unwrap()
}

/// Copies of `value`, each with one change: a leaf altered, or a member or an item added or taken away.
fn variants(value: &Value) -> Vec<(String, Value)> {
    let with = |change: &dyn Fn(&mut Value)| {
        let mut copy = value.clone();
        change(&mut copy);
        copy
    };
    let mut found = Vec::new();
    match value {
        Value::Object(members) => {
            found.push(("/added".into(), with(&|it| it["added"] = json!(1))));
            for (key, member) in members {
                let each = variants(member).into_iter();
                found
                    .extend(each.map(|(at, new)| (format!("/{key}{at}"), with(&|it| it[key] = new.clone()))));
            }
        }
        Value::Array(items) => {
            let other_length = items.split_last().map_or(json!([1]), |(_, rest)| json!(rest));
            found.push(("/-".into(), other_length));
            for (nth, item) in items.iter().enumerate() {
                let each = variants(item).into_iter();
                found
                    .extend(each.map(|(at, new)| (format!("/{nth}{at}"), with(&|it| it[nth] = new.clone()))));
            }
        }
        Value::String(text) => {
            let first = if text.starts_with('a') { 'b' } else { 'a' };
            found.push((
                String::new(),
                String::from_iter([first].into_iter().chain(text.chars().skip(1))).into(),
            ));
        }
        Value::Bool(truth) => found.push((String::new(), json!(!truth))),
        Value::Number(_) | Value::Null => found.push((String::new(), json!(77_777))),
    }
    found
}

/// Returns what the check of the unchanged export says.
#[track_caller]
fn assert_tamper_evident(dev: &Dev, words: &str, keys: &[Value]) -> Value {
    let document = dev.ok(&format!("document export {words}"));
    let checked = json_of(verify(&document, keys));
    let unsigned = if words.starts_with("agreement") { json!(["/status"]) } else { json!([]) };
    assert_eq!(checked["not_covered"], unsigned, "{words}");
    for (at, changed) in variants(&document) {
        assert_eq!(verify(&changed, keys).status.code(), Some(1), "{words}: {at}");
    }
    checked
}

fn keys(dev: &Dev, whose: &str) -> Vec<Value> {
    dev.ok(&format!("document keys {whose}")).as_array().unwrap().clone()
}

fn key_sources(checked: &Value) -> Value {
    checked["signatures"].as_array().unwrap().iter().map(|it| it["key_source"].clone()).collect()
}

#[test]
fn no_change_to_a_claims_documents_goes_unnoticed() {
    let dev = Dev::start(&["--seed=appeal,settlement"]);
    let kinds =
        "result finding request claim response decision escalation initiated found filed decided outcome";
    for words in kinds
        .split(' ')
        .map(|kind| format!("{kind} 1"))
        .chain(["offer 2", "risk bob", "coc 1"].map(String::from))
    {
        assert_eq!(assert_tamper_evident(&dev, &format!("{words} --as alice"), &[])["signatures"], json!([]));
    }
    let chain = dev.ok("document export coc 1 --as alice");
    let of_type =
        |kind: &str| Vec::from_iter(chain.as_array().unwrap().iter().filter(|it| it["type"] == kind));
    let types = [
        "investigation_initiated",
        "investigation_finding",
        "dispute_filed",
        "dispute_decided",
        "dispute_outcome",
    ];
    assert_eq!(types.map(|kind| of_type(kind).len()), [1, 1, 1, 2, 2]);
    let decided: Value =
        serde_json::from_str(of_type("dispute_decided")[1]["data"].as_str().unwrap()).unwrap();
    assert_eq!(decided, dev.ok("document export decided 1 --as alice")["data"]);

    let checked = assert_tamper_evident(&dev, "agreement 1 --as bob", &keys(&dev, "alice"));
    assert_eq!(key_sources(&checked), json!(["given", "carried"]));
    let agreement = dev.ok("document export agreement 1 --as bob");
    assert!(!verify(&agreement, &keys(&dev, "eve")).status.success());
    let mut unhashed = agreement.clone();
    unhashed.as_object_mut().unwrap().remove("agreement_hash");
    assert!(!verify(&unhashed, &keys(&dev, "alice")).status.success());
    fs::write(dev.home.path().join("agreement.json"), agreement.to_string()).unwrap();
    assert_eq!(
        key_sources(&dev.ok("document verify agreement.json --on-chain")),
        json!(["registered", "registered"])
    );
}

#[test]
fn no_change_to_a_conflicts_documents_goes_unnoticed() {
    let dev = Dev::start(&["--seed=conflict"]);
    let panel = super::records::arbitrate(&dev, 2, "low", ["--vote for_claimant"; 3]);
    dev.ok("conflict object 2 --type rights --grounds Unheard --as bob");
    for words in ["audit 1", "coc 1", "dispute 1", "resolution 1 --as bob", "bundle 1", "objection 2"] {
        assert_eq!(assert_tamper_evident(&dev, words, &[])["signatures"], json!([]));
    }
    for (record, signer) in [
        ("dispute 1", "alice"),
        ("resolution 2", panel[0]),
        ("bundle 1", "arbitrator1"),
        ("objection 2", "bob"),
    ] {
        let (words, both) = (format!("{record} --as {signer}"), keys(&dev, &format!("--as {signer}")));
        assert_eq!(keys(&dev, signer), both[..1]);
        let native = assert_tamper_evident(&dev, &words, &[]);
        if record.starts_with("resolution") {
            let mut renamed = dev.ok(&format!("document export {words}"));
            let signature = renamed["signatures"][0].as_object_mut().unwrap();
            signature.retain(|field, _| !["public_key_b64", "agent_id_sig_b64"].contains(&field.as_str()));
            signature["agent_id"] = json!("agent:another");
            assert!(!verify(&renamed, &both[..1]).status.success());
        }
        let for_schema = assert_tamper_evident(&dev, &format!("{words} --dcp-schema"), &both);
        assert_eq!(
            [key_sources(&native), key_sources(&for_schema)],
            [json!(["carried"]), json!(["given", "given"])]
        );
        assert_eq!(native["record_type"], for_schema["record_type"]);
    }
    assert!(!dev.run("document export dispute 1 --dcp-schema --as bob").status.success());
}
