//! What is particular to each format of spans and calls.

use crate::support::*;
use assize_forensics::Outcome;
use serde_json::{Value, json};

const TIME: &str = "2026-03-01T00:00:00Z";
const MICROS: u64 = 1_772_323_200_000_000;

fn rows(log: &Value, key: &str) -> Vec<String> {
    column(&document(&finding(&[&log.to_string()])), key)
}

#[test]
fn a_zipkin_server_that_shares_its_clients_id_is_its_child() {
    let span = |id, parent, service, start: u64| {
        json!({
            "traceId": "a", "id": id, "parentId": parent, "timestamp": MICROS + start, "duration": 9,
            "localEndpoint": { "serviceName": service }, "shared": service == "bank" && id == "2",
        })
    };
    let log = json!([
        span("1", "", "shop", 0),
        span("2", "1", "shop", 5),
        span("2", "1", "bank", 2),
        span("3", "2", "bank", 3)
    ]);
    let notes = rows(&log, "notes");
    assert!(notes[2].contains("starts before its parent"), "{notes:?}");
    assert_eq!(notes.iter().filter(|notes| !notes.is_empty()).count(), 1, "{notes:?}");
    assert_eq!(inspection(&log.to_string()).spans.unwrap().repeated_ids, 1);
}

#[test]
fn an_exception_is_seen_in_each_formats_own_events() {
    let zipkin = |value| json!([{ "traceId": "a", "id": "1", "timestamp": MICROS, "duration": 1, "annotations": [{ "value": value }] }]);
    for log in [
        zipkin(r#"{"exception": {"exception.type": "Declined"}}"#),
        zipkin(r#"exception|{"exception.type":"Declined"}|0"#),
        json!({ "traceID": "a", "spanID": "1", "operationName": "pay", "startTime": MICROS, "logs": [
            { "fields": [{ "key": "event", "value": "exception" }, { "key": "exception.type", "value": "Declined" }] },
        ] }),
        json!({ "trace_id": "a", "span_id": "1", "name": "pay", "start_time": TIME, "span_events": [
            { "name": "exception", "attributes": { "exception.type": "Declined" } },
        ] }),
    ] {
        assert!(rows(&log, "notes")[0].starts_with("failed (Declined), though"), "{log}");
    }
}

#[test]
fn a_dumped_span_finds_its_parent_and_time_however_they_are_spelt() {
    let root = json!({ "trace_id": "ff", "span_id": "0000000000000010", "name": "run", "start_time": TIME });
    for mut child in [
        json!({ "context": { "trace_id": 255, "span_id": 2 }, "parent": { "span_id": 16 }, "start_time": MICROS * 1000 + 1 }),
        json!({ "context": { "trace_id": "0xFF", "span_id": "0x2" }, "parent_id": "0x10", "start_time": "2026-03-01T00:00:00.000000001Z" }),
        json!({ "traceId": "ff", "spanId": "2", "parentSpanId": "AAAAAAAAABA=", "startTime": [MICROS / 1_000_000, 1] }),
    ] {
        child["name"] = "step".into();
        let found = inspection(&format!("{root:#}\n{child:#}\n"));
        let spans = found.spans.unwrap();
        assert_eq!((found.records, spans.traces, spans.missing_parents), (2, 1, 0), "{child}");
        assert_eq!(found.latest.unwrap(), "2026-03-01T00:00:00.000000001Z");
    }
}

#[test]
fn a_langsmith_update_completes_its_run_and_a_second_start_does_not() {
    let start =
        |name| json!({ "id": "1", "trace_id": "1", "run_type": "tool", "name": name, "start_time": TIME });
    let end =
        json!({ "id": "1", "name": null, "end_time": "2026-03-01T00:00:07Z", "error": "KeyError('alice')" });
    let log = json!([{ "post": [start("pay")] }, { "patch": [end] }]);
    assert_eq!(inspection(&log.to_string()).latest.unwrap(), "2026-03-01T00:00:07.000000000Z");
    assert_eq!([rows(&log, "action"), rows(&log, "notes")], [["execute_tool pay"], ["failed (KeyError)"]]);
    let notes = rows(&json!({ "post": [start("pay"), start("refund")] }), "notes");
    assert!(notes.len() == 2 && notes.iter().all(|notes| notes.contains("same span id")), "{notes:?}");
}

#[test]
fn a_langfuse_observation_counts_once_wherever_it_is_listed() {
    let observation = |id| json!({ "id": id, "traceId": "t", "type": "SPAN", "name": id, "startTime": TIME });
    let log = json!({ "trace": { "observations": [observation("x"), observation("y")] }, "observations": [observation("x")] });
    assert_eq!(rows(&log, "action"), ["x", "y"]);
    assert_eq!(inspection(&log.to_string()).records, 2);
}

#[test]
fn an_mcp_response_finds_its_request_whichever_side_sent_it() {
    let request =
        |id, method, params| json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params });
    let result = |id, result| json!({ "jsonrpc": "2.0", "id": id, "result": result });
    let log = json!([
        request(0, "initialize", json!({ "clientInfo": { "name": "buyer" } })),
        result(0, json!({})),
        request(1, "tools/call", json!({ "name": "pay" })),
        request(1, "roots/list", json!({})),
        result(1, json!({ "roots": [] })),
        request(2, "prompts/list", json!({})),
        { "jsonrpc": "2.0", "id": 2, "error": { "code": -32601, "message": "none here" } },
        result(1, json!({ "content": [], "isError": true })),
        request(3, "ping", json!({})),
    ]);
    assert_eq!(rows(&log, "action"), ["initialize", "tools/call pay", "roots/list", "prompts/list", "ping"]);
    assert_eq!(rows(&log, "agent_id"), ["buyer"; 5]);
    let notes = rows(&log, "notes");
    assert_eq!(
        notes[1..4],
        ["failed, though its status does not say so", "", "routine error (JSON-RPC -32601)"]
    );
    assert_eq!(inspection(&log.to_string()).warnings, ["requests with no response: 1"]);
}

#[test]
fn an_a2a_task_is_read_in_each_wrapper() {
    let task = json!({ "id": "1", "contextId": "c", "status": { "state": "failed", "timestamp": TIME } });
    for log in [
        json!({ "jsonrpc": "2.0", "id": 1, "result": task }),
        json!({ "jsonrpc": "2.0", "id": 1, "result": { "task": task } }),
        json!({ "tasks": [task] }),
        task,
    ] {
        let text = log.to_string();
        assert_eq!(
            (inspection(&text).format.as_str(), summary(&text).outcome),
            ("a2a-task", Outcome::Failed)
        );
    }
}

#[test]
fn a_cloudtrail_call_is_its_roles_and_a_fruitless_lookup_is_routine() {
    let call = |name, code| {
        json!({
            "eventTime": TIME, "eventSource": "s3.amazonaws.com", "eventName": name, "errorCode": code,
            "userIdentity": { "arn": "role/alice@example.com", "sessionContext": { "sessionIssuer": { "userName": "buyer" } } },
        })
    };
    let calls = [call("GetObject", "NoSuchKey"), call("PutObject", "NoSuchBucket")];
    let looked_up = calls.each_ref().map(|call| json!({ "CloudTrailEvent": call.to_string() }));
    for log in [json!({ "Records": calls }), json!({ "Events": looked_up })] {
        assert_eq!(rows(&log, "agent_id"), ["buyer"; 2]);
        assert_eq!(rows(&log, "notes"), ["routine error (NoSuchKey)", "failed (NoSuchBucket)"]);
    }
}

#[test]
fn a_torn_line_of_a_managed_agents_stream_costs_only_itself() {
    let line = |second| json!(["stream", { "type": "agent.thinking", "processed_at": format!("2026-03-01T00:00:0{second}Z") }]);
    let found = inspection(&format!("{}\n[\"stream\", {{\"ty\n{}\n{}\n", line(1), line(2), line(3)));
    assert_eq!((found.records, found.problem()), (3, Some("record 1 (line 2) is cut off")));
}

#[test]
fn a_managed_agents_pairs_may_stand_in_one_array() {
    let pair = json!(["stream", { "type": "agent.thinking", "processed_at": TIME }]);
    assert_eq!(
        rows(&json!([["events.send", ["session", {}]], pair]), "action"),
        ["events.send", "agent.thinking"]
    );
}

#[test]
fn pythons_nan_costs_no_record() {
    let message = r#"{"role": "user", "content": "a", "score": NaN, "best": -Infinity}"#;
    for text in [format!("{message}\n{message}"), format!("{{\"messages\": [{message},\n{message}]}}")] {
        let found = inspection(&text);
        assert_eq!((found.records, found.problem()), (2, None), "{text}");
    }
}
