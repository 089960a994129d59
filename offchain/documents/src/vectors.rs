//! Test vectors published by others, kept outside the repository under `ASSIZE_SHARED`.

use std::{
    env, fs,
    io::{Write, stderr},
    path::{Path, PathBuf},
};

pub fn bytes(name: &str) -> Option<Vec<u8>> {
    let beside_repository = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let shared = env::var_os("ASSIZE_SHARED").map_or_else(beside_repository, PathBuf::from);
    let file = shared.join("data").join(name);
    if !file.is_file() {
        let absence = format!("{} is absent; set ASSIZE_SHARED", file.display());
        assert!(env::var_os("CI").is_none(), "{absence}");
        // The harness would swallow `eprintln!`.
        writeln!(stderr(), "skipped: {absence}").unwrap();
        return None;
    }
    Some(fs::read(file).unwrap())
}

pub fn json(name: &str) -> Option<serde_json::Value> {
    bytes(name).map(|bytes| serde_json::from_slice(&bytes).unwrap())
}
