//! Windows, redaction and the relevance filter.

use crate::support::*;
use assize_forensics::{
    Basis, Disclosed, Incident, ParsedLog, Reach, Redactions, Scope, SealKind, Window, originals, unjustified,
};

/// An hour either side of the 200th minute.
fn basis() -> Basis {
    let occurred_at = Some("2026-03-01T03:20:00Z".parse().unwrap());
    Incident { occurred_at, reach: Reach::try_from(1).unwrap(), ..Incident::default() }.into()
}

fn window() -> Window {
    basis().incident.window().unwrap()
}

/// Entry `n` is from minute `n`, and says so. Entry 200 is an error.
fn ledger(length: usize) -> String {
    let payloads: Vec<_> = (1..length).map(|minute| format!("minute-{minute}.")).collect();
    let entry =
        |(at, payload): (usize, &'_ String)| (if at == 199 { "error" } else { "note" }, payload.clone());
    let entries: Vec<_> = payloads.iter().enumerate().map(entry).collect();
    chain("billing", &entries.iter().map(|(kind, payload)| (*kind, payload.as_str())).collect::<Vec<_>>())
}

fn excerpt(basis: &Basis, text: &str, redacted: &[u32]) -> String {
    let redactions: Redactions = redacted.iter().map(|step| (*step, "Another client's".into())).collect();
    match ParsedLog::read(log(text)).unwrap().disclose(window(), &redactions, &basis.seals).unwrap() {
        Disclosed::Excerpt(bytes) => String::from_utf8(bytes).unwrap(),
        other => panic!("{other:?}"),
    }
}

fn anchored() -> Basis {
    Basis {
        seals: [100, 300, 400].map(|length| seal(SealKind::Anchor, &ledger(length), LATER)).into(),
        ..basis()
    }
}

#[test]
fn an_excerpt_of_a_chain_holds_only_the_window_and_is_still_anchored() {
    let text = excerpt(&anchored(), &ledger(400), &[150]);
    let shown: Vec<_> = (1..400).filter(|minute| text.contains(&format!("minute-{minute}."))).collect();
    assert_eq!(shown, Vec::from_iter((140..=260).filter(|minute| *minute != 150)));
    assert_eq!(text.lines().count(), 1 + 300 - 139);

    let finding = under(&anchored(), &[&text]);
    let (summary, source) = (finding.summary(), &finding.summary().sources[0]);
    assert_eq!((summary.by_tier, summary.suspects[0].step), ([121, 0, 0, 0], 200));
    assert_eq!((source.redactions[0].segment_id, source.provenance.problems.len()), (150, 0));
    assert_eq!(column(&document(&finding), "notes")[10], "redacted");
    assert!(
        ["unredacted records show", "[redacted]"].iter().all(|words| finding.to_string().contains(words))
    );
}

#[test]
fn an_excerpt_that_hides_part_of_the_window_shows_it() {
    let text = excerpt(&anchored(), &ledger(400), &[]);
    let lines: Vec<_> = text.lines().collect();
    let late_start = lines[0].replace(":139,", ":201,") + "\n" + &lines[63..].join("\n");
    for (text, problem) in [
        (lines[..50].join("\n"), "its tail is cut"),
        (late_start, "it begins inside the window"),
        (text.replace("\"minute-200.\"", "null"), "records in the window are withheld with no reason: 1"),
        (text.replace("\"minute-200.\"", "\"fine\""), "it forks"),
    ] {
        let problems = under(&anchored(), &[&text]).summary().sources[0].provenance.problems.clone();
        assert!(problems.first().is_some_and(|first| first.starts_with(problem)), "{problem}: {problems:?}");
    }
}

fn spans() -> String {
    trace(&[
        tool(9, 0, "old", 0..1).with("input.value", "outside"),
        agent(1, 0, "lead", 12_000..12_009).failed(),
        tool(2, 1, "lookup", 12_001..12_002).with("input.value", "private"),
        tool(3, 1, "charge", 12_003..12_004).with("input.value", "telling").failed(),
    ])
}

#[test]
fn an_excerpt_of_spans_gives_the_same_suspect_without_what_was_left_out() {
    let text = excerpt(&basis(), &spans(), &[2]);
    assert!(
        text.contains("telling") && ["outside", "private", "lookup"].iter().all(|word| !text.contains(word))
    );
    let [ours, whole] = [&text, &spans()].map(|text| under(&basis(), &[text]).summary().suspects[0].clone());
    assert_eq!((ours.agent_id, ours.step, ours.reason), (whole.agent_id, whole.step, whole.reason));
}

/// Excerpts stay in vaults, so a line that was once written must always read.
#[test]
fn a_stored_excerpt_still_reads() {
    let text = concat!(
        r#"{"assize_disclosure":1,"log":"0x0101010101010101010101010101010101010101010101010101010101010101","chain_from":null,"redactions":[]}"#,
        "\n",
        r#"{"start":1772335203000000000,"agent":"lead","verb":"execute_tool","object":"charge","role":"tool","exchange":7,"#,
        r#""failure":{"kind":"Timeout","hidden":false,"routine":false},"#,
        r#""span":{"trace":1,"id":3,"parent":0,"end":null,"service":"shop","names_agent":true},"#,
        r#""content":{"input":"a","output":null,"opens_transcript":false},"tokens":0,"step":3,"repeats":0}"#,
    );
    assert!(summary(text).suspects[0].reason.starts_with("execute_tool charge failed (Timeout)"));
}

#[test]
fn a_log_goes_whole_or_not_at_all_where_it_can_and_a_redaction_needs_a_step_and_a_reason() {
    let disclose = |text: &str, redactions: &[(u32, &str)]| {
        let redactions = redactions.iter().map(|(step, reason)| (*step, reason.to_string())).collect();
        let disclosed = ParsedLog::read(log(text)).and_then(|log| log.disclose(window(), &redactions, &[]));
        disclosed.map_err(|error| error.to_string())
    };
    assert_eq!(disclose(&trace(&[tool(1, 0, "a", 12_000..12_001)]), &[]), Ok(Disclosed::Whole));
    assert!(matches!(disclose(&ledger(10), &[]), Ok(Disclosed::Nothing(_))));
    assert!(disclose(&spans(), &[(0, "Old")]).unwrap_err().contains("no step 0 in the window"));
    assert!(disclose(&spans(), &[(2, " ")]).unwrap_err().contains("needs a reason"));
    assert!(disclose(&ledger(300).replace("minute-7.", "x"), &[]).unwrap_err().contains("not intact"));
}

#[test]
fn a_redaction_is_unjustified_if_it_hid_a_failure_or_its_original_is_not_shown() {
    for (text, steps, altered) in [(ledger(400), [150, 200], "billing"), (spans(), [2, 3], "private")] {
        let finding = under(&basis(), &[&excerpt(&basis(), &text, &steps)]);
        let judge = |text: &str| {
            let shown = originals(log(text), window()).unwrap().unwrap();
            let found = unjustified(&basis(), &finding.summary().sources[0].redactions, &[log(&shown)]);
            found.unwrap().iter().map(|redaction| redaction.segment_id).collect::<Vec<_>>()
        };
        assert_eq!(judge(&text), steps[1..]);
        let other = if altered == "billing" {
            chain("other", &[("note", "x"); 300])
        } else {
            text.replace(altered, "x")
        };
        assert_eq!(judge(&other), steps);
    }
}

#[test]
fn only_what_bears_on_a_failure_reaches_the_other_party() {
    let other_run = agent(7, 0, "bystander", 12_002..12_003).set("traceId", "07".repeat(16).into());
    let spans = trace(&[
        agent(1, 0, "lead", 12_000..12_009),
        tool(3, 1, "charge", 12_003..12_004).failed(),
        other_run,
    ]);
    let (pay, chat) = (r#"{"action":"pay"}"#, r#"{"action":"gossip"}"#);
    let (end, start) = (("session_end", ""), ("session_start", ""));
    let ledger = chain("billing", &[("decide", pay), ("decide", chat), end, start, ("error", pay), end]);
    let finding = under(&Basis { scope: Scope::Relevant, ..Basis::default() }, &[&spans, &ledger]);
    assert_eq!(
        column(&document(&finding), "action"),
        ["genesis", "decide pay", "error pay", "session_end", "lead", "execute_tool charge"]
    );
    assert!(["bystander", "gossip"].iter().all(|word| !json_text(&finding).contains(word)));
    assert_eq!(
        (finding.summary().not_relevant, &document(&finding)["evidence_summary"]["weight"]),
        (4, &1.into())
    );
}

#[test]
fn a_preliminary_finding_is_a_timeline_with_no_causes() {
    let finding = under(&Basis { scope: Scope::Preliminary, ..Basis::default() }, &[FAILED_RUN]);
    let flags = document(&finding)["causal_indicators"]["automated_flags"].take();
    assert!(
        finding.summary().events > 0
            && finding.summary().suspects.is_empty()
            && flags == serde_json::json!([])
    );
    assert_eq!(
        under(&Basis { scope: Scope::Relevant, ..Basis::default() }, &[CLEAN_RUN]).summary().events,
        0
    );
}

#[test]
fn an_agent_that_logged_nothing_in_the_window_can_show_that_and_nothing_else() {
    let basis = Basis { scope: Scope::Relevant, ..basis() };
    let late = trace(&[tool(1, 0, "minute-9", 90_000..90_001)]);
    for text in [ledger(10), late] {
        let parsed = ParsedLog::read(log(&text)).unwrap();
        let Ok(Disclosed::Nothing(bytes)) = parsed.disclose(window(), &Redactions::new(), &[]) else {
            panic!()
        };
        let nothing = String::from_utf8(bytes).unwrap();
        let finding = under(&basis, &[&nothing]);
        assert!(finding.to_string().contains("no record lies in the window") && !nothing.contains("minute-"));
        assert!(finding.summary().suspects.is_empty());
    }
}

#[test]
fn an_unsealed_entry_from_after_the_window_does_not_excuse_a_cut_tail() {
    let cut = ledger(150);
    let previous = inspection(&cut).last_good_hash.unwrap();
    let (ts, data_hash) = ("2026-03-02T00:00:00Z", sha256("x"));
    let entry_hash = sha256(&format!("150|{ts}|note|billing|{data_hash}|{previous}"));
    let forged = serde_json::json!({
        "seq": 150, "ts": ts, "type": "note", "agent": "billing", "data": "x",
        "data_hash": data_hash, "prev_hash": previous, "entry_hash": entry_hash,
    });
    let finding = under(&anchored(), &[&format!("{cut}{forged}")]);
    assert!(finding.summary().sources[0].provenance.problems[0].starts_with("its tail is cut"));
}

#[test]
fn a_manifest_cannot_give_a_harmless_entrys_hash_for_the_one_withheld() {
    let [harmless, telling] = [150, 200].map(|step| excerpt(&basis(), &ledger(400), &[step]));
    let header = harmless.lines().next().unwrap().replace("\"segment_id\":150", "\"segment_id\":200");
    let finding = under(&basis(), &[&format!("{header}\n{}", telling.split_once('\n').unwrap().1)]);
    let source = &finding.summary().sources[0];
    assert!(source.provenance.problems[0].contains("withheld with no reason"));
    assert_eq!(unjustified(&basis(), &source.redactions, &[log(&ledger(400))]).unwrap().len(), 1);
}

#[test]
fn an_excerpt_that_cannot_be_checked_does_not_stand_for_the_sealed_log() {
    let basis = Basis { seals: vec![seal(SealKind::Anchor, &spans(), "2026-03-01T03:30:00Z")], ..basis() };
    let missing = |text: &str| under(&basis, &[text]).summary().logs_not_supplied;
    assert_eq!([missing(&spans()), missing(&excerpt(&basis, &spans(), &[]))], [0, 1]);
}
