//! Against what the protocol authors' Python package writes.

use crate::support::*;
use assize_asa::{Document, Template};
use assize_verifier::{Request, parse_hash};
use serde_json::{Value, json};
use std::{env, fs, path::Path};

fn reference(name: &str) -> Option<Vec<u8>> {
    let beside = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let path = env::var_os("ASSIZE_SHARED").map_or(beside, Into::into).join("data/reference").join(name);
    let bytes = fs::read(&path).ok();
    if bytes.is_none() {
        let absence = format!("{} is absent; ASSIZE_SHARED names its folder", path.display());
        assert!(env::var_os("CI").is_none(), "{absence}");
        eprintln!("Skipping: {absence}");
    }
    bytes
}

fn parsed(name: &str) -> Option<Value> {
    reference(name).map(|bytes| serde_json::from_slice(&bytes).unwrap())
}

#[test]
fn the_templates_have_the_packages_criteria() {
    for name in ["research", "code_generation", "data_analysis", "translation", "review", "general"] {
        let Some(bytes) = reference(&format!("agreement_{name}.json")) else { return };
        let theirs = Document::read(&bytes).unwrap().criteria;
        assert_eq!(json!(Template::named(name).unwrap().criteria), json!(theirs));
    }
}

#[test]
fn the_same_scores_give_the_packages_results() {
    let Some((agreement, deliverable)) =
        reference("agreement_research.json").zip(reference("deliverable.md"))
    else {
        return;
    };
    for name in ["verification_pass.json", "verification_fail.json"] {
        let theirs = parsed(name).unwrap();
        let mut request = Request::read(&agreement, "general").unwrap();
        request.expected_hash =
            Some(parse_hash(theirs["evidence_trail"]["deliverable_hash"].as_str().unwrap()).unwrap());
        for it in theirs["dimensions"].as_array().unwrap() {
            request.given.push((it["name"].as_str().unwrap().into(), it["score"].to_string()));
        }
        let ours = json!(verify(&request, &deliverable).unwrap());
        for path in [
            "/composite/score",
            "/determination/result",
            "/determination/payment_release_percent",
            "/dimensions/0/slo_met",
        ] {
            assert_eq!(ours.pointer(path), theirs.pointer(path), "{name} {path}");
        }
    }
}

#[test]
fn the_three_composites_are_the_packages() {
    let Some(formulas) = parsed("formulas.json") else { return };
    for case in formulas["composite"].as_array().unwrap() {
        let column = |name: &str| case["in"][name].as_array().unwrap().iter().enumerate();
        let dimensions: Value =
            column("weights").map(|(at, it)| json!({"name": format!("d{at}"), "weight": it})).collect();
        let mut request =
            request(json!({"dimensions": dimensions, "composite_method": case["in"]["method"]}));
        request.given = column("scores").map(|(at, it)| (format!("d{at}"), it.to_string())).collect();
        let ours = verify(&request, "work").unwrap().composite.score;
        assert_eq!(f64::from(ours.0), (case["out"].as_f64().unwrap() * 100.0).round(), "{case}");
    }
}
