use crate::support::*;
use serde_json::{Value, json};

#[test]
fn a_wrong_field_is_named_with_its_file_and_document() {
    for (at, path, value, cause) in [
        (0, "incident.severity", json!("grave"), "incident.severity: unknown variant `grave`"),
        (0, "parties.subjects", json!([{}]), "parties.subjects[0].agent_id: it is missing"),
        (1, "respondent", Value::Null, "respondent.agent_id: it is missing"),
        (2, "timestamp", json!("01/03/2027"), "timestamp: \"01/03/2027\" is not a time"),
        (2, "fault_determination.respondent_fault_pct", json!(0.8), "write a whole number from 0 to 100"),
        (2, "fault_determination.respondent_fault_pct", json!(81), "come to more than 100"),
        (2, "fault_determination", Value::Null, "claimant_fault_pct: it is missing"),
        (2, "remediation.compensation.amount", json!("4,000"), "\"4,000\" is not an amount"),
        (2, "remediation.compensation.amount", json!(-1), "\"-1\" is not an amount"),
        (2, "remediation.compensation.amount", json!(1e16), "it is over 10^15"),
        (2, "remediation.compensation.currency", json!(""), "currency: it is missing"),
        (2, "remediation.compensation.currency", json!("USD."), "is not a code such as USD"),
        (2, "remediation.compensation.currency", json!("$"), "is not a code such as USD"),
    ] {
        let mut documents = case();
        documents[at] = changed(documents[at].clone(), path, value);
        let error = score(&documents).unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("file, document {}: ", at + 1)) && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn compensation_of_no_stated_amount_is_reported() {
    let mut documents = case();
    documents[2]["remediation"]["compensation"].take();
    assert!(score(&documents).unwrap().notes[0].contains("of no stated amount"));
}

#[test]
fn documents_that_contradict_each_other_are_refused() {
    for (rival, cause) in [
        (finding(1, "bob", "low"), "finding \"f1\" was already read"),
        (claim(1, "eve"), "claim \"c1\" was already read"),
        (decision(1, [0, 10], 5, "USD"), "at the same time as file, document"),
    ] {
        let error = score(&[case(), vec![rival]].concat()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let mut documents = case();
    documents[0]["finding_hash"] = json!("ff");
    assert!(score(&documents).unwrap_err().to_string().contains("cites another finding_hash"));
}

#[test]
fn what_is_not_the_protocols_json_is_refused_with_its_cause() {
    let (deep, nested) =
        ("[".repeat(100_000), format!("{}{{}}{}", "{\"claim\":".repeat(10_000), "}".repeat(10_000)));
    for (bytes, cause) in [
        (&b" \n"[..], "file: it is empty"),
        (b"{\"name\": 1}", "hold no finding"),
        (b"{}\n{\"decision_id\": ", "at line 2"),
        (b"[1]", "document 1: it is not a JSON object"),
        (b"{\"a\": \"\xf1\"}", "save it as UTF-8"),
        (deep.as_bytes(), "it is not JSON"),
        (nested.as_bytes(), "recursion limit"),
    ] {
        let error = score_bytes(bytes, &options()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
