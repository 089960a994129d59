//! Which bucket, on which server, with whose key. No error here repeats a value, which may hold a secret.

use crate::Error;
use rusty_s3::{Bucket, Credentials, UrlStyle};

/// How to reach an S3 service.
#[derive(Clone)]
pub struct S3Access {
    /// The access key's id.
    pub key_id: String,
    /// Its secret.
    pub secret: String,
    /// The session token, if the key is temporary.
    pub session_token: Option<String>,
    /// The bucket's region.
    pub region: String,
    /// The URL of a server other than Amazon's.
    pub endpoint: Option<String>,
}

impl S3Access {
    /// From `AWS_ACCESS_KEY_ID`, `AWS_SECRET_ACCESS_KEY`, `AWS_SESSION_TOKEN`, `AWS_REGION` or
    /// `AWS_DEFAULT_REGION`, and `AWS_ENDPOINT_URL_S3` or `AWS_ENDPOINT_URL`. Nothing else is consulted.
    pub fn from_env() -> Result<Self, Error> {
        Self::from_variables(|name| std::env::var(name).ok())
    }

    pub(crate) fn from_variables(lookup: impl Fn(&str) -> Option<String>) -> Result<Self, Error> {
        let get = |name: &str| Some(lookup(name)?.trim().to_owned()).filter(|value| !value.is_empty());
        let need = |name| get(name).ok_or_else(|| Error::Location(format!("S3 needs {name} to be set")));
        Ok(Self {
            key_id: need("AWS_ACCESS_KEY_ID")?,
            secret: need("AWS_SECRET_ACCESS_KEY")?,
            session_token: get("AWS_SESSION_TOKEN"),
            region: get("AWS_REGION").or_else(|| get("AWS_DEFAULT_REGION")).unwrap_or("us-east-1".into()),
            endpoint: get("AWS_ENDPOINT_URL_S3").or_else(|| get("AWS_ENDPOINT_URL")),
        })
    }

    pub(crate) fn credentials(&self) -> Credentials {
        match &self.session_token {
            Some(token) => Credentials::new_with_token(&self.key_id, &self.secret, token),
            None => Credentials::new(&self.key_id, &self.secret),
        }
    }

    pub(crate) fn bucket(&self, name: &str) -> Result<Bucket, String> {
        let region = &self.region;
        if !is_name(region, "-_") {
            return Err("the region must be a name such as eu-west-1".into());
        }
        let suffix = if region.starts_with("cn-") { ".cn" } else { "" };
        let amazon = format!("https://s3.{region}.amazonaws.com{suffix}");
        // Amazon's certificate covers one more label, and other servers seldom have a name for each bucket.
        let is_label = name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
        let style = if self.endpoint.is_none() && is_label { UrlStyle::VirtualHost } else { UrlStyle::Path };
        let url = self.endpoint.as_ref().unwrap_or(&amazon).parse().ok();
        url.and_then(|url| Bucket::new(url, style, name.to_owned(), region.clone()).ok())
            .ok_or("the S3 endpoint must be a URL that starts with https:// or http://".into())
    }
}

/// The bucket and the prefix, which is empty or ends with a slash.
pub fn split_location(location: &str) -> Result<(&str, String), String> {
    let (_, path) = (location.trim().split_once("://"))
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("s3"))
        .ok_or("a location on S3 is written s3://bucket/prefix")?;
    let (bucket, prefix) = path.split_once('/').unwrap_or((path, ""));
    if !is_name(bucket, "-_.") {
        return Err("s3:// must be followed by a bucket's name alone; \
            keys and the endpoint come from the AWS_* variables"
            .into());
    }
    let parts = prefix.split('/').filter(|part| !part.is_empty());
    if parts.clone().any(|part| matches!(part, "." | "..")) {
        return Err("a prefix on S3 cannot hold . or .. as a folder".into());
    }
    Ok((bucket, parts.flat_map(|part| [part, "/"]).collect()))
}

pub fn is_name(text: &str, punctuation: &str) -> bool {
    text.starts_with(|it: char| it.is_ascii_alphanumeric())
        && text.chars().all(|it| it.is_ascii_alphanumeric() || punctuation.contains(it))
}
