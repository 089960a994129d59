//! Events in JSON and CSV that follow no schema but their writer's.

use crate::support::*;
use assize_forensics::{Zone, inspect};
use serde_json::json;

const CLEAN: &str = "timestamp,agent,action,tool,status\n\
    2026-03-04T09:00:00,buyer,call,search,ok\n\
    2026-03-14T17:30:00,buyer,call,pay,failed\n";

fn rows(text: &str) -> [Vec<String>; 4] {
    let document = document(&finding(&[text]));
    ["timestamp", "agent_id", "action", "notes"].map(|key| column(&document, key))
}

fn dated(first: &str, second: &str) -> String {
    CLEAN.replace("2026-03-04T09:00:00", first).replace("2026-03-14T17:30:00", second)
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    assert_eq!(rows(CLEAN)[2], ["call search", "call pay"]);
    assert!(rows(CLEAN)[3][1].starts_with("failed"));
    for text in [
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "\t").replace('\n', "\r\n"),
        CLEAN.replace(',', " , ").replace('\n', ",,\n,,,\n\n"),
        format!("\u{feff}sep=,\nAgent log, March,,\n\n{}", CLEAN.trim_end()),
        CLEAN.replace("timestamp,agent", "\"Time Stamp\",AGENT_NAME").replace("failed", "FAILED"),
        CLEAN.replace("ok\n", "ok\ntimestamp,agent,action,tool,status\n"),
        CLEAN.replace("timestamp", "date,time").replace('T', ","),
        format!("{CLEAN}Total,,,,2\n"),
        dated("3/4/2026 9:00 AM", "3/14/2026 5:30 PM"),
        dated("04/03/26 09:00", "14/03/26 17:30"),
        json!({ "events": [
            { "ts": "2026-03-04 09:00:00", "agent": "buyer", "event": "call", "tool": "search", "error": null },
            { "ts": "2026-03-14 17:30:00", "agent": "buyer", "event": "call", "tool": "pay", "success": false },
        ] })
        .to_string(),
    ] {
        assert_eq!(rows(&text), rows(CLEAN), "{text}");
        assert!(inspection(&text).intact, "{text}");
    }
}

#[test]
fn dates_that_could_be_read_two_ways_are_refused() {
    let mixed = dated("3/4/2026", "3/14/2026") + "14/3/2026,buyer\n";
    for text in [dated("3/4/2026", "3/5/2026"), mixed] {
        assert_eq!(
            inspect(log(&text)).unwrap_err().to_string(),
            "run.log: the date on line 2 may have its day or its month first; write dates as YYYY-MM-DD"
        );
    }
}

#[test]
fn a_damaged_row_is_named() {
    for (row, problem) in [
        ("noon,buyer,call,pay,ok\n", "has an unreadable `timestamp`"),
        ("2026-03-15,buyer,call,pay,ok,7\n", "has more cells than the header"),
        (
            "2026-03-15,buyer,call,pay,\"ok\n2026-03-16,buyer,call,pay,failed\n",
            "has a quote that is never closed",
        ),
        (",,,,(ms)\n", "has no `timestamp`"),
        ("2026-03-15,buy", "is cut off"),
    ] {
        assert_eq!(
            inspection(&format!("{CLEAN}{row}")).problem(),
            Some(&*format!("record 2 (line 4) {problem}"))
        );
    }
}

#[test]
fn a_long_table_is_cut_between_rows_only() {
    let row =
        |index| format!("{},buyer,\"{}\"\n", 1_772_323_200 + index, "one\ntwo, \"\"three\"\"\n".repeat(20));
    let found =
        inspection(&format!("time,agent,message\n{}oops,a,b\n", (0..2000).map(row).collect::<String>()));
    assert_eq!(
        (found.records, found.problem()),
        (2001, Some("record 2000 (line 82002) has an unreadable `timestamp`"))
    );
}

#[test]
fn free_text_never_becomes_a_name() {
    let time = "2026-03-01T00:00:00Z";
    for text in [
        json!({ "time": time, "level": "error", "message": "SECRET", "error": "SECRET" }).to_string(),
        json!({ "time": time, "event": "pay SECRET", "agent": { "key": "SECRET" }, "error_type": "no SECRET" }).to_string(),
        format!("time,message,error,name\n{time},SECRET,SECRET,SECRET\n"),
    ] {
        assert!(rows(&text)[3][0].starts_with("failed"), "{text}");
        assert!(!json_text(&finding(&[&text])).contains("SECRET"), "{text}");
    }
}

#[test]
fn other_data_with_dates_is_no_log() {
    for text in [
        "date,status,amount\n2026-03-01,paid,7\n",
        "At that time, the agent, who was new, failed.\nThen it stopped.\n",
        r#"{"name": "tool", "type": "module", "created_at": "2026-03-01T00:00:00Z"}"#,
        r#"{"time": 3, "action": "jump"}"#,
        r#"{"jsonrpc": "2.0", "id": 1, "method": "eth_call"}"#,
    ] {
        assert!(inspect(log(text)).unwrap_err().to_string().contains("unknown format"), "{text}");
    }
}

#[test]
fn a_chain_does_not_pass_unchecked_among_other_records() {
    let lines = format!("{}\n", json!({ "time": "2026-03-01T00:00:00Z", "event": "tick" })).repeat(20);
    let found = inspection(&(lines + &chain("a", &[("note", "b")])));
    assert_eq!((found.records, found.unreadable, found.intact), (20, 2, false));
}

#[test]
fn a_time_with_no_zone_is_utc_unless_the_operator_states_one() {
    assert!(inspection(CLEAN).warnings[0].ends_with("time has no zone and is read as UTC"));
    let unzoned_chain = chain("a", &[]).replace("2026-03-01T00:00:00Z", "2026-03-04T09:00:00");
    for text in [&dated("2026-03-04 09:00", "2026-03-14T17:30:00Z"), &unzoned_chain] {
        for (zone, name, hour) in [("America/New_York", "America/New_York", 14), ("+02:00", "UTC+02", 7)] {
            let found = inspect(log(text).in_zone(&zone.parse().unwrap())).unwrap();
            assert_eq!(found.earliest.unwrap(), format!("2026-03-04T{hour:02}:00:00.000000000Z"));
            assert!(
                found.warnings.contains(&format!("records whose time has no zone and is read in {name}: 1"))
            );
            assert!(
                found.warnings.iter().all(|warning| !warning.contains("read as UTC")),
                "{:?}",
                found.warnings
            );
        }
    }
    assert!("Mars/Olympus".parse::<Zone>().unwrap_err().to_string().starts_with("unknown time zone"));
}

#[test]
fn an_hour_that_came_twice_is_pointed_out() {
    let text = dated("2026-10-25 02:30", "2026-10-25 04:00");
    let found = inspect(log(&text).in_zone(&"Europe/Paris".parse().unwrap())).unwrap();
    assert_eq!([&found.earliest.unwrap()[11..16], &found.latest.unwrap()[11..16]], ["00:30", "03:00"]);
    assert_eq!(found.warnings[1], "of those, in an hour that the clocks skipped or repeated: 1");
}
