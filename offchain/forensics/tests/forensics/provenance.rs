//! Tiers are earned, and a seal shows what a hash chain alone cannot.

use crate::support::*;
use assize_forensics::{Basis, Custody, Handling, Incident, Provenance, SealKind, head, record_hashes};
use serde_json::json;

const NOTES: [(&str, &str); 4] = [("note", "a"), ("note", "b"), ("note", "c"), ("note", "d")];

fn provenance(basis: &Basis, text: &str) -> Provenance {
    under(basis, &[text]).summary().sources[0].provenance.clone()
}

#[test]
fn a_seal_raises_only_the_records_that_it_covers() {
    let seals = vec![
        seal(SealKind::Anchor, &chain("billing", &NOTES[..1]), LATER),
        seal(SealKind::Attestation, &chain("billing", &NOTES[..3]), LATER),
    ];
    let finding = under(&Basis { seals, ..Basis::default() }, &[&chain("billing", &NOTES)]);
    assert_eq!(column(&document(&finding), "confidence"), ["1", "1", "0.75", "0.75", "0.25"]);
    assert_eq!(finding.summary().by_tier, [2, 2, 0, 1]);
    assert!(finding.summary().suspects.is_empty());
}

#[test]
fn what_a_log_says_of_its_own_anchors_earns_nothing() {
    let text = chain("billing", &[("anchor", r#"{"anchor_type":"opentimestamps","provenance_tier":1}"#)]);
    assert_eq!(summary(&text).by_tier, [0, 0, 0, 2]);
}

#[test]
fn a_cut_tail_and_a_rewritten_suffix_show_in_a_chain_and_in_spans() {
    let spans = |last: &str, count: usize| {
        trace(&[tool(1, 0, "a", 0..1), tool(2, 0, "b", 2..3), tool(3, 0, last, 4..5)][..count])
    };
    let rewritten = chain("billing", &[NOTES[0], ("note", "other"), NOTES[2], NOTES[3]]);
    for [whole, cut, forked] in [
        [chain("billing", &NOTES), chain("billing", &NOTES[..2]), rewritten],
        [spans("c", 3), spans("c", 2), spans("other", 3)],
    ] {
        let basis = Basis { seals: vec![seal(SealKind::Anchor, &whole, LATER)], ..Basis::default() };
        assert_eq!(provenance(&basis, &whole).problems, [""; 0]);
        for (text, problem) in [(cut, "its tail is cut"), (forked, "it forks")] {
            assert!(inspection(&text).intact);
            let Provenance { anchored, problems, .. } = provenance(&basis, &text);
            assert!(anchored == 0 && problems[0].starts_with(problem), "{problems:?}");
            assert!(under(&basis, &[&text]).summary().suspects[0].reason.contains(problem));
        }
    }
}

#[test]
fn an_edited_entry_under_an_intact_head_is_not_anchored() {
    let whole = chain("billing", &NOTES);
    let basis = Basis { seals: vec![seal(SealKind::Anchor, &whole, LATER)], ..Basis::default() };
    assert_eq!(provenance(&basis, &whole.replace(r#""data":"b""#, r#""data":"x""#)).anchored, 0);
}

#[test]
fn another_log_in_place_of_the_anchored_one_is_counted() {
    let basis =
        Basis { seals: vec![seal(SealKind::Anchor, &chain("billing", &NOTES), LATER)], ..Basis::default() };
    let summary = under(&basis, &[&chain("invented", &NOTES)]).summary().clone();
    assert_eq!((summary.logs_not_supplied, summary.by_tier[0]), (1, 0));
}

#[test]
fn an_anchor_settles_a_clock_that_ran_ahead() {
    let text = chain("billing", &NOTES);
    let basis =
        Basis { seals: vec![seal(SealKind::Anchor, &text, "2026-03-01T00:02:00Z")], ..Basis::default() };
    let last = document(&under(&basis, &[&text]))["timeline"][4].take();
    assert_eq!(
        json!([last["timestamp"], last["corrected_timestamp"], last["notes"]]),
        json!([
            "2026-03-01T00:04:00.000000000Z",
            "2026-03-01T00:03:00.000000000Z",
            "contradiction: stamped later than it was anchored or attested"
        ])
    );
}

#[test]
fn the_other_partys_log_confirms_records_and_adds_none() {
    let (shared, own) = (tool(1, 0, "order", 0..1), tool(2, 0, "pack", 2..3));
    let (ours, theirs) =
        (trace(&[shared.clone(), own]), trace(&[shared, tool(3, 0, "framed", 4..5).failed()]));
    let finding = Basis::default()
        .investigate(&[log(&ours)], &record_hashes(&[log(&theirs)]).unwrap(), &|_| ())
        .unwrap();
    assert_eq!(column(&document(&finding), "confidence"), ["0.5", "0.25"]);
    assert!(finding.summary().suspects.is_empty());
    assert_eq!(self::finding(&[&ours, &ours]).summary().by_tier, [0, 0, 0, 2]);
}

#[test]
fn a_damaged_log_has_no_head() {
    let error = head(log(&chain("billing", &NOTES).replace(r#""data":"b""#, r#""data":"x""#))).unwrap_err();
    assert!(error.to_string().contains("not intact: record 2"));
}

#[test]
fn custody_names_the_bytes_and_the_finding_can_be_recomputed_from_its_basis() {
    let handling =
        Handling { custodian: "bob".into(), received: LATER.parse().unwrap(), action: Custody::Collected };
    let incident = Incident { description: "Late".into(), ..Incident::default() };
    let seals = vec![seal(SealKind::Anchor, FAILED_RUN, LATER)];
    let finding =
        under(&Basis { incident, seals, custody: vec![handling], ..Basis::default() }, &[FAILED_RUN]);
    let custody = document(&finding)["evidence_summary"]["sources"][0]["chain_of_custody"].take();
    assert_eq!(
        json!([custody[0]["integrity_hash"], custody[1]["action"]]),
        json!([sha256(FAILED_RUN), "verified"])
    );

    let stated = Basis::of_finding(json_text(&finding).as_bytes()).unwrap();
    assert_eq!(under(&stated, &[FAILED_RUN]).hash(), finding.hash());
    assert_ne!(under(&stated, &[CLEAN_RUN]).hash(), finding.hash());
}

#[test]
fn every_cited_id_leads_to_a_record_with_its_content() {
    let (text, basis) = (chain("billing", &[("error", "the ledger is locked")]), Basis::default());
    let (summary, mut items) = (summary(&text), Vec::new());
    let keep = |item: assize_forensics::Item| {
        items.push(json!(item));
        Ok::<_, assize_forensics::Error>(())
    };
    basis.each_item(&[log(&text)], &Default::default(), &summary, keep).unwrap();
    let cited = items.iter().find(|item| item["evidence_id"] == summary.suspects[0].evidence_id).unwrap();
    assert_eq!(
        json!([cited["evidence_type"], cited["provenance_tier"], cited["content"]["output"]]),
        json!(["chain_entry", 4, "the ledger is locked"])
    );
}

#[test]
fn a_run_that_ends_after_its_log_was_anchored_is_no_fork() {
    let run = |id: &str| json!({ "id": id, "name": "chain", "run_type": "chain", "start_time": "2026-03-01T00:00:00Z" });
    let end = |id: &str| json!({ "id": id, "end_time": "2026-03-01T00:00:01Z" });
    let before = json!({ "post": [run("a"), run("b")], "patch": [end("a")] }).to_string();
    let basis = Basis { seals: vec![seal(SealKind::Anchor, &before, LATER)], ..Basis::default() };
    let Provenance { anchored, problems, .. } =
        provenance(&basis, &format!("{before}\n{}", json!({ "patch": [end("b")] })));
    assert_eq!((anchored, problems.len()), (1, 0));
}
