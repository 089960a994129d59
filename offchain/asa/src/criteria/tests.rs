use super::*;
use serde_json::json;

fn criteria() -> Value {
    json!({
        "dimensions": [
            {"name": "Accuracy", "weight": 50, "slo": {"operator": "GTE", "value": "85"}, "colour": "red",
             "shadow_metric": "hallucination_rate", "shadow_slo": {"operator": "lte", "value": 5}},
            {"name": "source_quality", "weight": "30%", "check": {"type": "count", "of": "Links"},
             "slo": {"operator": "between", "value": [5, 200]}},
            {"name": "solved", "weight": 20, "guarantee": "pass@5"},
        ],
        "composite_method": "Geometric Mean",
        "quality_gates": ["all_tests_pass", {"condition": "sources_gte_2.5", "type": "threshold"}, "composite_gt_70"],
        "gate_logic": "all_must_pass",
    })
}

#[test]
fn criteria_are_read_as_people_write_them_and_written_as_the_protocol_does() {
    let read = Criteria::read(&criteria(), "").unwrap();
    assert_eq!(read.rubric().weights[..], [500_000, 300_000, 200_000]);
    assert_eq!((read.method, read.threshold), (Method::GeometricMean, DEFAULT_THRESHOLD));
    assert_eq!((read.dimensions[1].metric, read.position("Sources")), (Metric::Count, Some(1)));
    let subjects = read.gates.iter().map(|gate| gate.threshold.as_ref().map(|it| it.subject.as_deref()));
    assert_eq!(subjects.collect::<Vec<_>>(), [None, Some(Some("source_quality")), Some(None)]);

    let written = json!(read);
    assert_eq!(written["dimensions"][0]["slo"], json!({"operator": "gte", "value": 85}));
    assert_eq!(written["guarantee_type"], "probabilistic");
    assert_eq!(json!(Criteria::read(&written, "").unwrap()), written);
}

#[test]
fn an_error_names_its_field() {
    for (path, value, expected) in [
        ("dimensions", json!([]), "dimensions: list at least one"),
        ("dimensions", json!(vec![0; 17]), "dimensions: there can be at most 16"),
        ("dimensions[0].weight", json!(30), "dimensions: the weights sum to 80"),
        ("dimensions[0].weight", json!(-1), "dimensions[0].weight: "),
        ("dimensions[2].name", json!("accuracy"), "dimensions[2].name: the name"),
        ("dimensions[0].metric", json!("stars"), "dimensions[0].metric: unknown variant"),
        ("dimensions[0].metric", json!("boolean"), "dimensions[0].slo.value: "),
        ("dimensions[0].slo.value", json!(101), "dimensions[0].slo.value: scores end"),
        ("dimensions[0].slo.value", json!("NaN"), "dimensions[0].slo.value: "),
        ("dimensions[1].slo.value", json!([9, 5]), "dimensions[1].slo.value: write two"),
        ("dimensions[1].slo", json!(null), "dimensions[1].slo: "),
        ("dimensions[1].check", json!({"type": "command", "run": "make"}), "dimensions[1].check.type: "),
        ("dimensions[2].guarantee", json!("pass@0"), "dimensions[2].guarantee: "),
        ("guarantee_type", json!("deterministic"), "guarantee_type: "),
        ("composite_threshold", json!(101), "composite_threshold: "),
        ("gate_logic", json!("any"), "gate_logic: "),
        ("quality_gates[0]", json!("speed_gte_5"), "quality_gates[0]: \"speed\" is not"),
        ("quality_gates[1].condition", json!("fast"), "quality_gates[1].condition: "),
    ] {
        let mut document = json!({"criteria": criteria()});
        json::set(&mut document["criteria"], path, value).unwrap();
        let error = Criteria::read(&document, "criteria").unwrap_err().to_string();
        assert!(error.starts_with(&format!("criteria.{expected}")), "{error}");
    }
}

#[test]
fn each_operator_treats_its_boundary_as_named() {
    use Operator::*;
    let meets = |operator| {
        let objective = Objective { operator, value: Target::One(Quantity::Number(5.0)) };
        [4.0, 5.0, 6.0].map(|it| u8::from(objective.is_met(Quantity::Number(it))))
    };
    let expected = [[0, 1, 1], [0, 0, 1], [1, 1, 0], [1, 0, 0], [0, 1, 0], [1, 0, 1]];
    assert_eq!([Gte, Gt, Lte, Lt, Eq, Neq].map(meets), expected);
}
