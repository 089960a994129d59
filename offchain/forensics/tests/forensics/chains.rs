//! Chain of Consciousness logs.

use crate::support::*;
use assize_forensics::Outcome;
use proptest::prelude::*;
use serde_json::{Value, json};

fn notes(count: usize) -> String {
    chain("billing", &vec![("note", "fine"); count])
}

/// Each payload is paired with what Python's `json.dumps(data, sort_keys=True)` makes of it.
fn paper_chain() -> Vec<Value> {
    let entries = [
        ("GENESIS", json!({}), "{}"),
        (
            "DECISION",
            json!({ "tool": "pay", "for": ["é", 1.5] }),
            r#"{"for": ["\u00e9", 1.5], "tool": "pay"}"#,
        ),
    ];
    let mut previous = "0".repeat(64);
    let entry = |(sequence, (kind, data, dumped)): (usize, (&str, Value, &str))| {
        let (time, data_hash) = (format!("2026-03-01T00:00:0{sequence}Z"), sha256(dumped));
        let hash = sha256(&format!("1|{sequence}|{time}|{kind}|billing|{data_hash}|{previous}"));
        json!({
            "version": 1, "sequence": sequence, "timestamp": time, "event_type": kind, "agent_id": "billing",
            "data": data, "data_hash": data_hash,
            "prev_hash": std::mem::replace(&mut previous, hash.clone()), "entry_hash": hash,
        })
    };
    entries.into_iter().enumerate().map(entry).collect()
}

#[test]
fn the_papers_form_verifies_until_it_is_edited() {
    let text = serde_json::to_string_pretty(&paper_chain()).unwrap();
    let found = inspection(&text);
    assert_eq!((found.format.as_str(), found.records, found.intact), ("coc-paper-json-array", 2, true));
    assert_eq!(column(&document(&finding(&[&text])), "action"), ["GENESIS", "DECISION pay"]);
    assert_eq!(inspection(&text.replace("1.5", "2.5")).first_bad_sequence, Some(1));
}

#[test]
fn a_chain_reads_alike_however_it_was_saved() {
    let clean = notes(3);
    let expected = document(&finding(&[&clean]));
    let entries: Vec<Value> = clean.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for saved in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n\r\n")),
        clean.replace('\n', "\r"),
        clean.replace("\":", "\": "),
        serde_json::to_string_pretty(&entries).unwrap(),
        entries.iter().map(|entry| format!("{entry:#}\n")).collect(),
    ] {
        assert!(inspection(&saved).intact, "{saved}");
        assert_eq!(document(&finding(&[&saved]))["timeline"], expected["timeline"]);
    }
}

#[test]
fn a_link_is_checked_on_either_side_of_a_batch_boundary() {
    let (ours, theirs) = (notes(4095), chain("billing", &vec![("note", "other"); 4095]));
    assert_eq!(inspection(&ours).verified_entries, Some(4096));
    for step in [2047, 2048, 2049] {
        let spliced: Vec<_> = ours.lines().take(step).chain(theirs.lines().skip(step)).collect();
        let found = inspection(&spliced.join("\n"));
        assert_eq!(found.first_bad_sequence, Some(step));
        assert!(found.problem().unwrap().ends_with("does not link to the entry before it"));
    }
}

#[test]
fn a_break_is_flagged_and_what_follows_is_downgraded() {
    let tampered = chain("billing", &[("decide", "pay 10"), ("note", "done")]).replace("pay 10", "pay 99");
    let finding = finding(&[&tampered]);
    let (summary, document) = (finding.summary(), document(&finding));
    assert!(summary.any_log_damaged() && summary.outcome != Outcome::Failed);
    assert_eq!((summary.suspects[0].step, finding.confidence_percent()), (1, 45));
    assert_eq!(column(&document, "confidence"), ["0.25", "0.1", "0.1"]);
    assert_eq!(
        document["causal_indicators"]["automated_flags"][0]["description"],
        "its hash chain is broken: record 1 (line 2) does not match its data_hash"
    );
}

#[test]
fn a_forged_agent_name_does_not_take_the_blame() {
    let forged = notes(1).replace(r#""note","agent":"billing""#, r#""note","agent":"bystander""#);
    assert_eq!(summary(&forged).suspects[0].agent_id, "billing");
}

#[test]
fn a_longer_copy_is_no_fork_but_another_history_is() {
    let copies = finding(&[&notes(2), &notes(4)]);
    assert_eq!((copies.summary().events, copies.summary().suspects.len()), (5, 0));
    let fork = finding(&[&notes(4), &chain("billing", &[("note", "fine"), ("note", "other")])]);
    assert_eq!(fork.summary().suspects[0].step, 2);
    assert!(fork.summary().suspects[0].reason.contains("forks"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_changed_character_is_found_at_its_entry(step in 0..6usize, at: prop::sample::Index) {
        let mut lines: Vec<_> = notes(5).lines().map(str::to_owned).collect();
        let at = at.index(lines[step].len());
        lines[step].replace_range(at..=at, "~");
        prop_assert_eq!(inspection(&lines.join("\n")).first_bad_sequence, Some(step));
    }
}
