//! A store in an S3 bucket.

mod access;
mod request;

pub use access::S3Access;
pub use request::LONGEST_DELETE;

use super::{Fill, Store};
use request::{Client, Failure};
use rusty_s3::{Bucket, Credentials, actions::ListObjectsV2};
use std::{io, path::PathBuf};

/// The most that S3 takes in one request.
const MAX_OBJECT_BYTES: u64 = 5 << 30;

pub struct S3 {
    bucket: Bucket,
    prefix: String,
    credentials: Credentials,
    client: Client,
}

impl S3 {
    pub fn new(location: &str, access: &S3Access) -> Result<Self, String> {
        let (bucket, prefix) = access::split_location(location)?;
        Ok(Self {
            bucket: access.bucket(bucket)?,
            prefix,
            credentials: access.credentials(),
            client: Client::new(),
        })
    }

    fn object(&self, key: &str) -> String {
        format!("{}{key}", self.prefix)
    }
}

impl Store for S3 {
    fn read(&self, key: &str, most: u64) -> io::Result<Option<Vec<u8>>> {
        let object = self.object(key);
        if_present(self.client.download(&self.bucket.get_object(Some(&self.credentials), &object), most))
    }

    fn write(&self, key: &str, fill: Fill) -> io::Result<()> {
        let (object, mut body) = (self.object(key), Vec::new());
        fill(&mut body)?;
        if body.len() as u64 > MAX_OBJECT_BYTES {
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, "an item on S3 can be 5 GiB at most"));
        }
        self.client.upload(&self.bucket.put_object(Some(&self.credentials), &object), &body)?;
        Ok(())
    }

    fn list(&self, folder: &str, start: &str) -> io::Result<Vec<String>> {
        let folder = if folder.is_empty() { self.prefix.clone() } else { self.object(folder) + "/" };
        let (mut names, mut token) = (Vec::new(), None::<String>);
        loop {
            let mut listing = self.bucket.list_objects_v2(Some(&self.credentials));
            listing.with_prefix(format!("{folder}{start}"));
            listing.with_delimiter("/");
            if let Some(token) = token.clone() {
                listing.with_continuation_token(token);
            }
            let page = String::from_utf8(self.client.ask(&listing)?).ok();
            let page = (page.and_then(|page| ListObjectsV2::parse_response(&page).ok()))
                .filter(|page| token.is_none() || page.next_continuation_token != token)
                .ok_or_else(|| io::Error::other("the server's answer is not an S3 listing"))?;
            let keys = page.contents.iter().map(|it| &it.key);
            for key in keys.chain(page.common_prefixes.iter().map(|it| &it.prefix)) {
                // Some servers encode keys and do not say so. To pass over those would be to report absence.
                let stray = || io::Error::other("the server lists keys that were not asked for");
                names.push(key.strip_prefix(&folder).ok_or_else(stray)?.trim_end_matches('/').into());
            }
            token = page.next_continuation_token;
            if token.is_none() {
                return Ok(names);
            }
        }
    }

    fn delete(&self, key: &str) -> io::Result<()> {
        let object = self.object(key);
        if_present(self.client.ask(&self.bucket.delete_object(Some(&self.credentials), &object))).map(drop)
    }

    fn locate(&self, key: &str) -> PathBuf {
        format!("s3://{}/{}", self.bucket.name(), self.object(key)).into()
    }
}

/// A 404 alone may mean a missing bucket or a wrong server, which must not pass for a missing item.
fn if_present(answer: Result<Vec<u8>, Failure>) -> io::Result<Option<Vec<u8>>> {
    match answer {
        Err(Failure::Refused { code, .. }) if code == "NoSuchKey" => Ok(None),
        answer => Ok(Some(answer?)),
    }
}
