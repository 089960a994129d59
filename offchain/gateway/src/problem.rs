//! Errors, as the problems of RFC 9457.

use assize_client::{Error, VaultError};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};

pub type Result<T> = std::result::Result<T, Problem>;

/// Why a request failed (RFC 9457).
#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Problem {
    /// `urn:assize:` and the name of a refusal, such as `Court.CommitmentMismatch` or `Unusable`, or else `about:blank`.
    #[serde(rename = "type")]
    pub kind: String,
    pub title: String,
    pub status: u16,
    /// The cause, in words.
    pub detail: String,
}

impl Problem {
    pub fn new(status: StatusCode, detail: impl ToString) -> Self {
        let title = status.canonical_reason().unwrap_or_default().into();
        Self { kind: "about:blank".into(), title, status: status.as_u16(), detail: detail.to_string() }
    }

    pub fn off_schema(cause: impl ToString) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, cause)
    }

    /// The input fits its schema, and goes against a rule that no schema can state.
    pub fn unusable(cause: impl ToString) -> Self {
        Self::refusal("Unusable", "The input cannot be used", StatusCode::CONFLICT, cause)
    }

    pub fn not_found(what: impl std::fmt::Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, format!("there is no {what}"))
    }

    pub fn forbidden(cause: impl ToString) -> Self {
        Self::new(StatusCode::FORBIDDEN, cause)
    }

    pub fn conflict(cause: impl ToString) -> Self {
        Self::new(StatusCode::CONFLICT, cause)
    }

    /// The cause can name the operator's files, so only the operator's log gets it.
    pub fn internal(what: &str, cause: impl std::fmt::Display) -> Self {
        crate::log(format_args!("{what}: {cause}"));
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, format!("{what}; the gateway's log has the cause"))
    }

    fn refusal(name: &str, title: &str, status: StatusCode, detail: impl ToString) -> Self {
        let name: String = name.chars().filter(|it| it.is_ascii_alphanumeric() || *it == '.').collect();
        Self { kind: format!("urn:assize:{name}"), title: title.into(), ..Self::new(status, detail) }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused { name, reason } => {
                let status =
                    if name.contains(".Unknown") { StatusCode::NOT_FOUND } else { StatusCode::CONFLICT };
                Self::refusal(&name, "The chain refuses this", status, reason)
            }
            Error::OverLimit { .. } => {
                Self::refusal("OverLimit", "Over the spending limit", StatusCode::FORBIDDEN, error)
            }
            Error::Rejected(_) | Error::NonceTaken | Error::CannotPayFee(_) | Error::NothingToReveal => {
                Self::conflict(error)
            }
            Error::NotFound(what) => Self::not_found(what),
            Error::Invalid(_) | Error::InvalidBallot(_) | Error::Document(_) => Self::unusable(error),
            Error::Vault(VaultError::NotGranted(_)) => Self::forbidden(error),
            Error::Vault(VaultError::Missing(_)) => Self::not_found("such item in this gateway's vault"),
            Error::Vault(cause) => Self::internal("the vault failed", cause),
            Error::Node { .. }
            | Error::NoNode { .. }
            | Error::WrongRuntime { .. }
            | Error::Disconnected
            | Error::Protocol(_) => Self::new(StatusCode::BAD_GATEWAY, error),
        }
    }
}

impl From<assize_client::asa::Error> for Problem {
    fn from(error: assize_client::asa::Error) -> Self {
        Self::unusable(error)
    }
}

impl From<assize_documents::Error> for Problem {
    fn from(error: assize_documents::Error) -> Self {
        use assize_documents::Error::*;
        match error {
            Client(error) => error.into(),
            NoRecord(..) | NoSuchNumber { .. } | OtherProtocol { .. } => {
                Self::new(StatusCode::NOT_FOUND, error)
            }
            _ => Self::unusable(error),
        }
    }
}
