//! JUnit XML and SARIF, as test runners and scanners write them.

use crate::{
    Error, Result,
    error::excerpt,
    reading::{Raw, Reading},
    structure::walk_xml,
};
use assize_asa::json::text_of;
use serde_json::Value;
use std::collections::HashMap;

/// The CVSS score from which a vulnerability is rated critical.
const CRITICAL: f64 = 9.0;

/// What a test runner or a scanner found.
#[derive(Copy, Clone, Debug)]
pub struct Report(Content);

#[derive(Copy, Clone, Debug)]
enum Content {
    Tests(Tests),
    Findings(Findings),
}

#[derive(Copy, Clone, Debug, Default)]
pub(crate) struct Tests {
    pub passed: usize,
    pub failed: usize,
    skipped: usize,
}

#[derive(Copy, Clone, Debug, Default)]
pub(crate) struct Findings {
    all: usize,
    critical: usize,
}

impl Report {
    /// Reads JUnit XML or SARIF. One that is empty or cut short is refused.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let content = match text.trim_start().chars().next() {
            Some('<') => junit(&text).map(Content::Tests),
            Some('{') => sarif(&text).map(Content::Findings),
            Some(_) => Err("it is neither JUnit XML nor SARIF".into()),
            None => Err("it is empty".into()),
        };
        content.map(Self).map_err(|cause| Error::Input(format!("the report cannot be used: {cause}")))
    }

    pub(crate) fn tests(&self) -> Option<Tests> {
        if let Content::Tests(tests) = self.0 { Some(tests) } else { None }
    }

    pub(crate) fn findings(&self) -> Option<Findings> {
        if let Content::Findings(findings) = self.0 { Some(findings) } else { None }
    }
}

/// The share of the tests that ran which passed. A report in which none ran spoils the rest.
pub(crate) fn tests(reports: &[Report]) -> Reading {
    let all = || reports.iter().filter_map(Report::tests);
    if all().any(|it| it.passed + it.failed == 0) {
        return Reading::new(Raw::Lacking, "A report shows that no test ran.");
    }
    let sum = |part: fn(Tests) -> usize| all().map(part).sum::<usize>();
    let (passed, ran) = (sum(|it| it.passed), sum(|it| it.passed + it.failed));
    Reading::share(
        passed,
        ran,
        format!("{passed} of {ran} tests passed; {} more were skipped.", sum(|it| it.skipped)),
    )
}

/// How many findings are critical.
pub(crate) fn findings(reports: &[Report]) -> Reading {
    let sum =
        |part: fn(Findings) -> usize| reports.iter().filter_map(Report::findings).map(part).sum::<usize>();
    let (critical, all) = (sum(|it| it.critical), sum(|it| it.all));
    Reading::new(
        Raw::Tally(critical as f64, critical == 0),
        format!("{critical} of {all} findings are critical."),
    )
}

fn junit(text: &str) -> std::result::Result<Tests, String> {
    let (mut tests, mut declared, mut is_junit) = (Tests::default(), 0, false);
    // Whether the latest case counts as passed, or else as skipped.
    let (mut is_passed, mut is_skipped) = (false, false);
    walk_xml(text, |element| {
        let attribute = |name: &str| Some(element.try_get_attribute(name).ok()??.value.into_owned());
        let count = |name| str::from_utf8(&attribute(name)?).ok()?.parse::<u32>().ok();
        let name = element.local_name();
        match name.as_ref() {
            b"testsuites" | b"testsuite" => {
                (is_junit, is_passed, is_skipped) = (true, false, false);
                let failures = ["failures", "errors"].map(|it| count(it).unwrap_or(0) as usize);
                declared = declared.max(failures.iter().sum());
            }
            b"testcase" => {
                is_skipped = attribute("status").is_some_and(|it| it == b"notrun" || it == b"disabled");
                is_passed = !is_skipped;
                *(if is_passed { &mut tests.passed } else { &mut tests.skipped }) += 1;
            }
            b"skipped" if is_passed => {
                (tests.passed, tests.skipped) = (tests.passed - 1, tests.skipped + 1);
                (is_passed, is_skipped) = (false, true);
            }
            b"failure" | b"error" if is_passed || is_skipped => {
                *(if is_passed { &mut tests.passed } else { &mut tests.skipped }) -= 1;
                (tests.failed, is_passed, is_skipped) = (tests.failed + 1, false, false);
            }
            // A suite can fail outside its cases.
            b"failure" | b"error" => declared = declared.max(1),
            _ => {}
        }
    })?;
    tests.failed = tests.failed.max(declared);
    is_junit.then_some(tests).ok_or_else(|| "it has no testsuite element".into())
}

fn sarif(text: &str) -> std::result::Result<Findings, String> {
    fn list(value: &Value) -> &[Value] {
        value.as_array().map_or(&[], Vec::as_slice)
    }
    let log: Value = serde_json::from_str(text).map_err(excerpt)?;
    if list(&log["runs"]).is_empty() {
        return Err("it has no runs, so nothing was scanned".into());
    }
    let mut findings = Findings::default();
    for run in list(&log["runs"]) {
        if !run["results"].is_array()
            || list(&run["invocations"]).iter().any(|it| it["executionSuccessful"] == false)
        {
            return Err("a scan in it did not finish".into());
        }
        let (driver, extensions) = (&run["tool"]["driver"], list(&run["tool"]["extensions"]));
        let rules = extensions.iter().chain([driver]).flat_map(|it| list(&it["rules"]));
        let rules: HashMap<_, _> = rules.filter_map(|rule| Some((rule["id"].as_str()?, rule))).collect();
        // Suppressed results count, since the deliverable's own comments can suppress them.
        for result in
            list(&run["results"]).iter().filter(|it| it["kind"].as_str().is_none_or(|it| it == "fail"))
        {
            let by_id = || rules.get(result["ruleId"].as_str().or(result["rule"]["id"].as_str())?).copied();
            let by_index = || driver["rules"].get(result["ruleIndex"].as_u64()? as usize);
            findings.all += 1;
            findings.critical +=
                usize::from(is_critical(result, by_id().or_else(by_index).unwrap_or(&Value::Null)));
        }
    }
    Ok(findings)
}

/// By its security severity if it has one, or else by its level.
fn is_critical(result: &Value, rule: &Value) -> bool {
    let severity = |of: &Value| text_of(&of["properties"]["security-severity"]).parse::<f64>().ok();
    let level = result["level"].as_str().or(rule["defaultConfiguration"]["level"].as_str());
    severity(result).or_else(|| severity(rule)).map_or(level == Some("error"), |it| it >= CRITICAL)
}
