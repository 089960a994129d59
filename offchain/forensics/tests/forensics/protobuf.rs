//! OTLP as protobuf. The Python package `opentelemetry-proto` encoded each request from its JSON.

use crate::support::*;
use assize_forensics::{Incident, inspect, investigate};
use base64::{Engine, engine::general_purpose::STANDARD};
use proptest::prelude::*;
use serde_json::Value;

const SPAN_JSON: &str = r#"
    {"resourceSpans": [{"resource": {"attributes": [{"key": "service.name", "value": {"stringValue":
    "shop"}}]}, "scopeSpans": [{"scope": {"name": "sdk"}, "spans": [{"traceId":
    "W47/95gDgQPSabYzgT/GDA==", "spanId": "AAAAAAAAAAI=", "name": "pay", "kind": "SPAN_KIND_CLIENT",
    "flags": 256, "startTimeUnixNano": "1772323201000000001", "endTimeUnixNano": "1772323202000000000",
    "status": {"code": 2, "message": "no"}, "attributes": [{"key": "tool.name", "value": {"stringValue":
    "pay"}}, {"key": "n", "value": {"intValue": "-3"}}, {"key": "d", "value": {"doubleValue": 1.0}},
    {"key": "l", "value": {"arrayValue": {"values": [{"boolValue": true}, {"bytesValue": "AQI="}]}}},
    {"key": "m", "value": {"kvlistValue": {"values": [{"key": "k", "value": {"stringValue": "v"}}]}}}],
    "events": [{"timeUnixNano": "5", "name": "exception"}], "links": [{"traceId":
    "W47/95gDgQPSabYzgT/GDA==", "spanId": "AAAAAAAAAAI="}]}]}]}]}"#;
const SPAN: &str = "\
    CvoBChgKFgoMc2VydmljZS5uYW1lEgYKBHNob3AS3QEKBQoDc2RrEtMBChBbjv/3mAOBA9JptjOBP8YMEggAAAAAAAAAAioDcGF5\
    MAM5AcrJpo+OmBhBAJRk4o+OmBhKEgoJdG9vbC5uYW1lEgUKA3BheUoQCgFuEgsY/f//////////AUoOCgFkEgkhAAAAAAAA8D9K\
    EQoBbBIMKgoKAhABCgQ6AgECShEKAW0SDDIKCggKAWsSAwoBdloUCQUAAAAAAAAAEglleGNlcHRpb25qHAoQW47/95gDgQPSabYz\
    gT/GDBIIAAAAAAAAAAJ6BhICbm8YAoUBAAEAAA==";
const LOG_JSON: &str = r#"
    {"resourceLogs": [{"resource": {"attributes": [{"key": "service.name", "value": {"stringValue":
    "shop"}}]}, "scopeLogs": [{"logRecords": [{"timeUnixNano": "1772323201000000001", "severityNumber":
    "SEVERITY_NUMBER_ERROR2", "body": {"stringValue": "no"}, "traceId": "W47/95gDgQPSabYzgT/GDA==",
    "spanId": "AAAAAAAAAAI=", "eventName": "declined"}]}]}]}"#;
const LOG: &str = "\
    ClUKGAoWCgxzZXJ2aWNlLm5hbWUSBgoEc2hvcBI5EjcJAcrJpo+OmBgQEioECgJub0oQW47/95gDgQPSabYzgT/GDFIIAAAAAAAA\
    AAJiCGRlY2xpbmVk";

fn timeline(bytes: &[u8]) -> Value {
    document(&investigate(&Incident::default(), &[log(bytes)]).unwrap())["timeline"].take()
}

fn framed(request: &str) -> Vec<u8> {
    let request = STANDARD.decode(request).unwrap();
    [&(request.len() as u32).to_be_bytes()[..], &request].concat()
}

#[test]
fn every_framing_gives_the_events_and_ids_that_json_does() {
    for (format, request, json) in [("otlp-protobuf", SPAN, SPAN_JSON), ("otlp-logs-protobuf", LOG, LOG_JSON)]
    {
        let (bare, mut streamed) = (STANDARD.decode(request).unwrap(), Vec::new());
        prost::encode_length_delimiter(bare.len(), &mut streamed).unwrap();
        streamed.extend(&bare);
        for bytes in [bare, framed(request), streamed] {
            let found = inspect(log(&bytes)).unwrap();
            assert_eq!((found.format.as_str(), found.records, found.problem()), (format, 1, None));
            assert_eq!(timeline(&bytes), timeline(json.as_bytes()));
        }
    }
}

#[test]
fn a_torn_request_costs_only_itself() {
    let bytes = [framed(SPAN), framed(LOG), framed(SPAN)].concat();
    let found = inspect(log(&bytes[..bytes.len() - 1])).unwrap();
    assert_eq!((found.records, found.unreadable, found.problem()), (2, 1, Some("record 2 is cut off")));
}

#[test]
fn a_lone_request_that_is_torn_anywhere_is_never_intact() {
    let bytes = STANDARD.decode(SPAN).unwrap();
    for length in 0..bytes.len() {
        assert!(!inspect(log(&bytes[..length])).is_ok_and(|found| found.intact), "{length}");
    }
    assert_eq!(inspect(log(&bytes[..bytes.len() - 1])).unwrap().problem(), Some("record 0 is cut off"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_mangled_request_leaves_the_one_before_it_readable(at: prop::sample::Index, byte: u8) {
        let mut second = framed(SPAN);
        *at.get_mut(&mut second) = byte;
        let bytes = [framed(LOG), second].concat();
        prop_assert!(inspect(log(&bytes)).unwrap().records >= 1);
    }
}
