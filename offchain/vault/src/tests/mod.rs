mod location;
mod outage;
mod seaweed;
mod suite;

use crate::{Identity, S3Access, Scope};

const SECRET: &[u8] = b"the password is swordfish";
const MATTER: Scope = [1; 16];
const OTHER: Scope = [2; 16];

fn people() -> [Identity; 3] {
    [1, 2, 3].map(|byte| Identity::from_secret([byte; 32]))
}

fn access(port: u16) -> S3Access {
    S3Access {
        key_id: "TESTKEYID".into(),
        secret: "test-secret".into(),
        session_token: None,
        region: "us-east-1".into(),
        endpoint: Some(format!("http://127.0.0.1:{port}")),
    }
}
