//! Builders for logs, and short ways to read them.

use assize_forensics::{Basis, Finding, Inspection, Log, Seal, SealKind, Summary, head, inspect};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

pub const FAILED_RUN: &str = include_str!("../../../../examples/failed-run.otlp.json");
pub const CLEAN_RUN: &str = include_str!("../../../../examples/clean-run.otlp.json");
/// 2026-03-01T00:00:00Z.
const START: u64 = 1_772_323_200;

/// After every record of the logs here.
pub const LATER: &str = "2027-01-01T00:00:00Z";

pub fn seeded() -> Config {
    Config { cases: 96, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

pub fn log(content: &(impl AsRef<[u8]> + ?Sized)) -> Log<'_> {
    Log::new("run.log", content.as_ref())
}

pub fn inspection(text: &str) -> Inspection {
    inspect(log(text)).unwrap()
}

pub fn finding(texts: &[&str]) -> Finding {
    under(&Basis::default(), texts)
}

pub fn under(basis: &Basis, texts: &[&str]) -> Finding {
    basis.investigate(&texts.iter().map(log).collect::<Vec<_>>(), &Default::default(), &|_| ()).unwrap()
}

pub fn seal(kind: SealKind, text: &str, at: &str) -> Seal {
    Seal { kind, by: "bob".into(), at: at.parse().unwrap(), head: head(log(text)).unwrap(), document: None }
}

pub fn summary(text: &str) -> Summary {
    finding(&[text]).summary().clone()
}

pub fn json_text(finding: &Finding) -> String {
    let mut json = Vec::new();
    finding.write_json(&mut json).unwrap();
    String::from_utf8(json).unwrap()
}

pub fn document(finding: &Finding) -> Value {
    serde_json::from_str(&json_text(finding)).unwrap()
}

/// One member of every timeline entry.
pub fn column(document: &Value, key: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    document["timeline"].as_array().unwrap().iter().map(|entry| text(&entry[key])).collect()
}

pub fn sha256(text: &str) -> String {
    const_hex::encode(Sha256::digest(text))
}

/// A chain as the package writes it: a genesis, then these types and payloads a minute apart.
pub fn chain(agent: &str, entries: &[(&str, &str)]) -> String {
    let mut previous = "0".repeat(64);
    let entries = [("genesis", "start")].iter().chain(entries);
    let line = |(seq, (kind, data)): (u64, &(&str, &str))| {
        let ts = jiff::Timestamp::from_second((START + 60 * seq) as i64).unwrap();
        let data_hash = sha256(data);
        let hash = sha256(&format!("{seq}|{ts}|{kind}|{agent}|{data_hash}|{previous}"));
        let previous = std::mem::replace(&mut previous, hash.clone());
        let [kind, agent, data] = [kind, &agent, data].map(|text| json!(text));
        let content = format!(r#""seq":{seq},"ts":"{ts}","type":{kind},"agent":{agent},"data":{data}"#);
        let hashes = format!(r#""data_hash":"{data_hash}","prev_hash":"{previous}","entry_hash":"{hash}""#);
        format!("{{{content},{hashes}}}\n")
    };
    (0..).zip(entries).map(line).collect()
}

/// An OTLP span.
#[derive(Clone)]
pub struct Span(pub Value);

/// A parent of 0 is none, and times are seconds into the run.
pub fn span(id: u64, parent: u64, name: &str, seconds: std::ops::Range<u64>) -> Span {
    let nanos = |second: u64| ((START + second) * 1_000_000_000).to_string();
    Span(json!({
        "traceId": "5b8efff798038103d269b633813fc60c",
        "spanId": format!("{id:016x}"),
        "parentSpanId": if parent == 0 { String::new() } else { format!("{parent:016x}") },
        "name": name,
        "startTimeUnixNano": nanos(seconds.start),
        "endTimeUnixNano": nanos(seconds.end),
        "attributes": [],
    }))
}

pub fn agent(id: u64, parent: u64, name: &str, seconds: std::ops::Range<u64>) -> Span {
    span(id, parent, name, seconds)
        .with("gen_ai.operation.name", "invoke_agent")
        .with("gen_ai.agent.name", name)
}

pub fn tool(id: u64, parent: u64, name: &str, seconds: std::ops::Range<u64>) -> Span {
    span(id, parent, name, seconds).with("gen_ai.tool.name", name)
}

pub fn attribute(key: &str, value: &str) -> Value {
    json!({ "key": key, "value": { "stringValue": value } })
}

impl Span {
    pub fn with(mut self, key: &str, value: &str) -> Self {
        self.0["attributes"].as_array_mut().unwrap().push(attribute(key, value));
        self
    }

    pub fn set(mut self, key: &str, value: Value) -> Self {
        self.0[key] = value;
        self
    }

    pub fn failed(self) -> Self {
        self.set("status", json!({ "code": 2 }))
    }
}

pub fn resource(spans: &[Span]) -> Value {
    json!({
        "resource": { "attributes": [attribute("service.name", "service")] },
        "scopeSpans": [{ "spans": spans.iter().map(|span| &span.0).collect::<Vec<_>>() }],
    })
}

pub fn trace(spans: &[Span]) -> String {
    json!({ "resourceSpans": [resource(spans)] }).to_string()
}
