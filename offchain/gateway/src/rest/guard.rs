//! What every request must pass: its host, its origin and its rate.

use super::Shared;
use crate::problem::{Problem, Result};
use axum::{
    extract::{ConnectInfo, Request, State},
    http::{HeaderMap, HeaderValue, Method, StatusCode, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use std::{
    net::{IpAddr, Ipv6Addr, SocketAddr},
    num::NonZeroU32,
};

const CALLERS_HEADERS: &str = "authorization, content-type, idempotency-key, last-event-id, assize-as, assize-account, assize-papers-key";

pub struct Guard {
    hosts: Vec<String>,
    origins: Vec<String>,
    rate: (NonZeroU32, DefaultKeyedRateLimiter<IpAddr>),
}

impl Guard {
    pub fn new(hosts: Vec<String>, origins: &[url::Url], rate: NonZeroU32) -> Self {
        let origins = origins.iter().map(|url| url.origin().ascii_serialization()).collect();
        Self { hosts, origins, rate: (rate, RateLimiter::keyed(Quota::per_second(rate))) }
    }

    pub fn forget_idle_callers(&self) {
        self.rate.1.retain_recent();
    }

    /// Returns the origin if it is another site that is allowed.
    fn check_site(&self, headers: &HeaderMap) -> Result<Option<HeaderValue>> {
        // A stranger's page can point a name of its own at this address, but cannot make an IP address its own.
        let is_known = |name: &str| {
            name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
                || self
                    .hosts
                    .iter()
                    .map(String::as_str)
                    .chain(["localhost"])
                    .any(|it| it.eq_ignore_ascii_case(name))
        };
        let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
        let host = host.filter(|host| is_known(host.host()));
        let host = host.ok_or_else(|| {
            Problem::forbidden(
                "this gateway is not known by that host; its operator can add it with --allow-host",
            )
        })?;
        match headers.get(header::ORIGIN) {
            None => Ok(None),
            Some(origin)
                if ["http", "https"].iter().any(|scheme| *origin == format!("{scheme}://{host}")) =>
            {
                Ok(None)
            }
            Some(origin) if self.origins.iter().any(|allowed| origin == allowed) => Ok(Some(origin.clone())),
            Some(_) => Err(Problem::forbidden(
                "pages of that origin may not call this gateway; its operator can add it with --allow-origin",
            )),
        }
    }

    fn check_rate(&self, caller: IpAddr) -> Result<()> {
        // Whoever has one IPv6 address has its whole /64.
        let network = match caller.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        };
        let refusal = |_| {
            Problem::new(
                StatusCode::TOO_MANY_REQUESTS,
                format!("one address may make {} requests a second", self.rate.0),
            )
        };
        self.rate.1.check_key(&network).map_err(refusal)
    }
}

pub async fn check(
    State(server): Shared,
    ConnectInfo(caller): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Result<Response> {
    let other_site = server.guard.check_site(request.headers())?;
    let mut response = match server.guard.check_rate(caller.ip()) {
        Err(refusal) => refusal.into_response(),
        Ok(()) if other_site.is_some() && request.method() == Method::OPTIONS => {
            let allowed = [
                (header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, PATCH"),
                (header::ACCESS_CONTROL_ALLOW_HEADERS, CALLERS_HEADERS),
                (header::ACCESS_CONTROL_MAX_AGE, "600"),
            ];
            (StatusCode::NO_CONTENT, allowed).into_response()
        }
        Ok(()) => next.run(request).await,
    };
    let headers = response.headers_mut();
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    if let Some(origin) = other_site {
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        headers
            .insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, HeaderValue::from_static("location, retry-after"));
        headers.insert(header::VARY, HeaderValue::from_static("origin"));
    }
    Ok(response)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_known_hosts_and_origins_pass() {
        let guard = Guard::new(
            vec!["court.example".into()],
            &["https://app.example/page".parse().unwrap()],
            NonZeroU32::MIN,
        );
        for (host, origin, passes) in [
            ("127.0.0.1:8080", None, true),
            ("[::1]:8080", Some("http://[::1]:8080"), true),
            ("LOCALHOST", None, true),
            ("court.example", Some("https://court.example"), true),
            ("localhost:8080", Some("https://app.example"), true),
            ("rebound.example:8080", Some("http://rebound.example:8080"), false),
            ("localhost.rebound.example", None, false),
            ("127.0.0.1.rebound.example", None, false),
            ("", None, false),
            ("localhost:8080", Some("http://localhost:3000"), false),
            ("localhost:8080", Some("https://app.example.net"), false),
            ("localhost:8080", Some("null"), false),
        ] {
            let headers = [(header::HOST, Some(host)), (header::ORIGIN, origin)];
            let headers = headers
                .into_iter()
                .filter_map(|(name, value)| Some((name, HeaderValue::from_static(value?))));
            assert_eq!(guard.check_site(&headers.collect()).is_ok(), passes, "{host} {origin:?}");
        }
    }
}
