//! From values to scores, gates, payouts and the protocol's result.

use crate::support::*;
use assize_asa::{Template, json::get};
use assize_primitives::{Grade, Score};
use assize_verifier::{Error, Request, Verdict, parse_hash};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

fn worked_example(gates: Value) -> Request {
    let rows = [
        ("completeness", 20, 80),
        ("relevance", 20, 90),
        ("source_quality", 15, 70),
        ("writing_quality", 10, 75),
    ];
    let row = |(name, weight, least)| json!({"name": name, "weight": weight, "slo": {"operator": "gte", "value": least}});
    let mut dimensions = vec![row(("accuracy", 25, 85))];
    dimensions[0]["shadow_metric"] = "hallucination_rate".into();
    dimensions[0]["shadow_slo"] = json!({"operator": "lte", "value": 5});
    dimensions.extend(rows.map(row));
    dimensions.push(json!({"name": "timeliness", "weight": 10, "slo": {"operator": "eq", "value": true}}));
    let values = [
        ("accuracy", "88"),
        ("completeness", "82"),
        ("relevance", "94"),
        ("sources", "78"),
        ("Writing", "81"),
    ];
    let request = giving(request(json!({"dimensions": dimensions, "quality_gates": gates})), &values);
    Request { delivery_seconds: Some(2753), max_duration_seconds: Some(3600), ..request }
}

#[test]
fn the_worked_example_scores_87_and_releases_85_percent() {
    let mut request = worked_example(json!([]));
    request.given.push(("hallucination_rate".into(), "3.2".into()));
    let result = json!(verify(&request, "one two three").unwrap());
    for (path, expected) in [
        ("composite", json!({"score": 87, "method": "weighted_average", "threshold": 75, "passed": true})),
        ("determination.result", json!("PASS")),
        ("determination.payment_release_percent", json!(85)),
        ("dimensions[0].evidence", json!("Given by the evaluator.")),
        ("dimensions[0].slo_target", json!(85)),
        ("dimensions[0].shadow_metric.value", json!(3.2)),
        ("dimensions[0].shadow_metric.slo_met", json!(true)),
        ("dimensions[1].shadow_metric.name", json!("word_count")),
        ("dimensions[1].shadow_metric.value", json!(3)),
        ("dimensions[5].score", json!(100)),
    ] {
        assert_eq!(get(&result, path), Some(&expected), "{path}");
    }
}

#[test]
fn anyone_can_recompute_the_evaluation_hash_from_the_printed_result() {
    let printed = serde_json::to_string(&verify(&worked_example(json!([])), "ñ").unwrap()).unwrap();
    let mut result: Value = serde_json::from_str(&printed).unwrap();
    let stated = result["evidence_trail"].as_object_mut().unwrap().remove("evaluation_hash").unwrap();
    let canonical = serde_json_canonicalizer::to_string(&result).unwrap();
    assert!(canonical.contains(r#""confidence":1,"#), "{canonical}");
    assert_eq!(stated, format!("sha256:{:x}", Sha256::digest(canonical)));
}

#[test]
fn a_deliverable_with_another_hash_is_refused() {
    let hash = parse_hash(&format!("SHA256:{:X}", Sha256::digest("agreed"))).unwrap();
    let request = Request { expected_hash: Some(hash), ..worked_example(json!([])) };
    assert!(verify(&request, "agreed").is_ok());
    assert!(matches!(verify(&request, "agreed\n"), Err(Error::HashMismatch { .. })));
}

#[test]
fn a_failed_gate_pays_nothing_and_a_missed_objective_is_only_recorded() {
    let outcome = |gates, rate: &str| {
        let mut request = worked_example(gates);
        request.given.push(("hallucination_rate".into(), rate.into()));
        let it = verify(&request, "work").unwrap();
        (it.determination.result, it.determination.payment_release_percent.0, it.meets_objectives())
    };
    assert_eq!(outcome(json!(["accuracy_gte_88", "composite_gte_87"]), "5"), (Verdict::Pass, 8500, true));
    assert_eq!(outcome(json!([]), "5.1"), (Verdict::Pass, 8500, false));
    for gate in ["accuracy_gte_89", "composite_gt_87", "hallucination_rate_lt_5"] {
        assert_eq!(outcome(json!([gate]), "5"), (Verdict::Fail, 0, true), "{gate}");
    }
}

#[test]
fn all_that_cannot_be_measured_is_named_at_once() {
    let gaps = |request| match verify(&request, "Accurate, complete and clear.") {
        Err(Error::Unmeasurable(gaps)) => gaps.into_iter().map(|it| it.name).collect::<Vec<_>>().join(" "),
        other => panic!("{other:?}"),
    };
    let general = Request::from_template(&Template::named("general").unwrap());
    assert_eq!(gaps(general), "accuracy completeness relevance clarity timeliness");
    let gated = worked_example(json!(["all_tests_pass", "is_signed", "hallucination_rate_lte_5"]));
    assert_eq!(gaps(gated), "all_tests_pass is_signed hallucination_rate");

    let result = json!(verify(&worked_example(json!([])), "work").unwrap());
    let shadow = &result["dimensions"][0]["shadow_metric"];
    assert!(shadow["value"].is_null() && shadow["slo_met"].is_null() && shadow["slo_target"] == 5);
}

#[test]
fn a_value_by_hand_must_fit_something_in_the_criteria() {
    for (values, cause) in [
        (&[("qualty", "80")][..], "these can: quality"),
        (&[("quality", "80"), ("Quality", "90")], "two values"),
        (&[("quality", "100.01")], "from 0 to 100"),
        (&[("quality", "-1")], "from 0 to 100"),
        (&[("quality", "NaN")], "not a number"),
        (&[("quality", "87,5")], "not a number"),
    ] {
        assert_refused(verify(&giving(single(json!({})), values), "work"), cause, false);
    }
}

#[test]
fn every_metric_becomes_a_score() {
    for (metric, operator, target, value, hundredths) in [
        ("percentage", "gte", json!(90), "89.999", 8999),
        ("score", "gte", json!(90), "0.29", 29),
        ("percentage", "lte", json!(5), "3.2", 9680),
        ("boolean", "eq", json!(false), "false", 10_000),
        ("count", "gte", json!(5), "4", 8000),
        ("count", "gte", json!(5), "50", 10_000),
        ("count", "gt", json!(5), "5", 9999),
        ("count", "eq", json!(0), "1", 0),
        ("count", "neq", json!(3), "3", 0),
        ("count", "between", json!([10, 20]), "25", 8000),
        ("duration_seconds", "lte", json!(60), "120", 5000),
    ] {
        let request = single(json!({"metric": metric, "slo": {"operator": operator, "value": target}}));
        let result = verify(&giving(request, &[("quality", value)]), "work").unwrap();
        assert_eq!(result.scores()[0], Score(hundredths), "{value} {operator} {target}");
    }
}

#[test]
fn a_guarantee_is_about_a_statistic_of_samples() {
    let request = single(json!({"guarantee": "pass@2", "slo": {"operator": "gte", "value": 95}}));
    let result = verify(&giving(request.clone(), &[("quality", "3/5,5/5")]), "work").unwrap();
    assert_eq!((result.scores()[0], result.meets_objectives()), (Score(9500), true));
    assert_refused(
        verify(&giving(request.clone(), &[("quality", "true")]), "work"),
        "needs 2 attempts",
        false,
    );
    assert_refused(verify(&request, "work"), "output is samples", false);
}

#[test]
fn a_request_file_sets_the_terms_and_its_url_is_never_fetched() {
    let server = Server::start(|_, _| ("200 OK", String::new()));
    let mut file = json!({
        "verification_id": "ver-1",
        "deliverable": {
            "content_hash": format!("sha256:{:x}", Sha256::digest("{")),
            "content_url": format!("http://127.0.0.1:{}/", server.port),
            "format": "json",
        },
        "quality_criteria": {"dimensions": [{"name": "non_empty", "weight": 1}]},
        "verification_config": {"depth": "Structural"},
    });
    let read = |file: &Value| Request::read(file.to_string().as_bytes(), "code");
    let result = verify(&read(&file).unwrap(), "{").unwrap();
    assert_eq!((result.verification_id.as_str(), result.composite.score), ("ver-1", Score::FULL));
    assert!(result.evidence_trail.remarks[0].contains("not well-formed JSON"));
    assert_refused(verify(&read(&file).unwrap(), "{}"), "hash", false);
    assert!(server.requests().is_empty());

    file["quality_criteria"] = json!({});
    assert_eq!(read(&file).unwrap().criteria.dimensions[0].name, "correctness");
    file["agreement_id"] = "asa-1".into();
    assert_refused(read(&file), "in the agreement", false);
    file["quality_criteria"] = json!({"dimensions": [{"name": "non_empty", "weight": 1}]});
    assert_refused(read(&file), "in the agreement", false);
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_chain_reaches_the_same_payout_from_the_assessment(
        scores in [0..=10_000u16, 0..=10_000],
        method in "weighted_average|geometric_mean|harmonic_mean",
    ) {
        let dimensions = json!([{"name": "a", "weight": 0.7}, {"name": "b", "weight": 0.3}]);
        let request = request(json!({"dimensions": dimensions, "composite_method": method, "quality_gates": ["b_gte_20"]}));
        let [a, b] = scores.map(|it| Score(it).to_string());
        let result = verify(&giving(request.clone(), &[("a", &a), ("b", &b)]), "work").unwrap();
        prop_assert_eq!(&result.scores()[..], &scores.map(Score));
        prop_assert_eq!(result.passes_gates(), scores[1] >= 2000);
        let grade = Grade::of(&request.criteria.rubric(), &[&result.assessment()]).unwrap();
        prop_assert_eq!(grade.score, result.composite.score);
        prop_assert_eq!(grade.percent(&request.release), result.determination.payment_release_percent);
    }
}
