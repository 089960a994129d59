//! `assize verify`, which needs no node.

use serde_json::{Value, json};
use std::{fs, process::Command};

const REPORT: &str = "# Summary\r\nSales rose.\r\n# Risks\r\nNone are known.\r\n";

/// Whether it succeeded, its stdout as JSON, and its stderr. It runs beside `report.md` and these files.
fn verify(arguments: &str, files: &[(&str, &str)]) -> (bool, Value, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in [("report.md", REPORT)].iter().chain(files) {
        fs::write(folder.path().join(name), content).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_assize"));
    command.current_dir(folder.path()).env_remove("ASSIZE_VERIFIER");
    let output =
        command.args(["verify", "report.md", "--json"]).args(arguments.split_whitespace()).output().unwrap();
    let json = serde_json::from_slice(&output.stdout).unwrap_or(Value::Null);
    (output.status.success(), json, String::from_utf8(output.stderr).unwrap())
}

#[test]
fn what_nothing_can_measure_is_named_and_no_result_is_printed() {
    for arguments in ["--template general", ""] {
        let (is_ok, result, said) = verify(arguments, &[]);
        assert!(!is_ok && result.is_null(), "{result}");
        assert!(
            said.contains("accuracy, completeness, relevance, clarity: ") && said.contains("timeliness"),
            "{said}"
        );
        assert!(said.contains("--set NAME=VALUE"), "{said}");
    }
}

#[test]
fn a_template_gives_the_protocols_result() {
    let given = "--set accuracy=88 --set completeness=82 --set relevance=94 --set clarity=80";
    let (is_ok, result, said) =
        verify(&format!("--template general {given} --took 40m --time-limit 1h"), &[]);
    assert!(is_ok, "{said}");
    assert_eq!(result["composite"]["score"], 88.2);
    assert_eq!(result["determination"]["payment_release_percent"], 85);
}

#[test]
fn structural_criteria_need_no_model_and_a_failing_result_is_still_a_result() {
    let criteria = json!({
        "dimensions": [
            {"name": "layout", "weight": 50, "check": {"type": "required_sections", "sections": ["Summary", "Plan"]}},
            {"name": "format_compliance", "weight": 25},
            {"name": "house_style", "weight": 25},
        ],
        "quality_gates": ["all_tests_pass"],
    });
    let criteria = criteria.to_string();
    let files = [
        ("criteria.json", criteria.as_str()),
        (
            "tools.toml",
            "[checkers.house_style]\noutput = 'exit_code'\ncommand = ['grep', '-q', 'Sales', '{deliverable}']",
        ),
        ("tests.xml", "<testsuite><testcase><failure/></testcase></testsuite>"),
    ];
    let (is_ok, result, said) =
        verify("--criteria criteria.json --verifier tools.toml --report tests.xml", &files);
    assert!(is_ok, "{said}");
    assert_eq!(result["composite"]["score"], 75);
    assert_eq!(result["determination"]["result"], "FAIL");
    assert_eq!(result["determination"]["payment_release_percent"], 0);
}

#[test]
fn bad_input_is_named() {
    let other_hash = format!("--hash sha256:{}", "0".repeat(64));
    for (arguments, cause) in [
        (other_hash.as_str(), "the deliverable's hash is"),
        ("--template poetry", "code_generation"),
        ("--template general --criteria x.json", "cannot be used with"),
        ("--agreement report.md", "cannot use report.md"),
        ("--criteria absent.json", "cannot read absent.json"),
        ("--set accuracy", "NAME=VALUE"),
    ] {
        let (is_ok, result, said) = verify(arguments, &[]);
        assert!(!is_ok && result.is_null() && said.contains(cause), "{arguments}: {said}");
    }
}

fn agreement(format: Option<&str>, check: Value) -> String {
    json!({
        "asa_version": "1.0.0",
        "agreement_id": "asa-1",
        "service": {"type": "general", "description": "A report", "deliverable_format": format},
        "quality_criteria": {"dimensions": [{"name": "format_compliance", "weight": 1, "check": check}]},
    })
    .to_string()
}

#[test]
fn under_an_agreement_the_files_name_does_not_say_its_format() {
    let items = json!({"type": "count", "of": "items", "min": 1});
    for (check, cause) in [(items, "service.deliverable_format"), (Value::Null, "none is named")] {
        let (is_ok, _, said) = verify("--agreement a.json", &[("a.json", &agreement(None, check))]);
        assert!(!is_ok && said.contains(cause), "{said}");
    }
}

#[test]
fn a_request_takes_its_criteria_from_the_agreement_that_it_names() {
    let terms = agreement(Some("markdown"), Value::Null);
    let under = |request: Value| {
        verify(
            "--agreement a.json --criteria r.json",
            &[("a.json", &terms), ("r.json", &request.to_string())],
        )
    };
    let (_, result, said) = under(json!({"verification_id": "ver-1", "agreement_id": "asa-1"}));
    assert_eq!(
        [&result["verification_id"], &result["composite"]["score"]],
        [&json!("ver-1"), &json!(100)],
        "{said}"
    );
    let other_work = json!({"content_hash": format!("sha256:{}", "0".repeat(64))});
    for (request, cause) in [
        (json!({"agreement_id": "asa-2"}), "the agreement's is \"asa-1\""),
        (json!({"agreement_id": "asa-1", "deliverable": other_work}), "the deliverable's hash is"),
    ] {
        let (is_ok, _, said) = under(request);
        assert!(!is_ok && said.contains(cause), "{said}");
    }
}

#[test]
fn spot_checks_that_cannot_be_made_say_what_they_lack() {
    let criteria = json!({"dimensions": [{"name": "non_empty", "weight": 1}]}).to_string();
    for (source, cause) in [("", "no source was given"), ("--source ledger.txt", "no judge could be asked")] {
        let arguments = format!("--criteria criteria.json --spot-check-claims 2 {source}");
        let (is_ok, result, said) =
            verify(&arguments, &[("criteria.json", &criteria), ("ledger.txt", "Sales rose.")]);
        assert!(is_ok, "{said}");
        let remark = format!("Spot checks of 2 claims were asked for, and {cause}.");
        assert_eq!(result["evidence_trail"]["remarks"], json!([remark]));
    }
}
