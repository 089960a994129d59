//! Logs written by other programs, kept outside the repository under `ASSIZE_SHARED`.

use crate::support::{column, document, finding, log};
use assize_forensics::{Incident, LogFiles, Outcome, inspect, investigate, read_log};
use serde_json::{Map, Value, json};
use std::{
    env, fs,
    io::{Write, stderr},
    path::{Path, PathBuf},
};

pub fn folder(name: &str) -> Option<PathBuf> {
    let beside_repository = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let folder =
        env::var_os("ASSIZE_SHARED").map_or_else(beside_repository, PathBuf::from).join("data").join(name);
    if folder.is_dir() {
        return Some(folder);
    }
    let absence = format!("{} is absent; set ASSIZE_SHARED", folder.display());
    assert!(env::var_os("CI").is_none(), "{absence}");
    // The harness would swallow `eprintln!`.
    stderr().write_all(format!("skipped: {absence}\n").as_bytes()).unwrap();
    None
}

fn expectations(folder: &Path) -> Map<String, Value> {
    let expected: Value = serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let files = expected.get("files").unwrap_or(&expected).as_object().unwrap().clone();
    assert!(!files.is_empty());
    files
}

#[test]
fn every_chain_gets_its_expected_verdict() {
    let Some(folder) = folder("coc") else { return };
    for (name, expected) in expectations(&folder) {
        let bytes = read_log(folder.join(&name)).unwrap();
        let found = inspect(log(&bytes)).unwrap();
        assert_eq!(
            json!([
                found.intact,
                found.first_bad_sequence,
                found.verified_entries.unwrap_or(0),
                found.last_good_hash
            ]),
            json!(
                ["intact", "first_bad_seq", "verified_entries", "last_good_hash"].map(|key| &expected[key])
            ),
            "{name}"
        );
        assert_eq!(found.problem().is_none(), found.intact, "{name}");
        for (step, oddity) in [
            (&expected["bridge_mismatch_seqs"][0], "committed to"),
            (&expected["clock_backwards_seq"], "earlier"),
        ] {
            let warning = found.warnings.iter().find(|warning| warning.contains(oddity));
            let is_at_step = warning.map(|warning| warning.starts_with(&format!("record {step}:")));
            assert!(!found.intact || is_at_step == step.as_u64().map(|_| true), "{name}: {warning:?}");
        }
        if found.records > 0 {
            let finding = investigate(&Incident::default(), &[log(&bytes)]).unwrap();
            assert_eq!(finding.summary().any_log_damaged(), !found.intact, "{name}");
        }
    }
}

#[test]
fn a_fork_shows_when_both_branches_are_given() {
    let Some(folder) = folder("coc") else { return };
    let [a, b] = ["fork_a.jsonl", "fork_b.jsonl"].map(|name| fs::read_to_string(folder.join(name)).unwrap());
    let document = document(&finding(&[&a, &b]));
    let entries = column(&document, "step").into_iter().zip(column(&document, "notes"));
    let forked: Vec<_> =
        entries.filter(|(_, notes)| notes.contains("differently")).map(|(step, _)| step).collect();
    assert_eq!(forked, ["2", "2"]);
}

#[test]
fn every_trace_is_counted_as_expected() {
    let Some(folder) = folder("traces") else { return };
    for (name, expected) in expectations(&folder) {
        let found = json!(inspect(log(&read_log(folder.join(&name)).unwrap())).unwrap());
        assert_eq!((&found["records"], &found["problem"]), (&expected["count"], &Value::Null), "{name}");
        for key in ["format", "earliest", "latest"] {
            assert_eq!(found[key], expected[key], "{name}: {key}");
        }
        for key in ["traces", "repeated_ids", "missing_parents", "error_status"] {
            assert!(expected.get(key).is_none_or(|count| found["spans"][key] == *count), "{name}: {key}");
        }
    }
}

#[test]
fn a_run_that_went_well_has_no_confident_suspect() {
    let Some(folder) = folder("traces") else { return };
    // The one transcript is of a run that failed.
    for name in expectations(&folder).keys().filter(|name| !name.starts_with("chat")) {
        let finding =
            investigate(&Incident::default(), &[log(&read_log(folder.join(name)).unwrap())]).unwrap();
        assert_eq!(finding.summary().outcome, Outcome::Clean, "{name}");
        assert!(finding.summary().suspects.iter().all(|suspect| suspect.confidence < 0.5), "{name}");
    }
}

#[test]
fn a_folder_gives_its_traces_and_lists_the_rest() {
    let Some(folder) = folder("traces") else { return };
    let files = LogFiles::read(&[&folder], &[]).unwrap();
    let mut expected: Vec<_> = expectations(&folder).keys().map(|name| folder.join(name)).collect();
    expected.sort();
    assert_eq!(files.logs().iter().map(|log| Path::new(log.name)).collect::<Vec<_>>(), expected);
    assert!(files.skipped().iter().any(|skipped| skipped.path.ends_with("expected.json")));
}

#[test]
fn every_message_of_a_labelled_run_is_a_step_of_its_speaker() {
    let Some(folder) = folder("who-and-when") else { return };
    let mut runs = 0;
    for subset in ["algorithm-generated", "hand-crafted"] {
        for file in fs::read_dir(folder.join(subset)).unwrap() {
            let text = fs::read_to_string(file.unwrap().path()).unwrap();
            let run: Value = serde_json::from_str(&text).unwrap();
            let speakers = run["history"].as_array().unwrap().iter().map(|message| {
                let speaker = message.get("name").unwrap_or(&message["role"]).as_str().unwrap();
                speaker.split(" (").next().unwrap()
            });
            assert_eq!(column(&document(&finding(&[&text])), "agent_id"), speakers.collect::<Vec<_>>());
            runs += 1;
        }
    }
    assert_eq!(runs, 101);
}
