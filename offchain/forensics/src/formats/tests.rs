//! What each format puts into an event, where a finding does not show it.

use super::{Need, read};
use crate::{
    Log,
    event::{Event, Role},
};
use serde_json::{Value, json};

const TIME: &str = "2026-03-01T00:00:00Z";
const NANOS: u64 = 1_772_323_200_000_000_000;

fn last(text: &str, need: Need) -> Event<'_> {
    read(Log::new("log", text.as_bytes()), need).unwrap().events.pop().unwrap()
}

fn otlp(attributes: &[(&str, &str)], events: Value) -> Value {
    let pairs =
        attributes.iter().map(|(key, value)| json!({ "key": key, "value": { "stringValue": value } }));
    json!({ "scopeSpans": [{ "spans": [{
        "traceId": "a1", "spanId": "b2", "name": "run", "kind": 1, "startTimeUnixNano": NANOS,
        "attributes": Value::from_iter(pairs), "events": events,
    }] }] })
}

/// In each format, a call of `pay` that is given `ASKED` and fails with `TOLD`.
fn failed_calls() -> Vec<(&'static str, String)> {
    let told = "Error: TOLD";
    let tags = [("tool.name", "pay"), ("input.value", "ASKED"), ("output.value", told)];
    let request = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": { "name": "pay", "arguments": "ASKED" } });
    let response =
        json!({ "jsonrpc": "2.0", "id": 1, "result": { "content": [{ "text": told }], "isError": true } });
    let logs = [
        ("otlp-json", otlp(&tags, json!([]))),
        (
            "jaeger-json",
            json!({ "processes": { "p1": { "serviceName": "shop" } }, "spans": [{
            "traceID": "a1", "spanID": "b2", "operationName": "run", "startTime": NANOS / 1000, "processID": "p1",
            "tags": tags.map(|(key, value)| json!({ "key": key, "value": value })),
        }] }),
        ),
        (
            "zipkin-v2",
            json!([[{ "traceId": "a1", "id": "b2", "timestamp": NANOS / 1000, "duration": 5, "tags": Value::from_iter(tags) }]]),
        ),
        (
            "flat-spans",
            json!({
                "name": "run", "context": { "trace_id": "0xa1", "span_id": "0xb2" }, "start_time": TIME,
                "attributes": Value::from_iter(tags),
            }),
        ),
        (
            "langfuse-trace",
            json!({ "data": [{
            "id": "b", "traceId": "a", "type": "TOOL", "name": "pay", "startTime": TIME, "input": "\"ASKED\"", "output": told,
        }] }),
        ),
        (
            "langsmith-runs",
            json!({ "id": "a", "run_type": "chain", "child_runs": [{
            "id": "b", "run_type": "tool", "name": "pay", "start_time": TIME, "inputs": "ASKED", "error": told,
        }] }),
        ),
        (
            "cloudtrail",
            json!({
                "eventTime": TIME, "eventSource": "shop", "eventName": "pay", "requestParameters": "ASKED", "errorMessage": told,
            }),
        ),
        ("mcp-cassette", json!({ "interactions": [{ "request": request, "response": response }] })),
        ("mcp-jsonrpc", json!([request, response])),
        (
            "agent-event-jsonl",
            json!([
                { "type": "agent.tool_use", "id": "1", "name": "pay", "input": "ASKED", "processed_at": TIME },
                { "type": "agent.tool_result", "tool_use_id": "1", "content": told, "processed_at": TIME },
            ]),
        ),
        ("events-jsonl", json!({ "time": TIME, "tool": "pay", "input": "ASKED", "output": told })),
        (
            "openai-chat",
            json!([
                { "role": "assistant", "tool_calls": [{ "id": "1", "function": { "name": "pay", "arguments": "ASKED" } }] },
                { "role": "tool", "tool_call_id": "1", "content": told },
            ]),
        ),
        (
            "a2a-task",
            json!({
                "id": "1", "contextId": "a", "status": { "state": "TASK_STATE_FAILED", "message": { "parts": [{ "text": told }] } },
                "history": [{ "role": "user", "parts": [{ "text": "ASKED" }] }],
            }),
        ),
    ];
    let table = ("csv", format!("time,tool,input,output\n{TIME},pay,ASKED,{told}\n"));
    logs.into_iter().map(|(format, log)| (format, log.to_string())).chain([table]).collect()
}

#[test]
fn every_format_gives_a_failed_call_and_its_content_only_on_request() {
    for (format, text) in failed_calls() {
        let source = read(Log::new("log", text.as_bytes()), Need::Content).unwrap();
        assert_eq!((source.format, &source.damage), (format, &None));
        let (event, plain) = (source.events.last().unwrap(), last(&text, Need::Events));
        let content = event.content.as_deref().unwrap();
        assert_eq!(
            [content.input.as_deref(), content.output.as_deref()],
            [Some("ASKED"), Some("Error: TOLD")],
            "{format}"
        );
        let expected = if format == "a2a-task" { (Role::Agent, "") } else { (Role::Tool, "pay") };
        assert_eq!(((event.role, &*event.object), event.failed()), (expected, true), "{format}");
        assert_eq!((plain.id, plain.content.is_some()), (event.id, format == "openai-chat"), "{format}");
    }
}

#[test]
fn ids_are_the_same_in_every_release() {
    let pinned = [
        ("otlp-json", "88e1d6199cc6d3927f73cc9fc7883b555e024e513f832c9d104c0b3b1ef86bd6"),
        ("jaeger-json", "b65d160e34fd8406a5ab6d479809b0307a54307c979d8210b2b98607a499dcd6"),
        ("zipkin-v2", "60b87524938e86e9f7b08f625e578e1e82db0b799068551b42b16fdc1de930f2"),
        ("flat-spans", "3b4b234802e0bec5466b155207763eac72c83c52ce7e8021c696f93b512fc357"),
        ("langfuse-trace", "47f795fa6c1811629ed70cfd6276f4216962daa0a35555bba12fa65767c7b788"),
        ("langsmith-runs", "d14bab17161be5429f0148f7a5df14bae39748c2c580f1bd56c22ba2c9e3f2b5"),
        ("cloudtrail", "c1da9ff68e1d590521ca288aa7d1753bba51e2d2de1b036e8ea3486bde5f3899"),
        ("mcp-cassette", "ecc33eb704873fc1d6852abb7ab7facc1eb90522ad0a76de4ca7ccc7c88d9d6a"),
        ("mcp-jsonrpc", "5e96323ed3179eaec5aed681bc8dfdacbad467b8ea512d1673b683336252e4d5"),
        ("agent-event-jsonl", "71f17b2053c8b88998b2eb6256aea057d3962107faf0205926d4279941f3bb74"),
        ("events-jsonl", "3352fb123d9cd87621ff0f495548ef817da349ef084741eb5f5f052d14719c08"),
        ("openai-chat", "264c5932f115e0f718e17efcfc98fe9454b6d2f33fb77a27709dde820ceececd"),
        ("a2a-task", "1696234b5f0d5e961acb601da75fd10854c65edde07ca5e8f33e64949d5f7026"),
        ("csv", "959ff710dd2ef674d5299d857221e62d440ba4357f6f95e3656b7920cb9ddabe"),
    ];
    let found = failed_calls()
        .into_iter()
        .map(|(format, text)| (format, const_hex::encode(last(&text, Need::Events).id)));
    assert_eq!(found.collect::<Vec<_>>(), pinned.map(|(format, id)| (format, id.to_owned())));
}

#[test]
fn an_id_covers_the_content_and_not_the_layout() {
    for (format, text) in failed_calls() {
        let id = |text: &str| last(text, Need::Events).id;
        assert_ne!(id(&text.replace("TOLD", "OTHER")), id(&text), "{format}");
        let respelt = match serde_json::from_str::<Value>(&text) {
            Ok(log) => format!("{log:#}").replace("ASKED", r"\u0041SKED"),
            Err(_) => format!("OUTPUT;Input;tool;time\r\n\"Error: TOLD\"; ASKED;pay;{TIME}"),
        };
        assert_eq!(id(&respelt), id(&text), "{format}");
    }
}

#[test]
fn an_otlp_id_covers_the_fields_that_are_not_interpreted_too() {
    let text = otlp(&[], json!([{ "name": "tick", "timeUnixNano": 7 }])).to_string();
    for (usual, other) in [
        (r#""kind":1"#, r#""kind":2"#),
        (r#""timeUnixNano":7"#, r#""timeUnixNano":8"#),
        (r#""kind":1"#, r#""kind":1,"status":{"code":1}"#),
        (r#""kind":1"#, r#""kind":1,"links":[{"spanId":"c3"}]"#),
        (r#""spans""#, r#""scope":{"name":"sdk"},"spans""#),
        (r#""scopeSpans""#, r#""resource":{"attributes":[{"key":"host"}]},"scopeSpans""#),
    ] {
        assert_ne!(
            last(&text.replace(usual, other), Need::Events).id,
            last(&text, Need::Events).id,
            "{other}"
        );
    }
}

#[test]
fn messages_are_found_under_each_name_that_they_have_had() {
    let event = |name, text| json!({ "name": name, "attributes": [{ "key": "content", "value": { "stringValue": text } }] });
    let events = json!([event("gen_ai.user.message", "a"), event("gen_ai.tool.message", "b")]);
    for (attributes, events, input) in [
        (&[("gen_ai.prompt", "old"), ("gen_ai.input.messages", "new")][..], events.clone(), Some("new")),
        (&[("input.value", "other"), ("gen_ai.prompt", "old")], json!([]), Some("old")),
        (
            &[
                ("gen_ai.prompt.10.content", "b"),
                ("gen_ai.prompt.2.content", "a"),
                ("gen_ai.prompt.2.role", "user"),
            ],
            json!([]),
            Some("a\nb"),
        ),
        (&[("llm.input_messages.0.message.content", "a")], json!([]), Some("a")),
        (&[], events, Some("a\nb")),
        (&[("input.value", "")], json!([]), Some("")),
        (&[], json!([]), None),
    ] {
        let text = otlp(attributes, events).to_string();
        assert_eq!(last(&text, Need::Content).content.unwrap().input.as_deref(), input, "{text}");
    }
}

#[test]
fn tokens_are_counted_wherever_they_are_recorded() {
    let usage = json!({ "input_tokens": 10, "cache_read_input_tokens": 20, "output_tokens": 12 });
    let logs = [
        otlp(&[("gen_ai.usage.input_tokens", "30"), ("gen_ai.usage.output_tokens", "12")], json!([])),
        otlp(&[("llm.token_count.prompt", "30"), ("llm.token_count.total", "42")], json!([])),
        json!({ "id": "b", "traceId": "a", "type": "GENERATION", "startTime": TIME, "usageDetails": { "input": 30, "output": 12 } }),
        json!({ "id": "a", "run_type": "llm", "outputs": { "usage_metadata": { "total_tokens": 42 } } }),
        json!({ "type": "span.model_request_end", "processed_at": TIME, "model_usage": usage }),
        json!({ "message": { "role": "assistant", "content": "", "usage": usage } }),
        json!({ "time": TIME, "event": "reply", "usage": usage }),
    ];
    let table = format!("TIMESTAMP,ContextTokens,GeneratedTokens\n{TIME},30,12\n");
    for text in logs.iter().map(Value::to_string).chain([table]) {
        assert_eq!(last(&text, Need::Events).tokens, 42, "{text}");
    }
}

#[test]
fn each_transcript_opens_with_its_task() {
    let messages =
        json!([{ "role": "human", "content": "a" }, { "role": "user", "name": "coder", "content": "b" }]);
    let text = json!([{ "question": "why", "history": messages }, { "history": messages }]).to_string();
    let events = read(Log::new("log", text.as_bytes()), Need::Events).unwrap().events;
    let found = events.iter().map(|event| (event.role, event.content.as_deref().unwrap()));
    assert_eq!(
        found
            .map(|(role, content)| (role, content.opens_transcript, content.input.as_deref()))
            .collect::<Vec<_>>(),
        [
            (Role::Prompt, true, Some("why")),
            (Role::Message, false, None),
            (Role::Prompt, true, None),
            (Role::Message, false, None)
        ]
    );
}
