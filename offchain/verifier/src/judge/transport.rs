//! One chat completion, with bounded retries.

use super::{Judge, Usage, answer::CUT_SHORT};
use crate::{Error, Result, error::excerpt, measure::Deadline};
use assize_http::http_agent;
use jiff::{Timestamp, fmt::rfc2822};
use serde_json::Value;
use std::{env, thread, time::Duration};
use ureq::http::HeaderMap;

const MAX_RESPONSE_BYTES: u64 = 1 << 20;
const SHORTEST_SECRET: usize = 12;
/// A server that asks for a longer wait gets no retry here. The caller can come back later.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// How OpenAI, llama.cpp and vLLM say that a prompt does not fit.
const TOO_LONG: [&str; 3] = ["context_length_exceeded", "exceed_context_size", "maximum context length"];
/// OpenAI can refuse the request, where others end the answer with `length`.
const OUT_OF_TOKENS: &str = "max_tokens or model output limit was reached";

pub(super) struct Completion {
    pub content: Option<String>,
    /// Why the model would not answer, which it says apart from the content since that must fit the schema.
    pub refusal: Option<String>,
    pub finish_reason: Option<String>,
    pub usage: Option<Usage>,
}

struct Response {
    status: u16,
    retry_after: Option<Duration>,
    body: String,
}

impl Judge {
    pub(super) fn complete(&self, body: &Value, deadline: Deadline) -> Result<Completion> {
        let (key, body) = (self.key()?, body.to_string());
        let mut retries = 0..self.retries;
        loop {
            let response = self.post(&body, key.as_deref(), deadline)?;
            let said = || format!("HTTP {}: {}", response.status, excerpt(&response.body));
            let says = |words: &str| response.body.contains(words);
            let error = match response.status {
                200 => return completion(&response.body),
                // No wait refills an account.
                429 if says("insufficient_quota") => return Err(Error::Refused(said())),
                429 => Error::RateLimited(said()),
                408 | 409 | 500.. => Error::Unavailable(said()),
                413 => return Err(Error::TooLong(said())),
                400 if TOO_LONG.into_iter().any(says) => return Err(Error::TooLong(said())),
                400 if says(OUT_OF_TOKENS) => return Err(Error::BadAnswer(CUT_SHORT.into())),
                _ => return Err(Error::Refused(said())),
            };
            let wait = retries
                .next()
                .map(|retry| response.retry_after.unwrap_or(Duration::from_secs(1 << retry.min(5))));
            thread::sleep(wait.filter(|&wait| wait < deadline.allow(LONGEST_WAIT)).ok_or(error)?);
        }
    }

    fn key(&self) -> Result<Option<String>> {
        let read = |name: &String| {
            let key = env::var(name).ok().map(|it| it.trim().to_owned()).filter(|it| !it.is_empty());
            // The name is not repeated, in case the key itself was written there.
            key.ok_or_else(|| Error::Config("the variable that judge.api_key_env names is not set".into()))
        };
        self.api_key_env.as_ref().map(read).transpose()
    }

    fn post(&self, body: &str, key: Option<&str>, deadline: Deadline) -> Result<Response> {
        let timed_out = || Error::TimedOut("the judge".into());
        let limit = deadline.allow(Duration::from_secs(self.timeout_seconds.into()));
        if limit.is_zero() {
            return Err(timed_out());
        }
        // Servers repeat a key that they turn down.
        let redact = |text: String| key.map_or(text.clone(), |key| text.replace(key, "[key]"));
        let failed = |cause| match cause {
            ureq::Error::Timeout(_) => timed_out(),
            ureq::Error::BodyExceedsLimit(limit) => Error::BadAnswer(format!("it has over {limit} bytes")),
            ureq::Error::Http(_) => Error::Config("the judge's API key cannot be sent in a header".into()),
            cause => Error::Unavailable(excerpt(redact(cause.to_string()))),
        };
        let mut request = http_agent(limit).post(self.address()).content_type("application/json");
        if let Some(key) = key {
            request = request.header("Authorization", format!("Bearer {key}"));
        }
        let mut response = request.send(body).map_err(failed)?;
        let bytes =
            response.body_mut().with_config().limit(MAX_RESPONSE_BYTES).read_to_vec().map_err(failed)?;
        // Written out afresh, JSON has no escapes for the key to hide behind.
        let json = serde_json::from_slice::<Value>(&bytes).ok();
        let body = json.as_ref().map_or_else(|| String::from_utf8_lossy(&bytes).into(), Value::to_string);
        let status = match response.status().as_u16() {
            200 => json.as_ref().and_then(late_failure).unwrap_or(200),
            status => status,
        };
        // A local server's stand-in for a key, such as `test`, may well be a word of a sound answer.
        let is_stand_in = status == 200 && key.is_some_and(|it| it.len() < SHORTEST_SECRET);
        Ok(Response {
            status,
            retry_after: retry_after(response.headers()),
            body: if is_stand_in { body } else { redact(body) },
        })
    }

    fn address(&self) -> String {
        const PATH: &str = "/chat/completions";
        let (base, query) = self.endpoint.split_at(self.endpoint.find('?').unwrap_or(self.endpoint.len()));
        format!("{}{PATH}{query}", base.trim_end_matches('/').trim_end_matches(PATH))
    }
}

/// OpenRouter sends 200 once the model has started, and the status of a later failure in the body.
fn late_failure(body: &Value) -> Option<u16> {
    let choice = &body["choices"][0];
    let error = [body, choice].map(|it| &it["error"]).into_iter().find(|it| it.is_object());
    let status =
        error.and_then(|it| it["code"].as_u64()?.try_into().ok()).filter(|it| (400..600).contains(it));
    status.or((choice["finish_reason"] == "error").then_some(502))
}

/// Milliseconds, seconds or a date, which is the order in which OpenAI's own client looks.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = |name| Some(headers.get(name)?.to_str().ok()?.trim());
    let count = |name| text(name)?.parse().ok().filter(|it: &f64| *it >= 0.0);
    let seconds = count("retry-after-ms").map(|it| it / 1e3).or_else(|| count("retry-after"));
    seconds.map(|it| Duration::try_from_secs_f64(it).unwrap_or(Duration::MAX)).or_else(|| {
        let time = rfc2822::DateTimeParser::new().parse_timestamp(text("retry-after")?).ok()?;
        Some(Timestamp::now().duration_until(time).try_into().unwrap_or_default())
    })
}

fn completion(body: &str) -> Result<Completion> {
    let json = serde_json::from_str::<Value>(body).unwrap_or_default();
    let choice = &json["choices"][0];
    if !choice.is_object() {
        return Err(Error::BadAnswer(format!("it is not a chat completion: {}", excerpt(body))));
    }
    let text = |value: &Value| value.as_str().map(String::from);
    let tokens = |field: &str| json["usage"][field].as_u64().filter(|&it| it <= u32::MAX.into());
    let usage = tokens("prompt_tokens").filter(|&it| it > 0).zip(tokens("completion_tokens"));
    Ok(Completion {
        content: text(&choice["message"]["content"]),
        refusal: text(&choice["message"]["refusal"]).filter(|it| !it.trim().is_empty()),
        finish_reason: text(&choice["finish_reason"]),
        usage: usage.map(|(prompt, answer)| Usage { prompt, answer }),
    })
}
