//! Test vectors published by others, kept outside the repository under `ASSIZE_SHARED`.

use std::{
    env, fs,
    io::{Write, stderr},
    path::{Path, PathBuf},
};

fn find(name: &str) -> Option<PathBuf> {
    let beside_repository = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let shared = env::var_os("ASSIZE_SHARED").map_or_else(beside_repository, PathBuf::from);
    let file = shared.join("data").join(name);
    if !file.exists() {
        let absence = format!("{} is absent; set ASSIZE_SHARED", file.display());
        assert!(env::var_os("CI").is_none(), "{absence}");
        // The harness would swallow `eprintln!`.
        writeln!(stderr(), "skipped: {absence}").unwrap();
        return None;
    }
    Some(file)
}

pub fn bytes(name: &str) -> Option<Vec<u8>> {
    find(name).map(|file| fs::read(file).unwrap())
}

pub fn json(name: &str) -> Option<serde_json::Value> {
    bytes(name).map(|bytes| serde_json::from_slice(&bytes).unwrap())
}

/// The files of a folder that have one of these extensions, which must be some.
pub fn files(folder: &str, extensions: &[&str]) -> Vec<(String, Vec<u8>)> {
    let Some(folder) = find(folder) else { return Vec::new() };
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| extensions.iter().any(|it| path.extension() == Some(it.as_ref())));
    let name = |path: &Path| path.file_name().unwrap().to_string_lossy().into();
    let files = Vec::from_iter(paths.map(|path| (name(&path), fs::read(path).unwrap())));
    assert!(!files.is_empty());
    files
}

/// A key as DCP lists it.
pub fn key(entry: &serde_json::Value) -> crate::PublicKey {
    ["alg", "public_key_b64"].map(|field| entry[field].as_str().unwrap()).join(":").parse().unwrap()
}
