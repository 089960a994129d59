//! The judge against a real model server. A model this small tests the wiring, not the judgement.

use crate::support::*;
use assize_verifier::{Error, Request, Source, Support};
use serde_json::json;
use std::{
    env, fs,
    net::{SocketAddr, TcpListener, TcpStream},
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};
use tempfile::TempDir;

const CONTEXT_TOKENS: u32 = 2560;
const LINE: &str = "The totals for March were 1204 and 1377, and both agree with the ledger.\n";

struct Ollama {
    server: Child,
    address: SocketAddr,
    _home: TempDir,
}

impl Ollama {
    fn start() -> Self {
        let model = env::var("ASSIZE_TEST_MODEL").expect("run this through scripts/with-model");
        let home = tempfile::tempdir().unwrap();
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let folder = home.path().to_owned();
        let ollama = || {
            let mut command = Command::new("ollama");
            command.env("HOME", &folder).env("OLLAMA_MODELS", folder.join("models")).current_dir(&folder);
            command.env("OLLAMA_HOST", address.to_string()).env("OLLAMA_NO_CLOUD", "1");
            command.env("OLLAMA_CONTEXT_LENGTH", CONTEXT_TOKENS.to_string());
            command.stdout(Stdio::null());
            command
        };
        let server = ollama().arg("serve").stderr(Stdio::null()).process_group(0).spawn().unwrap();
        let running = Self { server, address, _home: home };
        let is_up = |_| {
            thread::sleep(Duration::from_millis(100));
            TcpStream::connect(address).is_ok()
        };
        assert!((0..600).any(is_up), "ollama did not start");

        // A copy, so that nothing but the model is imported.
        fs::create_dir(folder.join("weights")).unwrap();
        for file in fs::read_dir(model).unwrap().flatten().filter(|it| it.path().is_file()) {
            fs::copy(file.path(), folder.join("weights").join(file.file_name())).unwrap();
        }
        let template = "<|im_start|>system\n{{ .System }}<|im_end|>\n<|im_start|>user\n{{ .Prompt }}<|im_end|>\n<|im_start|>assistant\n";
        // The penalty keeps so small a model from repeating itself for ever, and one thread suits a busy machine.
        let parameters = "PARAMETER repeat_penalty 1.3\nPARAMETER num_thread 1";
        fs::write(
            folder.join("Modelfile"),
            format!("FROM ./weights\nTEMPLATE \"\"\"{template}\"\"\"\n{parameters}\n"),
        )
        .unwrap();
        let created = ollama().args(["create", "small"]).output().unwrap();
        assert!(created.status.success(), "{}", String::from_utf8_lossy(&created.stderr));
        running
    }

    fn ask(
        &self,
        config: &str,
        request: &Request,
        deliverable: &str,
    ) -> assize_verifier::Result<assize_verifier::Verification> {
        let judge = format!(
            "[judge]\nendpoint = 'http://{}/v1'\nmodel = 'small'\ntimeout_seconds = 600",
            self.address
        );
        load(&format!("{judge}\n{config}")).unwrap().verify(request, deliverable.as_bytes())
    }
}

impl Drop for Ollama {
    fn drop(&mut self) {
        _ = nix::sys::signal::killpg(
            nix::unistd::Pid::from_raw(self.server.id() as i32),
            nix::sys::signal::SIGKILL,
        );
        _ = self.server.wait();
    }
}

#[test]
#[ignore = "it needs ollama and a model: make test-judge"]
fn a_real_server_gives_a_result_only_for_a_whole_answer_to_the_whole_deliverable() {
    let ollama = Ollama::start();
    let request = Request { description: "Report the totals.".into(), ..single(json!({"name": "clarity"})) };
    let sound = format!("context_tokens = {CONTEXT_TOKENS}\nanswer_tokens = 400");

    let result = ollama.ask(&sound, &request, LINE).unwrap();
    println!("{result}");
    assert_eq!(
        (result.dimensions[0].measured_by, result.evaluator.model.as_deref()),
        (Source::Judge, Some("small"))
    );
    assert_eq!(result.composite.score, result.dimensions[0].score);

    let terse = "context_tokens = 99000\nanswer_tokens = 5";
    assert_refused(ollama.ask(terse, &request, LINE), "raise judge.answer_tokens", false);
    // This one passes the probe, so it is the answer that is at fault and not the length.
    assert_refused(ollama.ask(terse, &request, &LINE.repeat(75)), "raise judge.answer_tokens", false);

    // The operator overstates the context, and the server drops what does not fit without saying so.
    let overlong = LINE.repeat(110);
    assert_refused(ollama.ask(terse, &request, &overlong), "the server cut", false);
    assert_refused(ollama.ask(&sound, &request, &overlong), "context_tokens is", false);

    let hurried = Request { budget: Some(Duration::from_millis(50)), ..request };
    assert!(matches!(ollama.ask(&sound, &hurried, LINE), Err(Error::TimedOut(_))));
}

#[test]
#[ignore = "it needs ollama and a model: make test-judge"]
fn a_real_server_takes_the_schema_for_claims_and_no_verdict_rests_on_an_invented_quote() {
    let request = json!({
        "deliverable": {"sources": [{"name": "ledger", "text": LINE}]},
        "quality_criteria": {"dimensions": [{"name": "sourced", "weight": 1, "check": {"type": "claims"}}]},
    });
    let request = Request::read(request.to_string().as_bytes(), "general").unwrap();
    let config = format!("context_tokens = {CONTEXT_TOKENS}\nanswer_tokens = 400");

    let outcome = Ollama::start().ask(&config, &request, LINE);
    println!("{outcome:?}");
    match outcome {
        Ok(result) => {
            let [checked] = &result.evidence_trail.claim_checks[0].claims[..] else { panic!("{result}") };
            assert_eq!(checked.claim, LINE.trim());
            let is_quoted = checked.quote.as_ref().is_some_and(|it| LINE.contains(it));
            assert_eq!(is_quoted, checked.verdict != Support::NotCovered);
        }
        // So small a model can misquote, or see no claim. Either way its answer was well-formed.
        Err(refusal) => {
            let said = refusal.to_string();
            assert!(said.contains("the quote is") || said.contains("held no claim"), "{said}");
        }
    }
}
