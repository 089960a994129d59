//! What the file holds. `tests/report` tests what a browser makes of it.

use super::*;
use serde_json::{Value, json};

const HOSTILE: &str = "</script><!--<script>\\\"{policy}";

fn finding() -> Value {
    let entry = |id| {
        json!({
            "agent_id": HOSTILE, "action": "call", "notes": "", "source": 0, "step": 3, "confidence": 0.25,
            "evidence_ids": [id], "timestamp": null,
        })
    };
    json!({
        "finding_hash": "", "finding_id": "", "timestamp": "", "incident": { "description": HOSTILE },
        "assessment": {}, "suspects": [], "causal_indicators": {}, "causal_analysis": {}, "attribution": {},
        "recommendations": [], "evidence_summary": {}, "timeline": [entry("a"), entry("b")],
        "basis": "confidential terms",
    })
}

fn page(json: &str, contents: &[Quote]) -> String {
    let mut page = Vec::new();
    write(json.as_bytes(), contents, &mut page).unwrap();
    String::from_utf8(page).unwrap()
}

#[test]
fn text_from_a_log_cannot_leave_the_data_block() {
    let quote = Quote { evidence_id: "a".into(), input: None, output: Some(HOSTILE.into()) };
    let page = page(&finding().to_string(), &[quote]);
    let (block, _) = page.split_once("id=\"data\">").unwrap().1.split_once('<').unwrap();
    let data: Value = serde_json::from_str(block).unwrap();
    assert_eq!(data["texts"], json!([HOSTILE, "call", ""]));
    assert_eq!(data["rows"][1], json!([0, 1, 2, 0, 3, 0.25, ["b"], null, null]));
    assert_eq!(data["finding"]["incident"]["description"], HOSTILE);
    assert_eq!(data["quotes"][0]["output"], HOSTILE);
}

#[test]
fn what_the_page_does_not_show_is_not_in_the_file() {
    let quote = Quote { evidence_id: "left out".into(), input: Some("swordfish".into()), output: None };
    let page = page(&format!("\u{feff}{:#}", finding()), &[quote]);
    assert!(!page.contains("swordfish") && !page.contains("confidential terms"));
}

#[test]
fn what_is_no_finding_is_refused_before_anything_is_written() {
    let mut without_timeline = finding();
    without_timeline.as_object_mut().unwrap().remove("timeline");
    for (json, cause) in [(String::new(), "EOF"), (without_timeline.to_string(), "`timeline`")] {
        let mut page = Vec::new();
        let message = write(json.as_bytes(), &[], &mut page).unwrap_err().to_string();
        assert!(page.is_empty() && message.contains("not a finding") && message.contains(cause), "{message}");
    }
}

#[test]
fn more_than_a_browser_can_hold_is_refused() {
    let refusal =
        |json: String, contents| write(json.as_bytes(), contents, io::sink()).unwrap_err().to_string();
    let quotes =
        [Quote { evidence_id: "a".into(), input: Some("x".repeat(MAX_CONTENT_BYTES + 1)), output: None }];
    assert!(refusal(finding().to_string(), &quotes).contains("at most 200 MiB"));

    // Serde reads a struct from an array too, which keeps this quick.
    let entries = r#"["","","",0,0,0,[],null,null],"#.repeat(MAX_EVENTS - 1);
    let long = finding().to_string().replace(r#""timeline":["#, &format!(r#""timeline":[{entries}"#));
    assert!(refusal(long, &[]).contains("this finding has 1000001"));
}

#[test]
fn a_full_disk_is_an_error_even_for_the_last_byte() {
    let json = finding().to_string();
    let mut room = vec![0; page(&json, &[]).len() - 1];
    assert_eq!(write(json.as_bytes(), &[], &mut room[..]).unwrap_err().kind(), io::ErrorKind::WriteZero);
}
