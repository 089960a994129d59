//! A store that fails is never taken for one that is empty.

use super::{MATTER, SECRET, access, people};
use crate::{Error, S3Access, Vault};
use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    thread,
};

/// A vault on a server that answers each request from its number and its first line.
fn served_by<Reply: AsRef<[u8]>>(answer: impl Fn(usize, &str) -> Reply + Send + 'static) -> Vault {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        for (number, stream) in listener.incoming().enumerate() {
            let mut stream = BufReader::new(stream.unwrap());
            let head: Vec<_> =
                (&mut stream).lines().map_while(|it| it.ok().filter(|it| !it.is_empty())).collect();
            let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
            stream.read_exact(&mut vec![0; length.unwrap_or(0)]).unwrap();
            stream.get_mut().write_all(answer(number, &head[0]).as_ref()).unwrap();
        }
    });
    Vault::on_s3("s3://logs", &S3Access { session_token: Some("TESTTOKEN".into()), ..access(port) }).unwrap()
}

fn reply(status: u16, body: &str) -> String {
    format!("HTTP/1.1 {status} X\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}", body.len())
}

/// The message of each method's error, all of which must be `Io`.
pub fn failures(vault: &Vault) -> Vec<String> {
    let ([owner, ..], address) = (people(), crate::address(SECRET));
    let calls: [&(dyn Fn() -> Option<Error> + Sync); 6] = [
        &|| vault.put(SECRET, MATTER, &[owner.public()]).err(),
        &|| vault.get(&address, None, &owner).err(),
        &|| vault.get(&address, Some(MATTER), &owner).err(),
        &|| vault.grant(&address, Some(MATTER), &owner, &owner.public()).err(),
        &|| vault.has_grant(&address, MATTER, &owner.public()).err(),
        &|| vault.remove(&address, MATTER).err(),
    ];
    let errors = thread::scope(|scope| calls.map(|call| scope.spawn(call)).map(|it| it.join().unwrap()));
    let message = |error| match error {
        Some(error @ Error::Io { .. }) => format!("{error} {error:?}"),
        other => panic!("{other:?}"),
    };
    errors.map(message).into()
}

#[test]
fn a_folder_that_cannot_be_used_is_an_outage() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert!(failures(&Vault::at(&file)).iter().all(|it| it.contains(file.path().to_str().unwrap())));
}

#[test]
fn a_failing_server_is_an_outage_that_shows_no_credential() {
    for (status, code) in [(503, "SlowDown"), (403, "AccessDenied"), (404, "NoSuchBucket"), (404, "")] {
        let vault = served_by(move |_, request| {
            assert!(request.contains("TESTKEYID") && request.contains("TESTTOKEN"));
            reply(status, &format!("<Error><Code>{code}</Code><Message>{request}</Message></Error>"))
        });
        for message in failures(&vault) {
            assert!(message.contains("s3://logs/v1/") && message.contains(&format!("answered {status}")));
            assert!(message.contains(code), "{message}");
            assert!(!["TEST", "test-secret", "X-Amz"].iter().any(|it| message.contains(it)), "{message}");
        }
    }
}

#[test]
fn a_server_that_hangs_up_is_an_outage_that_shows_no_credential() {
    for message in failures(&served_by(|_, _| String::new())) {
        assert!(message.contains("could not be reached") && !message.contains("TEST"), "{message}");
    }
}

#[test]
fn a_page_that_is_no_listing_is_not_an_empty_one() {
    let vault = served_by(|_, _| reply(200, "<html>Sign in</html>"));
    assert!(matches!(vault.get(&[0; 32], None, &people()[0]), Err(Error::Io { .. })));
}

#[test]
fn a_busy_server_and_a_cut_download_are_tried_again() {
    let vault = served_by(|number, _| match number {
        0 => reply(503, ""),
        1 => reply(200, "whole").replace("whole", "wh"),
        _ => reply(200, "whole"),
    });
    assert_eq!(vault.store.read("key", u64::MAX).unwrap().unwrap(), b"whole");
}

fn listing(inside: &str) -> String {
    let open = r#"<ListBucketResult xmlns="http://s3.amazonaws.com/doc/2006-03-01/">"#;
    reply(200, &format!("{open}{inside}</ListBucketResult>"))
}

#[test]
fn a_listing_is_followed_to_its_last_page_past_an_empty_one() {
    let more = |token| {
        format!("<IsTruncated>true</IsTruncated><NextContinuationToken>{token}</NextContinuationToken>")
    };
    let vault = served_by(move |_, request| match request {
        _ if request.contains("continuation-token=a%2Bb%3D") => listing(&more("last")),
        _ if request.contains("continuation-token=last") => listing(
            "<CommonPrefixes><Prefix>top/two/</Prefix></CommonPrefixes><IsTruncated>false</IsTruncated>",
        ),
        _ => listing(&format!("<Contents><Key>top/one</Key></Contents>{}", more("a+b="))),
    });
    assert_eq!(vault.store.list("top", "").unwrap(), ["one", "two"]);
}

#[test]
fn a_listing_that_is_cut_short_or_garbled_is_not_an_empty_one() {
    for inside in ["<IsTruncated>true</IsTruncated>", "<Contents><Key>top%2Fone</Key></Contents>"] {
        assert!(served_by(move |_, _| listing(inside)).store.list("top", "").is_err(), "{inside}");
    }
}

#[test]
fn a_refusal_in_another_encoding_is_still_a_refusal() {
    let vault =
        served_by(|_, _| b"HTTP/1.1 403 X\r\nconnection: close\r\ncontent-length: 6\r\n\r\nRefus\xe9");
    assert!(vault.store.read("key", u64::MAX).unwrap_err().to_string().contains("answered 403"));
}

#[test]
fn a_server_that_keeps_nothing_fails_the_check() {
    let refusal = served_by(|_, _| listing("")).check().unwrap_err();
    assert!(refusal.to_string().contains("does not show what was just written"), "{refusal}");
}

#[test]
fn a_download_past_its_limit_is_refused_by_its_stated_length_or_as_it_comes() {
    // The first has no body, so that reading it would be an outage.
    for rest in ["content-length: 5\r\n\r\n", "\r\nwhole"] {
        let vault = served_by(move |_, _| format!("HTTP/1.1 200 X\r\nconnection: close\r\n{rest}"));
        assert_eq!(vault.store.read("key", 4).unwrap_err().kind(), std::io::ErrorKind::FileTooLarge);
    }
}
