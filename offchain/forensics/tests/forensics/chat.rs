//! Chat transcripts in the shapes that frameworks save them in.

use crate::support::*;
use serde_json::{Value, json};

fn conversation() -> Value {
    json!([
        { "role": "user", "content": "Pay the bill" },
        { "role": "assistant", "name": "clerk", "content": null, "tool_calls": [
            { "id": "1", "function": { "name": "find", "arguments": "{}" } },
            { "id": "2", "function": { "name": "pay", "arguments": "{}" } },
        ] },
        { "role": "tool", "tool_call_id": "2", "content": "Error: declined" },
        { "role": "tool", "tool_call_id": "1", "content": "one bill" },
        { "role": "Planner (thought)", "content": "Done" },
        { "role": "Planner (thought)", "content": "Done" },
    ])
}

fn timeline(text: &str) -> Value {
    document(&finding(&[text]))["timeline"].take()
}

#[test]
fn a_result_belongs_to_whoever_made_its_call() {
    let document = document(&finding(&[&conversation().to_string()]));
    assert_eq!(column(&document, "agent_id"), ["user", "clerk", "clerk", "clerk", "Planner", "Planner"]);
    assert_eq!(
        column(&document, "action"),
        [
            "prompt",
            "message find",
            "execute_tool pay",
            "execute_tool find",
            "message thought",
            "message thought"
        ]
    );
    let failed: Vec<_> = column(&document, "notes").iter().map(|notes| notes.contains("failed")).collect();
    assert_eq!(failed, [false, false, true, false, false, false]);
}

#[test]
fn layout_and_a_graders_fields_change_nothing() {
    let messages = conversation();
    for text in [
        messages.as_array().unwrap().iter().map(|message| format!("{message}\n")).collect(),
        format!("{:#}", json!({ "messages": messages })),
        json!([{ "traj": messages, "reward": 0, "info": { "task": "secret" } }]).to_string(),
        json!({ "history": messages, "ground_truth": "7", "mistake_step": "1" }).to_string(),
    ] {
        assert_eq!(inspection(&text).format, "openai-chat");
        assert_eq!(timeline(&text), timeline(&messages.to_string()), "{text}");
    }
}

#[test]
fn a_call_is_not_answered_from_another_conversation() {
    let (call, result) = (&conversation()[1], &conversation()[2]);
    for text in [
        format!("[{call}]\n[{result}]\n"),
        format!("{}\n{}\n", json!({ "messages": [call] }), json!({ "messages": [result] })),
    ] {
        let document = document(&finding(&[&text]));
        assert_eq!(column(&document, "agent_id"), ["clerk", "assistant"]);
        assert_eq!(column(&document, "action")[1], "execute_tool");
    }
}

#[test]
fn each_providers_calls_and_results_are_paired() {
    let failure = "Error: declined";
    for (format, messages) in [
        (
            "anthropic-chat",
            json!([
                { "role": "assistant", "content": [{ "type": "tool_use", "id": "1", "name": "pay", "input": {} }] },
                { "role": "user", "content": [{ "type": "tool_result", "tool_use_id": "1", "is_error": true }] },
            ]),
        ),
        (
            "openai-chat",
            json!([
                { "type": "function_call", "call_id": "1", "name": "pay", "arguments": "{}" },
                { "type": "function_call_output", "call_id": "1", "output": failure },
            ]),
        ),
        (
            "openai-chat",
            json!([
                { "role": "assistant", "function_call": { "name": "pay", "arguments": "{}" } },
                { "role": "function", "name": "pay", "content": failure },
            ]),
        ),
        (
            "openai-chat",
            json!([
                { "type": "ai", "content": "", "tool_calls": [{ "id": "1", "name": "pay", "args": {} }] },
                { "type": "tool", "tool_call_id": "1", "content": "no", "status": "error" },
            ]),
        ),
        (
            "openai-chat",
            json!([
                { "role": "model", "parts": [{ "functionCall": { "name": "pay", "args": {} } }] },
                { "role": "user", "parts": [{ "functionResponse": { "name": "pay", "response": { "error": "declined" } } }] },
            ]),
        ),
    ] {
        let text = messages.to_string();
        let document = document(&finding(&[&text]));
        assert_eq!(inspection(&text).format, format);
        assert_eq!(column(&document, "action"), ["message pay", "execute_tool pay"], "{text}");
        assert!(column(&document, "notes")[1].contains("failed"), "{text}");
    }
}

#[test]
fn what_is_no_message_is_reported_and_keeps_its_position() {
    let text =
        json!({ "messages": [{ "role": "user", "content": "a" }, 7, { "role": "user", "content": "b" }] });
    let found = inspection(&text.to_string());
    assert_eq!((found.records, found.unreadable, found.first_bad_sequence), (2, 1, Some(1)));
    assert_eq!(column(&document(&finding(&[&text.to_string()])), "step"), ["0", "2"]);
}
