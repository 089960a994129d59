//! The operator's programs, and their reports.

use crate::support::*;
use assize_verifier::{Report, Request, Result, Verification, Verifier};
use serde_json::{Value, json};
use std::{fs, path::Path, thread, time::Duration};

const JUNIT: &str = r#"<testsuites><testsuite name="s"><testcase name="a"/><testcase name="b"/>
    <testcase name="c"><system-out><![CDATA[<failure/>]]></system-out></testcase>
    <testcase name="d"><failure/><error/></testcase><testcase name="e"><skipped/></testcase>
    </testsuite></testsuites>"#;

/// Runs a shell script as the checker `quality`, with the deliverable as `$1`.
fn run(script: &str, more: &str, request: &Request, deliverable: &str) -> Result<Verification> {
    let config = format!(
        "[checkers.quality]\ncommand = ['sh', '-c', '''{script}''', 'sh', '{{deliverable}}']\n{more}"
    );
    load(&config).unwrap().verify(request, deliverable.as_bytes())
}

fn passes_gate(gate: &str, report: &str) -> Result<bool> {
    let criteria = json!({"dimensions": [{"name": "non_empty", "weight": 1}], "quality_gates": [gate]});
    let request = Request { reports: vec![Report::read(report.as_bytes())?], ..request(criteria) };
    verify(&request, "work").map(|it| it.passes_gates())
}

#[test]
fn every_kind_of_output_becomes_a_score() {
    for (script, output, deliverable, hundredths) in [
        ("grep -q total $1", "exit_code", "the total", 10_000),
        ("grep -q total $1", "exit_code", "nothing", 0),
        ("echo starting; cat $1", "number", "72.5\r\n", 7250),
        ("cat $1; exit 1", "junit", JUNIT, 7500),
        ("cat $1", "sarif", r#"{"runs": [{"results": []}]}"#, 10_000),
    ] {
        let result = run(script, &format!("output = '{output}'"), &single(json!({})), deliverable).unwrap();
        assert_eq!(result.composite.score.0, hundredths, "{output}");
    }
    let sampled = run("seq 100", "output = 'samples'", &single(json!({"guarantee": "p90"})), "").unwrap();
    assert_eq!(sampled.composite.score.0, 9000);
}

#[test]
fn a_checker_that_gives_no_measurement_gives_no_result() {
    for (script, output, cause) in [
        ("echo 101", "number", "101 is not a number from 0 to 100"),
        ("echo 90; echo broken >&2; exit 3", "number", "exited with 3; it said: broken"),
        ("true", "number", "not a number"),
        ("exit 127", "exit_code", "exited with 127"),
        ("true", "junit", "it is empty"),
        ("echo \"<testsuite><testcase/></testsuite>\"; exit 2", "junit", "shows no failure"),
        ("yes", "number", "wrote more than"),
    ] {
        assert_refused(
            run(script, &format!("output = '{output}'"), &single(json!({})), "work"),
            cause,
            false,
        );
    }
}

#[test]
fn a_checker_sees_a_private_file_and_none_of_the_evaluators_environment() {
    let script =
        r#"test -z "$CARGO_PKG_NAME" -a "$MODE" = strict -a -f main.py && ls -ld .. | grep -q ^drwx------"#;
    assert!(std::env::var_os("CARGO_PKG_NAME").is_some());
    let more = "output = 'exit_code'\nfile_name = 'main.py'\nenv.MODE = 'strict'";
    let result = run(script, more, &single(json!({})), "work");
    assert_eq!(result.unwrap().composite.score.0, 10_000);
}

#[test]
fn a_checker_that_overruns_is_ended_with_its_children() {
    let folder = tempfile::tempdir().unwrap();
    let mark = folder.path().join("mark");
    let request = Request { budget: Some(Duration::from_millis(200)), ..single(json!({})) };
    let script = format!("(sleep 0.7; touch {}) & sleep 30", mark.display());
    assert_refused(run(&script, "output = 'exit_code'", &request, "work"), "timed out", true);
    thread::sleep(Duration::from_secs(1));
    assert!(!mark.exists());
}

#[test]
fn criteria_can_name_a_checker_but_not_a_command() {
    let request = single(json!({"check": {"type": "checker", "name": "true", "command": ["true"]}}));
    assert_refused(
        run("true", "output = 'exit_code'", &request, "work"),
        "configure a checker named \"true\"",
        false,
    );
}

#[test]
fn one_run_serves_a_dimension_and_a_gate() {
    let folder = tempfile::tempdir().unwrap();
    let config = "[checkers.unit]\noutput = 'junit'\nmeasures = ['correctness']\n\
                  command = ['sh', '-c', 'echo >> {here}/runs; cp {deliverable} {report}']";
    fs::write(folder.path().join("tools.toml"), config).unwrap();
    let criteria =
        json!({"dimensions": [{"name": "correctness", "weight": 1}], "quality_gates": ["all_tests_pass"]});
    let verifier = Verifier::load(&folder.path().join("tools.toml")).unwrap();
    let result = verifier.verify(&request(criteria), JUNIT.as_bytes()).unwrap();
    assert_eq!((result.composite.score.0, result.passes_gates()), (7500, false));
    assert_eq!(fs::read_to_string(folder.path().join("runs")).unwrap(), "\n");
}

#[test]
fn all_tests_pass_only_if_some_ran_and_none_failed() {
    assert!(passes_gate("all_tests_pass", "<testsuite><testcase/></testsuite>").unwrap());
    for report in [
        JUNIT,
        "<testsuites tests='5'/>",
        "<testsuite><testcase><skipped/></testcase></testsuite>",
        "<testsuite errors='1'><testcase/></testsuite>",
    ] {
        assert!(!passes_gate("all_tests_pass", report).unwrap(), "{report}");
    }
    for report in ["", "<html/>", "<testsuite><testcase/>", r#"{"runs": [{"results": []}]}"#] {
        assert!(passes_gate("all_tests_pass", report).is_err(), "{report}");
    }
}

#[test]
fn a_finding_is_critical_by_its_severity_or_else_its_level() {
    let gate = |log: Value| passes_gate("no_critical_security_vulnerabilities", &log.to_string());
    let rule = |id, severity| json!({"id": id, "properties": {"security-severity": severity}});
    let tool = json!({"driver": {"rules": [rule("high", "8.9"), rule("critical", "9.0")]}});
    for (result, is_sound) in [
        (json!({"ruleId": "high", "level": "error"}), true),
        (json!({"level": "warning"}), true),
        (json!({"ruleIndex": 1, "level": "note", "suppressions": [{"kind": "inSource"}]}), false),
        (json!({"level": "error"}), false),
    ] {
        assert_eq!(
            gate(json!({"runs": [{"tool": tool, "results": [result]}]})).unwrap(),
            is_sound,
            "{result}"
        );
    }
    for runs in
        [json!([]), json!([{}]), json!([{"results": [], "invocations": [{"executionSuccessful": false}]}])]
    {
        assert!(gate(json!({"runs": runs})).is_err(), "{runs}");
    }
}

#[test]
fn the_example_loads_and_a_slip_in_an_operators_file_is_named() {
    Verifier::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/verifier.toml")).unwrap();
    for (config, cause) in [
        ("[checkers.a]\ncommand = []\noutput = 'number'", "checkers.a.command"),
        ("[checkers.a]\ncommand = ['x']", "missing field `output`"),
        ("[checkers.a]\ncommand = ['x']\noutput = 'number'\nfile_name = '../x'", "checkers.a.file_name"),
        ("[checkers.a]\ncommand = ['x']\ntimeout = 1", "unknown field `timeout`"),
        ("[judge]\nendpoint = 'localhost'\nmodel = 'm'\ncontext_tokens = 9000", "judge.endpoint"),
    ] {
        assert_refused(load(config), cause, false);
    }
    let error = load("[judge]\napi_key = 'sk-secret'").unwrap_err().to_string();
    assert!(error.contains("line 2") && !error.contains("sk-secret"), "{error}");
}
