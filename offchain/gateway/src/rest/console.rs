//! The console's files.

use super::Shared;
use crate::problem::{Problem, Result};
use axum::{
    extract::State,
    http::{Method, Uri, header},
    response::IntoResponse,
};

pub async fn serve(State(server): Shared, method: Method, uri: Uri) -> Result<impl IntoResponse> {
    let path =
        Some(uri.path().trim_start_matches('/')).filter(|path| !path.is_empty()).unwrap_or("index.html");
    let content = assize_console::file(path).filter(|_| [Method::GET, Method::HEAD].contains(&method));
    let content = content.ok_or_else(|| match path {
        "index.html" => {
            Problem::not_found("console here: it is read with GET, and only a release build has it")
        }
        _ => Problem::not_found("such path; /openapi.json lists them"),
    })?;
    let node =
        server.gateway.settings.node_url.parse().map(|url: url::Url| url.origin().ascii_serialization());
    let policy = format!(
        "default-src 'self'; img-src 'self' data:; connect-src 'self' {}; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
        node.unwrap_or_default()
    );
    // An asset's name holds its hash.
    let caching = if path.starts_with("assets/") { "max-age=31536000, immutable" } else { "no-cache" };
    let headers = [
        (header::CONTENT_TYPE, mime_guess::from_path(path).first_or_octet_stream().to_string()),
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::CACHE_CONTROL, caching.into()),
        (header::REFERRER_POLICY, "no-referrer".into()),
    ];
    Ok((headers, content))
}
