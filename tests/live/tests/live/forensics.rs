//! Investigations through the command line and the worker: provenance, privacy and review.

use crate::play::*;
use assize_live::{Dev, in_repository};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::{fs, path::Path};

const SECRET: &str = "sk-live-4eC39HqLyjWDarjtT1zdp7dc";

/// A Chain of Consciousness with an entry every twelve hours from 2026-03-01.
fn ledger(entries: &[(&str, String)]) -> String {
    let (hash, mut previous) = (|text: &str| const_hex::encode(Sha256::digest(text)), "0".repeat(64));
    let line = |(seq, (kind, data)): (usize, &(&str, String))| {
        let (ts, data_hash) =
            (format!("2026-03-{:02}T{:02}:00:00+00:00", 1 + seq / 2, seq % 2 * 12), hash(data));
        let entry_hash = hash(&format!("{seq}|{ts}|{kind}|billing|{data_hash}|{previous}"));
        let prev_hash = std::mem::replace(&mut previous, entry_hash.clone());
        let entry = json!({
            "seq": seq, "ts": ts, "type": kind, "agent": "billing", "data": data,
            "data_hash": data_hash, "prev_hash": prev_hash, "entry_hash": entry_hash,
        });
        format!("{entry}\n")
    };
    entries.iter().enumerate().map(line).collect()
}

/// Entries 4 to 8 are within a day of the error, which is entry 6. Every payload has the secret.
fn write_ledger(dev: &Dev, name: &str, length: usize) {
    let kind = |seq| match seq {
        0 => "genesis",
        6 => "error",
        _ => "note",
    };
    let entries: Vec<_> = (0..length).map(|seq| (kind(seq), format!("entry-{seq}. {SECRET}"))).collect();
    fs::write(dev.home.path().join(name), ledger(&entries)).unwrap();
}

const CHALLENGE: &str = "case challenge 1 --as alice --at 2026-03-04T00:00:00Z";

fn files_under(folder: &Path) -> Vec<(std::path::PathBuf, Vec<u8>)> {
    let read = |path: std::path::PathBuf| {
        if path.is_dir() {
            files_under(&path)
        } else {
            vec![(path.clone(), fs::read(path).unwrap_or_default())]
        }
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

fn source(finding: &Value) -> &Value {
    &finding["evidence_summary"]["sources"][0]
}

#[test]
fn secrets_in_the_respondents_logs_reach_neither_the_claimant_nor_any_stored_byte() {
    let dev = start(&[]);
    write_ledger(&dev, "ledger.jsonl", 12);
    let attribute = |key, value: String| json!({ "key": key, "value": { "stringValue": value } });
    let span = json!({
        "traceId": "07".repeat(16), "spanId": "07".repeat(8), "name": format!("GET /keys/{SECRET}"),
        "startTimeUnixNano": "1772582400000000000", "status": { "code": 2, "message": SECRET },
        "attributes": [attribute("input.value", SECRET.into()), attribute("error.type", SECRET.into())],
    });
    let spans = json!({ "resourceSpans": [{ "scopeSpans": [{ "spans": [span] }] }] });
    fs::write(dev.home.path().join("spans.json"), spans.to_string()).unwrap();
    dev.ok("evidence anchor ledger.jsonl --as bob");
    score(&dev);
    dev.ok(CHALLENGE);
    dev.ok("case evidence 1 ledger.jsonl spans.json --as bob");
    let finding = dev.ok("case finding 1 --as alice --report claimant.html");
    assert_eq!(finding["suspects"].as_array().unwrap().len(), 2);
    let judge = contest(&dev)[0];
    readable(&dev, "alice");
    fs::write(dev.home.path().join("finding.json"), finding.to_string()).unwrap();
    fs::write(dev.home.path().join("claim.json"), dev.ok("document export claim 1 --as alice").to_string())
        .unwrap();

    let leaks = || {
        let has =
            |bytes: &[u8], text: &str| bytes.windows(text.len()).any(|window| window == text.as_bytes());
        let files = files_under(dev.home.path()).into_iter().filter(|(_, bytes)| has(bytes, &SECRET[8..]));
        let mut names: Vec<_> =
            files.map(|(path, _)| path.strip_prefix(&dev.home).unwrap().to_owned()).collect();
        names.sort();
        names
    };
    // The home has the chain's database, the vault and the workers' log.
    assert!(["vault", "dev.log", "claimant.html"].iter().all(|name| dev.home.path().join(name).exists()));
    assert_eq!(leaks(), ["ledger.jsonl", "spans.json"].map(Path::new));

    // A judge reads the window, and no more.
    eventually(|| readable(&dev, judge).contains(&"log".into()));
    let read = files_under(&dev.home.path().join(format!("papers-{judge}")));
    let read: String = read.iter().map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
    assert_eq!(
        Vec::from_iter((0..12).filter(|seq| read.contains(&format!("entry-{seq}.")))),
        [4, 5, 6, 7, 8]
    );
    assert_eq!(dev.ok(&format!("case recompute 1 --as {judge}"))["finding_hash"], finding["finding_hash"]);
}

#[test]
fn a_damaged_log_goes_only_whole_and_one_from_before_the_window_only_as_idle() {
    let dev = start(&[]);
    write_ledger(&dev, "early.jsonl", 2);
    write_ledger(&dev, "damaged.jsonl", 12);
    let damaged = dev.home.path().join("damaged.jsonl");
    fs::write(&damaged, fs::read_to_string(&damaged).unwrap().replace("entry-7.", "entry-x.")).unwrap();
    score(&dev);
    dev.ok(CHALLENGE);

    assert!(refusal(&dev, "case evidence 1 early.jsonl --as bob").contains("the option `idle`"));
    for party in ["alice", "bob"] {
        let said = refusal(&dev, &format!("case evidence 1 damaged.jsonl --as {party}"));
        assert!(said.contains("not intact") && said.contains("the option `whole`"), "{said}");
    }
    let case = dev.ok("case evidence 1 damaged.jsonl --whole --as bob");
    let address = const_hex::encode_prefixed(Sha256::digest(fs::read(&damaged).unwrap()));
    assert_eq!(case["investigation"]["evidence"], json!([address]));
}

#[test]
fn an_anchor_earns_the_first_tier_and_shows_a_cut_tail() {
    let dev = start(&[]);
    write_ledger(&dev, "whole.jsonl", 12);
    write_ledger(&dev, "cut.jsonl", 6);
    dev.ok("evidence anchor whole.jsonl --as bob");
    let whole = dev.ok("investigate whole.jsonl --anchored-by bob");
    assert_eq!(whole["evidence_summary"]["by_tier"]["tier_1_cryptographic"], 12);
    assert_eq!(source(&dev.ok("investigate whole.jsonl --anchored-by alice"))["provenance"]["anchored"], 0);

    score(&dev);
    dev.ok(CHALLENGE);
    dev.ok("evidence anchor cut.jsonl --as bob");
    dev.ok("case evidence 1 cut.jsonl --as bob");
    let provenance = source(&dev.ok("case finding 1 --as alice"))["provenance"].clone();
    assert!(provenance["problems"][0].as_str().unwrap().starts_with("its tail is cut"), "{provenance}");
    assert_eq!(provenance["anchored"], 0, "an anchor from after the case opened counted");
}

#[test]
fn a_witness_and_the_other_party_raise_records_and_a_friend_does_not() {
    let dev = start(&["--no-worker"]);
    write_ledger(&dev, "ledger.jsonl", 12);
    write_ledger(&dev, "seen.jsonl", 6);
    fs::write(dev.home.path().join("seen.sig"), dev.ok("evidence attest seen.jsonl --as dave").to_string())
        .unwrap();
    score(&dev);
    dev.ok(CHALLENGE);
    let submit = "case evidence 1 ledger.jsonl --attestation seen.sig --as bob";
    assert!(String::from_utf8_lossy(&dev.run(submit).stderr).contains("admitted witness"));
    dev.ok("admin admit-witness dave --as alice");
    dev.ok("case evidence 1 ledger.jsonl --as alice");
    dev.ok(submit);
    dev.ok("case widen 1 3d --justification Earlier. --as ferdie");
    let request = dev.ok("document export request 1 --as bob")["evidence_request"].take();
    assert_eq!(
        request["time_window"],
        json!({ "start": "2026-03-01T00:00:00Z", "end": "2026-03-07T00:00:00Z", "justification": "Earlier." })
    );
    dev.ok(submit);
    dev.ok("case investigate 1 --as ferdie");

    let finding = dev.ok("case finding 1 --as alice");
    assert_eq!(finding["investigation_id"], request["investigation_id"]);
    assert_eq!(
        source(&finding)["provenance"],
        json!({ "anchored": 0, "attested": 6, "corroborated": 12, "problems": [] })
    );
    assert_eq!(dev.ok("document export found 1 --as alice")["data"]["finding_id"], finding["finding_id"]);
    dev.ok("case recompute 1 --as bob");
}

/// Agreement 1, which trusts the sample timestamps' root or nobody.
fn score_with_timestamps(is_root_named: bool) -> Dev {
    let dev = start(&[]);
    let (samples, home) = (in_repository("offchain/forensics/tests/timestamps"), dev.home.path());
    for name in ["ledger.jsonl", "whole.tsr", "entry.tsr", "forged.tsr"] {
        fs::copy(samples.join(name), home.join(name)).unwrap();
    }
    if is_root_named {
        let path = home.join("agreement.json");
        let mut agreement: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        let root = fs::read_to_string(samples.join("root.pem")).unwrap();
        agreement["dispute"]["timestamp_authorities"] = json!([root]);
        fs::write(path, agreement.to_string()).unwrap();
    }
    // A timestamp must predate the case, whatever this machine's clock says.
    let after_samples: jiff::Timestamp = "2027-01-09T00:00:00Z".parse().unwrap();
    let behind = after_samples.duration_since(jiff::Timestamp::now()).as_secs();
    dev.ok(&format!("clock advance {}s", behind.max(1)));
    score(&dev);
    dev
}

/// Case 1, on that.
fn challenge_with_timestamps(is_root_named: bool) -> Dev {
    let dev = score_with_timestamps(is_root_named);
    dev.ok("case challenge 1 --as alice --at 2026-03-01T00:02:00Z");
    dev
}

#[test]
fn a_timestamp_from_the_agreements_authority_earns_the_first_tier_through_a_redaction() {
    let dev = challenge_with_timestamps(true);
    let submit = |token: &str| {
        format!("case evidence 1 ledger.jsonl --redact 1=Unrelated. --timestamp {token} --as bob")
    };
    assert!(refusal(&dev, &submit("forged.tsr")).contains("does not chain to a trusted authority"));
    assert!(refusal(&dev, &submit("whole.tsr")).contains("more than is handed over"));
    dev.ok(&submit("entry.tsr"));

    let finding = dev.ok("case finding 1 --as alice");
    assert_eq!(source(&finding)["provenance"]["anchored"], 3);
    assert_eq!(source(&finding)["anchor_proof"]["kind"], "timestamp");
    assert_eq!(source(&finding)["redactions"][0]["unredacted_hash"].as_str().unwrap().len(), 64);
    assert_eq!(dev.ok("case recompute 1 --as bob")["finding_hash"], finding["finding_hash"]);
}

#[test]
fn a_timestamp_is_checked_again_after_the_agreement_is_deleted_and_never_taken_as_stated() {
    let dev = score_with_timestamps(true);
    dev.ok("clock advance 1d");
    dev.ok("clock advance 5d");
    let case = dev.ok("case complain --agreement 1 --as alice --at 2026-03-01T00:02:00Z");
    dev.ok("case evidence 1 ledger.jsonl --timestamp entry.tsr --as bob");
    let finding = dev.ok("case finding 1 --as alice");
    assert_eq!(source(&finding)["anchor_proof"]["kind"], "timestamp");
    dev.ok("case withdraw 1 --as alice");

    // Each record is kept for 30 days from its own end.
    dev.ok("clock advance 27d");
    assert!(refusal(&dev, "agreement show 1").contains("there is no agreement 1"));
    assert_eq!(dev.ok("case recompute 1 --as bob")["finding_hash"], finding["finding_hash"]);

    let document = case["file"][0]["item"].as_str().unwrap().trim_start_matches("0x");
    fs::remove_dir_all(dev.home.path().join("vault/v1").join(document)).unwrap();
    let said = refusal(&dev, "case recompute 1 --as bob");
    assert!(said.contains("no agreement that names its authority"), "{said}");
}

#[test]
fn a_timestamp_is_refused_if_the_agreement_names_no_authority() {
    let dev = challenge_with_timestamps(false);
    let said = refusal(&dev, "case evidence 1 ledger.jsonl --timestamp whole.tsr --as bob");
    assert!(said.contains("does not chain to a trusted authority"), "{said}");
}

#[test]
fn the_worker_finds_which_redaction_hid_the_failure_and_nobody_else_sees_the_originals() {
    let dev = start(&[]);
    write_ledger(&dev, "ledger.jsonl", 12);
    score(&dev);
    dev.ok(CHALLENGE);
    dev.ok("case evidence 1 ledger.jsonl --redact 5-6=Unrelated. --as bob");
    assert_eq!(source(&dev.ok("case finding 1 --as alice"))["redactions"][1]["justification"], "Unrelated.");
    dev.ok("case challenge-redactions 1 --as alice");
    assert!(!dev.run("case originals 1 run.json --as bob").status.success());
    let case = dev.ok("case originals 1 ledger.jsonl --as bob");
    eventually(|| dev.ok("case show 1")["parties"][1]["inference"]["redacted"] == 1);

    let judge = contest(&dev)[0];
    eventually(|| readable(&dev, judge).contains(&"log".into()));
    let originals = &case["investigation"]["redactions"]["originals"][0];
    assert_eq!(
        [judge, "alice", "ferdie"].map(|reader| can_read(&dev, reader, originals)),
        [false, false, true]
    );
}

#[test]
fn a_stranger_reports_and_a_panel_approves_its_third_report_from_the_statement() {
    let dev = start(&[]);
    let report = |number| dev.ok(&format!("case report bob --as dave --statement Spam{number}."));
    let [_, _, third] = [1, 2, 3].map(report);
    let panel = seats(&third["approval_panel"]);
    assert!(can_read(&dev, panel[0], &third["parties"][0]["statement"]));
    for step in ["commit 3 --vote for_claimant --respondent-fault 0 --reasons Fair.", "reveal 3"] {
        panel.iter().for_each(|judge| _ = dev.ok(&format!("arbitrator {step} --as {judge}")));
    }
    dev.ok("case evidence 3 run.json --as bob");
    assert_eq!(dev.ok("case finding 3 --as dave")["suspects"][0]["agent_id"], "research-agent");
    assert_eq!(dev.ok("case withdraw 3 --as dave")["ending"], "reported");
    dev.ok("case audit 3");

    let request = |case: u8| dev.ok(&format!("document export request {case}"))["evidence_request"].take();
    let (usual, approved) = (request(1), request(3));
    assert_eq!(usual["approvers"], json!([]));
    assert!(approved["approved_by"].as_str().unwrap().starts_with("panel:"));
    let first_judge = format!("agent:{}", assize_client::dev::account(panel[0]).unwrap());
    assert!(approved["approvers"].as_array().unwrap().contains(&json!(first_judge)));
}

#[test]
fn a_finding_from_logs_has_the_ids_that_other_records_use() {
    let dev = start(&[]);
    challenge(&dev);
    dev.ok("receipt issue terms.txt --with bob --as alice");
    dev.ok("receipt sign 1 --as bob");
    dev.ok("case complain --receipt 1 --type data_loss --as alice");
    dev.ok("case evidence 2 run.json --as bob");
    let [first, second] = [1, 2].map(|case| dev.ok(&format!("case finding {case} --as alice")));
    assert_eq!(second["incident"]["root_cause_group_id"], first["incident"]["incident_id"]);

    dev.ok("case file 1 --as alice --statement Unusable.");
    let claim = dev.ok("document export claim 1");
    assert_eq!(first["parties"]["subjects"][0]["agent_id"], claim["respondent"]["account"]);
    assert_eq!(first["incident"]["reported_by"]["agent_id"], claim["claimant"]["account"]);
    assert_eq!(source(&first)["chain_of_custody"][0]["custodian"], claim["respondent"]["account"]);
}

#[test]
fn a_reviewers_signed_conclusion_counts_toward_the_gate_on_the_chain_and_off_it() {
    let dev = start(&[]);
    challenge(&dev);
    dev.ok("case request-review 1 --as alice");
    eventually(|| readable(&dev, "reviewer").contains(&"finding".into()));
    let case = dev.ok("case review 1 --as reviewer --cause research-agent --respondent-fault 80 --confidence 95 --analysis Timeout. --root-cause design=No-retry.");
    dev.ok(&format!("vault get {} review.json --as bob", case["review"]["document"].as_str().unwrap()));
    let once = json!({ "reviewed": 1, "agreed": 1, "meets_gate": false });
    assert_eq!([dev.ok("review gate"), dev.ok("review gate review.json")], [once.clone(), once]);
}

#[test]
fn a_providers_complaint_reads_the_clients_logs_without_holding_them_to_the_providers_limits() {
    let dev = start(&[]);
    dev.ok("agreement propose agreement.json --as alice --provider bob --evaluator charlie --set service.constraints.max_api_calls=1");
    dev.ok("agreement sign 1 --as bob");
    dev.ok("agreement fund 1 --as alice");
    dev.ok("agreement deliver 1 report.txt --as bob");
    dev.ok("agreement score 1 88 80 95 --as charlie");
    dev.ok("clock advance 2d");
    for (case, claimant, target, rules) in [(1, "bob", "alice", 0), (2, "alice", "bob", 1)] {
        dev.ok(&format!("case complain --agreement 1 --type data_loss --as {claimant}"));
        dev.ok(&format!("case evidence {case} run.json --as {target}"));
        let finding = dev.ok(&format!("case finding {case} --as {claimant}"));
        assert_eq!(finding["basis"]["rules"].as_array().unwrap().len(), rules);
    }
}
