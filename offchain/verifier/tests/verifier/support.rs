//! Short ways to make requests and verifiers, and a stand-in for a model server.

use assize_asa::Criteria;
use assize_verifier::{Request, Result, Verification, Verifier};
use serde_json::{Value, json};
use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    sync::{Arc, Mutex},
    thread,
};

pub fn request(criteria: Value) -> Request {
    Request::new(Criteria::read(&criteria, "").unwrap())
}

/// Criteria of one dimension, named `quality` unless it says otherwise.
pub fn single(mut dimension: Value) -> Request {
    let fields = dimension.as_object_mut().unwrap();
    fields.entry("name").or_insert("quality".into());
    fields.insert("weight".into(), 1.into());
    request(json!({"dimensions": [dimension]}))
}

pub fn giving(request: Request, values: &[(&str, &str)]) -> Request {
    Request { given: values.iter().map(|&(name, value)| (name.into(), value.into())).collect(), ..request }
}

pub fn verify(request: &Request, deliverable: impl AsRef<[u8]>) -> Result<Verification> {
    Verifier::default().verify(request, deliverable.as_ref())
}

pub fn load(config: &str) -> Result<Verifier> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, config).unwrap();
    Verifier::load(file.path())
}

#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(outcome: Result<T>, cause: &str, is_transient: bool) {
    let error = outcome.unwrap_err();
    assert!(error.to_string().contains(cause), "{cause:?} is not in: {error}");
    assert_eq!(error.is_transient(), is_transient, "{error}");
}

/// A status, with any headers on further lines, and a body.
pub type Reply = (&'static str, String);

pub fn message(body: &Value, at: usize) -> &str {
    body["messages"][at]["content"].as_str().unwrap()
}

/// A completion from a server that takes a word for a token.
pub fn completion(body: &Value, answer: impl ToString) -> Value {
    let words: usize = (0..2).map(|at| message(body, at).split_whitespace().count()).sum();
    json!({
        "choices": [{"finish_reason": "stop", "message": {"content": answer.to_string()}}],
        "usage": {"prompt_tokens": words, "completion_tokens": 50},
    })
}

pub fn ok(body: Value) -> Reply {
    ("200 OK", body.to_string())
}

pub struct Server {
    pub port: u16,
    /// The head and the body of each request.
    requests: Arc<Mutex<Vec<(String, Value)>>>,
}

impl Server {
    /// `reply` gets how many requests came before, and this one's body.
    pub fn start(reply: impl Fn(usize, &Value) -> Reply + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { port: listener.local_addr().unwrap().port(), requests: Arc::default() };
        let requests = server.requests.clone();
        thread::spawn(move || {
            for (count, stream) in listener.incoming().enumerate() {
                let (mut stream, mut head) = (BufReader::new(stream.unwrap()), String::new());
                while stream.read_line(&mut head).unwrap() > 2 {}
                let length = |line: &str| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok();
                let mut body = vec![0; head.lines().find_map(length).unwrap_or(0)];
                stream.read_exact(&mut body).unwrap();
                let body: Value = serde_json::from_slice(&body).unwrap_or_default();
                requests.lock().unwrap().push((head, body.clone()));
                let (status, text) = reply(count, &body);
                let head =
                    format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close", text.len());
                // A client that timed out has gone.
                _ = stream.get_mut().write_all(format!("{head}\r\n\r\n{text}").as_bytes());
            }
        });
        server
    }

    pub fn requests(&self) -> Vec<(String, Value)> {
        self.requests.lock().unwrap().clone()
    }

    pub fn judge(&self, more: &str) -> Verifier {
        let endpoint = format!("endpoint = 'http://127.0.0.1:{}/v1'", self.port);
        load(&format!("[judge]\n{endpoint}\nmodel = 'acme/arbiter'\ncontext_tokens = 32000\n{more}")).unwrap()
    }
}
