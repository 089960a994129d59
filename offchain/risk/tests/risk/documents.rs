use crate::support::*;
use assize_primitives::{DAY, Severity};
use assize_risk::{Options, Papers};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

#[test]
fn a_case_gives_every_field_of_the_protocols_profile() {
    let mut it = bob(&case());
    // A quarter each of 80, 600 and 800, and a tenth of 160 for 15 days at 80% fault.
    let risk = json!({
        "overall": 386, "level": "moderate", "confidence": 0.9804, "low_confidence": false,
        "trend": "degrading", "overall_30_days_before": 0, "percentile": 50,
    });
    assert_eq!(it["risk_score"], risk);
    let dimensions = json!({
        "incident_frequency": {"score": 80, "incidents_per_1000_interactions": 1.0, "basis": "1 / 1000"},
        "severity_profile": {"score": 600, "distribution": {"critical": 0, "high": 1, "medium": 0, "low": 0}},
        "fault_history": {"score": 800, "disputes_at_fault": 1, "average_fault_pct": 80.0, "disputes_no_fault": 0},
        "cooperation_score": {"score": 1000, "evidence_provision_rate": 1.0, "response_rate": 1.0, "adverse_inferences": 0},
        "recovery_capability": {"score": 840, "mean_time_to_resolution": 1_296_000, "remediation_compliance_rate": 1.0},
    });
    assert_eq!(it["dimension_scores"], dimensions);
    assert_eq!(
        it["risk_factors"][1],
        json!({"factor": "found_at_fault", "severity": "high", "evidence": "dispute x1"})
    );
    assert_eq!(
        it["comparable_agents"],
        json!({"class": "unclassified", "class_average_score": 242, "class_size": 2})
    );
    assert_eq!(
        (&it["data_window"]["start"], &it["data_window"]["findings_count"]),
        (&json!("2026-03-02T00:00:00Z"), &json!(1))
    );
    let outputs = &it["actuarial_outputs"];
    assert_eq!([&outputs["expected_loss_rate"], &outputs["recommended_premium_basis"]], [4.0, 6.04]);

    let hash = it.as_object_mut().unwrap().remove("profile_hash").unwrap();
    assert_eq!(hash, const_hex::encode(Sha256::digest(serde_json_canonicalizer::to_vec(&it).unwrap())));
    assert_eq!(uuid::Uuid::parse_str(it["profile_id"].as_str().unwrap()).unwrap().get_version_num(), 4);
}

#[test]
fn each_party_bears_its_own_fault_and_only_the_respondent_the_loss() {
    let client = profile(&score(&case()).unwrap(), "client");
    assert_eq!(client["dimension_scores"]["fault_history"]["score"], 200);
    assert_eq!(client["actuarial_outputs"]["expected_loss_rate"], 0.0);
}

#[test]
fn what_nobody_has_finally_decided_raises_no_score() {
    let appealable = changed(decision(2, [0, 100], 9000, "USD"), "is_final", json!(false));
    let more = [
        case(),
        vec![finding(2, "bob", "critical"), claim(2, "bob"), appealable, finding(3, "bob", "critical")],
    ];
    let (before, after) = (bob(&case()), bob(&more.concat()));
    for part in ["risk_score", "dimension_scores", "actuarial_outputs"] {
        assert_eq!(after[part], before[part]);
    }
    assert_eq!(after["data_window"]["findings_count"], 3);
    let accused =
        score_bytes(finding(1, "bob", "critical").to_string().as_bytes(), &Options::at(NOW)).unwrap();
    assert_eq!(profile(&accused, "bob")["risk_score"]["level"], "unrated");
}

#[test]
fn an_appeal_replaces_the_decision_that_it_was_against() {
    let appeal = changed(decision(1, [0, 0], 0, ""), "timestamp", json!("2027-03-01T06:00:00Z"));
    let it = bob(&[vec![appeal], case()].concat());
    assert_eq!([&it["risk_score"]["overall"], &it["data_window"]["disputes_count"]], [0, 1]);
}

#[test]
fn amounts_in_different_currencies_are_never_added() {
    let more = [(2, 1000, " usd"), (3, 700_000, "JPY")].map(|(number, amount, currency)| {
        vec![claim(number, "bob"), decision(number, [0, 50], amount, currency)]
    });
    let scored = score(&[case(), more.concat()].concat()).unwrap();
    let outputs = &profile(&scored, "bob")["actuarial_outputs"];
    assert!(
        outputs["expected_loss_rate"].is_null() && outputs["loss_severity_distribution"]["p50"].is_null()
    );
    let each = outputs["by_currency"].as_array().unwrap().iter();
    let each = each
        .map(|it| json!([it["currency"], it["expected_loss_rate"], it["loss_severity_distribution"]["p50"]]));
    assert_eq!(json!(Vec::from_iter(each)), json!([["JPY", 700.0, 700_000.0], ["USD", 5.0, 2500.0]]));
    assert_eq!(scored.to_csv().lines().filter(|line| line.starts_with("bob,")).count(), 2);
}

#[test]
fn what_was_settled_before_the_decision_is_part_of_the_loss() {
    let with_part = |currency| {
        let part = json!({"amount": 600, "currency": currency});
        let decided = changed(decision(1, [20, 80], 4000, "USD"), "remediation.settled_earlier", part);
        score(&[claim(1, "bob"), decided])
    };
    let scored = with_part("usd").unwrap();
    assert_eq!(profile(&scored, "bob")["actuarial_outputs"]["loss_severity_distribution"]["p50"], 4600.0);
    assert!(with_part("JPY").unwrap_err().to_string().contains("its currency is not the award's"));
}

#[test]
fn a_decision_without_its_claim_is_tied_by_its_evidence_or_by_an_option() {
    let findings = vec![finding(1, "bob", "high"), finding(2, "eve", "low")];
    let bare = decision(1, [20, 80], 4000, "USD");
    let citing = changed(bare.clone(), "findings_of_fact", json!([{"evidence_ids": ["e1"]}]));
    let severity = |it: Value| it["dimension_scores"]["severity_profile"]["score"].clone();
    assert_eq!(severity(bob(&[findings.clone(), vec![citing]].concat())), 600);
    assert_eq!(severity(bob(&[findings[0].clone(), bare.clone()])), 600);

    let ambiguous = [findings, vec![bare]].concat();
    assert!(score(&ambiguous).unwrap_err().to_string().contains("document 3: a decision names no party"));
    let options = Options { respondent: Some("bob".into()), severity: Severity::Low, ..options() };
    let scored = score_bytes(json!(ambiguous).to_string().as_bytes(), &options).unwrap();
    assert_eq!(severity(profile(&scored, "bob")), 200);
    assert!(scored.notes.contains(&"Decisions tied to no finding, taken to be of low severity: 1".into()));
}

#[test]
fn silence_and_disobedience_lower_cooperation_and_recovery() {
    let response = json!({"dispute_id": "x1", "response_type": "default", "respondent": {"agent_id": "bob"}});
    let data = json!({"dispute_id": "x1", "agent_role": "respondent", "remediation_complied": false});
    let it = bob(&[case(), vec![response, json!({"event_type": "DISPUTE_OUTCOME", "data": data})]].concat());
    let [cooperation, recovery] =
        ["cooperation_score", "recovery_capability"].map(|name| &it["dimension_scores"][name]);
    assert_eq!([&cooperation["score"], &recovery["score"]], [400, 240]);
    assert_eq!([&cooperation["response_rate"], &recovery["remediation_compliance_rate"]], [0.0, 0.0]);
}

#[test]
fn time_and_interactions_decide_what_counts() {
    let overall = |options: Options| {
        let scored = score_bytes(json!(case()).to_string().as_bytes(), &options).unwrap();
        profile(&scored, "bob")["risk_score"]["overall"].clone()
    };
    let later = [231, 365].map(|days| overall(Options { at: NOW + days * DAY, ..options() }));
    assert_eq!(later, [193, 0]);
    assert_eq!(overall(Options { at: NOW - DAY, ..options() }), 0);
    assert_eq!(overall(Options::at(NOW)), 616);
    assert_eq!(overall(Options { interactions: [("bob".into(), 0)].into(), ..options() }), Value::Null);
    let stated =
        json!({"agent_id": "bob", "total_interactions": "100", "type": "Coding", "model": "llama-3.1"});
    let it = bob(&[case(), vec![stated]].concat());
    assert_eq!(
        it["comparable_agents"],
        json!({"class": "coding/llama_3_1/-", "class_average_score": 566, "class_size": 1})
    );
}

#[test]
fn files_read_the_same_in_any_order_twice_over_and_however_they_were_saved() {
    let lines = Vec::from_iter(case().iter().rev().chain(&case()).map(Value::to_string)).join("\r\n\r\n");
    let wrapped = json!({"dispute_id": "x1", "finding_id": "f1", "claim": case()[1], "decision": case()[2]});
    let utf16 = Vec::from_iter(format!("\u{feff}{lines}").encode_utf16().flat_map(u16::to_le_bytes));
    let loose = lines.replace("\"high\"", "\" High\"").replace(":80", ":80.0").replace("4000", "\"4000.00\"");
    let files = [format!("\u{feff}// saved\n{lines}"), format!("{wrapped:#}{:#}", case()[0]), loose];
    for bytes in files.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(profile(&score_bytes(&bytes, &options()).unwrap(), "bob"), bob(&case()));
    }
}

#[test]
fn an_agents_name_stays_text_in_a_spreadsheet_and_a_terminal() {
    let names = ["=1+1", "+1", "-1", "@a", "007", "TRUE", "a;=1", "a\n=1", "a,\"b", "x\u{1b}[2J"];
    let scored = score(&names.map(|name| json!({"agent_id": name, "total_interactions": 1}))).unwrap();
    let csv = scored.to_csv();
    let cells = Vec::from_iter(
        csv::Reader::from_reader(csv.as_bytes()).records().map(|it| it.unwrap()[0].to_owned()),
    );
    assert_eq!(
        cells,
        ["'+1", "'-1", "'007", "'=1+1", "'@a", "'TRUE", "a\n'=1", "a,\"b", "a;'=1", "x\u{1b}[2J"]
    );
    assert!(!scored.to_string().contains('\u{1b}'));
}

#[test]
fn the_python_packages_case_has_its_losses_and_confidence() {
    let Some(theirs) = reference("risk_profile") else { return };
    let theirs: Value = serde_json::from_slice(&theirs).unwrap();
    let at =
        theirs["generated_at"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap().as_millisecond() as u64;
    for names in
        [&["finding", "decision"][..], &["finding", "claim", "decision"], &["dispute", "finding", "evidence"]]
    {
        let mut papers = Papers::default();
        names.iter().for_each(|name| papers.read(name, &reference(name).unwrap()).unwrap());
        let scored = papers.score(&Options { usual_interactions: Some(400), ..Options::at(at) }).unwrap();
        let ours = profile(&scored, "urn:example:provider");
        for path in [
            "risk_score.confidence",
            "dimension_scores.fault_history.score",
            "dimension_scores.incident_frequency.incidents_per_1000_interactions",
            "actuarial_outputs.expected_loss_rate",
            "actuarial_outputs.loss_severity_distribution.p99",
            "actuarial_outputs.recommended_premium_basis",
        ] {
            let [ours, theirs] = [&ours, &theirs].map(|it| assize_asa::json::get(it, path).unwrap().as_f64());
            assert_eq!(ours, theirs, "{path} from {names:?}");
        }
        // The package charges the whole incident, and gets 450. This agent's share of it is 80%.
        assert_eq!(ours["risk_score"]["overall"], 400);
    }
}

#[test]
fn stated_inferences_count_and_a_ruling_that_no_interactions_hide_is_reported() {
    let mut documents = case();
    documents[2]["adverse_inferences"] = json!({"respondent": {"count": 1, "no_response": false}});
    let cooperation = bob(&documents)["dimension_scores"]["cooperation_score"].take();
    assert_eq!(json!([cooperation["score"], cooperation["evidence_provision_rate"]]), json!([400, 0.0]));

    let idle = Options { usual_interactions: Some(0), ..options() };
    let scored = score_bytes(json!(case()).to_string().as_bytes(), &idle).unwrap();
    assert!(scored.notes.iter().any(|note| note.contains("have decisions, but are unrated")));
}

#[test]
fn a_subject_keeps_the_proof_of_identity_that_its_documents_give() {
    let proof = |respondent: serde_json::Value| {
        let mut documents = case();
        documents[1]["respondent"] = respondent;
        profile(&score(&documents).unwrap(), "bob")["subject"]["identity_proof"].take()
    };
    assert_eq!(proof(json!({"agent_id": "bob"})), "");
    assert_eq!(proof(json!({"agent_id": "bob", "identity_proof": "coc:9f86"})), "coc:9f86");
    let exported = json!({"agent_id": "did:web:bob.example", "identity_proof": "attested", "account": "bob"});
    assert_eq!(proof(exported), "attested as did:web:bob.example");
}
