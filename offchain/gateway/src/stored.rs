//! The JSON files that the gateway keeps, each an object with its format's `version`.

use assize_vault::Format;
use serde::{Deserialize, de::DeserializeOwned};
use std::{fs, io, path::Path};

/// Reads the version first, since a later format need not have this one's shape.
pub fn read<T: DeserializeOwned>(file: &Path, format: Format) -> io::Result<T> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object with a version")]
    struct Versioned {
        version: u64,
    }
    let json = fs::read(file)?;
    format.admit(serde_json::from_slice::<Versioned>(&json)?.version)?;
    Ok(serde_json::from_slice(&json)?)
}

/// Where a sample of what a release wrote is.
#[cfg(test)]
pub fn sample(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures").join(name)
}
