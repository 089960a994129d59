//! The key files and settings of earlier releases still open, and those of a later one are refused as such.

use serde_json::Value;
use std::{fs, path::Path, process::Command};
use tempfile::TempDir;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures");
const ALICE: &str = "5GrwvaEF5zXb26Fz9rcQpDWS57CtERHpNehXCPcNoHGKutQY";

fn home_of_version_1() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("keys")).unwrap();
    fs::write(home.path().join("passphrase"), "sample\n").unwrap();
    for (sample, place) in [("key/v1.json", "keys/sample.json"), ("config/v1.toml", "config.toml")] {
        fs::copy(Path::new(FIXTURES).join(sample), home.path().join(place)).unwrap();
    }
    home
}

/// Its stdout, or if it fails its stderr.
fn assize(home: &TempDir, line: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_assize"));
    let output = command.env_clear().env("ASSIZE_HOME", home.path()).args(line.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn a_key_opens_with_its_passphrase() {
    let key = assize(&home_of_version_1(), "account export sample --json").unwrap();
    let key: Value = serde_json::from_str(&key).unwrap();
    assert_eq!(key["account"], ALICE);
    assert_eq!(key["secret"], "bottom drive obey lake curtain smoke basket hold race lonely fit walk//Alice");
}

#[test]
fn every_setting_is_read() {
    let home = home_of_version_1();
    let help = assize(&home, "serve --help").unwrap() + &assize(&home, "mcp --help").unwrap();
    let help = Vec::from_iter(help.split_whitespace()).join(" ");
    let in_home = |name| home.path().join(name).display().to_string();
    let paths = [in_home("passphrase"), in_home("verifier.toml")];
    for value in ["ws://127.0.0.1:9955", "sample", "127.0.0.1:8090", "12.5", &paths[0], &paths[1]] {
        assert!(help.contains(&format!("[default: {value}]")), "{value} is not in {help}");
    }
    // Help does not show the vault's location.
    let refusal = assize(&home, &format!("vault get 0x{} item --as alice", "00".repeat(32))).unwrap_err();
    assert!(refusal.contains("S3 needs"), "{refusal}");
}

#[test]
fn a_later_releases_files_are_refused_and_left_as_they_are() {
    let home = home_of_version_1();
    for (place, later, line) in [
        ("keys/sample.json", r#"{"version": 2, "slots": []}"#, "account export sample"),
        ("config.toml", "colour = true\nversion = 2\n", "account list"),
    ] {
        fs::write(home.path().join(place), later).unwrap();
        let refusal = assize(&home, line).unwrap_err();
        assert!(refusal.contains(&format!("{place}: it is from a later release")), "{refusal}");
        assert!(assize(&home, "account new sample").is_err());
        assert_eq!(fs::read_to_string(home.path().join(place)).unwrap(), later);
    }
}
