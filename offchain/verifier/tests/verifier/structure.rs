//! The built-in checks.

use crate::support::*;
use assize_asa::criteria::Quantity;
use assize_verifier::Request;
use serde_json::{Value, json};

const REPORT: &str = "# Report\n## 1. Summary:\nSee [a](https://a.example) and <https://a.example#top>.\n\n\
    Method\n------\n- one\n- two\n\n## Risks\n\n## Data\n|a|b|\n|-|-|\n|1|2|\n\n```\n# Sources\n- three\n```\n";

fn score(check: Value, format: &str, deliverable: impl AsRef<[u8]>) -> u16 {
    let request = Request { format: Some(format.into()), ..single(json!({"check": check})) };
    verify(&request, deliverable).unwrap().composite.score.0 / 100
}

#[test]
fn each_format_tells_sound_from_broken() {
    let (deep_xml, deep_json) = ("<a>".repeat(200) + &"</a>".repeat(200), "[".repeat(100_000));
    for (format, sound, broken) in [
        ("application/json", "\u{feff}{\"a\": 1}\r\n", &["{\"a\": 1,}", "1e999", &deep_json][..]),
        ("jsonl", "{}\r\n\r\n[1]", &["{}\n{"]),
        ("CSV", "a,b\r\n\"1,\n2\",3\r\n", &["a,b\n1,2,3"]),
        (
            "xml",
            "<?xml version='1.0'?>\n<a b='1'>&amp;<c/></a>\n",
            &["<a>", "<a></b>", "</a>", "<a/><a/>", "<a/>b", "<a b='' b=''/>", &deep_xml],
        ),
        ("toml", "a = 1", &["a = "]),
        ("markdown", REPORT, &[" \n", "a\0b"]),
    ] {
        assert_eq!(score(json!("format"), format, sound), 100, "{format}");
        broken.iter().for_each(|it| assert_eq!(score(json!("format"), format, it), 0, "{it:.40}"));
    }
    assert_eq!(score(json!("format"), "text", b"\xf1"), 0);
    assert_refused(
        verify(&single(json!({"check": {"type": "format", "format": "pdf"}})), "x"),
        "\"pdf\"",
        false,
    );
}

#[test]
fn a_section_counts_if_it_is_a_heading_with_something_under_it() {
    let check =
        json!({"type": "required_sections", "sections": ["summary", "Method", "Report", "Risks", "Sources"]});
    let utf16: Vec<_> = format!("\u{feff}{REPORT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [REPORT.into(), REPORT.replace('\n', "\r\n").into_bytes(), utf16] {
        let result = verify(&single(json!({"check": check})), bytes).unwrap();
        assert_eq!(result.composite.score.0, 6000);
        assert!(result.dimensions[0].evidence.ends_with("Missing or empty: Risks, Sources."));
    }
}

#[test]
fn things_are_counted_as_their_format_defines_them() {
    for (unit, format, text, count) in [
        ("bytes", "text", "ñu ñu", 7),
        ("characters", "text", "ñu ñu", 5),
        ("words", "text", " ñu\u{a0}ñu\r\n", 2),
        ("lines", "text", "a\r\n\r\nb\r\n", 3),
        ("links", "markdown", REPORT, 1),
        ("headings", "markdown", REPORT, 5),
        ("code_blocks", "markdown", REPORT, 1),
        ("items", "markdown", REPORT, 2),
        ("rows", "markdown", REPORT, 1),
        ("items", "json", "[[1, 2], 3]", 2),
        ("items", "jsonl", "1\n2\n\n3", 3),
        ("rows", "csv", "a,b\n\"1\n2\",3\n,\n4,5", 2),
    ] {
        let dimension =
            json!({"check": {"type": "count", "of": unit}, "slo": {"operator": "gte", "value": 1}});
        let result = verify(&Request { format: Some(format.into()), ..single(dimension) }, text).unwrap();
        assert_eq!(result.dimensions[0].standing.value, Some(Quantity::Number(count.into())), "{unit}");
    }
    let sizes =
        ["a", "ab", "abc", "abcd"].map(|it| score(json!({"type": "size", "min": 2, "max": 3}), "text", it));
    assert_eq!(sizes, [0, 100, 100, 0]);
}

#[test]
fn what_cannot_be_counted_does_not_meet_an_upper_limit() {
    let request = single(json!({"check": "word_count", "slo": {"operator": "lte", "value": 10}}));
    let result = verify(&request, b"\xff\xff").unwrap();
    assert_eq!((result.composite.score.0, result.meets_objectives()), (0, false));
}

#[test]
fn lateness_starts_after_the_limit() {
    let timed = |seconds| {
        let request = single(json!({"name": "timeliness", "metric": "boolean"}));
        verify(
            &Request { delivery_seconds: Some(seconds), max_duration_seconds: Some(60), ..request },
            "work",
        )
    };
    assert_eq!([60, 61].map(|it| timed(it).unwrap().composite.score.0), [10_000, 0]);
}

#[test]
fn json_is_held_to_its_schema_and_its_fields() {
    let schema = json!({
        "type": "object",
        "required": ["id"],
        "properties": {"id": {"$ref": "#/$defs/id"}, "parts": {"items": {"$ref": "#"}}},
        "$defs": {"id": {"type": "string", "pattern": "^(a+)+$"}},
    });
    let check = || json!({"type": "json_schema", "schema": schema});
    assert_eq!(score(check(), "json", r#"{"id": "a", "parts": [{"id": "aa"}]}"#), 100);
    let nearly = json!({"id": "a".repeat(10_000) + "b"}).to_string();
    for text in [r#"{"id": "a", "parts": [{}]}"#, "not JSON", &nearly] {
        assert_eq!(score(check(), "json", text), 0);
    }
    assert_eq!(score(check(), "jsonl", "{\"id\": \"a\"}\n{\"id\": 1}"), 0);
    let fields = json!({"type": "required_fields", "fields": ["a.b", "c[0]", "d", "e"]});
    assert_eq!(score(fields, "json", r#"{"a": {"b": 0}, "c": [""], "d": null}"#), 50);
}

#[test]
fn a_schema_that_would_fetch_or_never_finish_is_refused() {
    let server = Server::start(|_, _| ("200 OK", "{}".into()));
    let address = format!("http://127.0.0.1:{}/schema", server.port);
    let twice = |at: usize| {
        (at.to_string(), json!({"allOf": vec![json!({"$ref": format!("#/$defs/{}", at + 1)}); 2]}))
    };
    let doubling: Value = (0..25).map(twice).chain([("25".into(), json!({}))]).collect();
    for schema in [
        json!({"$ref": address}),
        json!({"$schema": address}),
        json!({"$defs": {"unused": {"$ref": address}}, "type": 7}),
        json!({"allOf": [{"$ref": "#"}]}),
        json!({"allOf": [{"items": {"$ref": "#"}}, {"items": {"$ref": "#"}}]}),
        json!({"$ref": "#/$defs/0", "$defs": doubling}),
        json!({"pattern": "(a)\\1"}),
        json!({"allOf": [{"unevaluatedProperties": false}]}),
        json!({"items": {"unevaluatedItems": false}}),
        json!({"items": {"$ref": "#"}, "allOf": vec![json!({"type": "array"}); 600]}),
    ] {
        let request = single(json!({"check": {"type": "json_schema", "schema": schema}}));
        let request = Request { format: Some("json".into()), ..request };
        assert_refused(verify(&request, "[]"), "JSON Schema cannot be used", false);
    }
    assert!(server.requests().is_empty());
}

#[test]
fn items_are_the_same_if_their_values_are() {
    for (list, expected) in [
        (r#"[1, "1", [1], [[1]], [], [[]], null, false, 1.5, {"a": 1}, {"a": [1]}]"#, 100),
        (r#"[["a", "b"], ["ab"], ["b", "a"]]"#, 100),
        ("[1, 1.0]", 0),
        (r#"[{"a": 1, "b": 2}, {"b": 2, "a": 1}]"#, 0),
    ] {
        let unique = |is_asked| json!({"type": "json_schema", "schema": {"uniqueItems": is_asked}});
        assert_eq!([true, false].map(|it| score(unique(it), "json", list)), [expected, 100], "{list}");
    }
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let two_rows = || json!({"type": "count", "of": "rows", "min": 2, "max": 2});
    let columns = || json!({"type": "required_fields", "fields": ["name", "price", "stock", "city"]});
    for table in [
        "name,price\nA,1\nB,2",
        "\u{feff}Name;Price\r\nA;1,5\r\nB;2,5\r\n;\r\n",
        "NAME\tPRICE\nA, Ltd\t1\nB\t2\n",
        "\n,name,price\n0,A,1\n  \n1,B,2\n",
        "Prices\nname,price\nA,1\nB,2",
        "Prices,\nIn euros,\n,\nname,price\nA,1\nB,2",
        "Prices, 2026\nname;price\nA;1\nB;2",
    ] {
        assert_eq!([two_rows(), columns()].map(|it| score(it, "csv", table)), [100, 50], "{table}");
    }
    for (text, cause) in [
        ("name;price\nA;1\nB", "that of row 2 under it is 1"),
        ("name,,price\nA,x,1", "column 2 has values but no name"),
        ("Here it is.\nSorry, no prices.", "that of row 1 under it is 2"),
        ("# Prices\nThey rose.", "Markdown"),
    ] {
        let request = Request { format: Some("csv".into()), ..single(json!({"check": "format"})) };
        let result = verify(&request, text).unwrap();
        assert_eq!(result.composite.score.0, 0);
        assert!(result.dimensions[0].evidence.contains(cause), "{}", result.dimensions[0].evidence);
    }
}

#[test]
fn a_check_that_cannot_read_the_format_gives_no_result() {
    for (check, format) in [
        (json!({"type": "count", "of": "items", "min": 1}), None),
        (json!({"type": "count", "of": "rows", "min": 1}), Some("xlsx")),
        (json!({"type": "required_fields", "fields": ["a"]}), Some("markdown")),
        (json!({"type": "json_schema", "schema": {}}), Some("xml")),
        (json!({"type": "required_sections", "sections": ["a"]}), Some("json")),
    ] {
        let request = Request { format: format.map(Into::into), ..single(json!({"check": check})) };
        assert_refused(verify(&request, "[1]"), "needs the format to be", false);
    }
}
