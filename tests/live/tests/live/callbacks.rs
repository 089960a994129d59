use crate::play::*;
use assize_client::dev;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;
use std::{
    collections::HashMap,
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    sync::mpsc,
    time::Duration,
};

type Request = (String, HashMap<String, String>, String);

/// A server that fails its first request, and reports each one's first line, headers and body.
fn receiver() -> (String, mpsc::Receiver<Request>) {
    let (listener, (sender, requests)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for (count, stream) in listener.incoming().enumerate() {
            let mut stream = BufReader::new(stream.unwrap());
            let head: Vec<_> =
                stream.by_ref().lines().map(Result::unwrap).take_while(|it| !it.is_empty()).collect();
            let headers: HashMap<_, _> = head
                .iter()
                .filter_map(|it| it.split_once(": "))
                .map(|(name, it)| (name.to_lowercase(), it.to_owned()))
                .collect();
            let mut body = String::new();
            stream
                .by_ref()
                .take(headers["content-length"].parse().unwrap())
                .read_to_string(&mut body)
                .unwrap();
            let status = if count == 0 { "503 Busy" } else { "204 No Content" };
            write!(stream.get_mut(), "HTTP/1.1 {status}\r\ncontent-length: 0\r\nconnection: close\r\n\r\n")
                .unwrap();
            _ = sender.send((head[0].clone(), headers, body));
        }
    });
    (url, requests)
}

#[test]
fn callbacks_are_signed_retried_and_sent_only_where_the_operator_allows() {
    let (dev, (url, requests)) = (start(&[]), receiver());
    let allowed = format!("--allow-callback {url}/hooks");
    let log = || fs::read_to_string(dev.home.path().join("alice.log")).unwrap();
    let worker = dev.worker("alice", &allowed);
    for (id, path) in [(1, "other"), (2, "hooks/escrow")] {
        let binding =
            format!("--set escrow.binding.type=http_callback --set escrow.binding.url={url}/{path}");
        dev.ok(&format!(
            "agreement propose agreement.json --as alice --provider bob --evaluator charlie {binding}"
        ));
        dev.ok(&format!("agreement sign {id} --as bob"));
        dev.ok(&format!("agreement fund {id} --as alice"));
    }
    let next = || {
        let (line, headers, body) = requests.recv_timeout(Duration::from_secs(20)).unwrap();
        let signature: [u8; 64] = BASE64_STANDARD
            .decode(&headers["webhook-signature"]["v1a,".len()..])
            .unwrap()
            .try_into()
            .unwrap();
        let signed = format!("{}.{}.{body}", headers["webhook-id"], headers["webhook-timestamp"]);
        let key = dev::signer("alice").unwrap().signing_key().0.into();
        assert!(sp_io::crypto::ed25519_verify(&signature.into(), signed.as_bytes(), &key));
        assert_eq!(line, "POST /hooks/escrow HTTP/1.1");
        (headers["webhook-id"].clone(), serde_json::from_str::<Value>(&body).unwrap())
    };
    let (failed, retried) = (next(), next());
    assert_eq!((&failed, &retried.1["type"]), (&retried, &"escrow.funded".into()));
    eventually(|| {
        log().contains("reported the escrow as funded") && log().contains("not an allowed address")
    });

    drop(worker);
    dev.ok("agreement deliver 2 report.txt --as bob");
    dev.ok("agreement score 2 88 80 95 --as charlie");
    dev.ok("clock advance 2h");
    let _worker = dev.worker("alice", &allowed);
    let released = next().1;
    assert_eq!(
        (&released["type"], &released["data"]["to_provider"]),
        (&"escrow.released".into(), &"850".into())
    );
}
