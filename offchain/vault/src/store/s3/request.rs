//! One signed request, with its retries and time limits.
//!
//! The URL holds the key's id, the session token and a signature, and a server's error may repeat
//! them. So neither gets into a [`Failure`].

use super::{MAX_OBJECT_BYTES, access::is_name};
use rusty_s3::S3Action;
use std::{io, thread, time::Duration};
use ureq::{
    Agent,
    http::{Request, StatusCode},
};

/// How long a small request may take, and a transfer may stand still.
const PATIENCE: Duration = Duration::from_secs(20);
const PAUSES: [Duration; 3] =
    [Duration::from_millis(100), Duration::from_millis(400), Duration::from_secs(1)];
/// Every attempt at it, with time to spare for the pauses.
pub const LONGEST_DELETE: Duration = Duration::from_secs(PATIENCE.as_secs() * (PAUSES.len() as u64 + 1) + 10);
/// A server checks this as the request starts. It allows for a clock that is behind.
const VALIDITY: Duration = Duration::from_secs(15 * 60);
/// From this size the server is asked first, since a refusal in mid-upload shows only as a broken pipe.
const LARGE_BODY: usize = 64 << 10;
const MAX_ANSWER_BYTES: u64 = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("the server answered {status}{}", explain(.code))]
    Refused { status: StatusCode, code: String },
    #[error("the server could not be reached ({0})")]
    Unanswered(String),
    #[error("the server's answer is too long")]
    TooLong,
}

impl Failure {
    fn may_pass(&self) -> bool {
        match self {
            Self::Refused { status, code } => {
                status.is_server_error()
                    || matches!(status.as_u16(), 408 | 409 | 429)
                    || code == "RequestTimeout"
            }
            Self::Unanswered(_) => true,
            Self::TooLong => false,
        }
    }
}

impl From<ureq::Error> for Failure {
    fn from(error: ureq::Error) -> Self {
        Self::Unanswered(match error {
            ureq::Error::BodyExceedsLimit(_) => return Self::TooLong,
            ureq::Error::BadUri(_) | ureq::Error::RequireHttpsOnly(_) => "unusable URL".into(),
            error => error.into_io().to_string(),
        })
    }
}

impl From<Failure> for io::Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::TooLong => Self::new(io::ErrorKind::FileTooLarge, failure),
            _ => Self::other(failure),
        }
    }
}

pub struct Client(Agent);

impl Client {
    pub fn new() -> Self {
        Self(assize_http::http_agent(PATIENCE))
    }

    /// A request with no body and a short answer.
    pub fn ask<'a>(&self, action: &impl S3Action<'a>) -> Result<Vec<u8>, Failure> {
        retry(|| self.send(action, &[], Some(PATIENCE), MAX_ANSWER_BYTES))
    }

    /// It may take any time as long as it moves.
    pub fn upload<'a>(&self, action: &impl S3Action<'a>, body: &[u8]) -> Result<Vec<u8>, Failure> {
        retry(|| self.send(action, body, None, MAX_ANSWER_BYTES))
    }

    /// Likewise, of at most so many bytes.
    pub fn download<'a>(&self, action: &impl S3Action<'a>, most: u64) -> Result<Vec<u8>, Failure> {
        retry(|| self.send(action, &[], None, most.min(MAX_OBJECT_BYTES)))
    }

    fn send<'a, Action: S3Action<'a>>(
        &self,
        action: &Action,
        body: &[u8],
        time_limit: Option<Duration>,
        size_limit: u64,
    ) -> Result<Vec<u8>, Failure> {
        let mut request =
            Request::builder().method(Action::METHOD.to_str()).uri(action.sign(VALIDITY).as_str());
        if body.len() >= LARGE_BODY {
            request = request.header("expect", "100-continue");
        }
        let request = (self.0.configure_request(request.body(body).map_err(ureq::Error::from)?))
            .timeout_global(time_limit)
            .timeout_resolve(Some(PATIENCE))
            .timeout_connect(Some(PATIENCE))
            .timeout_per_read(Some(PATIENCE))
            .timeout_per_write(Some(PATIENCE))
            .build();
        let (head, answer) = self.0.run(request)?.into_parts();
        if head.status.is_success() {
            if answer.content_length().is_some_and(|length| length > size_limit) {
                return Err(Failure::TooLong);
            }
            return Ok(answer.into_with_config().limit(size_limit).read_to_vec()?);
        }
        // A proxy's page need not be UTF-8, and its status still counts.
        let page = answer.into_with_config().limit(MAX_ANSWER_BYTES).read_to_vec()?;
        let text = String::from_utf8_lossy(&page);
        Err(Failure::Refused { status: head.status, code: error_code(&text).unwrap_or_default().into() })
    }
}

/// Safe for every request here, since each can be repeated to the same effect.
fn retry(attempt: impl Fn() -> Result<Vec<u8>, Failure>) -> Result<Vec<u8>, Failure> {
    for pause in PAUSES {
        match attempt() {
            Err(failure) if failure.may_pass() => thread::sleep(pause),
            answer => return answer,
        }
    }
    attempt()
}

fn error_code(answer: &str) -> Option<&str> {
    let (code, _) = answer.split_once("<Code>")?.1.split_once("</Code>")?;
    (code.len() <= 64 && is_name(code, "")).then_some(code)
}

fn explain(code: &str) -> String {
    let advice = match code {
        "" => return String::new(),
        "InvalidAccessKeyId" => "; check AWS_ACCESS_KEY_ID",
        "SignatureDoesNotMatch" => "; check AWS_SECRET_ACCESS_KEY",
        "ExpiredToken" | "InvalidToken" => "; renew AWS_SESSION_TOKEN",
        "PermanentRedirect" | "AuthorizationQueryParametersError" => "; check AWS_REGION",
        "AccessDenied" => "; check the key's rights to list, get, put and delete, and this machine's clock",
        "RequestTimeTooSkewed" => "; check this machine's clock",
        "InvalidObjectState" => "; restore the object from its archive storage class",
        "NoSuchBucket" => "; create the bucket first",
        _ => "",
    };
    format!(" ({code}{advice})")
}
