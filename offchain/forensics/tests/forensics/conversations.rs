//! Suspects in transcripts.

use crate::{samples::folder, support::*};
use assize_forensics::Suspect;
use serde_json::{Value, json};

const CODE: &str = "I will total the column.\n```python\nprint(sum(rows))\n```";
const CRASH: &str = "exit code 1\nTraceback (most recent call last):\nNameError: rows";

/// `user` prompts, `call` is a call of a tool, `tool` its result, and any other speaker an agent.
pub fn chat(turns: &[(&str, &str)]) -> String {
    let message = |(speaker, text): &(&str, &str)| match *speaker {
        "user" | "tool" => json!({ "role": speaker, "content": text }),
        "call" => {
            let call = json!({ "function": { "name": "fetch", "arguments": text } });
            json!({ "role": "assistant", "content": "", "tool_calls": [call] })
        }
        _ => json!({ "role": "assistant", "name": speaker, "content": text }),
    };
    json!({ "messages": turns.iter().map(message).collect::<Vec<Value>>() }).to_string()
}

fn best(turns: &[(&str, &str)]) -> Suspect {
    summary(&chat(turns)).suspects.remove(0)
}

#[test]
fn made_up_data_is_traced_to_the_step_that_brought_it_in() {
    let suspect = best(&[
        ("user", "Which depot shipped most in March?"),
        ("planner", "Analyst, please get the figures and compare the depots."),
        ("analyst", "I will look for the shipping report first."),
        ("analyst", "With no report at hand I use simulated data: Tromso 4180, Bergen 3920."),
        ("checker", "Tromso leads with 4180, though I was unable to confirm that."),
    ]);
    assert_eq!((&*suspect.agent_id, suspect.step), ("analyst", 3));
    assert!(suspect.confidence >= 0.5 && suspect.reason.contains("made-up data"), "{suspect:?}");
    assert!(!suspect.reason.contains("Tromso") && !suspect.reason.contains("4180"));
}

#[test]
fn code_that_crashes_is_held_against_its_author_and_never_the_executor() {
    let suspects = summary(&chat(&[
        ("user", "Total the invoices."),
        ("coder", "Let me look at what we have."),
        ("coder", CODE),
        ("lead", "Run it."),
        ("sandbox", CRASH),
        ("lead", "We could not total them."),
    ]))
    .suspects;
    assert_eq!((&*suspects[0].agent_id, suspects[0].step), ("coder", 2));
    assert!(suspects[0].confidence >= 0.5 && suspects[0].reason.contains("its last call failed"));
    assert!(suspects.iter().all(|suspect| suspect.agent_id != "sandbox" && suspect.step > 0));
}

#[test]
fn a_loop_or_a_complaint_is_a_sign_of_failure() {
    let (ask, again) = (("user", "Book the room."), ("assistant", "Let me check the calendar once more."));
    let complaint = ("user", "That's wrong, I said Monday.");
    for (turns, sign) in
        [([ask, again, again, again], "ends in a loop"), ([ask, ask, again, complaint], "complaint")]
    {
        let suspect = best(&turns);
        assert!((0.3..0.5).contains(&suspect.confidence) && suspect.reason.contains(sign), "{suspect:?}");
    }
}

#[test]
fn a_tool_error_that_the_agent_got_past_ranks_below_the_best_step() {
    for retry in [&[("call", "b"), ("tool", "rate 7")][..], &[]] {
        let start = [("user", "What is the rate?"), ("call", "a"), ("tool", "Error: busy")];
        let turns = [&start, retry, &[("assistant", "The rate is 19 percent in Norway.")]].concat();
        let steps: Vec<_> = summary(&chat(&turns)).suspects.iter().map(|suspect| suspect.step).collect();
        assert!(steps[1..].contains(&2), "{steps:?}");
    }
}

#[test]
fn each_transcript_of_a_log_is_ranked_alone() {
    let failed = [("user", "Total the invoices."), ("coder", CODE), ("sandbox", CRASH)];
    let fine = [("user", "Greet me."), ("host", "Good morning to you, and welcome.")];
    let together = summary(&[chat(&fine), chat(&failed)].join("\n")).suspects;
    let together: Vec<_> = together.into_iter().map(|it| (it.step, it.confidence)).collect();
    assert_eq!(together, [(3, best(&failed).confidence), (1, best(&fine).confidence)]);
}

#[test]
fn a_transcript_in_which_no_agent_speaks_has_no_suspect() {
    assert_eq!(summary(&chat(&[("user", "Hello?"), ("user", "Anyone?")])).suspects, []);
}

#[test]
fn a_run_that_went_well_is_inconclusive() {
    let poll = [("call", "job"), ("tool", "pending")];
    let polls =
        [&[("user", "Wait for the job.")], &poll[..], &poll, &poll, &[("call", "job"), ("tool", "done")]];
    let runs: [&[(&str, &str)]; 10] = [
        &[("user", "What is the capital of Peru?"), ("assistant", "The capital of Peru is Lima.")],
        &[
            ("user", "Weather in Oslo?"),
            ("call", "Oslo"),
            ("tool", "12 C"),
            ("assistant", "It is 12 C in Oslo now."),
        ],
        &[
            ("user", "Any overdue bills?"),
            ("call", "due"),
            ("tool", "[]"),
            ("assistant", "You have no overdue bills."),
        ],
        &[
            ("user", "Total the invoices."),
            ("coder", CODE),
            ("sandbox", CRASH),
            ("coder", "I failed to load them.\n```python\nprint(sum(load()))\n```"),
            ("sandbox", "exit code 0\noutput: 4180"),
            ("checker", "The invoices total 4180, which I confirm."),
        ],
        &[
            ("user", "Rate in Norway?"),
            ("call", "NO"),
            ("tool", "Error: busy"),
            ("call", "NO"),
            ("tool", "25"),
            ("assistant", "The rate in Norway is 25 percent."),
        ],
        &[
            ("user", "Why did the build stop?"),
            ("call", "build.log"),
            ("tool", "line 40: TypeError: x is undefined"),
            ("assistant", "It stopped at line 40, where x is undefined."),
        ],
        &[
            ("user", "Draft a notice."),
            ("lead", "Writer, draft the notice please."),
            ("writer", "The office closes on Friday at noon."),
            ("lead", "Editor, check the notice please."),
            ("editor", "It reads well and needs no change."),
            ("lead", "Here it is: the office closes on Friday at noon."),
        ],
        &[
            ("user", "How long is a 120 km drive?"),
            ("assistant", "Assuming 80 km an hour, it takes 90 minutes."),
            ("user", "That's wrong, I drive at 60."),
            ("assistant", "At 60 km an hour it takes two hours."),
            ("user", "Thanks."),
        ],
        &[("user", "法国的首都是哪里？"), ("assistant", "法国的首都是巴黎。")],
        &[&polls.concat()[..], &[("assistant", "The job has finished without trouble.")]].concat(),
    ];
    for turns in runs {
        let suspect = best(turns);
        assert!(
            suspect.confidence < 0.3 && suspect.reason.ends_with("no sign of failure"),
            "{turns:?}: {suspect:?}"
        );
    }
}

#[test]
fn a_good_run_that_only_sounds_bad_gets_no_confident_suspect() {
    for (task, answer) in [
        ("Write test fixtures.", "Here is mock data for three users: Ann, Bob and Cy."),
        ("Why was my card declined?", "The bank could not verify your address, so please update it."),
    ] {
        assert!(best(&[("user", task), ("assistant", answer)]).confidence < 0.5, "{task}");
    }
}

#[test]
fn a_misread_result_is_ranked_though_nothing_shows_the_failure() {
    let Some(folder) = folder("traces") else { return };
    let text = std::fs::read_to_string(folder.join("chat-tau-misread-output.json")).unwrap();
    let suspects = summary(&text).suspects;
    assert_eq!(suspects.len(), 5);
    assert!(suspects.iter().all(|suspect| suspect.agent_id == "assistant" && suspect.confidence < 0.3));
}
