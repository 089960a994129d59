//! The suite on a real S3 server.

use super::{MATTER, SECRET, access, outage::failures, people, suite::CHECKS};
use crate::{S3Access, Vault};
use rusty_s3::S3Action;
use std::{
    fs,
    net::TcpListener,
    path::Path,
    process::{Child, Command},
    thread,
    time::Duration,
};

const BUCKET: &str = "evidence";

/// SeaweedFS on loopback, with one key and one bucket.
struct Server {
    process: Child,
    access: S3Access,
    folder: tempfile::TempDir,
}

impl Server {
    fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let listeners = [(); 8].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let ports = listeners.map(|listener| listener.local_addr().unwrap().port());
        let access = access(ports[0]);
        let key = format!(r#"{{"accessKey": "{}", "secretKey": "{}"}}"#, access.key_id, access.secret);
        let users =
            format!(r#"{{"identities": [{{"name": "t", "actions": ["Admin"], "credentials": [{key}]}}]}}"#);
        fs::write(folder.path().join("users.json"), users).unwrap();
        let port_names =
            ["s3", "master", "volume", "filer"].map(|it| [format!("{it}.port"), format!("{it}.port.grpc")]);
        let process = Command::new("weed")
            .args([
                "server",
                "-dir=.",
                "-ip=127.0.0.1",
                "-master.telemetry=false",
                "-master.volumeSizeLimitMB=64",
            ])
            .args(["-volume.max=100", "-volume.minFreeSpace=0", "-filer.localSocket=filer.sock"])
            .args(["-s3", "-s3.config=users.json", "-s3.port.iceberg=0", "-s3.localSocket=s3.sock"])
            .args(port_names.as_flattened().iter().zip(ports).map(|(name, port)| format!("-{name}={port}")))
            .current_dir(&folder)
            .env_clear()
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)))
            .stderr(fs::File::create(folder.path().join("log")).unwrap())
            .spawn()
            .expect("weed is on the PATH");
        let server = Self { process, access, folder };
        server.create_bucket();
        server
    }

    fn create_bucket(&self) {
        let (bucket, credentials) = (self.access.bucket(BUCKET).unwrap(), self.access.credentials());
        let url = bucket.create_bucket(&credentials).sign(Duration::from_secs(600));
        let agent = assize_http::http_agent(Duration::from_secs(30));
        let is_made = |_| {
            thread::sleep(Duration::from_millis(200));
            agent.put(url.as_str()).send_empty().is_ok_and(|answer| answer.status().is_success())
        };
        assert!((0..600).any(is_made), "{}", fs::read_to_string(self.folder.path().join("log")).unwrap());
    }

    fn vault(&self, prefix: &str) -> Vault {
        Vault::on_s3(&format!("s3://{BUCKET}/{prefix}"), &self.access).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn is_on_disk(path: &Path, text: &[u8]) -> bool {
    match fs::read_dir(path) {
        Ok(mut files) => files.any(|file| is_on_disk(&file.unwrap().path(), text)),
        Err(_) => fs::read(path).is_ok_and(|bytes| bytes.windows(text.len()).any(|window| window == text)),
    }
}

/// One test, since the server takes seconds to start.
#[test]
#[ignore = "it needs SeaweedFS: make test"]
fn on_s3_everything_holds_as_in_a_folder() {
    let server = Server::start();
    for (name, check) in CHECKS {
        println!("{name}");
        check(&server.vault(&format!("cases 2027/é+&%/{name}")));
    }
    assert!(is_on_disk(server.folder.path(), b"age-encryption.org/v1"));
    assert!(!is_on_disk(server.folder.path(), b"swordfish"));

    let wrong_secret = S3Access { secret: "wrong".into(), ..server.access.clone() };
    let wrong_id = S3Access { key_id: "WRONG".into(), ..server.access.clone() };
    for (access, advice) in
        [(&wrong_secret, "check AWS_SECRET_ACCESS_KEY"), (&wrong_id, "check AWS_ACCESS_KEY_ID")]
    {
        let vault = Vault::on_s3(&format!("s3://{BUCKET}"), access).unwrap();
        let large = vault.put(&SECRET.repeat(100_000), MATTER, &[people()[0].public()]).unwrap_err();
        for message in failures(&vault).into_iter().chain([large.to_string()]) {
            assert!(message.contains(advice) && !message.contains(&access.key_id), "{message}");
        }
    }
    let absent = Vault::on_s3("s3://absent", &server.access).unwrap();
    for scope in [None, Some(MATTER)] {
        let message = absent.get(&[0; 32], scope, &people()[0]).unwrap_err().to_string();
        assert!(message.contains("create the bucket"), "{message}");
    }
}
