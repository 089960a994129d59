//! What an operation's outcome looks like over HTTP.

use crate::{
    operation::{Answer, Operation},
    problem::{Problem, Result},
};
use axum::{
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Deserialize;

pub fn json(status: StatusCode, body: String) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], body).into_response()
}

pub fn outcome(operation: &Operation, outcome: Result<Answer>) -> Result<Response> {
    #[derive(Deserialize)]
    struct Created {
        id: u64,
    }
    let body = String::from(Box::<str>::from(outcome?));
    let Some(collection) = operation.creates_in else { return Ok(json(StatusCode::OK, body)) };
    let Created { id } = serde_json::from_str(&body)
        .map_err(|cause| Problem::internal("the new record has no number", cause))?;
    Ok(([(header::LOCATION, format!("{collection}/{id}"))], json(StatusCode::CREATED, body)).into_response())
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let body = serde_json::json!(self).to_string();
        let mut response =
            (status, [(header::CONTENT_TYPE, "application/problem+json")], body).into_response();
        let advice = match status {
            StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, "Bearer")),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                Some((header::RETRY_AFTER, "1"))
            }
            _ => None,
        };
        response.headers_mut().extend(advice.map(|(name, value)| (name, HeaderValue::from_static(value))));
        response
    }
}
