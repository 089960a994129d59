//! The one way that Assize calls out over HTTP.

use std::{sync::Arc, time::Duration};
use ureq::{Agent, tls::TlsConfig};

/// A client with TLS that follows no redirect, and for which no status is an error.
pub fn http_agent(timeout: Duration) -> Agent {
    #[allow(deprecated, reason = "the SDK already links ring, and a second provider would clash with it")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    Agent::config_builder()
        .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build())
        .timeout_global(Some(timeout))
        .max_redirects(0)
        .http_status_as_error(false)
        .build()
        .into()
}
