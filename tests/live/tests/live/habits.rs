//! The keystore, the config file and completions.

use assize_live::{Dev, json_of, program};
use serde_json::{Value, json};
use std::{
    fs,
    io::Write,
    os::unix::fs::PermissionsExt,
    path::Path,
    process::{Command, Output, Stdio},
};

const SEED: &str = "0x0707070707070707070707070707070707070707070707070707070707070707";
const PASSPHRASE: &str = "ASSIZE_PASSPHRASE";

fn assize(home: &Path, words: &str) -> Command {
    let mut assize = program("assize");
    assize.env_clear().args(words.split_whitespace()).arg("--home").arg(home).arg("--json");
    assize
}

fn run(command: &mut Command, input: &[u8]) -> Output {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // It may refuse before it reads.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

#[track_caller]
fn ok(command: &mut Command) -> Value {
    json_of(run(command, b""))
}

#[track_caller]
fn assert_refused(output: Output, cause: &str) {
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && said.contains(cause), "{said}");
    assert!(!said.contains("hunter2") && !said.contains(SEED), "a secret was quoted: {said}");
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_key_is_private_encrypted_and_restored_by_its_export() {
    let folder = tempfile::tempdir().unwrap();
    let (home, file) = (&folder.path().join("home"), folder.path().join("passphrase"));
    let account = &ok(assize(home, "account new Mine").env(PASSPHRASE, "hunter2 é"))["account"];
    let mode = |path| fs::metadata(home.join(path)).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode("keys"), mode("keys/mine.json")), (0o700, 0o600));

    // As Windows saves it. The file is an option, so it wins over the variable.
    fs::write(&file, utf16("hunter2 é\r\n")).unwrap();
    let export =
        ok(assize(home, "account export mine").arg("--passphrase-file").arg(&file).env(PASSPHRASE, "x"));
    let phrase = export["secret"].as_str().unwrap();
    let stored = fs::read_to_string(home.join("keys/mine.json")).unwrap();
    assert!(!stored.contains(phrase) && !stored.contains(&const_hex::encode(phrase)));

    let saved = utf16(&format!("{phrase}\r\n"));
    json_of(run(assize(home, "account import copy").env(PASSPHRASE, "other"), &saved));
    assert_eq!(
        ok(&mut assize(home, "account list")),
        json!([{"name": "copy", "account": account}, {"name": "mine", "account": account}])
    );
}

#[test]
fn what_the_keystore_refuses_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (home, file) = (folder.path(), folder.path().join("keys/mine.json"));
    json_of(run(assize(home, "account import mine").env(PASSPHRASE, "right"), SEED.as_bytes()));
    let stored = fs::read_to_string(&file).unwrap();
    for (words, passphrase, input, cause) in [
        ("account new MINE", "right", "", "never overwritten"),
        ("account import mine", "right", SEED, "never overwritten"),
        ("account new alice", "right", "", "a dev account's name"),
        ("account new ../mine", "right", "", "letters, digits"),
        ("account new other", "", "", "passphrase is empty"),
        ("account import other", "right", "hunter2", "not a secret phrase"),
        ("account import other", "right", "//Alice", "not a secret phrase"),
        ("account import other", "right", &"word ".repeat(1000), "longer than 4096 bytes"),
        ("account export other", "right", "", "no key other"),
        ("account export mine", "hunter2", "", "the passphrase is wrong"),
        ("account export mine --passphrase-file absent", "right", "", "cannot read the passphrase in absent"),
        ("account papers-key --as other", "right", "", "the keystore has no such key"),
    ] {
        assert_refused(run(assize(home, words).env(PASSPHRASE, passphrase), input.as_bytes()), cause);
    }
    assert_refused(
        run(&mut assize(home, "mcp --as mine"), b"right\n"),
        "--passphrase-file or ASSIZE_PASSPHRASE",
    );
    assert_eq!(fs::read_dir(home.join("keys")).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(&file).unwrap(), stored);

    let alice = ok(&mut assize(home, "account papers-key --as alice"));
    for (field, value, cause) in [
        ("version", json!(2), "version 2, and this program reads 1"),
        ("age", json!("00"), "damaged"),
        ("account", alice["account"].clone(), "names another account"),
    ] {
        let mut changed: Value = serde_json::from_str(&stored).unwrap();
        changed[field] = value;
        fs::write(home.join("keys/changed.json"), changed.to_string()).unwrap();
        assert_refused(run(assize(home, "account export changed").env(PASSPHRASE, "right"), b""), cause);
    }
    fs::write(home.join("keys/changed.json"), &stored[..40]).unwrap();
    let list = run(&mut assize(home, "account list"), b"");
    assert!(String::from_utf8_lossy(&list.stdout).contains("mine"));
    assert_refused(list, "changed.json: it is not a key file");
}

#[test]
fn an_option_wins_over_a_variable_and_that_over_the_file() {
    let dev = Dev::start(&["--no-worker"]);
    let home = dev.home.path();
    let mine = dev.ok("account new mine")["account"].clone();
    fs::write(home.join("passphrase"), "for tests\n").unwrap();
    let config = format!("node = '{}'\r\naccount = 'mine'\r\npassphrase_file = 'passphrase'\r\n", dev.url);
    fs::write(home.join("config.toml"), format!("\u{feff}{config}")).unwrap();

    let [bob, dave] = ["bob", "dave"].map(|name| dev.ok(&format!("account show {name}"))["account"].clone());
    let acting = |command: &mut Command| ok(command)["account"].clone();
    assert_eq!(acting(assize(home, "account show").env(PASSPHRASE, "not needed")), mine);
    assert_eq!(acting(assize(home, "account show").env("ASSIZE_ACCOUNT", "bob")), bob);
    assert_eq!(acting(assize(home, "account show --as dave").env("ASSIZE_ACCOUNT", "bob")), dave);
    assert_eq!(acting(&mut assize(home, "--as dave account show")), dave);

    ok(&mut assize(home, "account transfer mine 50 --as dave"));
    assert_refused(
        run(assize(home, "account register").env(PASSPHRASE, "hunter2"), b""),
        "passphrase is wrong",
    );
    let registered = ok(&mut assize(home, "account register"));
    assert_eq!((&registered["account"], crate::play::tokens(&registered["held"])), (&mine, 1.0));
    let _unattended = dev.worker("mine", "");
}

#[test]
fn the_config_file_reaches_each_commands_options_and_refuses_a_slip() {
    let folder = tempfile::tempdir().unwrap();
    let (home, file) = (folder.path(), folder.path().join("config.toml"));
    fs::write(&file, "spending_limit = 12.5\nlisten = '127.0.0.1:7001'\nverifier = 'own.toml'\nvault = 'v'")
        .unwrap();
    for (words, default) in [("mcp --help", "12.5"), ("serve --help", "127.0.0.1:7001")] {
        let help = String::from_utf8(run(&mut assize(home, words), b"").stdout).unwrap();
        assert!(help.contains(&format!("[default: {default}]")), "{help}");
    }
    assert_refused(run(&mut assize(home, "mcp --as bob"), b""), home.join("own.toml").to_str().unwrap());
    for (config, cause) in [
        ("\nnoed = 'ws://x'", "config.toml: on line 2, unknown field `noed`"),
        ("passphrase = 'hunter2'", "unknown field `passphrase`"),
        ("passphrase = hunter2", "on line 1"),
        ("# Old line ends\rnode = 'ws://x'", "on line 1, it is not TOML"),
        ("spending_limit = '1,000'", "on line 1"),
    ] {
        fs::write(&file, config).unwrap();
        assert_refused(run(&mut assize(home, "account list"), b""), cause);
    }
}

#[test]
fn bash_completes_a_command() {
    let script = program("assize").args(["completions", "bash"]).output().unwrap().stdout;
    let typed = b"COMP_WORDS=(assize account pap); COMP_CWORD=2; _assize assize pap account; echo $COMPREPLY";
    let completed = run(&mut Command::new("bash"), &[&script[..], typed].concat());
    assert_eq!(String::from_utf8_lossy(&completed.stdout), "papers-key\n");
}

#[test]
fn a_key_in_the_keystore_goes_by_its_name_in_text_and_by_its_address_in_json() {
    let dev = Dev::start(&["--no-worker"]);
    let mine = dev.ok("account new mine")["account"].clone();
    fs::write(dev.home.path().join("keys/broken.json"), "{").unwrap();
    let said = |words| String::from_utf8(dev.run(words).stderr).unwrap();
    assert!(said("account transfer mine 50 --as dave").contains(" to mine\n"));
    assert!(said("account transfer mine 50 --as dave --json").contains(mine.as_str().unwrap()));
}
