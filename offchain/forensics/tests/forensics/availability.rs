use crate::support::*;
use assize_forensics::{Availability, availability};
use jiff::{SignedDuration, Timestamp};
use std::ops::Range;

fn during(text: &str, minutes: Range<i64>) -> Availability {
    let at =
        |minute| "2026-03-01T00:00:00Z".parse::<Timestamp>().unwrap() + SignedDuration::from_mins(minute);
    availability(log(text), at(minutes.start)..at(minutes.end)).unwrap()
}

#[test]
fn only_a_declared_outage_that_reaches_into_the_window_is_downtime() {
    let kinds = ["session_end", "session_start", "decision", "RECOVERY", "decision"];
    let text = chain("agent", &kinds.map(|kind| (kind, "")));
    for (window, minutes) in [(0..9, 2), (0..1, 0), (0..2, 1), (2..9, 1), (4..9, 0)] {
        assert_eq!(during(&text, window.clone()).downtime.as_secs(), 60 * minutes, "{window:?}");
    }
    let tampered = text.replacen("decision", "recovery", 1);
    assert_eq!([during(&tampered, 0..9), during(FAILED_RUN, 0..9)], [Availability::default(); 2]);
}

#[test]
fn failed_connections_are_counted_and_other_errors_are_not() {
    let entries = [
        ("network_error", ""),
        ("error", r#"{"errorType": "ConnectionError"}"#),
        ("tool_error", ""),
        ("connected", ""),
    ];
    assert_eq!(during(&chain("agent", &entries), 0..9).connection_failures, 2);
}
